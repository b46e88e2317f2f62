"""What troops are worth by themselves, with no ground, commander or enemy. `battle` adds those."""

from collections.abc import Iterable
from functools import lru_cache

from hegemon_engine.core.numbers import UNIT, Milli, percent, share
from hegemon_engine.model.armies import Regiment
from hegemon_engine.rules.soldiers import Profile, kind_of, profile_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Troop

_UNIT_STRENGTH = 100
"""The soldiers that one unit fights as, whatever its size."""


def attack_rating(rules: Ruleset, regiments: Iterable[Regiment]) -> int:
    """With experience, training and kit, and nothing else: 400 for 100 legionaries, 600 if they are veterans."""
    return sum([_plain(rules, each)[0] for each in regiments]) // UNIT


def defence_rating(rules: Ruleset, regiments: Iterable[Regiment]) -> int:
    """As `attack_rating`, for troops standing unfortified in the open."""
    return sum([_plain(rules, each)[1] for each in regiments]) // UNIT


@lru_cache(maxsize=4096)
def _plain(rules: Ruleset, regiment: Regiment) -> tuple[Milli, Milli]:
    """In attack and in defence."""
    profile, soldiers, troop = profile_of(rules, kind_of(regiment)), regiment.soldiers, rules.troops[regiment.troop]
    attack, defence = with_factors(profile.attack, profile), with_factors(profile.defence, profile)
    return times_soldiers(attack, soldiers, troop), times_soldiers(defence, soldiers, troop)


def with_factors(value: Milli, profile: Profile) -> Milli:
    for _, rate in profile.factors:
        value = percent(value, rate)
    return value


def times_soldiers(value: Milli, soldiers: int, troop: Troop) -> Milli:
    """Units that are crowds, as settlers are, fight as 100. Smaller ones count their heads."""
    return value * soldiers if troop.size <= _UNIT_STRENGTH else share(value, soldiers * _UNIT_STRENGTH, troop.size)
