"""The land of a map that is drawn by hand, and who starts where on it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Entrant, SetupError
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.maps import SIGNS, DrawnCity, DrawnMap
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas
from hegemon_engine.worldgen.resources import scatter_specials
from hegemon_engine.worldgen.rivers import river_layer
from hegemon_engine.worldgen.terrains import terrain_for

_NEIGHBOURLY = 12
"""The distance that is sought between capitals, where the map leaves them to the game."""
_CLIMATES = {Landscape.DESERT: Climate.HOT, Landscape.TUNDRA: Climate.COLD}


def tile_at(grid: Grid, label: str) -> Tile:
    if (tile := grid.find(label)) is None:
        raise SetupError(f"The map has no tile {label!r}. Check its ruleset.")
    return tile


def drawn_land(rules: Ruleset, drawn: DrawnMap, dice: Dice) -> Land:
    grid, country = drawn.grid(rules.map.shape), [SIGNS[sign] for row in drawn.rows for sign in row]
    terrains = {landscape: terrain_for(rules, landscape) for landscape in country}
    courses = {tile_at(grid, a): tile_at(grid, b) for river in drawn.rivers for a, b in pairwise(river.split())}
    land = Land(
        shape=grid.shape,
        width=grid.width,
        height=grid.height,
        terrain=bytearray(terrains[landscape] for landscape in country),
        river=river_layer(grid, courses),
        special=bytearray(grid.size),
        climate=bytearray(_CLIMATES.get(landscape, Climate.TEMPERATE) for landscape in country),
        works=bytearray(grid.size),
        owner=bytearray(grid.size),
    )
    if "resources" in drawn.scattered and rules.specials:
        dry = np.array([landscape is not Landscape.SEA for landscape in country])
        scatter_specials(Canvas(grid, dice.lot("map")), land, rules, dry)
    for label, special in drawn.resources.items():
        land.special[tile_at(grid, label)] = list(rules.specials).index(special) + 1
    return land


def chosen_cities(rules: Ruleset, drawn: DrawnMap, entrants: Sequence[Entrant]) -> list[str]:
    """Each entrant's city, named outright or by its civilization; empty if neither. Raises `SetupError`."""
    starts = drawn.starts
    homes = {city.civilization: key for key, city in starts.items() if city.civilization}
    choices = listing(starts, "or")
    if len(entrants) > drawn.room:
        raise SetupError(f"{drawn.name} has room for {drawn.room} nations. Choose fewer, or another map.")
    chosen = [entrant.city or homes.get(entrant.civilization, "") for entrant in entrants]
    open_to_all = drawn.room - len(homes) - len(set(chosen) & starts.keys() - set(homes.values()))
    for entrant, key in zip(entrants, chosen, strict=True):
        if key and key not in starts:
            way_out = f"Choose {choices}." if starts else "Leave the city out."
            raise SetupError(f"{drawn.name} has no city called {key!r}. {way_out}")
        if people := entrant.civilization:
            open_to_all -= not key
            wrong = (key and (starts[key].civilization or people) != people) or homes.get(people, key) != key
            if wrong or open_to_all < 0:
                where = f"in {starts[key].name or key}" if key else "on this map"
                name = rules.civilizations[people].name
                raise SetupError(f"The {name} do not start {where}. Choose only a city: {choices}.")
        if key and chosen.count(key) > 1:
            raise SetupError(f"Only one nation can start in {starts[key].name or key}. Let the other choose again.")
    return chosen


def deal_starts(
    rules: Ruleset, drawn: DrawnMap, entrants: Sequence[Entrant], dice: Dice
) -> list[tuple[str, DrawnCity]]:
    """Each entrant's start with its key, by lot if it chose none."""
    starts = drawn.starts or _spread(drawn.grid(rules.map.shape), drawn.sites, len(entrants), dice)
    chosen = chosen_cities(rules, drawn, entrants)
    spare = sorted(starts.keys() - set(chosen), key=lambda key: dice.lot("city", key), reverse=True)
    # Those who chose a civilization go first, since they cannot take a start that has one.
    for at in sorted(range(len(entrants)), key=lambda at: not entrants[at].civilization):
        if not chosen[at]:
            chosen[at] = next(key for key in spare if not (entrants[at].civilization and starts[key].civilization))
            spare.remove(chosen[at])
    return [(key, starts[key]) for key in chosen]


def _spread(grid: Grid, sites: Sequence[str], nations: int, dice: Dice) -> dict[str, DrawnCity]:
    left = [tile_at(grid, label) for label in sorted(sites, key=lambda label: dice.lot("site", label))]
    taken = [left.pop()]
    while len(taken) < nations:
        taken.append(min(left, key=lambda tile: abs(min(grid.distance(tile, at) for at in taken) - _NEIGHBOURLY)))
        left.remove(taken[-1])
    return {label: DrawnCity(at=label) for label in map(grid.label, taken)}
