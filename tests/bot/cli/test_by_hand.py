from pathlib import Path

import pytest

from hegemon_engine.model.game import Skill
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame
from tests.bot.cli.test_conqueror import run
from tests.support.scenario import scenario


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def at_the_gates(rivals):
    pieces = {"A": "red: 300 cavalry", "F": "free: city 2000 + 200 archer, 200 pikemen"}
    drawn = scenario("1 R . . A F", R="red: city 4000", **pieces, ruleset="realms", turn=10)
    Path("g").write_bytes(pack(SavedGame(drawn.rules, drawn.world, drawn.world, rivals)))
    run("game orders g - --nation 1", "plan 1: by hand\nmarch 1 to E1")


def test_a_player_alone_commands_each_round():
    at_the_gates({2: Skill.EASY})
    assert "For round 1, resolve again with --auto, or with --strike bow, all or pike." in run("game resolve g")
    assert "Choose bow, all or pike" in run("game resolve g --strike withdraw", status=2)
    assert "Round 1: you" in run("game resolve g --strike bow")
    assert "is resolved" in run("game resolve g --strike withdraw")
    assert "same result: 1." in run("game verify g")


def test_with_another_player_the_turn_never_stops():
    at_the_gates({})
    assert "is resolved" in run("game resolve g")
