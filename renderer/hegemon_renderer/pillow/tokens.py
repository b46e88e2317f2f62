"""The pieces that must be read on a phone: banners, name plates, tags and letters. `size` is that of their type."""

from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.buildings import star
from hegemon_renderer.pillow.layout import Cell, Point
from hegemon_renderer.pillow.palette import DEEP, GOLD, INK, PAPER, RED, SEPIA, STONE, WHITE, darker, ink_on
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, curve, moved
from hegemon_renderer.pillow.store import stored
from hegemon_renderer.scene.model import Banner, Colour, Power, Town

_SHIELD = [
    (-0.92, -1.12),
    *curve((0.92, -1.12), (0.92, 0.6), steps=1),
    *curve((0.92, 0.6), (0.9, 1.05), (0, 1.32), steps=6),
    *curve((0, 1.32), (-0.9, 1.05), (-0.92, 0.6), steps=6),
]


class _Trim(NamedTuple):
    """What a banner bears besides its troops."""

    dug_in: bool
    winged: bool
    led: bool
    camped: bool
    cargo: str


def brief(count: int) -> str:
    """At most four characters, never more than there are: 950, 1.2k, 34k."""
    if count < 1000:
        return str(count)
    unit, suffix = (1000, "k") if count < 1_000_000 else (1_000_000, "M")
    return f"{count * 10 // unit / 10:g}{suffix}" if count < 10 * unit else f"{count // unit}{suffix}"


def banner(shown: Banner, power: Power, size: int, chosen: bool) -> Sprite:
    """A shield, battlemented if fortified, or a disc for settlers. An enemy's rim is red and a chosen one gold.

    Aircraft have wings, besiegers a tent and a commander a star. Cargo is written underneath.
    """
    listed = shown.numbers if len(shown.numbers) <= 3 else (*shown.numbers[:2], "…")
    numbers = ",".join(map(str, listed))
    strength = "" if shown.arm == "settlers" else brief(shown.strength)
    rim = RED if power.hostile else GOLD if chosen else SEPIA if power.faint else WHITE
    cargo = f"+{brief(shown.cargo)}" if shown.cargo else ""
    trim = _Trim(shown.fortified, shown.arm == "aircraft", shown.led, shown.besieging, cargo)
    return _banner(shown.icon, strength, numbers, trim, power.colour, rim, size)


@stored
def _banner(icon: str, strength: str, numbers: str, trim: _Trim, colour: Colour, rim: Colour, size: int) -> Sprite:
    pen, ink = Pen(size, 3.6 + len(numbers) * 0.4, 4.2), ink_on(colour)
    if strength:
        pen.shape(moved(_SHIELD, 0.14, 0.18, 1.06), SHADOW)
        if trim.winged:
            _wings(pen)
        elif trim.dug_in:
            _battlements(pen)
        pen.shape(_SHIELD, INK, INK, 0.3)
        pen.shape(_SHIELD, colour, rim, 0.18)
        if rim == RED:
            pen.line(moved([*_SHIELD, _SHIELD[0]], 0, 0, 0.9), WHITE, 0.05)
        pen.write((0, -0.36), lettering.icon(icon, round(size * 1.15)), ink)
        pen.write((0, 0.56), lettering.text(strength, round(size * (0.9 if len(strength) < 4 else 0.8))), ink)
    else:
        pen.disc((0.1, 0.14), 1.04, SHADOW)
        for radius, paint in ((1.04, INK), (0.98, rim), (0.8, colour)):
            pen.disc((0, 0), radius, paint)
        pen.write((0, 0), lettering.icon(icon, round(size * 1.2)), ink)
    if trim.led:
        pen.shape(star((-0.98, -0.3), 0.52), GOLD, INK, 0.08)
    if trim.camped:
        pen.disc((0.82, -1.2), 0.58, WHITE)
        pen.disc((0.82, -1.2), 0.5, RED)
        pen.write((0.82, -1.24), lettering.icon("tent", round(size * 0.8)), WHITE)
    if trim.cargo:
        label = lettering.text(trim.cargo, round(size * 0.72))
        _pill(pen, (0, 1.42), label.width / size + 0.3, 0.86, darker(DEEP, 0.45))
        pen.write((0, 1.39), label, WHITE)
    if numbers:
        label = lettering.text(numbers, round(size * 0.82))
        across = max(0.95, label.width / size + 0.25)
        centre = min(0, across / 2 - 1.25), -1.42 if strength else -1.04
        _pill(pen, centre, across, 0.9, rim)
        pen.write(centre, label, INK)
    return pen.sprite().centred()


@stored
def small_shield(icon: str, colour: Colour, enemy: bool, size: int) -> Sprite:
    """A banner from afar."""
    pen = Pen(size, 2.4, 3.2)
    pen.shape(_SHIELD, INK, INK, 0.44)
    pen.shape(_SHIELD, colour, RED if enemy else WHITE, 0.24)
    if icon and size >= 10:
        pen.write((0, 0), lettering.icon(icon, round(size * 1.5)), ink_on(colour))
    return pen.sprite().centred()


@stored
def plate(town: Town, colour: Colour, size: int, *, free: bool) -> Sprite:
    """The city's size, red if it is in revolt, then its name, a star for a capital, and the turns of a siege.

    A free city's is square, and written in italics.
    """
    name, ink = lettering.name(town.name, size, "italic" if free else "bold"), ink_on(colour)
    head, tail = 1.2 if town.told_size else 0.2, 1.05 if town.capital else 0.25
    siege = lettering.text(str(town.siege), round(size * 0.9))
    camp = 1.3 + siege.width / size if town.siege else 0
    across = head + name.width / size + tail + camp + 0.1
    pen = Pen(size, across + 0.5, 1.9)
    pen.slab((0.06, 0.12), across + 0.1, 1.36, 0.1 if free else 0.66, SHADOW)
    if free:
        pen.slab((0, 0), across + 0.12, 1.38, 0.1, SEPIA)
        pen.slab((0, 0), across, 1.26, 0.05, colour)
    else:
        _pill(pen, (0, 0), across, 1.26, colour)
    left = -across / 2
    if town.told_size:
        pen.disc((left + 0.63, 0), 0.58, darker(colour, 0.6))
        pen.disc((left + 0.63, 0), 0.53, RED if town.troubled else WHITE)
        figure = lettering.text(
            str(town.told_size), round(size * (0.9, 0.74, 0.54)[min(len(str(town.told_size)), 3) - 1])
        )
        pen.write((left + 0.63, 0), figure, WHITE if town.troubled else INK)
    pen.write((left + head + 0.08 + name.width / size / 2, 0), name, ink)
    if town.capital:
        pen.shape(star((-left - camp - 0.6, 0.02), 0.4), GOLD, INK, 0.05)
    if town.siege:
        pen.slab((-left - camp / 2, 0), camp, 1.26, 0.6, WHITE)
        pen.slab((-left - camp / 2, 0), camp - 0.14, 1.12, 0.54, RED)
        pen.write((-left - camp + 0.64, -0.03), lettering.icon("tent", round(size * 0.9)), WHITE)
        pen.write((-left - camp + 1.08 + siege.width / size / 2, 0), siege, WHITE)
    return pen.sprite().centred()


@stored
def haloed(words: str, size: int, colour: Colour, style: lettering.Style) -> Sprite:
    """A name with a glow of paper round it, to be read over anything."""
    letters = lettering.name(words, size, style)
    mask = letters.crop((-4, 0, letters.width + 4, letters.height))
    image = Image.new("RGBA", mask.size, PAPER)
    image.paste(colour, mask=mask)
    glow = mask.filter(ImageFilter.GaussianBlur(2)).point([min(235, level * 6) for level in range(256)])
    image.putalpha(ImageChops.lighter(glow, mask))
    return Sprite(image.crop(image.getbbox()), 0, 0).centred()


@stored
def tag(icon: str, words: str, colour: Colour, size: int) -> Sprite:
    """What an order will do, and when."""
    label = lettering.text(words, size)
    head, tail = 1.15 if icon else 0, label.width / size if words else 0
    across = head + tail + 0.4
    pen = Pen(size, across + 0.3, 1.7)
    pen.slab((0, 0), across + 0.14, 1.4, 0.28, WHITE)
    pen.slab((0, 0), across, 1.26, 0.22, colour)
    if icon:
        pen.write((-tail / 2, 0), lettering.icon(icon, size), ink_on(colour))
    pen.write((head / 2, 0), label, ink_on(colour))
    return pen.sprite().centred()


@stored
def letter(called: str, size: int) -> Sprite:
    pen = Pen(size, 2)
    pen.disc((0.06, 0.1), 0.8, SHADOW)
    for radius, paint in ((0.8, WHITE), (0.73, INK), (0.65, GOLD)):
        pen.disc((0, 0), radius, paint)
    pen.write((0, 0), lettering.text(called, size if len(called) == 1 else size * 2 // 3), INK)
    return pen.sprite().centred()


@stored
def highlight(cell: Cell, chosen: bool) -> Sprite:
    """A golden edge round a marked tile, and a bolder one round the chosen tile."""
    scale = max(cell.width, 30)
    pen = Pen(scale, 1.7)
    outline = moved(cell.corners, 0, 0, 1.2 if chosen else 0.96)
    weight = max(0.085 if chosen else 0.05, 4 / scale)
    pen.shape(outline, (*GOLD, 40), INK, weight * 1.6)
    pen.line([*outline, outline[0]], WHITE if chosen else GOLD, weight)
    if chosen:
        pen.line([*outline, outline[0]], GOLD, weight * 0.5)
    return pen.sprite()


@stored
def siege_ring(width: int) -> Sprite:
    """A red palisade round a besieged city."""
    pen = Pen(max(width, 26), 1.5)
    for paint, weight in ((WHITE, 0.115), (RED, 0.07)):
        for stake in range(12):
            arc = [(stake + part / 8) * pi / 6 for part in range(5)]
            pen.line([(cos(angle) * 0.56, sin(angle) * 0.56) for angle in arc], paint, weight)
    return pen.sprite()


@stored
def rally_flag(colour: Colour, size: int) -> Sprite:
    """Its foot is the point that it is stamped on."""
    pen = Pen(size, 4, 5)
    cloth = [(0, -2), (1.5, -2), (1.1, -1.5), (1.5, -1), (0, -1)]
    pen.oval((0, 0), 0.5, 0.24, INK)
    pen.oval((0, 0), 0.4, 0.16, WHITE)
    pen.shape(cloth, INK, INK, 0.3)
    pen.shape(cloth, colour, WHITE, 0.14)
    pen.line([(0, 0), (0, -2.1)], INK, 0.2)
    return pen.sprite()


def _wings(pen: Pen) -> None:
    for side in (-1, 1):
        feathers = [(0.8, -0.85), (1.6, -1.0), (1.45, -0.55), (1.3, -0.5), (1.3, -0.2), (0.8, 0.15)]
        pen.shape([(x * side, y) for x, y in feathers], WHITE, INK, 0.08)


def _pill(pen: Pen, centre: Point, across: float, down: float, fill: Colour) -> None:
    pen.slab(centre, across + 0.12, down + 0.12, down / 2, INK if ink_on(fill) == INK else darker(fill, 0.7))
    pen.slab(centre, across, down, down / 2 - 0.06, fill)


def _battlements(pen: Pen) -> None:
    for x in (-0.78, 0, 0.78):
        pen.slab((x, -1.36), 0.58, 0.58, 0, INK)
        pen.slab((x, -1.36), 0.44, 0.44, 0, STONE)
