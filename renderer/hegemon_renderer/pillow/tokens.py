"""The pieces that must be read on a phone: banners, name plates, tags and letters. `size` is that of their type."""

from functools import lru_cache

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.buildings import star
from hegemon_renderer.pillow.layout import Cell, Point
from hegemon_renderer.pillow.palette import GOLD, INK, RED, STONE, WHITE, darker, ink_on
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, curve, moved
from hegemon_renderer.scene.model import Banner, Colour, Power, Town

_SHIELD = [
    (-0.92, -1.12),
    *curve((0.92, -1.12), (0.92, 0.6), steps=1),
    *curve((0.92, 0.6), (0.9, 1.05), (0, 1.32), steps=6),
    *curve((0, 1.32), (-0.9, 1.05), (-0.92, 0.6), steps=6),
]


def brief(count: int) -> str:
    """At most four characters, never more than there are: 950, 1.2k, 34k."""
    if count < 1000:
        return str(count)
    unit, suffix = (1000, "k") if count < 1_000_000 else (1_000_000, "M")
    return f"{count * 10 // unit / 10:g}{suffix}" if count < 10 * unit else f"{count // unit}{suffix}"


def banner(shown: Banner, power: Power, size: int) -> Sprite:
    """A shield for soldiers and a disc for settlers, edged in red for an enemy and battlemented if fortified."""
    first = ",".join(map(str, shown.numbers[:2]))
    numbers = f"{shown.numbers[0]}+{len(shown.numbers) - 1}" if len(shown.numbers) > 2 else first
    strength = "" if shown.settlers else brief(shown.strength)
    return _banner(shown.icon, strength, numbers, shown.fortified, power.colour, power.hostile, size)


@lru_cache(maxsize=512)
def _banner(icon: str, strength: str, numbers: str, dug_in: bool, colour: Colour, enemy: bool, size: int) -> Sprite:
    pen, ink = Pen(size, 3.4, 4), ink_on(colour)
    rim = RED if enemy else WHITE
    if strength:
        pen.shape(moved(_SHIELD, 0.14, 0.18, 1.06), SHADOW)
        if dug_in:
            _battlements(pen)
        pen.shape(_SHIELD, INK, INK, 0.3)
        pen.shape(_SHIELD, colour, rim, 0.18)
        if enemy:
            pen.line(moved([*_SHIELD, _SHIELD[0]], 0, 0, 0.9), WHITE, 0.05)
        pen.write((0, -0.42), lettering.icon(icon, round(size * 1.15)), ink)
        pen.write((0, 0.54), lettering.text(strength, round(size * (0.86 if len(strength) < 4 else 0.78))), ink)
    else:
        pen.disc((0.1, 0.14), 1.04, SHADOW)
        for radius, paint in ((1.04, INK), (0.98, rim), (0.8, colour)):
            pen.disc((0, 0), radius, paint)
        pen.write((0, 0), lettering.icon(icon, round(size * 1.2)), ink)
    if numbers:
        label = lettering.text(numbers, round(size * 0.82))
        across = max(0.95, label.width / size + 0.25)
        centre = min(0, across / 2 - 1.25), -1.36 if strength else -1.0
        _pill(pen, centre, across, 0.9, WHITE)
        pen.write(centre, label, INK)
    return pen.sprite().centred()


@lru_cache(maxsize=256)
def small_shield(icon: str, colour: Colour, enemy: bool, size: int) -> Sprite:
    """A banner from afar."""
    pen = Pen(size, 2.4, 3.2)
    pen.shape(_SHIELD, INK, INK, 0.44)
    pen.shape(_SHIELD, colour, RED if enemy else WHITE, 0.24)
    if icon and size >= 10:
        pen.write((0, 0), lettering.icon(icon, round(size * 1.5)), ink_on(colour))
    return pen.sprite().centred()


@lru_cache(maxsize=512)
def plate(town: Town, colour: Colour, size: int) -> Sprite:
    """The city's size, red if it is in revolt, then its name, and a star for a capital."""
    name, ink = lettering.name(town.name, size), ink_on(colour)
    head, tail = 1.2 if town.size else 0.2, 0.95 if town.capital else 0.25
    across = head + name.width / size + tail + 0.1
    pen = Pen(size, across + 0.5, 1.9)
    pen.slab((0.06, 0.12), across + 0.1, 1.36, 0.66, SHADOW)
    _pill(pen, (0, 0), across, 1.26, colour)
    left = -across / 2
    if town.size:
        pen.disc((left + 0.63, 0), 0.58, darker(colour, 0.6))
        pen.disc((left + 0.63, 0), 0.53, RED if town.troubled else WHITE)
        figure = lettering.text(str(town.size), round(size * (0.9, 0.74, 0.54)[min(len(str(town.size)), 3) - 1]))
        pen.write((left + 0.63, 0), figure, WHITE if town.troubled else INK)
    pen.write((left + head + 0.08 + name.width / size / 2, 0), name, ink)
    if town.capital:
        pen.shape(star((-left - 0.6, 0.02), 0.4), GOLD, INK, 0.05)
    return pen.sprite().centred()


@lru_cache(maxsize=256)
def tag(icon: str, words: str, colour: Colour, size: int) -> Sprite:
    """What an order will do, and when."""
    label = lettering.text(words, size)
    head, tail = 1.15 if icon else 0, label.width / size if words else 0
    across = head + tail + 0.4
    pen = Pen(size, across + 0.3, 1.7)
    _pill(pen, (0, 0), across, 1.3, colour)
    if icon:
        pen.write((-tail / 2, 0), lettering.icon(icon, size), ink_on(colour))
    pen.write((head / 2, 0), label, ink_on(colour))
    return pen.sprite().centred()


@lru_cache(maxsize=128)
def letter(called: str, size: int) -> Sprite:
    pen = Pen(size, 2)
    pen.disc((0.06, 0.1), 0.8, SHADOW)
    for radius, paint in ((0.8, WHITE), (0.73, INK), (0.65, GOLD)):
        pen.disc((0, 0), radius, paint)
    pen.write((0, 0), lettering.text(called, size if len(called) == 1 else size * 2 // 3), INK)
    return pen.sprite().centred()


@lru_cache(maxsize=32)
def halo(cell: Cell, chosen: bool) -> Sprite:
    """A golden edge round a marked tile, and a bolder one round the chosen tile."""
    scale = max(cell.width, 30)
    pen = Pen(scale, 1.7)
    outline = moved(cell.corners, 0, 0, 1.1 if chosen else 0.96)
    weight = max(0.085 if chosen else 0.05, 4 / scale)
    pen.shape(outline, (*GOLD, 80 if chosen else 50), INK, weight * 1.6)
    pen.line([*outline, outline[0]], WHITE if chosen else GOLD, weight)
    if chosen:
        pen.line([*outline, outline[0]], GOLD, weight * 0.5)
    return pen.sprite()


def _pill(pen: Pen, centre: Point, across: float, down: float, fill: Colour) -> None:
    pen.slab(centre, across + 0.12, down + 0.12, down / 2, INK if ink_on(fill) == INK else darker(fill, 0.7))
    pen.slab(centre, across, down, down / 2 - 0.06, fill)


def _battlements(pen: Pen) -> None:
    for x in (-0.78, 0, 0.78):
        pen.slab((x, -1.36), 0.58, 0.58, 0, INK)
        pen.slab((x, -1.36), 0.44, 0.44, 0, STONE)
