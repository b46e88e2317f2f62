"""What helps a player find their way: rulers, each tile's coordinates, and the minimap."""

from functools import lru_cache
from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Shape, column_label
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.field import layer
from hegemon_renderer.pillow.ground import washes
from hegemon_renderer.pillow.layout import Box, Layout
from hegemon_renderer.pillow.palette import CHART_LAND, CHART_SEA, INK, NIGHT, PAPER, RED, SEPIA, WHITE, mix
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.scene.model import LANDSCAPES, Colour, Scene, Sight

RULER, EDGE = 52, 10
_RULER_TYPE = 32
_LEAST_FOR_COORDINATES = 60
_BAND = mix(PAPER, SEPIA, 0.16)


def paint_coordinates(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    """On every tile if there is room; from further off, on every few."""
    width, grid, ground = layout.cell.width, layout.grid, scene.ground
    every = 1 if width >= _LEAST_FOR_COORDINATES else 2 * ceil(70 / width)
    size = round(min(28, max(16, width * 0.185)))
    rise = width * 0.33 if every == 1 else 0
    for row in (row for row in layout.rows if (row + 1) % every == 0):
        for column in (column for column in layout.columns if column % every == 0):
            tile = row * grid.width + column
            sea = LANDSCAPES[ground.landscape[tile]] is Landscape.SEA and ground.sight[tile] != Sight.RUMOURED
            x, y = layout.centre(tile)
            wooded = ground.sight[tile] > Sight.RUMOURED and LANDSCAPES[ground.landscape[tile]] is Landscape.FOREST
            ink = (WHITE, 70) if not ground.sight[tile] else (WHITE, 140) if sea else (INK, 125)
            letters = _faint(column_label(column), size, *((WHITE, 230) if wooded else ink))
            figures = _faint(str(row + 1), size, *((WHITE, 230) if wooded else ink))
            left = x - (letters.image.width + figures.image.width) / 2
            letters.stamp(canvas, (left, y - rise))
            figures.stamp(canvas, (left + letters.image.width + 1, y - rise))


def paint_rulers(canvas: Image.Image, layout: Layout) -> None:
    """Paper covers all that is not the map. On hexes, a letter stands over the strip that its whole column shares."""
    draw, (shape, width, pitch) = ImageDraw.Draw(canvas), layout.cell
    left, top, right, bottom = layout.shown
    across, down = canvas.size
    for margin in ((0, 0, across, top), (0, bottom, across, down), (0, 0, left, down), (right, 0, across, down)):
        canvas.paste(PAPER, margin)
    size = _RULER_TYPE if width >= 44 else 26
    for column in layout.columns:
        start = layout.world.left + column * width + (width // 4 if shape is Shape.HEX else 0)
        if column % 2 and max(start, left) < min(start + width, right):
            canvas.paste(_BAND, (max(start, left), top - RULER + EDGE, min(start + width, right), top))
        if column % ceil(size * 1.4 / width) == 0 and left + size / 3 < start + width / 2 < right - size / 3:
            lettering.write(canvas, (start + width / 2, top - 22), lettering.text(column_label(column), size), INK)
    for row in layout.rows:
        start = layout.world.top + row * pitch
        if row % 2 and max(start, top) < min(start + pitch, bottom):
            canvas.paste(_BAND, (left - RULER + 4, max(start, top), left, min(start + pitch, bottom)))
    for row in layout.rows:
        middle = layout.world.top + (row + 0.5) * pitch
        if (row + 1) % ceil(size * 1.15 / pitch) == 0 and top + size / 3 < middle < bottom - size / 3:
            lettering.write(canvas, (left - 26, middle), lettering.text(str(row + 1), size if row < 99 else 24), INK)
    draw.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=INK, width=3)


def minimap_box(layout: Layout, scene: Scene) -> Box | None:
    """In the corner where it hides least. None if the whole world is in the picture."""
    area, world = layout.area, layout.world
    if world.width <= area.width and world.height <= area.height:
        return None
    scale = min(area.width * 0.17 / world.width, area.height * 0.19 / world.height)
    across, down = round(world.width * scale) + 16, round(world.height * scale) + 16
    right, bottom = min(area.right, world.right), min(area.bottom, world.bottom)
    xs, ys = (right - across - 10, max(area.left, world.left) + 10), (bottom - down - 10, max(area.top, world.top) + 10)
    weights = [(mark.tile, 20) for mark in scene.marks] + [(town.tile, 2 + 4 * town.own) for town in scene.towns]
    weights += [(banner.tile, 4) for banner in scene.banners] + [(route.tiles[-1], 2) for route in scene.routes]
    reach = layout.cell.width * 1.2, layout.cell.width * 1.2
    pieces = [(Box.around(layout.centre(tile), reach), weight) for tile, weight in weights]
    corners = [Box(x, y, x + across, y + down) for y in ys for x in xs]
    return min(corners, key=lambda corner: sum(weight for box, weight in pieces if box.overlaps(corner)))


def paint_minimap(canvas: Image.Image, layout: Layout, scene: Scene, box: Box) -> None:
    size = box.width - 16, box.height - 16
    small = _overview(scene).resize(size, Image.Resampling.BICUBIC)
    area, world = layout.area, layout.world
    xs = [min(max((x - world.left) / world.width, 0), 1) * (size[0] - 1) for x in (area.left, area.right)]
    ys = [min(max((y - world.top) / world.height, 0), 1) * (size[1] - 1) for y in (area.top, area.bottom)]
    for paint, weight, grown in ((WHITE, 7, 2), (RED, 3, 0)):
        outline = xs[0] - grown, ys[0] - grown, xs[1] + grown, ys[1] + grown
        ImageDraw.Draw(small).rectangle(outline, outline=paint, width=weight)
    draw = ImageDraw.Draw(canvas)
    draw.rectangle(box, PAPER, INK, 2)
    draw.rectangle((box.left + 7, box.top + 7, box.right - 8, box.bottom - 8), INK)
    canvas.paste(small, (box.left + 8, box.top + 8))


def _overview(scene: Scene) -> Image.Image:
    """The world at a pixel a tile."""
    ground = scene.ground
    colours, sight, owners = washes(ground), layer(ground.sight), layer(ground.owner)
    sea = layer(ground.landscape) == LANDSCAPES.index(Landscape.SEA)
    colours[sight == Sight.RUMOURED] = CHART_LAND
    colours[(sight == Sight.RUMOURED) & sea] = mix(CHART_SEA, NIGHT, 0.15)
    colours[sight == Sight.UNKNOWN] = NIGHT
    for nation, power in scene.powers.items():
        colours[(owners == nation) & ~sea] = power.colour
    return Image.fromarray(np.reshape(colours, (ground.grid.height, ground.grid.width, 3)))


@lru_cache(maxsize=2048)
def _faint(words: str, size: int, colour: Colour, opacity: int) -> Sprite:
    """Stamped by its left end."""
    mask = lettering.text(words, size)
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
    image = Image.new("RGBA", (right - left, mask.height), colour)
    image.putalpha(mask.crop((left, 0, right, mask.height)).point([level * opacity // 255 for level in range(256)]))
    return Sprite(image, 0, -mask.height // 2)
