"""Where capitals stand: a short march apart, each with room to grow, in the latitude of its biome and near its team."""

from collections.abc import Sequence
from itertools import combinations
from math import fsum
from typing import NamedTuple

import numpy as np

from hegemon_engine.core.grid import Shape, Tile
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, rank, tiles_in
from hegemon_engine.worldgen.coast import Coast, Home, survey

_SPACINGS = (12, 12, 12, 11, 11, 11, 10, 10, 10, 9, 9, 9)
"""The least distance between capitals in each try. They close up only when the land is too small."""
_WIDE, _WIDE_FROM = 13, {Shape.HEX: 180, Shape.SQUARE: 210}
"""The distance that is tried first where each nation has this many tiles, so that they spread over the land."""
_REACH = 13
"""The most steps from a capital to its nearest neighbour on the same land, and one more at the wide spacing."""
_LAYOUTS_COMPARED = 3
_MANY = 20
"""So many capitals on one land get fewer tries, and the first that fits is kept."""
_LEAST_ROOM = 75
"""The tiles that must be nearer to a capital than to any other."""
_NEARBY, _LEAST_NEARBY = 9, 85
"""A capital with fewer tiles than this within so many steps would be cramped on a spit."""
_LATITUDES = {Climate.COLD: 0.1, Climate.TEMPERATE: 0.48, Climate.HOT: 0.88}
_TILES_A_LATITUDE = 25
"""Team mates go this many tiles farther apart before one of them starts a whole map from its climate."""


class Wish(NamedTuple):
    """What a nation asks of its start."""

    biome: str
    team: int = 0


class Site(NamedTuple):
    tile: Tile
    biome: str
    team: int


class _Layout(NamedTuple):
    sites: list[Site]
    room: int
    """That of the most cramped capital."""
    stray: float
    """How far the worst placed capital is from its latitude."""
    spread: float
    """The share of the land that is within reach of a capital."""

    @property
    def merit(self) -> float:
        return self.room * (1 - self.stray) * self.spread * self.spread


def choose_sites(canvas: Canvas, coast: Coast, rules: Ruleset, wishes: Sequence[Wish]) -> list[Site] | None:
    """A site for each wish, in no particular order, or None if this coast has no room for them."""
    surveyor, waiting = _Surveyor(canvas, coast, rules), canvas.shuffled(wishes)
    sites: list[Site] = []
    for home in coast.homes:
        layouts: list[_Layout] = []
        settlers, waiting = waiting[: home.nations], waiting[home.nations :]
        wide = (_WIDE,) * 3 if home.land.sum() >= home.nations * _WIDE_FROM[canvas.grid.shape] else ()
        tries, compared = (*wide, *_SPACINGS), _LAYOUTS_COMPARED
        if not 1 < home.nations < _MANY:
            tries, compared = tries[::2], 1
        for spacing in tries:
            layout = surveyor.lay_out(home.land, canvas.shuffled(settlers), spacing, sites)
            if layout and layout.room >= _LEAST_ROOM:
                layouts.append(layout)
            if len(layouts) == compared:
                break
        if not layouts:
            return None
        sites += max(layouts, key=lambda layout: layout.merit).sites
    return surveyor.trade_places(sites)


def dig_lakes(canvas: Canvas, coast: Coast, rules: Ruleset, sites: Sequence[Site]) -> Coast:
    """Waterside capitals for which the coast had no room each get a lake."""
    lakes = []
    for tile, biome, _ in sites:
        if rules.biomes[biome].landscape is Landscape.SEA and coast.land[list(canvas.sides[tile])].all():
            shore = max(canvas.shuffled(canvas.sides[tile]), key=lambda at: coast.inland[at])
            lakes += [shore, *(at for at in canvas.grid.neighbours[shore] if canvas.grid.distance(at, tile) > 1)]
    land = coast.land & ~canvas.mask(lakes)
    homes = [Home(home.land & land, home.nations) for home in coast.homes]
    return survey(canvas, land, homes, coast.ranges) if lakes else coast


class _Surveyor:
    def __init__(self, canvas: Canvas, coast: Coast, rules: Ruleset) -> None:
        self.canvas, self.biomes = canvas, rules.biomes
        land = np.logical_or.reduce([home.land for home in coast.homes])
        latitude = rank(canvas.y, coast.land)
        # A temperate capital looks less out of place away from its latitude than a cold or a hot one.
        self.strays: dict[str, Field] = {
            key: np.abs(latitude - _LATITUDES[biome.climate]) / (4 if biome.climate is Climate.TEMPERATE else 1)
            for key, biome in rules.biomes.items()
        }
        self.hinterland = canvas.blur(land, 8)
        dry = canvas.blur(land)
        roomy = land & (self.hinterland > 0.5)
        shore = tiles_in(roomy & (dry > 0.65) & canvas.beside(coast.ocean))
        self.harbours = canvas.mask(tile for tile in shore if any(coast.ocean[at] for at in canvas.sides[tile]))
        self.heartland = roomy & (dry > 0.95) & (canvas.blur(land, 3) > 0.8)

    def lay_out(self, land: Mask, waiting: list[Wish], spacing: int, abroad: Sequence[Site]) -> _Layout | None:
        """Place each capital within reach of one already placed, so that all can walk to each other."""
        canvas, tiles = self.canvas, np.flatnonzero(land)
        harbours, heartland = self.harbours[tiles], self.heartland[tiles]
        # A nation alone takes the middle of its island. Several leave it, or the first would crowd out the rest.
        lie = self.hinterland[tiles] * (4 if len(waiting) == 1 else 0.5)
        climate = 4 / max(1, len(waiting) / 6) if len(waiting) > 1 else 0
        # Harbours are scarce, and inland capitals can follow a coast more easily than harbours can find one.
        waiting.insert(0, waiting.pop(max(range(len(waiting)), key=lambda at: self._wants_harbour(waiting[at]))))
        middle = [site.tile for site in abroad] if abroad and len(waiting) == 1 else tiles.tolist()
        from_middle = canvas.span(*(fsum(axis[middle].tolist()) / len(middle) for axis in (canvas.x, canvas.y)))[tiles]
        sites: list[Site] = []
        nearest, owner = np.full(len(tiles), np.inf), np.zeros(len(tiles), dtype=np.intp)
        free = np.ones_like(harbours)
        for site in abroad:
            free &= canvas.distances(site.tile, tiles) >= _SPACINGS[-1]
        while waiting:
            room = free & np.isfinite(nearest) if sites else free
            ground = {True: room & harbours, False: room & heartland}
            found = {harbour: mask.any() for harbour, mask in ground.items()}
            wish = next((wish for wish in waiting if found[self._wants_harbour(wish)]), None)
            if not wish and not found[False]:
                return None
            choices = ground[wish is not None and self._wants_harbour(wish)]
            wish = wish or waiting[0]
            at = tiles[choices]
            appeal = 0.5 * canvas.draws(len(at)) + lie[choices] - climate * self.strays[wish.biome][at]
            appeal -= 0.6 * from_middle[choices] / spacing if sites or abroad or len(waiting) > 3 else 0
            tile = int(at[np.argmax(appeal)])
            walk = canvas.steps([tile], land, max(_REACH, spacing + 1))[tiles]
            if (walk <= _NEARBY).sum() < _LEAST_NEARBY:
                free &= canvas.distances(tile, tiles) > 1
                continue
            waiting.remove(wish)
            owner[walk < nearest], nearest = len(sites), np.minimum(nearest, walk)
            free &= canvas.distances(tile, tiles) >= spacing
            sites.append(Site(tile, *wish))
        stray = max(self.strays[site.biome][site.tile] for site in sites)
        return _Layout(
            sites, int(np.bincount(owner[np.isfinite(nearest)]).min()), stray, np.isfinite(nearest).sum() / len(tiles)
        )

    def trade_places(self, sites: list[Site]) -> list[Site]:
        """Swap any two capitals for as long as that brings them nearer their climates or their teams."""
        tiles = [site.tile for site in sites]
        mates = [[at for at, other in enumerate(sites) if site.team and other.team == site.team] for site in sites]
        strays = [dict(zip(tiles, self.strays[site.biome][tiles].tolist(), strict=True)) for site in sites]
        far = {tile: {other: self.canvas.grid.distance(tile, other) for other in tiles} for tile in tiles}

        def unease(at: int) -> int:
            apart = sum(far[tiles[at]][tiles[mate]] for mate in mates[at]) / max(1, len(mates[at]) - 1)
            stray: float = strays[at][tiles[at]]
            return round(1000 * (apart + _TILES_A_LATITUDE * stray * stray))

        harbours = [self._wants_harbour(site) for site in sites]
        pairs = [(a, b) for a, b in combinations(range(len(sites)), 2) if harbours[a] == harbours[b]]
        for _ in sites:
            settled = list(tiles)
            for a, b in pairs:
                before = unease(a) + unease(b)
                tiles[a], tiles[b] = tiles[b], tiles[a]
                if unease(a) + unease(b) >= before:
                    tiles[a], tiles[b] = tiles[b], tiles[a]
            if tiles == settled:
                break
        return [site._replace(tile=tile) for site, tile in zip(sites, tiles, strict=True)]

    def _wants_harbour(self, wish: Wish | Site) -> bool:
        return self.biomes[wish.biome].landscape is Landscape.SEA
