"""Sprites of things that are over in a moment: a clash, a ripple, a flight of arrows, a battle's ranks."""

from math import cos, pi, sin

from PIL import Image

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.palette import GOLD, INK, RED, WHITE, ink_on
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, curve, moved
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Colour

_DUST = (128, 120, 110)
_SHIELD = [
    (-0.84, -1),
    (0.84, -1),
    *curve((0.84, 0.1), (0.8, 0.85), (0, 1.2)),
    *curve((0, 1.2), (-0.8, 0.85), (-0.84, 0.1)),
]


@stored
def burst(radius: int, icon: str = "", twist: int = 0) -> Sprite:
    """Each `twist` turns its points a little."""
    pen = Pen(radius, 2.4)
    angles = ((step + twist * 0.7) * pi / 10 for step in range(20))
    reaches = ((1, 0.62, 0.86, 0.62)[step % 4] for step in range(20))
    points = [(cos(angle) * reach, sin(angle) * reach) for angle, reach in zip(angles, reaches, strict=True)]
    pen.shape(points, RED, WHITE, 0.07)
    pen.shape(moved(points, 0, 0, 0.76), GOLD)
    if icon:
        pen.write((0, 0), lettering.icon(icon, round(radius * 0.8)), INK)
    return pen.sprite()


@stored
def ripple(radius: int, colour: Colour, weight: int) -> Sprite:
    pen = Pen(1, 2 * radius + 2 * weight + 8)
    for reach, paint in ((weight / 2 + 2, WHITE), (weight / 2, colour), (-weight / 2, WHITE)):
        pen.disc((0, 0), radius + reach, paint)
    pen.disc((0, 0), radius - weight / 2 - 2, (0, 0, 0, 0))
    return pen.sprite()


@stored
def seal(icon: str, colour: Colour, radius: int) -> Sprite:
    """Marks where something happened."""
    pen = Pen(radius, 2.6)
    pen.disc((0.08, 0.12), 1.08, SHADOW)
    for reach, paint in ((1.08, INK), (1, WHITE), (0.86, colour)):
        pen.disc((0, 0), reach, paint)
    pen.write((0, 0), lettering.icon(icon, round(radius * 1.25)), ink_on(colour))
    return pen.sprite()


@stored
def dart(across: int, down: int, colour: Colour, weight: int) -> Sprite:
    """An arrow that ends so far from the point that it is stamped on, which is its middle."""
    length = max(1.0, (across**2 + down**2) ** 0.5)
    pen, (dx, dy) = Pen(1, abs(across) + 8 * weight, abs(down) + 8 * weight), (across / length, down / length)

    def at(back: float, aside: float) -> tuple[float, float]:
        return across / 2 - dx * back - dy * aside, down / 2 - dy * back + dx * aside

    head = [at(0, 0), at(weight * 3.6, weight * 1.8), at(weight * 2.9, 0), at(weight * 3.6, -weight * 1.8)]
    for paint, extra in ((WHITE if ink_on(colour) == WHITE else INK, weight * 0.6), (colour, 0)):
        pen.line([at(length, 0), at(weight * 2.5, 0)], paint, weight + extra)
        pen.shape(head, paint, paint, extra)
    return pen.sprite()


@stored
def soldier(icon: str, colour: Colour, size: int) -> Sprite:
    """A shield in a battle's ranks."""
    pen = Pen(size, 2.6, 3.2)
    pen.shape(moved(_SHIELD, 0.12, 0.16, 1.05), SHADOW)
    pen.shape(_SHIELD, INK, INK, 0.24)
    pen.shape(_SHIELD, colour, WHITE, 0.12)
    pen.write((0, -0.04), lettering.icon(icon, round(size * 1.3)), ink_on(colour))
    return pen.sprite()


@stored
def fallen(icon: str, size: int) -> Sprite:
    """The same, grey and lying where it fell."""
    image = soldier(icon, _DUST, size).image.rotate(-62, Image.Resampling.BICUBIC, expand=True)
    image.putalpha(image.getchannel("A").point(lambda level: level * 9 // 20))
    return Sprite(image, 0, 0).centred()
