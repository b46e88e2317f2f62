"""Where capitals stand: a short march apart, each with room to grow, and in the latitude of its biome."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hegemon_engine.core.grid import Tile
from hegemon_engine.ruleset.land import Biome, Climate, Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, rank, tiles_in
from hegemon_engine.worldgen.coast import Coast

_SPACINGS = (12, 12, 12, 11, 11, 11, 10, 10, 10, 9, 9, 9)
"""The least distance between capitals in each try. They close up only when the land is too small."""
_REACH = 13
"""The most steps from a capital to its nearest neighbour."""
_LAYOUTS_COMPARED = 3
_LEAST_ROOM = 75
"""The tiles that must be nearer to a capital than to any other."""
_LATITUDES = {Climate.COLD: 0.1, Climate.TEMPERATE: 0.48, Climate.HOT: 0.88}


class Site(NamedTuple):
    tile: Tile
    biome: str


class _Layout(NamedTuple):
    sites: list[Site]
    room: int
    """That of the most cramped capital."""
    stray: float
    """How far the worst placed capital is from its latitude."""

    @property
    def merit(self) -> float:
        return self.room * (1 - self.stray)


def choose_sites(canvas: Canvas, coast: Coast, rules: Ruleset, biomes: Sequence[str]) -> list[Site] | None:
    """A site for each biome, in no particular order, or None if this coast has no room for them."""
    surveyor = _Surveyor(canvas, coast, rules)
    layouts = []
    for spacing in _SPACINGS:
        layout = surveyor.lay_out(canvas.shuffled(biomes), spacing)
        if layout and layout.room >= _LEAST_ROOM:
            layouts.append(layout)
        if len(layouts) == _LAYOUTS_COMPARED:
            break
    return max(layouts, key=lambda layout: layout.merit).sites if layouts else None


class _Surveyor:
    def __init__(self, canvas: Canvas, coast: Coast, rules: Ruleset) -> None:
        self.canvas, self.mainland, self.biomes = canvas, coast.mainland, rules.biomes
        self.latitude = rank(canvas.y, coast.mainland)
        self.hinterland = canvas.blur(coast.mainland, 8)
        dry = canvas.blur(coast.mainland)
        roomy = coast.mainland & (self.hinterland > 0.5)
        on_shore = canvas.mask(tile for tile in tiles_in(roomy) if any(coast.ocean[at] for at in canvas.sides[tile]))
        self.harbours = on_shore & (dry > 0.65)
        self.heartland = roomy & (dry > 0.85) & (canvas.blur(coast.mainland, 3) > 0.8)
        self.everywhere = np.ones_like(roomy)

    def lay_out(self, waiting: list[str], spacing: int) -> _Layout | None:
        """Place each capital within reach of one already placed, so that all can walk to each other."""
        canvas = self.canvas
        if any(self._wants_harbour(key) for key in waiting):
            # Harbours are scarce, and inland capitals can follow a coast more easily than harbours can find one.
            waiting.insert(0, waiting.pop([self._wants_harbour(key) for key in waiting].index(True)))
        sites: list[Site] = []
        walks: list[Field] = []
        free, in_reach = self.mainland.copy(), self.mainland
        while waiting:
            key = next((key for key in waiting if (free & in_reach & self._ground(key)).any()), None)
            if key is None:
                return None
            waiting.remove(key)
            appeal = self._appeal(self.biomes[key], sites, spacing)
            tile = int(np.argmax(np.where(free & in_reach & self._ground(key), appeal, -np.inf)))
            sites.append(Site(tile, key))
            walks.append(canvas.steps([tile], self.mainland, _REACH))
            free &= np.isinf(canvas.steps([tile], self.everywhere, spacing - 1))
            in_reach = np.isfinite(np.min(walks, axis=0))
        rooms = np.bincount(np.argmin(walks, axis=0)[in_reach])
        stray = max(self._stray(self.biomes[key])[tile] for tile, key in sites)
        return _Layout(sites, int(rooms.min()), stray)

    def _wants_harbour(self, biome: str) -> bool:
        return self.biomes[biome].landscape is Landscape.SEA

    def _ground(self, biome: str) -> Mask:
        return self.harbours if self._wants_harbour(biome) else self.heartland

    def _stray(self, biome: Biome) -> Field:
        """A temperate capital looks less out of place away from its latitude than a cold or a hot one."""
        return np.abs(self.latitude - _LATITUDES[biome.climate]) / (4 if biome.climate is Climate.TEMPERATE else 1)

    def _appeal(self, biome: Biome, placed: Sequence[Site], spacing: int) -> Field:
        canvas = self.canvas
        appeal: Field = 0.5 * canvas.scatter() + 0.5 * self.hinterland - 4 * self._stray(biome)
        if placed:
            x = sum(canvas.x[site.tile] for site in placed) / len(placed)
            y = sum(canvas.y[site.tile] for site in placed) / len(placed)
            appeal -= 0.6 * canvas.span(x, y) / spacing
        return appeal
