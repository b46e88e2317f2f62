"""What holds on every map, checked on a spread of rulesets, sizes and choices of biome."""

from collections import Counter
from heapq import heappop, heappush
from itertools import cycle, islice
from typing import NamedTuple

import pytest

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.maps import make_map
from hegemon_engine.worldgen.sites import Wish
from hegemon_engine.worldgen.sizes import default_size
from hegemon_engine.worldgen.start_worth import Appraiser

EVERY_BIOME = "forest waterside plains hills desert tundra"


class Map(NamedTuple):
    rules: Ruleset
    land: Land
    starts: dict[int, str]

    def terrain(self, tile):
        return self.rules.terrain_list[self.land.terrain[tile]]

    def special(self, tile):
        return self.rules.special_list[self.land.special[tile] - 1] if self.land.special[tile] else None

    def dry(self):
        return {tile for tile in range(self.land.grid.size) if not self.terrain(tile).is_water}

    def printed(self, tile):
        special = self.special(tile)
        return Counter(self.terrain(tile).yields) + Counter(special.yields if special else {})

    def along_river(self, tile):
        grid = self.land.grid
        return [grid.step(tile, way) for bit, way in enumerate(grid.directions) if self.land.river[tile] >> bit & 1]

    def ocean(self):
        return spread(0, lambda tile: [to for to in self.land.grid.neighbours[tile] if self.terrain(to).is_water])


def made(ruleset, nations, biomes=EVERY_BIOME, size=None, kind="mainland", seed=0):
    rules = load_ruleset(ruleset)
    chosen = list(islice(cycle(biomes.split()), nations))
    dice = Dice(f"{ruleset} {nations} {seed}".encode(), 0)
    land, capitals = make_map(rules, kind, size or default_size(rules, kind, nations), list(map(Wish, chosen)), dice)
    return Map(rules, land, dict(zip(capitals, chosen, strict=True)))


def spread(start, onward):
    reached, front = {start}, [start]
    while front:
        found = set(onward(front.pop())) - reached
        reached |= found
        front += found
    return reached


CASES = [
    (2, "desert tundra"),
    (3, "waterside hills forest", (70, 60)),
    (4, "waterside"),
    (5, "tundra", (39, 39)),
    (6, EVERY_BIOME, (24, 80)),
    (8, EVERY_BIOME),
    (14, EVERY_BIOME, (100, 100)),
    (4, "plains tundra desert", None, "trident"),
]


@pytest.fixture(scope="module", params=[(name, *case) for name in ("epochs", "realms") for case in CASES], ids=str)
def world(request):
    return made(*request.param)


def test_a_ship_can_sail_right_round_the_map(world):
    grid = world.land.grid
    assert {tile for tile in range(grid.size) if len(grid.neighbours[tile]) < len(grid.directions)} <= world.ocean()


def test_every_capital_can_walk_to_every_other(world):
    dry = world.dry()
    assert set(world.starts) <= spread(
        min(world.starts), lambda tile: dry.intersection(world.land.grid.neighbours[tile])
    )


def test_the_nearest_neighbour_is_three_to_five_turns_march_away(world):
    grid = world.land.grid
    for capital in world.starts:
        others = set(world.starts) - {capital}
        front, seen = [(0, capital)], {capital}
        while front[0][1] not in others:
            cost, tile = heappop(front)
            for to in set(grid.neighbours[tile]) - seen:
                seen.add(to)
                if not world.terrain(to).is_water:
                    heappush(front, (cost + world.terrain(to).move_cost, to))
        assert front[0][0] <= 15
        assert min(grid.distance(capital, other) for other in others) >= 9


def test_every_nation_has_room_for_four_more_cities(world):
    grid, dry = world.land.grid, world.dry()
    cities = list(world.starts)
    for capital in world.starts:
        before = len(cities)
        for tile in grid.within(capital, 8):
            own = all(grid.distance(tile, capital) < grid.distance(tile, at) for at in world.starts if at != capital)
            if own and tile in dry and all(grid.distance(tile, at) >= world.rules.cities.spacing for at in cities):
                cities.append(tile)
        assert len(cities) - before >= 4


def test_every_capital_stands_on_open_ground_by_fresh_water(world):
    for capital in world.starts:
        near = world.land.grid.within(capital, 1)
        assert any(world.land.river[at] or (world.special(at) and world.special(at).fresh_water) for at in near)
        assert (world.terrain(capital).move_cost, world.terrain(capital).is_water) == (1, False)


def test_every_capital_has_every_essential_resource(world):
    for capital in world.starts:
        tiles = world.land.grid.within(capital, world.rules.cities.radius)
        assert set(world.rules.map.essential) <= {resource for tile in tiles for resource in world.printed(tile)}


def test_every_capital_lies_in_its_biome(world):
    grid = world.land.grid
    for capital, key in world.starts.items():
        biome = world.rules.biomes[key]
        assert world.land.climate[capital] == biome.climate
        if biome.landscape is Landscape.SEA:
            assert world.land.river[capital]
            assert world.ocean().intersection(grid.neighbours[capital])
        else:
            near = grid.within(capital, 2)
            assert sum(biome.landscape in world.terrain(tile).landscapes for tile in near) >= 0.4 * len(near)


def test_starts_are_fed_and_within_a_tenth_of_each_other_in_worth(world):
    appraisals = [Appraiser(world.rules, biome).appraise(world.land, tile) for tile, biome in world.starts.items()]
    worths = [appraisal.worth for appraisal in appraisals]
    assert 0 < max(worths) <= 1.1 * min(worths)
    assert not any(appraisal.hunger for appraisal in appraisals)


def test_every_river_branches_like_a_tree_and_has_one_mouth(world):
    dry = world.dry()
    left = {tile for tile, bits in enumerate(world.land.river) if bits}
    assert left <= dry
    while left:
        basin = spread(min(left), lambda tile: dry.intersection(world.along_river(tile)))
        links = {(tile, to) for tile in basin for to in world.along_river(tile)}
        inner = {(tile, to) for tile, to in links if to in dry}
        assert len(links - inner) == 1
        assert inner == {(to, tile) for tile, to in inner}
        assert len(inner) == 2 * (len(basin) - 1)
        assert not any(Landscape.MOUNTAINS in world.terrain(tile).landscapes for tile in basin)
        left -= basin


def test_specials_lie_where_they_belong(world):
    dry = world.dry()
    found = {tile: special for tile in range(world.land.grid.size) if (special := world.special(tile))}
    assert bool(found) == bool(world.rules.specials)
    for tile, special in found.items():
        assert world.rules.terrain_keys[world.land.terrain[tile]] in special.terrains
        assert world.land.climate[tile] in (special.climates or list(Climate))
        assert tile in dry or dry.intersection(world.land.grid.neighbours[tile])


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_a_great_map_has_every_terrain_and_climate_with_islands_lakes_and_tributaries(ruleset):
    world = made(ruleset, 14, size=(100, 100))
    grid, dry = world.land.grid, world.dry()
    mainland = spread(min(world.starts), lambda tile: dry.intersection(grid.neighbours[tile]))
    assert 3000 <= len(mainland) < len(dry) < grid.size - len(world.ocean())
    assert set(world.land.terrain) == set(range(len(world.rules.terrains)))
    assert {world.land.climate[tile] for tile in mainland} == set(Climate)
    assert any(bits.bit_count() > 2 for bits in world.land.river)


def test_a_default_map_gives_each_nation_its_share_of_land():
    world = made("epochs", 8)
    assert len(world.dry()) == pytest.approx(8 * world.rules.map.land_per_nation, rel=0.1)


def test_the_order_of_the_seats_changes_nothing_on_the_map():
    assert made("epochs", 3, "hills desert forest") == made("epochs", 3, "forest hills desert")
