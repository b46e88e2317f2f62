"""Land and water: the lands that nations live on, with lakes in them and isles off them."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

import numpy as np

from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, rank, tiles_in
from hegemon_engine.worldgen.sizes import OCEAN_RIM

OFFING = 2
"""The farthest from land that a ship must go to reach any nation."""

_LAKE_SHARE = 0.015
_FARTHEST_INLAND = 40


class Home(NamedTuple):
    """Land that is all of a piece, and how many nations start on it."""

    land: Mask
    nations: int


@dataclass(frozen=True, slots=True)
class Coast:
    land: Mask
    homes: tuple[Home, ...]
    ocean: Mask
    """The water that a ship can reach from the map's edge."""
    inland: Field
    """The steps to the nearest water."""
    ranges: Field | None = None
    """From 0 to 1, where a ready-made landmass has mountains."""


def inside_rim(canvas: Canvas) -> Mask:
    return canvas.from_edge >= OCEAN_RIM


def draw_mainland(canvas: Canvas, area: int, nations: int) -> Coast:
    """One land of about `area` tiles."""
    height = _heights(canvas, area) - shelf(canvas, canvas.from_edge - OCEAN_RIM, area)
    mainland = rise(canvas, height, inside_rim(canvas), area)
    return finish_coast(canvas, mainland, [Home(mainland, nations)], isle_share=0.05)


def shelf(canvas: Canvas, from_limit: Field, area: int) -> Field:
    """How far the ground sinks near a limit. The slope's width wanders, or the land would stop in a straight line."""
    width = (2 + sqrt(area) / 9) * np.maximum(0.4, 1.1 + 2.4 * canvas.noise(3 + sqrt(area) / 10))
    slope = np.clip(1 - from_limit / width, 0, 1)
    sunk: Field = 1.1 * slope * slope
    return sunk


def troughs(canvas: Canvas, scale: float) -> Field:
    """Winding lines, from 0 to 1, that flood into gulfs."""
    return np.clip(1 - np.abs(canvas.noise(scale * 1.7, roughness=0.35)) / 0.13, 0, 1)


def _heights(canvas: Canvas, area: int) -> Field:
    """A low dome, broken up by swells and troughs."""
    east, south = 2 * canvas.x / canvas.x.max() - 1, 2 * canvas.y / canvas.y.max() - 1
    out = east * east + south * south
    scale = 3 + sqrt(area) / 4
    gulfs = troughs(canvas, scale) * np.clip(2 * out, 0.2, 1)
    heights: Field = canvas.noise(scale, roughness=0.55) - 0.42 * out - 0.4 * gulfs
    return heights


def rise(canvas: Canvas, height: Field, inside: Mask, area: int) -> Mask:
    """Raise the highest tile on the shore, again and again, so that the land is all of a piece."""
    summit = int(np.argmax(np.where(inside, height + 3 * canvas.blur(inside, 2), -np.inf)))
    depths = dict(zip(tiles_in(inside), (-height[inside]).tolist(), strict=True))
    shore = [(depths.pop(summit), summit)] if depths else []
    land: list[int] = []
    while shore and len(land) < area:
        _, tile = heappop(shore)
        land.append(tile)
        for other in canvas.sides[tile]:
            if other in depths:
                heappush(shore, (depths.pop(other), other))
    return canvas.mask(land)


def finish_coast(canvas: Canvas, land: Mask, homes: Sequence[Home], isle_share: float) -> Coast:
    """Add lakes, and isles that lie in clusters and leave the straits open."""
    area = int(land.sum())
    offshore = inside_rim(canvas) & ~canvas.beside(land) & _ocean(canvas, land)
    shallows = 2.5 * canvas.blur(land | ~inside_rim(canvas), 2)
    reefs = canvas.noise(4) + 0.6 * canvas.noise(14, roughness=0) - shallows
    isles = _highest(reefs, offshore, round(area * isle_share))
    lakes = _highest(canvas.noise(4), _inland(canvas, land) >= 5, round(area * _LAKE_SHARE))
    homes = [Home(home.land & ~lakes, home.nations) for home in homes if home.nations]
    return survey(canvas, _bridged(canvas, land & ~lakes | isles, homes), homes)


def survey(canvas: Canvas, land: Mask, homes: Sequence[Home], ranges: Field | None = None) -> Coast:
    return Coast(land, tuple(homes), _ocean(canvas, land), _inland(canvas, land), ranges)


def _bridged(canvas: Canvas, land: Mask, homes: Sequence[Home]) -> Mask:
    """Raise isles, like stepping stones, across any sea that is too wide for the first ships."""
    peopled = np.logical_or.reduce([home.land for home in homes])
    while len(homes) > 1:
        coastal = canvas.blur(land, OFFING) > 0
        reached = np.isfinite(canvas.steps(tiles_in(homes[0].land), coastal))
        if not (cut_off := tiles_in(peopled & ~reached)):
            break
        onward = canvas.steps(cut_off, np.ones_like(land)) + canvas.scatter()
        stone = int(np.argmin(np.where(canvas.beside(reached) & ~reached & inside_rim(canvas), onward, np.inf)))
        skerries = canvas.mask(canvas.sides[stone]) & inside_rim(canvas) & (canvas.scatter() < 0.5)
        land = land | skerries | canvas.mask([stone])
    return land


def _highest(field: Field, among: Mask, count: int) -> Mask:
    """The highest tiles of a mask, but never more than a quarter of it."""
    share = min(0.25, count / max(1, int(among.sum())))
    return among & (rank(field, among) >= 1 - share)


def _ocean(canvas: Canvas, land: Mask) -> Mask:
    return canvas.mask(canvas.piece(0, (~land).tolist()))


def _inland(canvas: Canvas, land: Mask) -> Field:
    return np.minimum(canvas.steps(tiles_in(~land), land, _FARTHEST_INLAND), _FARTHEST_INLAND)
