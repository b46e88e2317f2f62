"""What helps a player find their way: rulers, each tile's coordinates, and the minimap."""

from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Shape, Tile, column_label
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.ground import washes
from hegemon_renderer.pillow.layout import FAR, Box, Layout
from hegemon_renderer.pillow.palette import CHART_LAND, CHART_SEA, INK, NIGHT, PAPER, RED, SEPIA, WHITE, mix
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.pillow.sampling import layer
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import LANDSCAPES, Colour, Ground, Scene, Sight

RULER, EDGE = 52, 10
_RULER_TYPE = 32
_LEAST_FOR_EVERY_TILE = 150
_BAND = mix(PAPER, SEPIA, 0.16)


def paint_coordinates(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    """On every tile if there is room, and otherwise on a few of every other row, to count from."""
    width, grid = layout.cell.width, layout.grid
    every = 1 if width >= _LEAST_FOR_EVERY_TILE else 2 if width >= 110 else 3 if width >= 60 else 6
    size = round(min(28, max(16, width * 0.165)))
    rise = width * (0.3 if grid.shape is Shape.HEX else 0.38)
    for row in (row for row in layout.rows if row % min(every, 2 + every // 6) == 0):
        for column in (column for column in layout.columns if column % every == 0):
            tile = row * grid.width + column
            x, y = layout.centre(tile)
            ink = _coordinate_ink(scene.ground, tile)
            letters, figures = _faint(column_label(column), size, *ink), _faint(str(row + 1), size, *ink)
            left = x - (letters.image.width + figures.image.width) / 2
            letters.stamp(canvas, (left, y - rise))
            figures.stamp(canvas, (left + letters.image.width + 1, y - rise))


def paint_rulers(canvas: Image.Image, layout: Layout) -> None:
    """Paper covers all that is not the map. On hexes, a letter stands over the strip that its whole column shares."""
    shape, width, pitch = layout.cell
    left, top, right, bottom = layout.shown
    across, down = canvas.size
    for margin in ((0, 0, across, top), (0, bottom, across, down), (0, 0, left, down), (right, 0, across, down)):
        canvas.paste(PAPER, margin)
    size = _RULER_TYPE if width >= 56 else 26
    west = layout.world.left + (width // 4 if shape is Shape.HEX else 0)
    columns = {column: west + column * width for column in layout.columns}
    rows = {row: layout.world.top + row * pitch for row in layout.rows}
    for start, end in _bands(columns, width, left, right):
        canvas.paste(_BAND, (start, top - RULER + 8, end, top))
    for start, end in _bands(rows, pitch, top, bottom):
        canvas.paste(_BAND, (left - RULER + 4, start, left, end))
    for column, x in _ticks(columns, width, left, right, size * 1.55):
        lettering.write(canvas, (x, top - 23), lettering.text(column_label(column), size), INK)
    for row, y in _ticks(rows, pitch, top, bottom, size * 1.2):
        lettering.write(canvas, (left - 25, y), lettering.text(str(row + 1), size if row < 99 else 24), INK)
    ImageDraw.Draw(canvas).rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=INK, width=3)


def minimap_box(layout: Layout, scene: Scene) -> Box | None:
    """Where it hides least: in a corner, or else along the top or the foot. None if the whole world is on show."""
    area, world = layout.area, layout.world
    if world.width <= area.width and world.height <= area.height:
        return None
    scale = min(area.width * 0.16 / world.width, area.height * 0.18 / world.height)
    across, down = round(world.width * scale) + 16, round(world.height * scale) + 16
    left, top, right, bottom = layout.shown
    xs, ys = (right - across - 10, left + 10), (bottom - down - 10, top + 10)
    weights = [(mark.tile, 20) for mark in scene.marks] + [(town.tile, 5 + 5 * town.own) for town in scene.towns]
    weights += [(banner.tile, 3) for banner in scene.banners] + [(route.tiles[-1], 2) for route in scene.routes]
    reach = layout.cell.width * 1.2, layout.cell.width * 1.2
    pieces = [(Box.around(layout.centre(tile), reach), weight) for tile, weight in weights]
    corners = [Box(x, y, x + across, y + down) for y in ys for x in xs]
    between = [Box(x, y, x + across, y + down) for y in ys for x in range(xs[0] - across, xs[1], -across)]

    def cost(place: Box) -> int:
        return sum(weight for box, weight in pieces if box.overlaps(place)) + 3 * (place not in corners)

    return min(corners + between, key=cost)


def paint_minimap(canvas: Image.Image, layout: Layout, scene: Scene, box: Box) -> None:
    size = box.width - 16, box.height - 16
    small = _overview(scene).resize((size[0] * 2, size[1] * 2), Image.Resampling.NEAREST).reduce(2)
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


def _bands(starts: dict[int, int], length: int, low: int, high: int) -> list[tuple[int, int]]:
    """Every second column or row is shaded, unless they are too thin to count by."""
    spans = [(max(start, low), min(start + length, high)) for number, start in starts.items() if number % 2]
    return [(start, end) for start, end in spans if start < end and length >= FAR]


def _ticks(starts: dict[int, int], length: int, low: int, high: int, room: float) -> list[tuple[int, float]]:
    """The columns or rows that get a label, and their middles."""
    middles = [(number, start + length / 2) for number, start in starts.items() if number % ceil(room / length) == 0]
    return [(number, middle) for number, middle in middles if low + 4 < middle < high - 10]


def _coordinate_ink(ground: Ground, tile: Tile) -> tuple[Colour, int]:
    """A colour and an opacity that can be read on this tile, and no more."""
    if ground.sight[tile] <= Sight.RUMOURED:
        return (SEPIA, 110) if ground.sight[tile] else (WHITE, 56)
    return INK, 190 if LANDSCAPES[ground.landscape[tile]] is Landscape.FOREST else 110


def _overview(scene: Scene) -> Image.Image:
    """The world at a pixel a tile."""
    ground = scene.ground
    colours, sight, owners = washes(ground), layer(ground.sight), layer(ground.owner)
    sea = layer(ground.landscape) == LANDSCAPES.index(Landscape.SEA)
    colours[sight == Sight.RUMOURED] = CHART_LAND
    colours[(sight == Sight.RUMOURED) & sea] = CHART_SEA
    colours[sight == Sight.UNKNOWN] = NIGHT
    for nation, power in scene.powers.items():
        if not power.faint:
            colours[(owners == nation) & ~sea] = mix(power.colour, PAPER, 0.2)
    return Image.fromarray(np.reshape(colours, (ground.grid.height, ground.grid.width, 3)))


@stored
def _faint(words: str, size: int, colour: Colour, opacity: int) -> Sprite:
    """Stamped by its left end."""
    mask = lettering.text(words, size)
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
    image = Image.new("RGBA", (right - left, mask.height), colour)
    image.putalpha(mask.crop((left, 0, right, mask.height)).point([level * opacity // 255 for level in range(256)]))
    return Sprite(image, 0, -mask.height // 2)
