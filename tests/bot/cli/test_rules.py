import json
import shutil
from importlib.resources import files

from typer.testing import CliRunner

from hegemon_bot.cli.rules import app

EPOCHS = str(files("hegemon_engine") / "content" / "epochs")


def run(*arguments):
    return CliRunner().invoke(app, list(arguments))


def test_show_prints_the_figures_as_one_json_document():
    shown = json.loads(run("show", "epochs", "--json").stdout)
    named = {part: {entry["name"]: entry for entry in shown[part]} for part in shown if isinstance(shown[part], list)}
    assert named["terrains"]["Hills"]["yields"] == {"food": 1, "production": 2, "trade": 0}
    assert named["terrains"]["Hills"]["move_cost"] == 2
    assert [named["troops"]["Legion"][key] for key in ("attack", "defence", "move", "cost")] == [
        4,
        2,
        1,
        {"production": 40},
    ]
    assert named["buildings"]["Temple"]["cost"] == {"production": 40}
    assert named["technologies"]["Literacy"]["requires"] == ["Writing", "Code of Laws"]
    assert len(named["wonders"]) == 21
    assert "Monarchy" in named["governments"]
    assert "Zulus" in named["civilizations"]


def test_show_prints_tables_of_what_the_ruleset_has():
    shown = run("show", "Realms").stdout
    assert "500 stone, 200 wood" in shown
    assert "Wonders" not in shown


def test_an_unknown_ruleset_exits_2_and_names_the_choices():
    result = run("show", "epoch", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "conqueror, epochs or realms" in result.stderr


def test_check_passes_a_sound_ruleset():
    result = run("check", EPOCHS)
    assert result.exit_code == 0
    assert "no problems" in result.stdout


def test_check_exits_2_and_lists_each_problem(tmp_path):
    file = shutil.copytree(EPOCHS, tmp_path / "mine") / "warfare.toml"
    file.write_text(file.read_text(encoding="utf-8").replace('"wheel"', '"weel"'), encoding="utf-8")
    result = run("check", str(file.parent))
    assert result.exit_code == 2
    assert 'warfare.toml: troops.chariot.tech: There is no technology "weel". Did you mean "wheel"?' in result.stderr


def test_check_exits_2_where_there_is_nothing(tmp_path):
    result = run("check", str(tmp_path / "absent"))
    assert result.exit_code == 2
    assert "no ruleset at" in result.stderr
