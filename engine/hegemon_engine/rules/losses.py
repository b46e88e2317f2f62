"""How many of those who fall in a battle are dead, and how many only wounded."""

from collections.abc import Callable, Sequence

from hegemon_engine.core.numbers import UNIT, Milli, share
from hegemon_engine.model.armies import Regiment
from hegemon_engine.rules.melee import WHOLE, Losses
from hegemon_engine.rules.soldiers import Kind, kind_of
from hegemon_engine.ruleset.schema import Ruleset

Toll = Callable[[Kind, int], tuple[int, int]]
"""Gives the fallen of so many soldiers of a kind, and how many of those are only wounded."""


def toll_of(rules: Ruleset, regiments: Sequence[Regiment], lost: Losses, recovery: Milli) -> Toll:
    """`recovery` is the percentage saved without clerics. A kind that is wiped out leaves no wounded."""
    fallen = sum(each.soldiers * lost.get(kind_of(each), 0) for each in regiments) // WHOLE
    tended = sum(each.soldiers * rules.troops[each.troop].saves for each in regiments)
    recovery = min(recovery + tended * UNIT // max(1, fallen), rules.battle.most_saved * UNIT)

    def toll(kind: Kind, soldiers: int) -> tuple[int, int]:
        troop, part = rules.troops[kind.troop], lost.get(kind, 0)
        if part == WHOLE:
            return soldiers, 0
        dead = 0 if troop.strike_range else share(soldiers, part, WHOLE)
        return dead, 0 if troop.settles else share(dead, recovery, 100 * UNIT)

    return toll
