"""Freeing and ransoming captives."""

from hegemon_engine.core.numbers import UNIT, Milli, divide_up
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.rules.changes import Change, RefusedError, afford
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def ransom_for(rules: Ruleset, people: int) -> Milli:
    return divide_up(people * rules.captives.ransom, UNIT) * UNIT if rules.captives else 0


def release(view: View, order: Release) -> Change:
    if order.nation not in view.nation.captives:
        raise RefusedError("You hold no captives of that nation.")
    return Change()


def ransom(view: View, order: Ransom) -> Change:
    """The gold is set aside now, and reaches the captor at the deadline."""
    if order.nation not in view.held:
        raise RefusedError("That nation holds none of your people.")
    return Change(cost=afford(view, {GOLD: ransom_for(view.rules, view.held[order.nation])}, "The ransom"))
