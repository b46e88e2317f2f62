"""Land and water: one mainland, with lakes in it and islands off it."""

from dataclasses import dataclass
from heapq import heappop, heappush
from math import sqrt

import numpy as np

from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, rank, tiles_in
from hegemon_engine.worldgen.sizes import OCEAN_RIM

_ISLAND_SHARE = 0.07
_LAKE_SHARE = 0.015
_FARTHEST_INLAND = 40


@dataclass(frozen=True, slots=True)
class Coast:
    land: Mask
    mainland: Mask
    ocean: Mask
    """The water that a ship can reach from the map's edge."""
    inland: Field
    """The steps to the nearest water."""


def draw_coast(canvas: Canvas, area: int) -> Coast:
    """A mainland of about `area` tiles."""
    grid = canvas.grid
    from_edge = np.minimum.reduce(
        [canvas.columns, canvas.rows, grid.width - 1 - canvas.columns, grid.height - 1 - canvas.rows]
    )
    inside = from_edge >= OCEAN_RIM
    # The shelf's width wanders, or the land would stop in a straight line where it nears the edge.
    shelf_width = (2 + sqrt(area) / 9) * np.maximum(0.4, 1.1 + 2.4 * canvas.noise(3 + sqrt(area) / 10))
    shelf = np.clip(1 - (from_edge - OCEAN_RIM) / shelf_width, 0, 1)
    height = _heights(canvas, area) - 1.1 * shelf * shelf
    mainland = _rise(canvas, height, inside, area)

    offshore = inside & ~canvas.beside(mainland) & _ocean(canvas, mainland)
    reefs = 0.4 * height + canvas.noise(4.5) - 0.3 * shelf * shelf
    islands = _highest(reefs, offshore, round(area * _ISLAND_SHARE))
    lakes = _highest(canvas.noise(4), _inland(canvas, mainland) >= 4, round(area * _LAKE_SHARE))
    mainland &= ~lakes
    land = mainland | islands
    return Coast(land, mainland, _ocean(canvas, land), _inland(canvas, land))


def _heights(canvas: Canvas, area: int) -> Field:
    """A low dome, broken up by swells, and cut by winding troughs that flood into gulfs."""
    east, south = 2 * canvas.x / canvas.x.max() - 1, 2 * canvas.y / canvas.y.max() - 1
    out = east * east + south * south
    scale = 3 + sqrt(area) / 4
    troughs = np.clip(1 - np.abs(canvas.noise(scale * 1.7, roughness=0.35)) / 0.13, 0, 1)
    heights: Field = canvas.noise(scale, roughness=0.55) - 0.42 * out - 0.4 * troughs * np.clip(2 * out, 0.2, 1)
    return heights


def _rise(canvas: Canvas, height: Field, inside: Mask, area: int) -> Mask:
    """Raise the highest tile on the shore, again and again, so that the land is all of a piece."""
    depths = (-height).tolist()
    summit = int(np.argmax(np.where(inside, canvas.blur(height, 8), -np.inf)))
    closed = (~inside).tolist()
    closed[summit] = True
    shore = [(depths[summit], summit)]
    land: list[int] = []
    while shore and len(land) < area:
        _, tile = heappop(shore)
        land.append(tile)
        for other in canvas.sides[tile]:
            if not closed[other]:
                closed[other] = True
                heappush(shore, (depths[other], other))
    return canvas.mask(land)


def _highest(field: Field, among: Mask, count: int) -> Mask:
    """The highest tiles of a mask, but never more than a quarter of it."""
    share = min(0.25, count / max(1, int(among.sum())))
    return among & (rank(field, among) >= 1 - share)


def _ocean(canvas: Canvas, land: Mask) -> Mask:
    closed = land.tolist()
    ocean = [0]
    for tile in ocean:
        for other in canvas.sides[tile]:
            if not closed[other]:
                closed[other] = True
                ocean.append(other)
    return canvas.mask(ocean)


def _inland(canvas: Canvas, land: Mask) -> Field:
    return np.minimum(canvas.steps(tiles_in(~land), land, _FARTHEST_INLAND), _FARTHEST_INLAND)
