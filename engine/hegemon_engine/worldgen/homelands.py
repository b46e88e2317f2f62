"""Retouches the land about each capital until every start is sound, looks like its biome, and is worth the same."""

from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Biome, Climate, Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas
from hegemon_engine.worldgen.resources import suits
from hegemon_engine.worldgen.sites import Site
from hegemon_engine.worldgen.start_worth import Appraiser
from hegemon_engine.worldgen.terrains import terrain_for

_WIDEST_GAP = 9
"""The most that the best start may be worth above the worst, in percent."""
_NEAR_ENOUGH = 4
_ROUNDS = 3
_BIOME_SHARE = 44
"""The percentage of a capital's own tiles, and of its surroundings, that are of its biome's landscape."""
_SURROUNDINGS = 2
_COMMON_GROUND = {
    Climate.COLD: (Landscape.TUNDRA, Landscape.FOREST, Landscape.HILLS),
    Climate.TEMPERATE: (Landscape.MEADOW, Landscape.STEPPE, Landscape.FOREST, Landscape.HILLS),
    Climate.HOT: (Landscape.MEADOW, Landscape.STEPPE, Landscape.HILLS),
}


class _Faults(NamedTuple):
    """What is wrong with a start, gravest first. Less is better."""

    thirst: bool
    lacks: int
    hunger: int
    off_biome: int
    off_worth: int


class _Touch(NamedTuple):
    tile: Tile
    terrain: int
    special: int


def even_out(canvas: Canvas, land: Land, rules: Ruleset, sites: Sequence[Site], ways: set[Tile]) -> bool:
    """False if it cannot be done on this map. Water stays water, and the ways between capitals get no slower."""
    homelands = [_Homeland(canvas, land, rules, site, ways) for site in sites]
    if not all(homeland.retouch(aim=None) for homeland in homelands):
        return False
    aim = median_low(homeland.worth for homeland in homelands)
    for _ in range(_ROUNDS):
        for homeland in homelands:
            homeland.retouch(aim)
        least, *_, most = sorted(homeland.worth for homeland in homelands)
        if most * 100 <= least * (100 + _WIDEST_GAP):
            return True
        # Some start could not reach the aim, so the others come to meet it.
        aim = least * (100 + _NEAR_ENOUGH) // 100 if aim - least > most - aim else most * (100 - _NEAR_ENOUGH) // 100
    return False


def oasis_for(rules: Ruleset, biome: Biome) -> int:
    """The special that waters a capital of this biome, as the map numbers it, or 0 if it needs a river."""
    terrain = rules.terrain_keys[terrain_for(rules, biome.landscape)]
    numbered = enumerate(rules.special_list, start=1)
    return next((number for number, special in numbered if special.fresh_water and terrain in special.terrains), 0)


class _Homeland:
    def __init__(self, canvas: Canvas, land: Land, rules: Ruleset, site: Site, ways: set[Tile]) -> None:
        self.canvas, self.land, self.rules, self.ways = canvas, land, rules, ways
        self.capital, self.biome = site.tile, rules.biomes[site.biome]
        self.appraiser = Appraiser(rules, site.biome)
        radii = sorted({rules.cities.radius, _SURROUNDINGS})
        self.discs = [land.grid.within(site.tile, radius) for radius in radii]
        self.own_terrain = terrain_for(rules, self.biome.landscape)
        self.own_share = 0 if self.biome.landscape is Landscape.SEA else _BIOME_SHARE
        self.springs = {number for number, special in enumerate(rules.special_list, start=1) if special.fresh_water}

    @property
    def worth(self) -> int:
        return self.appraiser.appraise(self.land, self.capital).worth

    def retouch(self, aim: int | None) -> bool:
        """Make changes that help, one tile at a time, until none does. True if the start is then without fault."""
        faults = self._faults(aim)
        while any(faults):
            for touch in self._touches():
                undo = self._apply(touch)
                if (after := self._faults(aim)) < faults:
                    faults = after
                    break
                self._apply(undo)
            else:
                return False
        return True

    def _faults(self, aim: int | None) -> _Faults:
        land = self.land
        worth, hunger, lacks = self.appraiser.appraise(land, self.capital)
        watered = any(land.river[at] or land.special[at] in self.springs for at in land.grid.within(self.capital, 1))
        off_biome = sum(
            max(0, len(disc) * self.own_share // 100 - sum(land.terrain[tile] == self.own_terrain for tile in disc))
            for disc in self.discs
        )
        off_worth = abs(worth - aim) - aim * _NEAR_ENOUGH // 100 if aim else 0
        return _Faults(not watered, len(lacks), hunger, off_biome, max(0, off_worth))

    def _touches(self) -> Iterator[_Touch]:
        """Every change allowed: first bare terrains, by lot, and then those with a special."""
        land, rules = self.land, self.rules
        ground = [tile for tile in self.discs[-1] if not rules.terrain_list[land.terrain[tile]].is_water]
        palette = self._palette()
        bare = [_Touch(tile, terrain, 0) for tile in ground for terrain in palette if self._may_become(tile, terrain)]
        yield from self.canvas.shuffled(bare)
        for tile, terrain, _ in self.canvas.shuffled(bare):
            for number, special in enumerate(rules.special_list, start=1):
                if tile != self.capital and suits(special, rules.terrain_keys[terrain], land, tile):
                    yield _Touch(tile, terrain, number)

    def _palette(self) -> list[int]:
        """The biome's own terrain, those common in its climate, and any that gives an essential which they do not."""
        rules = self.rules
        palette = {self.own_terrain, *(terrain_for(rules, kind) for kind in _COMMON_GROUND[self.biome.climate])}
        for resource in rules.map.essential:
            sources = [at for at, terrain in enumerate(rules.terrain_list) if terrain.yields.get(resource)]
            if palette.isdisjoint(sources):
                palette.update(sources)
        return sorted(at for at in palette if not rules.terrain_list[at].is_water)

    def _may_become(self, tile: Tile, terrain: int) -> bool:
        now, then = self.rules.terrain_list[self.land.terrain[tile]], self.rules.terrain_list[terrain]
        if self.land.river[tile] and Landscape.MOUNTAINS in then.landscapes:
            return False
        return then.move_cost <= now.move_cost or not (tile == self.capital or tile in self.ways)

    def _apply(self, touch: _Touch) -> _Touch:
        """Returns the change that undoes it."""
        land, tile = self.land, touch.tile
        undo = _Touch(tile, land.terrain[tile], land.special[tile])
        land.terrain[tile], land.special[tile] = touch.terrain, touch.special
        return undo
