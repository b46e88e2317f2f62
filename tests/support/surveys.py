"""Measures of a new world, taken from its map alone. The tests and scripts/survey_maps.py share them."""

from collections import Counter

from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.worldgen.free_cities import setting_of
from hegemon_engine.worldgen.start_worth import Appraiser


def spread(starts, onward, steps=1_000_000):
    reached = front = set(starts)
    while front and (steps := steps - 1) >= 0:
        front = {to for tile in front for to in onward(tile) if to not in reached}
        reached |= front
    return reached


class Survey:
    def __init__(self, rules, world):
        self.rules, self.world, self.land, self.grid = rules, world, world.land, world.grid
        self.capitals = [nation.capital for nation in world.players()]
        self.free = world.cities_of(FREE)
        self.dry = {tile for tile, kind in enumerate(self.land.terrain) if not rules.terrain_list[kind].is_water}

    def walk(self, start, steps=1_000_000):
        return spread([start], lambda tile: self.dry.intersection(self.grid.neighbours[tile]), steps)

    def homelands(self):
        """The capitals on each piece of land that has any."""
        left, groups = set(self.capitals), []
        while left:
            groups.append(left & self.walk(min(left)))
            left -= groups[-1]
        return groups

    def stranded(self):
        """Capitals that can neither walk to another, nor sail to one from a port without going 3 tiles from land."""
        around = self.grid.neighbours
        shallows = spread(self.dry, around.__getitem__, 2) - self.dry
        stranded = []
        for capital in (min(group) for group in self.homelands() if len(group) == 1):
            ports = [capital, *self.sites(capital)]
            waters = {at for port in ports for at in around[port]} & shallows
            sailed = spread(waters, lambda tile: shallows.intersection(around[tile]))
            beaches = {at for tile in sailed for at in around[tile]} & self.dry
            abroad = spread(beaches, lambda tile: self.dry.intersection(around[tile]))
            if abroad.isdisjoint(set(self.capitals) - {capital}):
                stranded.append(capital)
        return stranded

    def sites(self, capital):
        """Where a city could be founded within 9 steps, nearest first."""
        return [
            tile
            for tile in sorted(self.walk(capital, 9), key=lambda tile: (self.grid.distance(tile, capital), tile))
            if self.land.owner[tile] in (NOBODY, self.land.owner[capital])
            and Landscape.MOUNTAINS not in self.rules.terrain_list[self.land.terrain[tile]].landscapes
            and self.world.cities.keys().isdisjoint(self.grid.within(tile, self.rules.cities.spacing - 1))
        ]

    def room(self):
        """How many cities each nation founds, if all take turns and each takes its nearest site."""
        sites, crowded, rooms = {capital: self.sites(capital) for capital in self.capitals}, set(), Counter()
        for _ in range(12):
            for capital, tiles in sites.items():
                if (site := next((tile for tile in tiles if tile not in crowded), None)) is not None:
                    crowded.update(self.grid.within(site, self.rules.cities.spacing - 1))
                    rooms[capital] += 1
        return [rooms[capital] for capital in self.capitals]

    def worth_gap(self):
        worths = [Appraiser(self.rules, n.biome).appraise(self.land, n.capital).worth for n in self.world.players()]
        return max(worths) / min(worths) - 1

    def lost_rivers(self):
        """River tiles from which no course leads to water."""

        def along(tile):
            ways = enumerate(self.grid.directions)
            return [self.grid.step(tile, way) for bit, way in ways if self.land.river[tile] >> bit & 1]

        rivers = {tile for tile, bits in enumerate(self.land.river) if bits}
        return rivers - spread([tile for tile in rivers if not self.dry.issuperset(along(tile))], along)

    def neighbours(self):
        return [len(self.free.keys() & self.walk(tile, self.rules.free_cities.reach)) for tile in self.capitals]

    def settings(self):
        return Counter(setting_of(self.land, self.rules, tile) for tile in self.dry)

    def people(self):
        """The head counts of the free cities in each setting."""
        people = {}
        for tile, city in self.free.items():
            people.setdefault(setting_of(self.land, self.rules, tile), []).append(city.people)
        return people

    def second_names(self):
        return sum(" " in city.name for city in self.free.values())
