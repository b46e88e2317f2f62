"""Free cities: many and small in forests, middling on plains and coasts, and in deserts only by water, but large."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, product

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.land import Land
from hegemon_engine.rules.changes import bare
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.loyalty import FreeCityRules, Setting
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.founding import claim_land, culture_at, raise_city
from hegemon_engine.systems.free_cities import post_garrison
from hegemon_engine.world import World
from hegemon_engine.worldgen.resources import suits
from hegemon_engine.worldgen.terrains import terrain_for

_MILLION = 1_000_000


def found_free_cities(world: World, rules: Ruleset, dice: Dice) -> None:
    if not (law := rules.free_cities):
        return
    capitals = sorted(world.cities, key=lambda tile: dice.lot("first neighbours", tile))
    camps = {army.tile for army in world.armies()}
    names = {key: free_names(world, rules, key, dice) for key in rules.cultures}
    founded = []
    for tile, setting in _Settler(world.land, rules, law, capitals, camps, dice).settle().items():
        least, most = law.settlements[setting].people
        people = least + dice.roll(most - least + 1, "free people", tile)
        name = next(names[culture_at(rules, world.grid, tile)])
        founded.append(raise_city(world, rules, FREE, tile, name, people))
    claim_land(world, rules, founded, dice)
    for city in founded:
        post_garrison(world, law, city)


def setting_of(land: Land, rules: Ruleset, tile: Tile) -> Setting | None:
    """None for sea, mountains and dry desert. A terrain of many landscapes is what its climate makes it."""
    landscapes, climate = rules.terrain_list[land.terrain[tile]].landscapes, land.climate[tile]
    if landscapes[0] in (Landscape.SEA, Landscape.MOUNTAINS):
        return None
    if landscapes[0] is Landscape.FOREST:
        return "forest"
    if landscapes[0] is Landscape.DESERT or (Landscape.DESERT in landscapes and climate == Climate.HOT):
        spring = land.special[tile] and rules.special_list[land.special[tile] - 1].fresh_water
        return "oasis" if spring or land.river[tile] else None
    if _is_shore(land, rules, tile):
        return "coast"
    bleak = landscapes[0] in (Landscape.HILLS, Landscape.TUNDRA) or (
        Landscape.TUNDRA in landscapes and climate == Climate.COLD
    )
    return "upland" if bleak else "plain"


def _walk_from(land: Land, rules: Ruleset, start: Tile, steps: int) -> list[Tile]:
    """The land within so many steps on foot, nearest first."""
    dry, neighbours = [not terrain.is_water for terrain in rules.terrain_list], land.grid.neighbours
    reached = {start: 0}
    for tile in (front := [start]):
        for other in neighbours[tile] if reached[tile] < steps else ():
            if other not in reached and dry[land.terrain[other]]:
                reached[other] = reached[tile] + 1
                front.append(other)
    return front


def _is_shore(land: Land, rules: Ruleset, tile: Tile) -> bool:
    return any(rules.terrain_list[land.terrain[other]].is_water for other in land.grid.neighbours[tile])


class _Settler:
    """Every tile draws a lot, which its density makes lower. The lowest lots are settled first."""

    def __init__(
        self, land: Land, rules: Ruleset, law: FreeCityRules, capitals: Sequence[Tile], camps: set[Tile], dice: Dice
    ) -> None:
        self.land, self.rules, self.law, self.grid = land, rules, law, land.grid
        self.reach = {capital: _walk_from(land, rules, capital, law.reach) for capital in capitals}
        self.near: dict[Tile, list[Tile]] = {}
        """The capitals that each tile is within reach of."""
        for capital, tiles in self.reach.items():
            for tile in tiles:
                self.near.setdefault(tile, []).append(capital)
        self.counts: Counter[Tile] = Counter()
        self.barred = camps | {near for tile in capitals for near in land.grid.within(tile, law.clearance - 1)}
        self._keep_room(capitals)
        self.settings: dict[Tile, Setting] = {}
        self.lots: dict[Tile, int] = {}
        roll = dice.run("free cities")
        for tile in range(land.grid.size):
            setting = None if tile in self.barred or land.owner[tile] != NOBODY else setting_of(land, rules, tile)
            if setting and (kind := law.settlements.get(setting)) and kind.density:
                self.settings[tile], self.lots[tile] = setting, roll(_MILLION) * 1000 // kind.density
        self.settled: dict[Tile, Setting] = {}

    def _keep_room(self, capitals: Sequence[Tile]) -> None:
        """Set sites aside for each nation's own cities. The first is a port on the open sea, if that is in reach."""
        land, rules, spacing = self.land, self.rules, self.rules.cities.spacing
        ocean = _ocean_of(land, rules)
        crowded = {near for tile in capitals for near in self.grid.within(tile, spacing - 1)}
        for capital, tiles in self.reach.items():
            sites = [at for at in tiles if Landscape.MOUNTAINS not in rules.terrain_list[land.terrain[at]].landscapes]
            ports = [at for at in sites if at not in crowded and not ocean.isdisjoint(self.grid.neighbours[at])]
            landlocked = ocean.isdisjoint(self.grid.neighbours[capital])
            for choices in (ports if landlocked else [], *[sites] * self.law.room):
                if (site := next((at for at in choices if at not in crowded), None)) is not None:
                    crowded.update(self.grid.within(site, spacing - 1))
        self.barred |= crowded

    def settle(self) -> dict[Tile, Setting]:
        """First the same number within reach of each capital, and then the wilds, by density alone."""
        lots, due = sorted(self.lots, key=self.lots.__getitem__), self.law.neighbours
        choices: dict[Tile, list[Tile]] = {capital: [] for capital in self.reach}
        for tile in lots:
            for capital in self.near.get(tile, ()):
                choices[capital].append(tile)
        # A city may be within reach of several. One who is short at the end may give a neighbour one too many.
        for most, level in product((due, due + 1), range(due)):
            for capital in sorted(choices, key=lambda capital: len(choices[capital])):
                if self.counts[capital] <= level:
                    self._found_first(at for at in choices[capital] if self._is_open(at, most))
        for capital, tiles in self.reach.items():
            for _ in range(due - self.counts[capital]):
                self._found_first(at for at in reversed(tiles) if self._is_open(at, due + 1) and self._reclaim(at))
        for tile in lots:
            if self.lots[tile] < _MILLION and tile not in self.near and tile not in self.barred:
                self._found_first([tile])
        return self.settled

    def _is_open(self, tile: Tile, most: int) -> bool:
        return tile not in self.barred and all(self.counts[capital] < most for capital in self.near[tile])

    def _reclaim(self, tile: Tile) -> bool:
        """Make barren land fit for a city. Desert gets a spring, or palms if there are none; a mountain, a valley."""
        land, rules = self.land, self.rules
        if land.owner[tile] != NOBODY or setting_of(land, rules, tile):
            return False
        terrain = rules.terrain_keys[land.terrain[tile]]
        numbered = enumerate(rules.special_list, start=1)
        spring = next((at for at, each in numbered if each.fresh_water and suits(each, terrain, land, tile)), 0)
        land.special[tile] = spring
        if not spring:
            desert = Landscape.DESERT in rules.terrains[terrain].landscapes
            land.terrain[tile] = terrain_for(rules, Landscape.FOREST if desert else Landscape.HILLS)
        if (setting := setting_of(land, rules, tile)) and setting in self.law.settlements:
            self.settings[tile] = setting
        return tile in self.settings

    def _found_first(self, tiles: Iterable[Tile]) -> None:
        for tile in islice(tiles, 1):
            self.settled[tile] = self.settings[tile]
            self.barred.update(self.grid.within(tile, self.rules.cities.spacing - 1))
            self.counts.update(self.near.get(tile, ()))


def _ocean_of(land: Land, rules: Ruleset) -> set[Tile]:
    """The water that a ship can reach from the map's corner."""
    wet = [terrain.is_water for terrain in rules.terrain_list]
    ocean = {0}
    for tile in (front := [0]):
        for other in land.grid.neighbours[tile]:
            if wet[land.terrain[other]] and other not in ocean:
                ocean.add(other)
                front.append(other)
    return ocean


def free_names(world: World, rules: Ruleset, culture: str, dice: Dice) -> Iterator[str]:
    """None is a name that a nation of this game would give a city of its own."""
    kept = {bare(name) for nation in world.players() for name in rules.civilizations[nation.civilization].cities}
    kept |= {bare(city.name) for city in world.cities.values()}
    names = sorted(rules.cultures[culture].cities, key=lambda name: dice.lot("free name", name))
    for form in chain(("{}", "Old {}", "Little {}"), (f"{{}} {number}" for number in count(2))):
        yield from (form.format(name) for name in names if form != "{}" or bare(name) not in kept)
