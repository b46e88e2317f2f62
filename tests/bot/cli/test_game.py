import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image
from typer.testing import CliRunner

from hegemon_bot.cli import app, game_files
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame
from tests.support.scenario import scenario

NEW = "game new g --ruleset epochs --nations 2 --turns 3 --seed 1"
SIMULATE = "simulate --nations 3 --turns 4 --seed 5"
READERS = ["orders g --nation 1", "advise g --nation 1", "view g --nation 1 --json", "map g --nation 1 --out m.jpg"]


def run(command, sheet=None, status=0):
    result = CliRunner().invoke(app, command.split(), input=sheet, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def refusal(command, sheet=None):
    """Bad input prints one line, on standard error alone, and changes no file."""
    before = files()
    result = run(command, sheet, status=2)
    assert (result.stdout, len(result.stderr.splitlines()), files()) == ("", 1, before)
    return result.stderr


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}


def view(nation=1):
    return json.loads(run(f"game view g --nation {nation} --json").stdout)


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(NEW)
    return Path("g")


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_a_game_is_played_to_its_end_on_the_advisors_sheets_and_verifies(ruleset):
    run(f"game new g --force --ruleset {ruleset} --nations 2 --turns 4 --fog dark")
    for turn in range(1, 5):
        assert view()["turn"] == turn
        run("game orders g --nation 1 -", run("game advise g --nation 1").stdout)
        assert f"Turn {turn}," in run("game resolve g").stdout
    assert view()["victory"]["kind"] == "score"
    assert view()["cities"][0]["name"] in run("game view g --nation 1").stdout
    assert "same result: 4" in run("game verify g").stdout
    assert "ended on turn 4" in refusal("game resolve g")
    assert "game is over" in refusal("game orders g --nation 1 -", "fortify 1")


def test_a_wrong_line_gets_a_suggestion_and_the_good_ones_stand():
    Path("sheet.txt").write_text("# mine\r\nreserch writing\r\nResearch Pottery\r\n", encoding="utf-16")
    result = run("game orders g --nation 1 sheet.txt", status=2)
    assert "Line 2 refused (reserch writing)" in result.stderr
    assert "Did you mean research?" in result.stderr
    assert result.stderr.endswith("Refused: 1 of 2 orders. The others stand.\n")
    assert run("game orders g --nation 1 -", "fortify 2").stdout == "research pottery\nfortify 2\n"
    assert run("game orders g --nation 2").stdout == ""
    assert view()["nation"]["goal"] == "pottery"


def test_a_rival_plays_a_nation_until_it_is_given_a_sheet(save):
    run("game orders g --nation 1 -", "# nothing today")
    run("game orders g --nation 2")
    refusal("game orders g --nation 2 -", "nonsense")
    run("game resolve g")
    assert list(game_files.read_game(save).turns[0].orders) == [2]


def test_a_view_in_the_dark_lists_only_what_the_nation_has_seen():
    run(f"{NEW} --force --fog dark")
    mine, theirs = view(1), view(2)
    assert mine["cities"][0]["tile"] in mine["map"]["tiles"]
    assert theirs["cities"][0]["tile"] not in mine["map"]["tiles"]
    assert theirs["cities"][0]["name"] not in json.dumps(mine)


@pytest.mark.parametrize(("name", "kind"), [("m.png", "PNG"), ("m.JPG", "JPEG"), ("m.webp", "WEBP")])
def test_a_map_is_written_in_the_format_that_its_name_asks_for(name, kind):
    assert "Your cities" in run(f"game map g --nation 1 --out {name}").stdout
    with Image.open(name) as picture:
        assert (picture.format, picture.size) == (kind, (1600, 1200))


@pytest.mark.parametrize("command", [*READERS, "view g --nation 1"])
def test_a_fallen_nation_can_still_look(save, command):
    game = scenario("1  R . B . G", R="red: city 1000", B="blue: city 3000", G="green: city 3000", fog="dark")
    game.city("A1").revolt = game.rules.revolt.turns
    game.nation("red").policies = replace(game.nation("red").policies, revolts="nothing")
    game.play()
    assert game.world.standings[1].fallen
    save.write_bytes(pack(SavedGame(game.rules, game.world, game.world, {})))
    run(f"game {command}")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("game new x --ruleset chess", "Choose conqueror, epochs or realms"),
        ("game new x --nations 1", "too few"),
        ("game new x --nations -3", "-3 nations"),
        ("game new x --turns 651", "from 2 to 650"),
        ("game new x --size big", "as in 100x100"),
        ("game new g --seed 2", "--force"),
        ("game new .", "not a plain file"),
        ("game new nowhere/x", "no folder nowhere"),
        ("game new " + "x" * 300, "too long"),
        ("game view g --nation 0", "from 1 to 2"),
        ("game resolve x", "no game at x"),
        ("game orders g --nation 1 missing.txt", "Cannot read the sheet"),
        ("game orders g --nation 1 g", "not plain text"),
        ("game map g --nation 1 --out m.bmp", ".png, .jpg or .webp"),
        ("simulate --rivals easy,brutal --json", "'brutal'"),
        ("simulate --size 24x24 --json", "too small for 8 nations"),
        ("simulate --save nowhere/x --json", "no folder nowhere"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_exits_2_and_names_the_cause(command, cause):
    assert cause in refusal(command)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Hegemon save"),
        (lambda data: b"SQLite format 3\0", "not a Hegemon save"),
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:], "damaged"),
        (lambda data: data[:7] + b"\xff" + data[8:], "newer Hegemon"),
        (lambda data: pack({"orders": 1}), "damaged"),
    ],
    ids=["empty", "foreign", "cut", "flipped", "newer", "other contents"],
)
def test_every_command_refuses_a_spoilt_save_and_leaves_it_alone(save, spoil, cause):
    save.write_bytes(spoil(save.read_bytes()))
    for command in (*READERS, "resolve g", "verify g"):
        assert cause in refusal(f"game {command}")


def test_verify_exits_1_for_a_world_that_was_tampered_with(save):
    run("game resolve g")
    with game_files.changing(save) as game:
        game.world.nations[1].stocks["gold"] += 1
    assert "does not verify" in run("game verify g", status=1).stdout


@pytest.mark.parametrize(
    ("accident", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt, 130)]
)
def test_a_write_that_is_cut_off_leaves_the_old_save_and_no_litter(monkeypatch, accident, status):
    def fsync(_):
        raise accident

    before = files()
    monkeypatch.setattr(os, "fsync", fsync)
    run("game resolve g", status=status)
    assert files() == before


def test_a_command_never_overwrites_what_another_saved_while_it_ran(monkeypatch, save):
    play = SavedGame.command

    def overtaken(game):
        with game_files.changing(save) as same:
            same.give(2, ())
        return play(game)

    monkeypatch.setattr(SavedGame, "command", overtaken)
    assert "Another command changed g" in run("game resolve g", status=2).stderr
    assert game_files.read_game(save).orders == {2: ()}


def test_a_pipe_is_never_replaced_by_a_save():
    os.mkfifo("pipe")
    assert "not a plain file" in refusal(f"{SIMULATE} --save pipe")


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_simulate_prints_its_public_keys_and_the_same_game_for_the_same_seed(ruleset):
    command = f"{SIMULATE} --ruleset {ruleset} --size 40x36 --rivals easy,hard --json"
    result = run(f"{command} --save g")
    played = json.loads(result.stdout)
    assert result.stderr == ""
    assert list(played) == ["digest", "victory", "nations", "events", "history"]
    assert list(played["victory"]) == ["kind", "winners", "placings"]
    assert list(played["nations"][0]) == ["name", "rival", "score", "cities", "technologies", "era"]
    assert [nation["rival"] for nation in played["nations"]] == ["easy", "hard", "easy"]
    assert played["events"]["game_ended"] == 1
    assert [list(moment) for moment in played["history"]] == [["turn", "cities", "armies", "cpu_ms"]] * 4
    assert played["history"][-1]["cities"] > sum(nation["cities"] for nation in played["nations"]) >= 3, "free ones too"
    assert (view()["map"]["width"], view()["victory"]) == (40, played["victory"])
    assert json.loads(run(command).stdout)["digest"] == played["digest"]
    assert json.loads(run(f"{command} --seed 6").stdout)["digest"] != played["digest"]


def test_on_a_terminal_progress_goes_to_standard_error_and_leaves_the_json_whole():
    screen, terminal = os.openpty()
    command = [Path(sys.executable).with_name("hegemon"), *SIMULATE.split(), "--json"]
    printed = subprocess.check_output(command, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    assert b"Playing" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert json.loads(printed)["victory"]


def test_a_new_game_has_the_land_and_the_difficulty_asked_for():
    run(NEW.replace(" g ", " h ") + " --land The-Sisters --difficulty HARD")
    usual, chosen = (game_files.read_game(Path(name)).world for name in "gh")
    assert (usual.terms.difficulty, chosen.terms.difficulty) == ("normal", "hard")
    assert chosen.grid.width > usual.grid.width


@pytest.mark.parametrize("command", ["game new h", "simulate"])
def test_an_unknown_land_is_refused_with_the_choices(command):
    assert "Choose mainland, continents, islands, sickle" in refusal(f"{command} --land moon")


def test_a_game_is_made_without_the_systems_that_are_switched_off():
    assert "no optional system called 'spys'" in refusal(f"{NEW} --off spys --force")
    run(f"{NEW} --off Spies,kits --force")
    rules = game_files.read_game(Path("g")).rules
    assert (rules.spies, rules.kits, bool(rules.nobles)) == (None, None, True)
