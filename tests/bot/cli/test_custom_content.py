import struct
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from hegemon_bot.campaigns.modding.map_preview import preview
from hegemon_bot.campaigns.modding.trials import rehearse, with_map_file
from hegemon_bot.cli import app
from hegemon_bot.cli.game_files import read_game
from hegemon_engine import RulesetError, load_ruleset
from hegemon_engine.ruleset.custom import read_ruleset
from tests.support.mods import source

ROOT = Path(__file__).parents[3]
HEROES, RIVERS = ROOT / "examples/rulesets/age-of-heroes.toml", ROOT / "examples/maps/two-rivers.txt"
EPOCHS = load_ruleset("epochs")


def run(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments])


def painted(pixels, kind="PNG"):
    image = Image.new("RGBA", (12, 8))
    image.paste((80, 180, 70, 255), (1, 1, 11, 7))
    for at, colour in pixels.items():
        image.putpixel(at, colour)
    (image if kind == "PNG" else image.convert("RGB")).save(file := BytesIO(), kind)
    return file.getvalue()


def test_a_painted_map_is_read_by_the_nearest_colours_and_previewed():
    pixels = {(2, 2): (240, 20, 230), (9, 5): (255, 0, 255), (6, 2): (220, 30, 30), (4, 1): (10, 90, 20)}
    rules = with_map_file(EPOCHS, "little isle.png", painted(pixels))
    assert rules.maps["little_isle"].rows[:2] == ["~" * 12, "~...f......~"]
    picture = preview(rules, size=(400, 300))
    assert Image.open(BytesIO(picture.data)).size == (400, 300)
    assert picture.alt == (
        "Little Isle: 12 × 8 hexes for 2 nations and 60 turns, with 2 starts and 1 other city. Starts: C3 and J6."
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (painted({(2, 2): (255, 0, 255), (3, 2): (255, 0, 255)}), "row 3, column 4: It is too near"),
        (painted({})[:16] + struct.pack(">II", 60_000, 60_000), "60,000 × 60,000 pixels"),
        (painted({})[:50], "damaged"),
        (painted({}, "JPEG"), "not a PNG"),
    ],
    ids=["crowded", "huge", "cut", "jpeg"],
)
def test_a_bad_picture_is_refused_with_its_cause(data, message):
    with pytest.raises(RulesetError, match=message):
        with_map_file(EPOCHS, "x.png", data)


def test_a_ruleset_that_no_world_can_satisfy_is_refused_when_it_is_tried():
    rules = read_ruleset("x.toml", b'extends = "epochs"\ncities.appetite = 30\nmap.largest = 24')
    with pytest.raises(RulesetError, match="No game could be made"):
        rehearse(rules, "x.toml")


def test_a_game_is_made_from_files_and_needs_them_no_more(tmp_path):
    save = tmp_path / "mine.hegemon"
    made = run("game", "new", save, "--ruleset", HEROES, "--map", RIVERS, "--city", "Eastmere")
    assert made.stdout.startswith("Age of Heroes: Two Rivers, 30 turns")
    assert made.stdout.splitlines()[1].endswith(", in Larkhill and Eastmere")
    assert "war_elephants" in read_game(save).rules.troops
    assert [run("game", command, save).exit_code for command in ("resolve", "verify")] == [0, 0]


def test_a_refused_file_changes_nothing(tmp_path):
    (save := tmp_path / "mine.hegemon").write_bytes(b"before")
    (bad := tmp_path / "bad.txt").write_text("~x~", encoding="utf-8")
    for option in ("--map", "--ruleset", "--mod"):
        result = run("game", "new", save, option, bad, "--force")
        assert (result.exit_code, save.read_bytes()) == (2, b"before")
        assert "bad.txt" in result.stderr


def test_the_other_commands_take_a_ruleset_file():
    assert "War Elephants" in run("rules", "show", HEROES).stdout
    fight = ("--attacker", "100 war elephants", "--defender", "100 hearth guard", "--trials", 5)
    assert "Attacker wins" in run("battle", "--ruleset", HEROES, *fight).stdout
    assert "Turn 2" in run("simulate", "--ruleset", HEROES, "--map", RIVERS, "--turns", 2, "--nations", 2).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="It caps the address space, and reads /proc.")
def test_what_is_past_a_limit_is_refused_under_a_memory_cap():
    done = subprocess.run([sys.executable, "-m", "tests.support.bombs"], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("refused") == 11


def test_simulating_shows_a_mods_author_what_it_told_and_why_it_failed(tmp_path):
    (crier := tmp_path / "crier.wat").write_bytes(source('[tell 0 -1 0 "Hear ye." 0 0 0]', about="Crier\\nIt cries."))
    (faulty := tmp_path / "faulty.wat").write_bytes(source("[add_score 255 1]"))
    played = run("simulate", "--mod", crier, "--mod", faulty, "--map", RIVERS, "--turns", 2, "--nations", 2)
    assert "Crier: 2 lines told, 0 failures.\n  Turn 1: Hear ye." in played.stderr
    assert "Turn 2, failure 2: It gave 255 for a nation" in played.stderr
    mistaken = run("rules", "check", crier)
    assert (mistaken.exit_code, "simulate --mod" in mistaken.stderr) == (2, True)
