import pytest

from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.games import SavedGame, verify
from tests.support.golden import GOLDEN

REMAKE = "run `.venv/bin/python -m tests.support.golden`"


@pytest.mark.parametrize("name", GOLDEN)
def test_the_same_orders_give_the_same_game_until_the_rules_version_rises(name):
    assert GOLDEN[name].exists(), f"This RULES_VERSION has no golden games: {REMAKE}."
    game = unpack(GOLDEN[name].read_bytes(), SavedGame)
    verdicts = list(verify(game))
    assert verdicts == [(record.turn, "replayed") for record in game.turns], (
        f"{verdicts[-1]}. If the rules were meant to change, raise RULES_VERSION and {REMAKE}."
    )
