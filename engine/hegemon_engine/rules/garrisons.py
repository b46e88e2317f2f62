"""Where each city's troops are. It is settled when orders are given, so that a city's forecast holds."""

from dataclasses import dataclass

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli
from hegemon_engine.model.armies import AT_REST, Commander, Regiment
from hegemon_engine.rules.armies import can_attack
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


@dataclass(slots=True)
class Posting:
    """In units: one is what a printed cost buys."""

    garrison: Milli = 0
    """Those staying in the city."""
    supported: Milli = 0
    """Those whose home it is."""
    abroad: Milli = 0
    """Those of them that fight and stand outside the nation's borders."""
    commander: Commander | None = None
    """The best administrator among the commanders staying in the city."""
    soldiers: int = 0
    """The garrison, by the head."""
    captives: int = 0
    """In heads. All that the nation holds labour in its capital."""


def units(rules: Ruleset, regiment: Regiment) -> Milli:
    return regiment.soldiers * UNIT // rules.troops[regiment.troop].size


def postings_of(view: View) -> dict[Tile, Posting]:
    postings = {tile: Posting() for tile in view.cities}
    if view.nation.capital in postings:
        postings[view.nation.capital].captives = sum(view.nation.captives.values())
    for army in view.armies.values():
        fights = can_attack(view.rules, army)
        if army.commander and army.task in AT_REST and (here := postings.get(army.tile)):
            rivals = filter(None, (army.commander, here.commander))
            here.commander = max(rivals, key=lambda commander: (commander.administration, commander.seniority()))
        guarded = postings.get(army.tile) if fights and army.task in AT_REST else None
        abroad = fights and view.land.owner[army.tile] != army.owner
        for regiment in army.regiments:
            count = units(view.rules, regiment)
            if guarded:
                guarded.garrison += count
                guarded.soldiers += regiment.soldiers
            if regiment.home in postings:
                postings[regiment.home].supported += count
                postings[regiment.home].abroad += count * abroad
    return postings
