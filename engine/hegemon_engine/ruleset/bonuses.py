"""Effects compiled by stat, so that a figure and its explanation come from the same place."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hegemon_engine.core.numbers import UNIT, Breakdown, Line, Milli, milli, percent
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.schema import Ruleset

Sourced = tuple[str, Effect]
"""An effect, with the name of what gives it."""


class Heritage(NamedTuple):
    """All that a nation has whose effects reach every one of its cities."""

    government: str = ""
    biome: str = ""
    technologies: frozenset[str] = frozenset()
    breakthroughs: frozenset[str] = frozenset()
    structures: frozenset[str] = frozenset()
    fortunes: frozenset[str] = frozenset()


class _Steps(NamedTuple):
    amounts: list[tuple[str, Milli]]
    percents: list[tuple[str, int]]
    factors: list[tuple[str, Milli]]


@lru_cache(maxsize=2048)
def _steps_of(effects: tuple[Sourced, ...]) -> _Steps:
    """Of one stat. Most cities have the same, and share them."""
    return _Steps(
        [(source, milli(effect.amount)) for source, effect in effects if effect.amount],
        [(f"{source} {effect.percent:+}%", effect.percent) for source, effect in effects if effect.percent],
        [(f"{source} ×{effect.times:g}", milli(effect.times)) for source, effect in effects if effect.times != 1],
    )


class Bonuses:
    """The effects in force in one city, or on one nation as a whole."""

    def __init__(self, effects: Iterable[Sourced], buildings: frozenset[str] = frozenset()) -> None:
        self.buildings = buildings
        """Those in use, whether built or granted."""
        by_stat: defaultdict[tuple[Stat, str], list[Sourced]] = defaultdict(list)
        tile_effects = []
        for sourced in effects:
            if (effect := sourced[1]).stat is Stat.TILE_YIELD:
                tile_effects.append(effect)
            else:
                by_stat[effect.stat, effect.of].append(sourced)
        self.tile_effects = tuple(tile_effects)
        self._steps = {key: _steps_of(tuple(each)) for key, each in by_stat.items()}
        self._lines: dict[tuple[Stat, str], tuple[Line, ...]] = {}
        self._alone: dict[tuple[Stat, str], Milli] = {}

    def apply(self, stat: Stat, figure: Breakdown, of: str = "") -> Breakdown:
        """Add the stat's effects to a figure, as lines."""
        if steps := self._steps.get((stat, of)):
            for label, amount in steps.amounts:
                figure.add(label, amount)
            base = figure.total
            for label, rate in steps.percents:
                figure.add(label, percent(base, rate))
            for label, factor in steps.factors:
                figure.scale(label, factor, UNIT)
        return figure

    def explain(self, stat: Stat, of: str = "") -> Breakdown:
        return self.apply(stat, Breakdown(), of)

    def lines(self, stat: Stat, of: str = "") -> tuple[Line, ...]:
        """Those of `explain`, for whoever only reads them."""
        if (stat, of) not in self._lines:
            self._lines[stat, of] = tuple(self.explain(stat, of).lines)
        return self._lines[stat, of]

    def value(self, stat: Stat, of: str = "", base: Milli = 0) -> Milli:
        """The stat in thousandths, starting from `base`."""
        if base:
            return self.apply(stat, Breakdown("", base), of).total if (stat, of) in self._steps else base
        if (total := self._alone.get((stat, of))) is None:
            total = self._alone[stat, of] = self.explain(stat, of).total
        return total

    def has(self, stat: Stat) -> bool:
        return self.value(stat) > 0


@lru_cache(maxsize=512)
def _nationwide(rules: Ruleset, heritage: Heritage) -> tuple[Sourced, ...]:
    sources = [("Base", rules.effects)]
    if government := rules.governments.get(heritage.government):
        sources.append((government.name, government.effects))
    if biome := rules.biomes.get(heritage.biome):
        sources.append((biome.skill, biome.effects))
    sources += [(tech.name, tech.effects) for key, tech in rules.technologies.items() if key in heritage.technologies]
    sources += [(idea.name, idea.effects) for key, idea in rules.breakthroughs.items() if key in heritage.breakthroughs]
    sources += [(luck.name, luck.effects) for key, luck in rules.fortunes.items() if key in heritage.fortunes]
    sources += [
        (structure.name, tuple(effect for effect in structure.effects if effect.nationwide))
        for key, structure in rules.structures.items()
        if key in heritage.structures
    ]
    return tuple((name, effect) for name, effects in sources for effect in effects)


@lru_cache(maxsize=2048)
def bonuses_of(rules: Ruleset, heritage: Heritage, built: frozenset[str] = frozenset()) -> Bonuses:
    """What is in force in a city with these buildings; with none, what holds for the nation as a whole."""
    effects = list(_nationwide(rules, heritage))
    granted = {effect.of for _, effect in effects if effect.stat is Stat.GRANTS}
    groups = {rules.structures[key].group for key in granted} - {""}
    in_use = frozenset(granted | {key for key in built if rules.structures[key].group not in groups})
    for key, structure in rules.structures.items():
        if key in in_use:
            effects += [(structure.name, effect) for effect in structure.effects if not effect.nationwide]
    met = ((name, e) for name, e in effects if (not e.building or e.building in in_use) and e.unless not in in_use)
    return Bonuses(met, in_use)
