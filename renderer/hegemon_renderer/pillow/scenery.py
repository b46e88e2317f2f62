"""Scatters woods, hills and ranges over the land, clear of rivers, roads and buildings."""

from collections.abc import Iterator
from enum import Enum, auto
from math import cos, dist, pi, sin
from random import Random

from PIL import Image

from hegemon_engine.core.grid import Shape, Tile
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow.layout import FAR, NEAR, Cell, Layout, Point
from hegemon_renderer.pillow.lines import bend, courses
from hegemon_renderer.pillow.motifs import VARIANTS, Country, motif
from hegemon_renderer.pillow.palette import faded
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Plot, Scene

_ARRANGEMENTS = 8
_CLOSE = 150
"""From this tile width, woods have more trees and not just larger ones."""
_SCATTER = {
    Landscape.SEA: ((1, 0.2), (1, 0.26), (0, 0), (0, 0)),
    Landscape.MEADOW: ((3, 0.09), (1, 0.13), (0, 0), (0, 0)),
    Landscape.STEPPE: ((4, 0.11), (2, 0.15), (0, 0), (0, 0)),
    Landscape.DESERT: ((3, 0.44), (2, 0.54), (1, 0.7), (0, 0)),
    Landscape.TUNDRA: ((4, 0.2), (2, 0.26), (0, 0), (0, 0)),
    Landscape.FOREST: ((24, 0.19), (13, 0.26), (5, 0.4), (2, 0.6)),
    Landscape.HILLS: ((4, 0.46), (3, 0.54), (2, 0.66), (1, 0.95)),
    Landscape.MOUNTAINS: ((3, 0.62), (3, 0.62), (1, 1.1), (1, 1.25)),
}
"""How many motifs a tile has and how large they are: close, near, middling and far."""
_LANDMARKS = (Landscape.FOREST, Landscape.HILLS, Landscape.MOUNTAINS)
_GHOSTLY = [level * 2 // 5 for level in range(256)]


class Tone(Enum):
    FULL = auto()
    FADED = auto()
    GHOST = auto()
    """Faded and half clear, to lie over a layer's colours."""


def paint_scenery(canvas: Image.Image, layout: Layout, scene: Scene, *, bare: bool) -> None:
    """Bare ground keeps only a trace of its woods, hills and ranges."""
    cell, towns = layout.cell, {town.tile for town in scene.towns}
    reach = _distance(cell)
    open_land = {plot.tile: plot for plot in scene.plots if plot.tile not in towns and "field" not in plot.works}
    stamps = []
    for plot in open_land.values():
        if not _SCATTER[plot.landscape][reach][0] or _calm(scene, plot) or (bare and plot.landscape not in _LANDMARKS):
            continue
        tone = Tone.GHOST if bare else Tone.FULL if plot.seen else Tone.FADED
        country, (x, y) = Country(plot.landscape, plot.climate, 0 if bare else plot.snow), layout.centre(plot.tile)
        ways = (plot.river, bend(plot), _paved(plot)) if cell.width >= FAR and (plot.river or _paved(plot)) else ()
        stamps.append((y, x, patch(cell, country, _seed(layout, plot), tone, *ways)))
        if plot.landscape is Landscape.MOUNTAINS and cell.width >= FAR and not bare and not ways:
            for dx, dy, variant in _saddles(layout, plot, open_land):
                stamps.append((y + dy, x + dx, _saddle(country, variant, round(cell.width * 0.6), tone)))
    stamps.sort(key=lambda stamp: stamp[0])
    for y, x, sprite in stamps:
        sprite.stamp(canvas, (x, y))


@stored
def patch(cell: Cell, country: Country, seed: int, tone: Tone, river: int = 0, wind: int = 0, road: int = 0) -> Sprite:
    """All that stands on one tile. Of several peaks, the hindmost is the tallest."""
    dice, (count, size) = Random(seed), _SCATTER[country.landscape][_distance(cell)]
    ways = [*(courses(cell, river, wind) if river else ()), *(courses(cell, road) if road else ())]
    blocked = [point for course in ways for point in course[::2]]
    if blocked and size > 0.45:
        count, size = count + 2, size * 0.78
    spots = _spots(count, size, cell.shape, dice)
    clear = [spot for spot in spots if all(dist(spot, point) > 0.06 + size * 0.34 for point in blocked)]
    sizes = [size * (1.5 if country.landscape is Landscape.MOUNTAINS and count == 3 else 1), *[size] * count]
    half = round(cell.width * 1.2) + 4
    image = Image.new("RGBA", (2 * half, 2 * half))
    for (x, y), large in sorted(zip(clear, sizes, strict=False), key=lambda each: each[0][1]):
        variant = (seed + dice.randrange(3)) % VARIANTS
        part = motif(country, variant, max(3, round(large * cell.width)))
        corner = half + round(x * cell.width) + part.left, half + round(y * cell.width) + part.top
        image.alpha_composite(part.image, corner)
    box = image.getbbox() or (0, 0, 1, 1)
    return _toned(Sprite(image.crop(box), box[0] - half, box[1] - half), tone)


@stored
def _saddle(country: Country, variant: int, size: int, tone: Tone) -> Sprite:
    return _toned(motif(country, variant, size), tone)


def _saddles(layout: Layout, plot: Plot, open_land: dict[Tile, Plot]) -> Iterator[tuple[int, int, int]]:
    """A lesser peak stands between two mountains, which makes a range of them."""
    grid, cell = layout.grid, layout.cell
    for direction, (dx, dy) in zip(grid.directions[: len(cell.steps) // 2], cell.steps, strict=False):
        to = grid.step(plot.tile, direction)
        other = None if to is None else open_land.get(to)
        if other and other.landscape is Landscape.MOUNTAINS and not other.river and not _paved(other):
            yield round(dx * cell.width / 2), round(dy * cell.width / 2) + 1, (plot.tile + other.tile * 3) % VARIANTS


def _toned(sprite: Sprite, tone: Tone) -> Sprite:
    if tone is Tone.FULL:
        return sprite
    image = faded(sprite.image)
    if tone is Tone.GHOST:
        image.putalpha(image.getchannel("A").point(_GHOSTLY))
    return sprite._replace(image=image)


def _distance(cell: Cell) -> int:
    return (cell.width < _CLOSE) + (cell.width < NEAR) + (cell.width < FAR)


def _paved(plot: Plot) -> int:
    return (plot.road or 0) | (plot.rail or 0)


def _seed(layout: Layout, plot: Plot) -> int:
    """In woods it changes slowly from tile to tile, so that firs give way to oaks by degrees."""
    chance = plot.tile * 2654435761 >> 9
    if plot.landscape is not Landscape.FOREST:
        return chance % _ARRANGEMENTS
    row, column = divmod(plot.tile, layout.grid.width)
    return round(4 + 2.4 * (sin(column * 0.5 + row * 0.23) + sin(row * 0.61 - column * 0.17)) + chance % 2) % VARIANTS


def _calm(scene: Scene, plot: Plot) -> bool:
    """Waves break only here and there on the open sea."""
    if plot.landscape is not Landscape.SEA:
        return False
    landscape, around = scene.ground.landscape, scene.ground.grid.neighbours[plot.tile]
    return bool(plot.tile * 2654435761 >> 17 & 1) or any(landscape[to] != landscape[plot.tile] for to in around)


def _spots(count: int, size: float, shape: Shape, dice: Random) -> list[Point]:
    """Evenly spread but never regular: a ring, or for many a sunflower's spiral."""
    if count == 1:
        stray = 0.08 if size > 0.6 else 0.22
        return [(dice.uniform(-stray, stray), dice.uniform(-stray, stray))]
    turn = -pi / 2 + dice.uniform(-0.9, 0.9) if size > 0.55 and count == 3 else dice.uniform(0, 2 * pi)
    spots = []
    for number in range(count):
        if count > 6:
            angle, radius = turn + number * 2.39996, 0.48 * ((number + 0.5) / count) ** 0.5
        else:
            angle, radius = turn + 2 * pi * number / count, 0.28 if size < 0.55 else 0.23
        if shape is Shape.SQUARE:
            radius /= max(abs(cos(angle)), abs(sin(angle))) ** 0.7
        x, y = cos(angle) * radius, sin(angle) * radius * (0.72 if size > 0.55 else 0.95)
        spots.append((x + dice.uniform(-0.04, 0.04), y + dice.uniform(-0.04, 0.04)))
    return spots
