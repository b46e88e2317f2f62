import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hegemon_bot.cli import app, game_files
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame
from tests.support.one_player import RULES, alone


def run(command, sheet=None, status=0):
    result = CliRunner().invoke(app, command.split(), input=sheet, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_game_is_won_by_feeding_the_advice_back_as_orders():
    assert "The Three Cities, 30 turns" in run("game new g --ruleset conqueror --city Cairo")
    assert "To take: Sparta at L9, held by" in run("game view g")
    run("game map g --out m.jpg --whole")
    while not game_files.read_game(Path("g")).world.victory:
        run("game orders g -", run("game advise g"))
        told = run("game resolve g")
    assert "Egyptians" in told
    assert json.loads(run("game view g --json"))["victory"] == {"kind": "conquest", "winners": [1], "placings": [[1]]}
    assert "The chain is whole" in run("game verify g")


def test_each_map_has_its_own_turn_limit():
    made = run("game new g --ruleset conqueror --map mediterranean --city tyre")
    assert "The Mediterranean, 50 turns" in made
    assert "Phoenicians, in Tyre" in made


def test_simulate_reports_a_defeat():
    assert json.loads(run("simulate --ruleset conqueror --turns 3 --json"))["victory"]["kind"] == "defeat"
    assert run("simulate --ruleset conqueror --turns 3").startswith("Turn 3: a defeat.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--nations 2", "Conqueror is played alone. Choose 1 nation, not 2."),
        ("--map moon", "Choose three_cities or mediterranean"),
        ("--city paris", "Choose cairo, rome or sparta"),
        ("--turns 0", "cannot end on turn 0"),
    ],
)
@pytest.mark.parametrize("command", ["game new g", "simulate"])
def test_impossible_options_are_refused(command, options, message):
    assert message in run(f"{command} --ruleset conqueror {options}", status=2)
    assert not Path("g").exists()


def test_the_seat_must_be_named_where_there_are_several():
    run("game new g --nations 2")
    assert "--nation runs from 1 to 2" in run("game view g", status=2)


def test_a_battle_is_commanded_a_command_at_a_time_and_no_strike_is_taken_back():
    drawn = alone("1  R . . A F", R="red: city 6000", A="red: 70 archer_3", F="free: city 6000 + 90 cavalry_1")
    Path("g").write_bytes(pack(SavedGame(RULES, drawn.world, drawn.world, {})))
    assert "No battle waits" in run("game resolve g --strike 1:1", status=2)
    run("game orders g -", "plan 1: by hand\nmarch 1 to E1")
    assert " 1   70 Archer Level 3     1   90 Cavalry Level 1" in run("game resolve g")
    assert "not standing" in run("game resolve g --strike 1:2", status=2)
    assert "as in 2:5" in run("game resolve g --strike left", status=2)
    struck = run("game resolve g --strike 1:1")
    assert "Your regiment 1 killed 14 of their regiment 1." in struck
    assert "orders are final" in run("game orders g -", "halt 1", status=2)
    assert run("game resolve g") == struck
    assert "is resolved" in run("game resolve g --auto")
    assert "same result: 1." in run("game verify g")


def test_the_rules_show_what_a_duel_reads_and_the_maps():
    shown = json.loads(run("rules show conqueror --json"))
    assert {"name": "Archer Level 1", "size": 60, "cost": {"gold": 400}}.items() <= shown["troops"][0].items()
    assert shown["maps"][0]["cities"] == ["Cairo", "Rome", "Sparta"]
    assert "Kills" in run("rules show conqueror")
