"""Farmland: a patchwork of furrowed strips and hedges, which fills its tile."""

from itertools import pairwise
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageChops

from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow.layout import Cell, Layout, Point
from hegemon_renderer.pillow.palette import SNOW, SNOW_COVER, darker, mix
from hegemon_renderer.pillow.pen import Pen, Sprite, between, moved
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import LANDSCAPES, Scene

_CROPS = ((236, 214, 128), (190, 210, 120), (226, 198, 128), (164, 198, 116), (212, 212, 128), (240, 224, 156))
_HEDGE = (128, 160, 96)
_PATTERNS = 7


def paint_fields(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    ground, sea = scene.ground, LANDSCAPES.index(Landscape.SEA)
    for plot in scene.plots:
        if "field" in plot.works:
            pattern = (plot.tile * 2654435761 >> 11) % _PATTERNS
            coastal = any(ground.landscape[to] == sea for to in ground.grid.neighbours[plot.tile])
            farmland(layout.cell, pattern, plot.snow, plot.seen, coastal).stamp(canvas, layout.centre(plot.tile))


@stored
def farmland(cell: Cell, pattern: int, snow: int, seen: bool, coastal: bool = False) -> Sprite:
    """By the sea it is smaller, since the shore wanders into the tile."""
    dice, pen = Random(pattern), Pen(cell.width, 1.2)
    tilt, cover = dice.uniform(0, pi), SNOW_COVER[snow]

    def turned(x: float, y: float) -> Point:
        return x * cos(tilt) - y * sin(tilt), (x * sin(tilt) + y * cos(tilt)) * 0.94

    for top, bottom in pairwise((-0.7, dice.uniform(-0.2, -0.1), dice.uniform(0.1, 0.2), 0.7)):
        cuts = (-0.7, dice.uniform(-0.26, -0.06), dice.uniform(0.1, 0.28), 0.7)
        for (left, right), crop in zip(pairwise(cuts), dice.sample(_CROPS, 3), strict=True):
            corners = [turned(*at) for at in ((left, top), (right, top), (right, bottom), (left, bottom))]
            a, b, c, d = corners if (along := dice.random() < 0.5) else [*corners[1:], corners[0]]
            pen.shape(corners, mix(crop, SNOW, cover))
            furrows = round((bottom - top if along else right - left) * min(18, cell.width / 7))
            for share in (step / furrows for step in range(1, furrows)):
                pen.line([between(a, d, share), between(b, c, share)], darker(mix(crop, SNOW, cover), 0.08), 0.014)
            pen.line([*corners, corners[0]], mix(_HEDGE, SNOW, cover * 0.6), 0.014)
    crops = pen.sprite()
    outline = Pen(cell.width, 1.2)
    outline.shape(moved(cell.corners, 0, 0, 0.56 if coastal else 0.8), _HEDGE, _HEDGE, 0.13)
    edge = outline.sprite()
    left, top = edge.left - crops.left, edge.top - crops.top
    image = crops.image.crop((left, top, left + edge.image.width, top + edge.image.height))
    opacity = edge.image.getchannel("A").point([level * 7 // 8 for level in range(256)])
    image.putalpha(ImageChops.darker(image.getchannel("A"), opacity))
    return edge._replace(image=image).unless_seen_faded(seen)
