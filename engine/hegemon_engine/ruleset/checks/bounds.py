"""How large each figure may be, so that no ruleset can stall a turn or overflow a save."""

from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from math import prod
from typing import Any

from msgspec import Struct

from hegemon_engine.ruleset.checks.common import Faults, sourced, unless
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.maps import LONGEST_SIDE
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key

Range = tuple[float, float]

USUAL: Range = (0, 1000)
_RANGES: dict[Range, tuple[str, ...]] = {
    (0, 4): ("cities.radius", "improvements.*.claims", "free_cities.radius", "headgear.*.blinkers"),
    (2, 8): ("cities.spacing",),
    (2, 12): ("free_cities.clearance",),
    (0, 8): ("movement.sight", "movement.factor", "mounts.*.move", "nobles.families", "ages.ambitions"),
    (0, 12): ("free_cities.neighbours", "free_cities.room", "barbarians.horde", "actions.recruits", "spies.a_turn"),
    (0, 20): (
        "*[._]reach",
        "troops.*.move",
        "battle.rounds",
        "deals.threat",
        "map.feeds",
        "growth.rate",
        "*.most_steps",
    ),
    (0, 30): ("troops.*.strike_range", "duel.regiments", "space.parts.*.count", "cities.appetite"),
    (0.1, 30): ("lengths.*.pace",),
    (0, 50): ("*.deaths",),
    (1, 64): ("contest.nations.*",),
    (1, 100): ("map.worth.*",),
    (1, 96): ("movement.ticks",),
    (24, LONGEST_SIDE): ("map.largest",),
    (10, 10_000): ("troops.*.size", "cities.plot_people"),
    (100, 50_000): ("start.people", "cities.smallest", "free_cities.settlements.*.people.*"),
    (0, 50_000): ("maps.*.people", "latecomers.people", "latecomers.s[eo]*", "start.troops.*"),
    (-100, 100): ("tiers.*.morale",),
    (-1000, 1000): ("troops.*.defence", "incidents.*.stocks.*", "incidents.*.work", "incidents.*.science"),
    (-100_000, 100_000): ("calendar.first_year",),
    (0, 100_000): (
        *("*.cost.*", "*.cost", "*.stocks.*", "*.rations.*", "supply.wage", "supply.crowd", "jobs.*.yields.*"),
        *("battle.frontage", "battle.overrun", "battle.renown", "captives.most", "captives.work", "captives.ransom"),
        *("reputation.troops", "tiers.*.staff"),
    ),
}
_AMOUNTS: dict[Stat, Range] = {
    Stat.YIELD: (-10_000, 10_000),
    Stat.TOWNSFOLK: (0, 1000),
    Stat.TILE_YIELD: (-100, 100),
    Stat.MOVE: (0, 10),
    Stat.SIGHT: (0, 10),
    Stat.FREE_TECHNOLOGIES: (0, 10),
    **dict.fromkeys((Stat.CORRUPTION, Stat.LOYALTY, Stat.ESPIONAGE, Stat.CONTENT, Stat.HAPPY), (-100, 100)),
    **dict.fromkeys((Stat.SPRAWL, Stat.WAR_WEARINESS), (-100, 100)),
}
_USUAL_AMOUNT: Range = (0, 200)
_DISTANCES = (Stat.MOVE, Stat.SIGHT)
_MOST_FACTOR, _MOST_PERCENT, _MOST_TILES = 1000, 5000, 20
"""For all the effects on one stat together."""
MOST_START_UNITS = 50


def leaves(value: Any, key: Key = (), form: str = "") -> Iterator[tuple[Key, str, Any]]:
    """Every figure, text and effect, with its key and that key's form, as in "troops.*.cost.*"."""
    if isinstance(value, Struct) and not isinstance(value, Effect):
        for field in value.__struct_fields__:
            if key or field != "mods":
                yield from leaves(getattr(value, field), (*key, field), f"{form}.{field}" if form else field)
    elif isinstance(value, dict | tuple):
        for part, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*key, part), f"{form}.*")
    else:
        yield key, form, value


@cache
def range_of(form: str) -> Range:
    """The schema may narrow it further."""
    if form.startswith(("reputation.deeds.", "loyalty.", "incidents.")) and not form.endswith(("reach", "*")):
        return -1000, 1000
    fits = (span for span, patterns in _RANGES.items() if any(fnmatchcase(form, each) for each in patterns))
    return next(fits, USUAL)


def effect_range(stat: Stat, field: str) -> Range:
    return {"amount": _AMOUNTS.get(stat, _USUAL_AMOUNT), "percent": (-100, 1000), "times": (0, 10)}[field]


def _within(key: Key, figure: float, span: Range) -> Faults:
    least, most = span
    if not least <= figure <= most:
        edge = f"at most {most:,}" if figure > most else f"at least {least:,}"
        yield Fault(key, f"It must be {edge}, not {figure:,.10g}.")
    elif 0 < abs(figure) < 0.001:
        yield Fault(key, "It would be rounded to nothing. Figures have at most three decimals.")


def _figures(rules: Ruleset) -> Faults:
    for key, form, value in leaves(rules):
        if type(value) in (int, float):
            yield from _within(key, value, range_of(form))
    units = sum(-(-heads // rules.troops[key].size) for key, heads in rules.start.troops.items() if key in rules.troops)
    yield from unless(units <= MOST_START_UNITS, ("start", "troops"), f"It takes at most {MOST_START_UNITS} units.")


def _effects(rules: Ruleset) -> Faults:
    stacks: dict[tuple[Stat, str], list[tuple[Key, Effect]]] = defaultdict(list)
    for key, effect in sourced(rules):
        for field in ("amount", "percent", "times"):
            yield from _within((*key, field), getattr(effect, field), effect_range(effect.stat, field))
        stacks[effect.stat, effect.of].append((key, effect))
    for (stat, _), stack in stacks.items():
        factor = prod(max(1.0, effect.times) for _, effect in stack)
        percent = sum(max(0, effect.percent) for _, effect in stack)
        reach = sum(effect.amount for _, effect in stack) * factor * (100 + percent) / 100 if stat in _DISTANCES else 0
        for total, most, field, verb in (
            (factor, _MOST_FACTOR, "times", "multiply it by more than {:,}"),
            (percent, _MOST_PERCENT, "percent", "add more than {:,}%"),
            (reach, _MOST_TILES, "amount", "add more than {} tiles"),
        ):
            if total > most:
                key, _ = max(reversed(stack), key=lambda each: getattr(each[1], field))
                yield Fault((*key, field), f"Together, the effects on {stat} {verb.format(most)}. Lower some.")
        if sum(min(0, effect.percent) for _, effect in stack) < -100:
            key, _ = min(reversed(stack), key=lambda each: each[1].percent)
            yield Fault((*key, "percent"), f"Together, the effects on {stat} take away more than 100%. Raise some.")


CHECKS = (_figures, _effects)
