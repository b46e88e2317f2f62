"""Drawn games for the tests of loyalty, quests and incidents."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.loyalty import coming_change
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.scenario import scenario

EPOCHS = load_ruleset("epochs")
LAW = EPOCHS.loyalty


def drawn(drawing, **options):
    """Turn 10 at pace 1, with full stores, and governors who build nothing."""
    game = scenario(drawing, **{"turn": 10, "pace": 1} | options)
    for nation in game.world.players():
        nation.policies = replace(nation.policies, building="off")
        nation.stocks = dict.fromkeys(game.rules.stocks, 1000 * UNIT)
    return game


def foretold(game, label, orders=()):
    """Play red's orders, and see that a city's loyalty to red changes as red was told it would."""
    view, tile = draft_of(game.view("red"), orders).view, game.at(label)
    change = coming_change(view, view.cities.get(tile) or view.foreign_cities[tile])
    before, turn = game.loyalty("red", label), game.play(red=orders)
    assert not turn.failures
    assert game.loyalty("red", label) - before == change.total, change
    return turn
