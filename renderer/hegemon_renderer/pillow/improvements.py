"""What lies on a tile besides its country: mines, mills, forts, towers, resources and pollution."""

from collections.abc import Callable
from math import cos, pi, sin
from random import Random

from PIL import Image

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.building_styles import house
from hegemon_renderer.pillow.buildings import pennant
from hegemon_renderer.pillow.layout import Layout
from hegemon_renderer.pillow.palette import INK, PAPER, SEPIA, STONE, TIMBER, darker, lighter
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, curve
from hegemon_renderer.pillow.skyline import tower, wall
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Scene

_SCALES = {"mill": 1.5, "tower": 1.4, "mine": 0.8}
_DEFENCES = ("fort", "tower")


def paint_works(canvas: Image.Image, layout: Layout, scene: Scene, *, only_defences: bool) -> None:
    """Everything but fields, which lie under roads and rivers."""
    width = layout.cell.width
    for plot in scene.plots:
        for look in (*plot.works, "pollution") if plot.polluted else plot.works:
            if look in (_DEFENCES if only_defences else _LOOKS):
                _work(look, width, plot.seen).stamp(canvas, layout.centre(plot.tile))
        if plot.special and not only_defences:
            x, y = layout.centre(plot.tile)
            size = round(min(width * 0.42, 20 + width * 0.17))
            resource(plot.special, size, plot.seen).stamp(canvas, (x + width * 0.2, y + width * 0.17))


@stored
def _work(look: str, width: int, seen: bool) -> Sprite:
    pen = Pen(width * _SCALES.get(look, 1), 1.2)
    _LOOKS[look](pen, Random(0))
    return pen.sprite().unless_seen_faded(seen)


@stored
def resource(icon: str, size: int, seen: bool) -> Sprite:
    pen = Pen(size, 1.2)
    pen.disc((0.03, 0.05), 0.5, SHADOW)
    pen.disc((0, 0), 0.5, SEPIA)
    pen.disc((0, 0), 0.455, PAPER)
    pen.write((0, 0), lettering.icon(icon, round(size * 0.7)), darker(TIMBER, 0.3))
    return pen.sprite().unless_seen_faded(seen)


def _mine(pen: Pen, dice: Random) -> None:
    mound = curve((-0.4, 0.3), (-0.34, -0.14), (0.04, -0.14), (0.1, 0.3))
    pen.shape(mound, darker(STONE, 0.28), INK, 0.016)
    adit = [(-0.24, 0.3), (-0.22, 0.1), (-0.08, 0.1), (-0.06, 0.3)]
    pen.shape(adit, INK)
    pen.line(adit, INK, 0.06)
    pen.line(adit, lighter(TIMBER, 0.4), 0.034)
    for x in (0.02, 0.09, -0.36):
        pen.disc((x, 0.3), 0.04, INK)
        pen.disc((x, 0.3), 0.028, darker(STONE, dice.uniform(0, 0.4)))


def _mill(pen: Pen, dice: Random) -> None:
    pen.oval((-0.02, 0.1), 0.22, 0.1, (206, 184, 132))
    house(pen, (-0.07, 0.1), TIMBER)
    for at in ((0.075, 0.14), (0.135, 0.14), (0.105, 0.09)):
        pen.disc(at, 0.036, INK)
        pen.disc(at, 0.026, lighter(TIMBER, dice.uniform(0.5, 0.7)))


def _fort(pen: Pen, dice: Random) -> None:
    pen.oval((0, 0), 0.33, 0.24, (196, 180, 140))
    wall(pen, 0.33, front=False)
    tower(pen, (0, 0.03), 0.07, 0.2)
    wall(pen, 0.33, front=True)


def _watchtower(pen: Pen, dice: Random) -> None:
    pen.oval((0.03, 0.14), 0.11, 0.04, SHADOW)
    pennant(pen, (0, -0.1), PAPER)
    tower(pen, (0, 0.13), 0.058, 0.23)


def _pollution(pen: Pen, dice: Random) -> None:
    for paint, radius in (((70, 52, 74, 150), 0.17), ((52, 40, 56, 205), 0.1)):
        for step in range(7):
            far = dice.uniform(0.12, 0.25)
            pen.disc((cos(step * pi / 3.5) * far, sin(step * pi / 3.5) * far * 0.8), radius, paint)
    for _ in range(6):
        pen.disc((dice.uniform(-0.25, 0.25), dice.uniform(-0.2, 0.2)), dice.uniform(0.02, 0.04), (190, 220, 70))


_LOOKS: dict[str, Callable[[Pen, Random], None]] = {
    "mine": _mine,
    "mill": _mill,
    "fort": _fort,
    "tower": _watchtower,
    "pollution": _pollution,
}
