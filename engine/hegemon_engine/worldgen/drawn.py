"""Maps that are drawn by hand: their land, who starts where, and the cities left to the free peoples."""

from collections.abc import Sequence
from itertools import pairwise

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.game import Entrant, SetupError
from hegemon_engine.model.land import Land
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.armies import combined
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.maps import SIGNS, DrawnCity, DrawnMap
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.founding import claim_land, establish, raise_city
from hegemon_engine.world import World
from hegemon_engine.worldgen.rivers import river_layer
from hegemon_engine.worldgen.terrains import terrain_for

_CLIMATES = {Landscape.DESERT: Climate.HOT, Landscape.TUNDRA: Climate.COLD}


def _tile(grid: Grid, label: str) -> Tile:
    if (tile := grid.find(label)) is None:
        raise SetupError(f"The map has no tile {label!r}. Check its ruleset.")
    return tile


def drawn_land(rules: Ruleset, drawn: DrawnMap) -> Land:
    grid, country = drawn.grid(rules.map.shape), [SIGNS[sign] for row in drawn.rows for sign in row]
    terrains = {landscape: terrain_for(rules, landscape) for landscape in country}
    courses = {_tile(grid, a): _tile(grid, b) for river in drawn.rivers for a, b in pairwise(river.split())}
    return Land(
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


def chosen_cities(rules: Ruleset, drawn: DrawnMap, entrants: Sequence[Entrant]) -> list[str]:
    """Each entrant's city, named outright or by its civilization; empty if neither. Raises `SetupError`."""
    homes = {city.civilization: key for key, city in drawn.cities.items()}
    choices = listing(drawn.cities, "or")
    if len(entrants) > len(drawn.cities):
        raise SetupError(f"{drawn.name} has {len(drawn.cities)} cities. Choose fewer nations, or another map.")
    chosen = [entrant.city or homes.get(entrant.civilization, "") for entrant in entrants]
    for entrant, key in zip(entrants, chosen, strict=True):
        if key and key not in drawn.cities:
            raise SetupError(f"{drawn.name} has no city called {key!r}. Choose {choices}.")
        if entrant.civilization and not (key and drawn.cities[key].civilization == entrant.civilization):
            name = rules.civilizations[entrant.civilization].name
            where = f"in {drawn.cities[key].name}" if key else "on this map"
            raise SetupError(f"The {name} do not start {where}. Choose only a city: {choices}.")
        if key and chosen.count(key) > 1:
            raise SetupError(f"Only one nation can start in {drawn.cities[key].name}. Let the other choose again.")
    return chosen


def people_map(world: World, rules: Ruleset, drawn: DrawnMap, entrants: Sequence[Entrant], dice: Dice) -> None:
    """Give each entrant a nation and its city, by lot if it chose none, and the rest to the free peoples."""
    chosen = chosen_cities(rules, drawn, entrants)
    spare = sorted(drawn.cities.keys() - set(chosen), key=lambda key: dice.lot("city", key))
    for number, (entrant, key) in enumerate(zip(entrants, chosen, strict=True), start=1):
        home = drawn.cities[key or spare.pop()]
        world.nations[number] = Nation(
            id=number, civilization=home.civilization, biome=entrant.biome, team=entrant.team, name=entrant.name
        )
        establish(world, rules, world.nations[number], tile := _tile(world.grid, home.at))
        world.cities[tile].name = home.name
    world.nations[FREE] = Nation(id=FREE)
    for key, city in drawn.cities.items():
        if key in spare:
            _hold(world, rules, city, dice)


def _hold(world: World, rules: Ruleset, drawn: DrawnCity, dice: Dice) -> None:
    """A garrison is one army, however many regiments it has."""
    free, tile = world.nations[FREE], _tile(world.grid, drawn.at)
    claim_land(world, rules, [raise_city(world, rules, FREE, tile, drawn.name, rules.start.people)], dice)
    units = [key for key, count in drawn.garrison.items() for _ in range(count)]
    regiments = combined(
        Regiment(key, rules.troops[key].size, number=number if rules.duel else 0)
        for number, key in enumerate(units, start=free.next_regiment)
    )
    if regiments:
        free.armies[free.next_army] = Army(free.next_army, FREE, tile, regiments, Task.FORTIFY, fortified=True)
        free.next_army += 1
        free.next_regiment += len(units)
