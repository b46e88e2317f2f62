"""What a capital's land is worth to a nation of its biome."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, milli
from hegemon_engine.model.land import Land
from hegemon_engine.rules.plots import Ground, yield_table
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.cities import FOOD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset

_PLOTS_WORKED = 10


class _Plot(NamedTuple):
    food: Milli
    worth: int
    gives: frozenset[str]


class Appraisal(NamedTuple):
    worth: int
    hunger: Milli
    """The food that it lacks to feed a city of the size that the ruleset promises."""
    lacks: frozenset[str]
    """The essential resources that it does not give."""


class Appraiser:
    """Values land as a grown city works it: the best plots for food until it is fed, then the best of the rest."""

    def __init__(self, rules: Ruleset, biome: str) -> None:
        self._rules = rules
        self._bonuses = bonuses_of(rules, Heritage(biome=biome))
        self._appetite = milli(rules.cities.appetite) * rules.map.feeds
        self._townsfolk = sum(
            weight * rules.map.feeds * self._bonuses.value(Stat.TOWNSFOLK, resource)
            for resource, weight in rules.map.worth.items()
        )
        self._plot = cache(self._survey)

    def appraise(self, land: Land, capital: Tile) -> Appraisal:
        cities = self._rules.cities
        plots = [
            self._plot(land.terrain[tile], land.special[tile], land.river[tile] > 0, tile == capital)
            for tile in land.grid.within(capital, cities.radius)
        ]
        lacks = frozenset(self._rules.map.essential).difference(*(plot.gives for plot in plots))
        worked = [plots.pop(0)] if cities.free_centre else []
        hunger = self._appetite - sum(plot.food for plot in worked)
        plots.sort(key=lambda plot: (plot.food, plot.worth))
        farmed = 0
        while hunger > 0 and plots and farmed < self._rules.map.feeds:
            worked.append(plots.pop())
            hunger -= worked[-1].food
            farmed += 1
        rest = sorted((plot.worth for plot in plots), reverse=True)[: max(0, _PLOTS_WORKED - farmed)]
        return Appraisal(self._townsfolk + sum(plot.worth for plot in worked) + sum(rest), max(0, hunger), lacks)

    def _survey(self, terrain: int, special: int, river: bool, centre: bool) -> _Plot:
        rules = self._rules
        yields = Counter(yield_table(rules, self._bonuses.tile_effects)[Ground(terrain, river, special, 0)])
        for resource in rules.cities.free_centre if centre else ():
            yields[resource] = max(yields[resource], UNIT)
        output = {key: self._bonuses.value(Stat.YIELD, key, amount) for key, amount in yields.items() if amount}
        worth = sum(rules.map.worth.get(resource, 0) * amount for resource, amount in output.items())
        return _Plot(output.get(FOOD, 0), worth, frozenset(output))
