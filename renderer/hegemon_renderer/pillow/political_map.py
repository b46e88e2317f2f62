"""Paints the political map as an old chart: hand-tinted realms, rhumb lines, a compass rose and a legend."""

from collections import defaultdict
from functools import lru_cache
from math import cos, pi, sin

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from hegemon_engine.model.base import FREE
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.ground import mottled, parchment
from hegemon_renderer.pillow.heraldry import pattern_mask, tincture
from hegemon_renderer.pillow.layout import Box, Layout, Space
from hegemon_renderer.pillow.palette import CHART_LAND, INK, PAPER, RED, SEPIA, darker
from hegemon_renderer.pillow.pen import Pen, Sprite
from hegemon_renderer.pillow.political_legend import paint_legend
from hegemon_renderer.pillow.realm_names import CROWD, paint_realms
from hegemon_renderer.pillow.sampling import Field, floats, layer, shades
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.pillow.tokens import haloed
from hegemon_renderer.scene.camera import Window, position
from hegemon_renderer.scene.model import LANDSCAPES, Scene, Sight

_WIDTH, _MARGIN, _TITLE, _SEA_ROOM, _TALLEST = 1600, 36, 112, 30, 1400


def paint_chart(scene: Scene) -> Image.Image:
    """As tall as the world and the legend need."""
    land = _settled(scene) if len(scene.powers) > CROWD else lands(scene)
    room = _WIDTH - 2 * (_MARGIN + _SEA_ROOM)
    height = min(_TALLEST, max(700, round(room * land.height / land.width)))
    sheet = Box(_MARGIN, _TITLE, _WIDTH - _MARGIN, _TITLE + height + 2 * _SEA_ROOM)
    width = max(land.width, land.height * room / height)
    window = Window(land.x, land.y, width, width * height / room)
    layout = Layout(scene.ground.grid, window, Box.around((sheet.width / 2, sheet.height / 2), (room, height)))
    legend = paint_legend(scene, _WIDTH - 2 * _MARGIN)
    canvas = Image.new("RGB", (_WIDTH, sheet.bottom + _MARGIN + legend.height), PAPER)
    canvas.paste(_world(layout, scene, (sheet.width, sheet.height)), sheet[:2])
    canvas.paste(legend, (_MARGIN, sheet.bottom + _MARGIN - 6))
    neatline(canvas, sheet)
    title = lettering.text(f"The Known World  ·  Turn {scene.turn}", 58, "italic")
    lettering.write(canvas, (_WIDTH / 2, _TITLE / 2 - 4), title, INK)
    return canvas


def lands(scene: Scene) -> Window:
    """Round all known land, without the empty ocean beyond it."""
    grid = scene.ground.grid
    dry = np.flatnonzero(layer(scene.ground.landscape) != LANDSCAPES.index(Landscape.SEA)).tolist()
    xs, ys = zip(*(position(grid, tile) for tile in dry or (0, grid.size - 1)), strict=True)
    return Window((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3)


def _settled(scene: Scene) -> Window:
    """Round the nations' cities: a crowded chart has no room for the land that nobody holds."""
    places = [position(scene.ground.grid, town.tile) for town in scene.towns if town.owner != FREE]
    if len(places) < CROWD:
        return lands(scene)
    xs, ys = zip(*places, strict=True)
    return Window((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs) + 5, max(ys) - min(ys) + 5)


def aged(image: Image.Image, field: Field) -> Image.Image:
    """Browned toward its edges, and foxed."""
    x, y = (np.abs(np.linspace(-1, 1, length, dtype=np.float32)) ** 7 for length in image.size)
    stains = field.noise(150 / field.layout.cell.width, 7) + field.noise(36 / field.layout.cell.width, 8) * 0.5
    wear = x[None, :] + y[:, None]
    image.paste((176, 132, 70), mask=shades(wear * (0.26 + stains * 0.07) + stains * 0.03 + 0.02))
    return image


def _world(layout: Layout, scene: Scene, size: tuple[int, int]) -> Image.Image:
    field = Field(layout, size, 2)
    coast = Coast(field, scene)
    image = parchment(field, coast)
    tint(image, field, coast, scene)
    blank = max(scene.ground.sight) == Sight.UNKNOWN
    if blank:
        image.paste(CHART_LAND, (0, 0, *image.size))
    canvas = field.enlarged(aged(mottled(field, image), field))
    coast.paint(canvas, darker(SEPIA, 0.4), (56, 88, 96))
    space = Space(Box(8, 8, size[0] - 8, size[1] - 8))
    if blank:
        haloed("Terra incognita", 110, SEPIA, "italic").stamp(canvas, space.area.centre)
    compass(canvas, field, coast, space)
    paint_realms(canvas, layout, scene, space)
    return canvas


def tint(image: Image.Image, field: Field, coast: Coast, scene: Scene) -> None:
    """Each realm gets a pale wash that deepens toward its frontier, as a colourist's brush leaves it.

    Its pattern lies over that, and a subject's is edged with its overlord's colour.
    The land of free cities is left bare.
    """
    dry = layer(scene.ground.landscape) != LANDSCAPES.index(Landscape.SEA)
    owners = layer(scene.ground.owner).copy()
    shores: defaultdict[int, list[int]] = defaultdict(list)
    holders, neighbours, sea = scene.ground.owner, scene.ground.grid.neighbours, (~dry).tobytes()
    for tile in np.flatnonzero(dry).tolist():
        for to in neighbours[tile]:
            if sea[to]:
                shores[to].append(holders[tile])
    owners[~dry] = 0
    owners[list(shores)] = [max(shore, key=shore.count) for shore in shores.values()]
    # Land runs on past the world's edge, to fill the sheet. Realms do not.
    left, top, right, bottom = (max(0, side // field.step) for side in field.layout.world)
    sampled = np.zeros(field.tiles.shape, owners.dtype)
    sampled[top:bottom, left:right] = owners.take(field.tiles[top:bottom, left:right])
    for nation, power in scene.powers.items():
        held = sampled == nation
        rows, columns = (np.flatnonzero(held.any(axis)) for axis in (1, 0))
        if rows.size and not power.faint:
            box = Box(int(columns[0]) - 8, int(rows[0]) - 8, int(columns[-1]) + 9, int(rows[-1]) + 9)
            realm = floats(field.blurred(Image.fromarray(held.astype(np.uint8) * 255).crop(box), 0.24))
            edge = np.clip((realm - 0.5) * max(2, field.tile * 0.36) + 0.5, 0, 1)
            body = edge * floats(coast.land.crop(box))
            heart = floats(shades(body).filter(ImageFilter.BoxBlur(8)))
            image.paste(power.colour, box, shades(body * (1.28 - 0.74 * heart)))
            weave = floats(pattern_mask(power.pattern, box, min(14, max(10, round(field.tile * 0.9)))))
            image.paste(tincture(power.colour, 0.75), box, shades(body * weave * 0.46))
            if power.overlord:
                hem = np.clip((0.9 - heart) * 14, 0, 1)
                image.paste(scene.powers[power.overlord].colour, box, shades(body * hem))
            image.paste(darker(power.colour, 0.68), box, shades(body * (1 - edge) * 3.4))


def compass(canvas: Image.Image, field: Field, coast: Coast, space: Space) -> None:
    """A rose where the sea is widest, with rhumb lines that run from it over the water."""
    coarser, inset = 4, 16
    crowding, step = floats(coast.land.reduce(coarser).filter(ImageFilter.GaussianBlur(7.5))), field.step * coarser
    waters = crowding[inset:-inset, inset:-inset][::-1]
    row, column = np.unravel_index(waters.argmin(), waters.shape)
    x, y = (int(column) + inset) * step, (len(crowding) - 1 - inset - int(row)) * step
    rhumbs = _rhumbs(_WIDTH).crop((_WIDTH - x, _WIDTH - y, _WIDTH - x + canvas.width, _WIDTH - y + canvas.height))
    land = coast.land.resize(canvas.size, Image.Resampling.NEAREST)
    canvas.paste(SEPIA, mask=ImageChops.subtract(rhumbs, land))
    if waters.min() < 0.1:
        _rose().stamp(canvas, (x, y))
        space.taken.append(Box.around((x, y), (150, 150)))


@lru_cache(maxsize=1)
def _rhumbs(reach: int) -> Image.Image:
    """A mask of 32 lines from the middle of a square. Its quarters mirror each other."""
    quarter, whole = Image.new("L", (2 * reach, 2 * reach)), Image.new("L", (2 * reach, 2 * reach))
    for step in range(9):
        end = cos(step * pi / 16) * 3 * reach, sin(step * pi / 16) * 3 * reach
        ImageDraw.Draw(quarter).line([(0, 0), end], 64 if step % 4 else 104, 3)
    whole.paste(quarter.reduce(2), (reach, reach))
    whole.paste(ImageOps.mirror(whole.crop((reach, reach, *whole.size))), (0, reach))
    whole.paste(ImageOps.flip(whole.crop((0, reach, *whole.size))))
    return whole


@stored
def _rose() -> Sprite:
    pen = Pen(92, 2.8)
    for radius, paint in ((0.66, SEPIA), (0.64, PAPER), (0.57, SEPIA), (0.555, CHART_LAND)):
        pen.disc((0, 0), radius, paint)
    for step in sorted(range(16), key=lambda step: (step % 4 == 0, step % 2 == 0)):
        angle, reach = step * pi / 8, 1 if step % 4 == 0 else 0.5 if step % 2 else 0.72
        tip = sin(angle) * reach, -cos(angle) * reach
        for side, fill in ((1, darker(RED, 0.2) if step == 0 else darker(SEPIA, 0.4)), (-1, PAPER)):
            shoulder = sin(angle + side * pi / 4) * reach * 0.19, -cos(angle + side * pi / 4) * reach * 0.19
            pen.shape([(0, 0), shoulder, tip], fill, darker(SEPIA, 0.4), 0.014)
    pen.write((0, -1.16), lettering.text("N", 28, "italic"), INK)
    return pen.sprite()


def neatline(canvas: Image.Image, sheet: Box) -> None:
    """A chequered border, like a chart's scale of degrees."""
    draw = ImageDraw.Draw(canvas)
    left, top, right, bottom = sheet
    for x in range(left, right, 96):
        for y in (top - 10, bottom):
            draw.rectangle((x, y, min(x + 48, right), y + 9), SEPIA)
    for y in range(top, bottom, 96):
        for x in (left - 10, right):
            draw.rectangle((x, y, x + 9, min(y + 48, bottom)), SEPIA)
    for out, weight in ((1, 2), (11, 2), (18, 3)):
        draw.rectangle((left - out, top - out, right + out - 1, bottom + out - 1), outline=INK, width=weight)
