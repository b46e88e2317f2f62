"""Freeing and ransoming captives."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, divide_up
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.rules.changes import Change, RefusedError, afford
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def ransom_for(rules: Ruleset, people: int) -> Milli:
    return divide_up(people * rules.captives.ransom, UNIT) * UNIT if rules.captives else 0


def release(view: View, order: Release) -> Change:
    """They stop work at once, and reach home as the turn ends."""
    nation, kept = view.nation, dict(view.nation.captives)
    if not (people := kept.pop(order.nation, 0)):
        raise RefusedError("You hold no captives of that nation.")
    return Change(replace(nation, captives=kept, freed=nation.freed | {order.nation: people}))


def ransom(view: View, order: Ransom) -> Change:
    """The gold is set aside now, and reaches the captor at the deadline."""
    nation = view.nation
    if not (people := view.held.get(order.nation)):
        raise RefusedError("That nation holds none of your people.")
    if order.nation in nation.ransomed:
        raise RefusedError("Their ransom is already set aside. They come home at the deadline.")
    cost = afford(view, {GOLD: ransom_for(view.rules, people)}, "The ransom")
    return Change(replace(nation, ransomed=nation.ransomed | {order.nation: people}), cost=cost)
