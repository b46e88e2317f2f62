"""Ratings, and how a battle between them goes. Resolution and the odds both reckon with these."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Breakdown, Line, Milli, percent, share
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.bonuses import Bonuses
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import BattleRules, Domain, Troop

WHOLE = 1_000_000
"""All of a side, in the parts that its losses are counted in."""

_UNIT_STRENGTH = 100
"""The soldiers that one unit fights as, whatever its size."""


class Side(NamedTuple):
    """What troops bring to one battle."""

    rating: Milli
    volley: Milli = 0
    """The damage they deal before the melee."""
    breaching: Milli = 0
    """The part of the rating that ignores walls."""
    lines: tuple[Line, ...] = ()
    """The rating, explained."""


NO_SIDE = Side(0)


class Position(NamedTuple):
    """What helps those who defend a tile."""

    cover: tuple[Line, ...] = ()
    """The percentages that its terrain and improvements add."""
    city: Bonuses | None = None
    """What is in force in the city, if it shelters them."""
    attackers: Side = NO_SIDE
    against_barbarians: bool = False


class Outcome(NamedTuple):
    """Sides are known by their positions in the list that fought."""

    lost: list[int]
    """Each side's losses, in parts of `WHOLE`."""
    holding: set[int]
    """The sides that neither broke nor were destroyed."""
    rounds: int
    """0 if it was all an overrun. A volley that ends a battle counts as a round."""


def attack_value(troop: Troop) -> int:
    return 0 if troop.strike_range else troop.attack


def defence_value(rules: Ruleset, troop: Troop) -> int:
    return 0 if troop.strike_range else max(0, troop.defence + troop.attack * rules.battle.defence_adds_attack)


def attack_rating(rules: Ruleset, regiments: Iterable[Regiment]) -> int:
    """The printed rating with experience and nothing else: 400 for 100 legionaries, 600 if they are veterans."""
    return sum(_plain(rules, each, attack_value(rules.troops[each.troop])) for each in regiments) // UNIT


def defence_rating(rules: Ruleset, regiments: Iterable[Regiment]) -> int:
    """As `attack_rating`, for troops standing unfortified in the open."""
    return sum(_plain(rules, each, defence_value(rules, rules.troops[each.troop])) for each in regiments) // UNIT


def _plain(rules: Ruleset, regiment: Regiment, value: int) -> Milli:
    rating = _times_soldiers(value * UNIT, regiment.soldiers, rules.troops[regiment.troop])
    return percent(rating, 100 + rules.battle.veteran) if regiment.veteran else rating


def _times_soldiers(value: Milli, soldiers: int, troop: Troop) -> Milli:
    return share(value, soldiers * _UNIT_STRENGTH, troop.size)


def cover_at(rules: Ruleset, land: Land, tile: Tile, *, city: bool) -> tuple[Line, ...]:
    """A city's own works take the place of any improvement under it. The tile must be explored."""
    terrain = rules.terrain_list[land.terrain[tile]]
    works = [rules.improvements[key] for key, bit in rules.improvement_bits.items() if land.works[tile] & bit]
    lines = [Line(terrain.name, terrain.defence), *(Line(work.name, work.defence) for work in works if not city)]
    return tuple(line for line in lines if line.amount)


def side_of(
    rules: Ruleset,
    bonuses: Bonuses,
    regiments: Iterable[Regiment],
    fortified: Iterable[Regiment] = (),
    position: Position | None = None,
) -> Side:
    """One nation's troops as they attack, or as they defend a position. `fortified` are besides `regiments`."""
    kinds: Counter[tuple[str, bool, bool]] = Counter()
    for dug_in, group in ((False, regiments), (True, fortified)):
        for regiment in group:
            kinds[regiment.troop, regiment.veteran, dug_in] += regiment.soldiers
    sides = []
    for (key, veteran, dug_in), soldiers in sorted(kinds.items()):
        troop = rules.troops[key]
        striking = bonuses.apply(Stat.ATTACK, Breakdown(troop.name, attack_value(troop) * UNIT))
        value = _defending(rules, bonuses, troop, position, dug_in) if position else striking
        experience = rules.battle.veteran if veteran else 0
        volley = _times_soldiers(percent(percent(striking.total, 100 + experience), troop.volley), soldiers, troop)
        value.scale(f"Veteran +{experience}%", 100 + experience)
        lines = tuple(Line(label, _times_soldiers(amount, soldiers, troop)) for label, amount in value.lines)
        rating = sum(line.amount for line in lines)
        sides.append(Side(rating, volley, rating * troop.ignores_walls, lines))
    return joined(sides)


def _defending(rules: Ruleset, bonuses: Bonuses, troop: Troop, position: Position, fortified: bool) -> Breakdown:
    """One soldier's defence value. Ships in port get nothing from the land."""
    value = Breakdown(troop.name, base := defence_value(rules, troop) * UNIT)
    if base and troop.domain is Domain.LAND:
        if position.city:
            walls, attackers = position.city.apply(Stat.DEFENCE, value).total - base, position.attackers
            value.add("Walls breached", -share(walls, attackers.breaching, attackers.rating or 1))
        for label, rate in position.cover:
            value.scale(f"{label} +{rate}%", 100 + rate)
        if fortified:
            value.scale(f"Fortified +{rules.battle.fortified}%", 100 + rules.battle.fortified)
    return bonuses.apply(Stat.BARBARIAN_DEFENCE, value) if base and position.against_barbarians else value


def joined(sides: Iterable[Side]) -> Side:
    """Troops that fight as one."""
    rating = volley = breaching = 0
    lines: Counter[str] = Counter()
    for side in sides:
        rating, volley, breaching = rating + side.rating, volley + side.volley, breaching + side.breaching
        for label, amount in side.lines:
            lines[label] += amount
    return Side(rating, volley, breaching, tuple(Line(*line) for line in lines.items()))


def fight(rules: BattleRules, sides: Sequence[Side], foes: Sequence[Collection[int]], luck: Sequence[int]) -> Outcome:
    """Fight a battle out. `foes` lists each side's enemies, and `luck` the percentage added to all its blows.

    A side that faces overrun odds strikes once and is destroyed. The rest volley, then fight the melee rounds.
    """
    left = [WHOLE] * len(sides)
    holding = set(range(len(sides)))

    def strike(blows: dict[int, Milli]) -> None:
        """Blows are shared among enemies by their size, so each of them loses the same part of what it has."""
        losses = [0] * len(sides)
        for striker, blow in blows.items():
            targets = holding.intersection(foes[striker])
            mass = sum(sides[target].rating * left[target] for target in targets) or 1
            for target in targets:
                losses[target] += blow * (100 + luck[striker]) * left[target] * WHOLE // (100 * mass)
        left[:] = [max(0, had - loss) for had, loss in zip(left, losses, strict=True)]

    def melee(strikers: Iterable[int]) -> None:
        strike({each: sides[each].rating * left[each] * rules.melee // (100 * WHOLE) for each in strikers})

    def contested() -> bool:
        """Drop the sides that break. Of those past their morale, the least hurt holds on."""
        shaken = [each for each in holding if WHOLE - left[each] >= percent(WHOLE, rules.morale)]
        holding.difference_update(
            [
                each
                for each in shaken
                if not left[each] or any(left[foe] > left[each] for foe in holding.intersection(foes[each]))
            ]
        )
        return any(holding.intersection(foes[each]) for each in holding)

    overrun = [
        each for each in holding if any(sides[foe].rating >= rules.overrun * sides[each].rating for foe in foes[each])
    ]
    melee(overrun)
    for each in overrun:
        left[each] = 0
    rounds = 0
    if contested():
        strike({each: sides[each].volley for each in holding})
        while rounds < rules.rounds and contested():
            melee(holding)
            rounds += 1
        contested()
        rounds = max(rounds, 1)
    return Outcome([WHOLE - each for each in left], holding, rounds)
