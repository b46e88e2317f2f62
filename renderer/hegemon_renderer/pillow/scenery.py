"""Scatters trees, hills and peaks over the land, clear of rivers, roads and buildings."""

from functools import lru_cache
from math import cos, dist, pi, sin
from random import Random

from PIL import Image

from hegemon_engine.core.grid import Shape
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow.layout import FAR, NEAR, Cell, Layout, Point
from hegemon_renderer.pillow.lines import bend, courses
from hegemon_renderer.pillow.motifs import VARIANTS, motif
from hegemon_renderer.scene.model import Plot, Scene

Placed = tuple[int, int, int, int]
"""A motif's offset from the tile's centre (down, then across), its variant and its size, in pixels."""

_ARRANGEMENTS = 11
_SCATTER = {
    Landscape.SEA: ((1, 0.26), (0, 0), (0, 0)),
    Landscape.MEADOW: ((2, 0.14), (0, 0), (0, 0)),
    Landscape.STEPPE: ((3, 0.17), (0, 0), (0, 0)),
    Landscape.DESERT: ((2, 0.5), (0, 0), (0, 0)),
    Landscape.TUNDRA: ((2, 0.28), (0, 0), (0, 0)),
    Landscape.FOREST: ((9, 0.29), (3, 0.48), (1, 0.8)),
    Landscape.HILLS: ((3, 0.56), (1, 0.9), (1, 0.95)),
    Landscape.MOUNTAINS: ((3, 0.62), (1, 1.1), (1, 1.25)),
}
"""How many motifs a tile has and how large they are: near, middling and far."""


def paint_scenery(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    cell = layout.cell
    towns = {town.tile for town in scene.towns}
    distance = (cell.width < NEAR) + (cell.width < FAR)
    stamps = []
    for plot in scene.plots:
        count, size = _SCATTER[plot.landscape][distance]
        if not count or plot.tile in towns or "field" in plot.works or _calm(scene, plot):
            continue
        x, y = layout.centre(plot.tile)
        ways = (plot.river, bend(plot), (plot.road or 0) | (plot.rail or 0)) if cell.width >= FAR else (0, 0, 0)
        arrangement = (plot.tile * 2654435761 >> 9) % _ARRANGEMENTS
        for down, across, variant, pixels in _arranged(cell, count, size, arrangement, *ways):
            stamps.append((y + down, x + across, motif(plot.landscape, plot.climate, variant, pixels, plot.seen)))
    stamps.sort(key=lambda stamp: stamp[0])
    for y, x, sprite in stamps:
        sprite.stamp(canvas, (x, y))


def _calm(scene: Scene, plot: Plot) -> bool:
    """Waves break only here and there on the open sea."""
    if plot.landscape is not Landscape.SEA:
        return False
    landscape, around = scene.ground.landscape, scene.ground.grid.neighbours[plot.tile]
    return bool(plot.tile * 2654435761 >> 17 & 1) or any(landscape[to] != landscape[plot.tile] for to in around)


@lru_cache(maxsize=8192)
def _arranged(cell: Cell, count: int, size: float, seed: int, river: int, winding: int, road: int) -> list[Placed]:
    """Of several peaks, the hindmost is the tallest. Beside a way, large motifs give place to smaller ones."""
    dice = Random(seed)
    ways = [*(courses(cell, river, winding) if river else ()), *(courses(cell, road) if road else ())]
    blocked = [point for course in ways for point in course[::2]]
    if blocked and size > 0.5:
        count, size = count + 2, size * 0.78
    spots = _spots(count, size, cell.shape, dice)
    clear = [(x, y) for x, y in spots if all(dist((x, y), point) > 0.04 + size * 0.34 for point in blocked)]
    sizes = [size * (1.4 if size > 0.6 and count > 1 else 1), *[size] * count]
    return [
        (round(y * cell.width), round(x * cell.width), dice.randrange(VARIANTS), max(3, round(large * cell.width)))
        for (x, y), large in zip(clear, sizes, strict=False)
    ]


def _spots(count: int, size: float, shape: Shape, dice: Random) -> list[Point]:
    """Evenly spread but never regular: a ring, with a few inside it if there are many."""
    if count == 1:
        stray = 0.08 if size > 0.6 else 0.22
        return [(dice.uniform(-stray, stray), dice.uniform(-stray, stray))]
    inner = count // 3 if count > 6 else 0
    reach = (0.36 if inner else 0.28 if size < 0.55 else 0.23) * (1.14 if shape is Shape.SQUARE else 1)
    spots = []
    for many, radius in ((count - inner, reach), (inner, 0.14)):
        turn = -pi / 2 + dice.uniform(-0.9, 0.9) if size > 0.55 and many == 3 else dice.uniform(0, 2 * pi)
        for number in range(many):
            angle = turn + 2 * pi * number / many
            x, y = cos(angle) * radius, sin(angle) * radius * (0.72 if size > 0.55 else 0.95)
            spots.append((x + dice.uniform(-0.05, 0.05), y + dice.uniform(-0.05, 0.05)))
    return spots
