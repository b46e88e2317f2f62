"""Troops on the map. `size` is that of their type; a banner is about two and a half times as wide and high."""

from math import cos, pi, sin

from msgspec.structs import replace

from hegemon_engine.model.base import NOBODY
from hegemon_renderer.pillow import heraldry, lettering
from hegemon_renderer.pillow.buildings import star
from hegemon_renderer.pillow.heraldry import charge, cloth, layered, shifted
from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import GOLD, INK, RED, STONE, WHITE, ink_on, lighter
from hegemon_renderer.pillow.pen import Pen, Sprite, curve, moved
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.pillow.tokens import brief
from hegemon_renderer.scene.model import Banner, Colour, Pattern, Power

_CARGO = (40, 84, 116)
_ROUND = [(cos(step * pi / 14), sin(step * pi / 14)) for step in range(28)]
_DISC = moved(_ROUND, 0, 0, 0.76)
_FLAG = [(-0.78, -1.04), (0.78, -1.04), (0.78, 1.06), (0, 0.74), (-0.78, 1.06)]
_SHIELDS = {
    "round": moved(_ROUND, 0, -0.04, 1),
    "oval": [(x * 0.78, y * 1.06) for x, y in _ROUND],
    "kite": [
        *curve((-0.84, -0.45), (-0.84, -1.26), (0.84, -1.26), (0.84, -0.45)),
        *curve((0.84, -0.45), (0.76, 0.4), (0, 1.08), steps=5),
        *curve((0, 1.08), (-0.76, 0.4), (-0.84, -0.45), steps=5),
    ],
    "tower": [*curve((-0.76, -0.9), (0, -1.2), (0.76, -0.9)), *curve((0.76, 0.96), (0, 1.16), (-0.76, 0.96))],
}


def banner(shown: Banner, power: Power, size: int, chosen: bool) -> Sprite:
    """The troops' icon on the shield that they carry, or on a swallow-tailed flag, with their strength across it.

    The viewer's own bears its army's number, and another's its nation's arms. A commander is a star and a siege a
    tent. Cargo is written underneath. Settlers have a small disc, and no strength.
    """
    return _banner(_anywhere(shown), _unscored(power), size, chosen)


def garrison(shown: Banner, power: Power, size: int) -> Sprite:
    """Troops in a city, as a slip small enough to leave the city in sight."""
    return _garrison(replace(_anywhere(shown), numbers=(), shield=""), _unscored(power), size)


@stored
def counter(icon: str, colour: Colour, enemy: bool, side: int) -> Sprite:
    """A banner from afar, no larger than this many pixels. An enemy's stands on its point, rimmed in red."""
    pen, rim = Pen(side - 1), min(0.16, 2 / side)
    for reach, paint in ((0.5, INK), (0.5 - rim * 0.55, RED if enemy else WHITE), (0.5 - rim * 1.4, colour)):
        if enemy:
            pen.shape(moved([(0, -1), (1, 0), (0, 1), (-1, 0)], 0, 0, reach), paint)
        else:
            pen.slab((0, 0), reach * 1.8, reach * 1.8, 0.1, paint)
    if side >= 18:
        pen.write((0, 0), lettering.icon(icon, round(side * (0.46 if enemy else 0.62))), ink_on(colour))
    return pen.sprite().centred()


def _anywhere(shown: Banner) -> Banner:
    """So that one sprite serves an army on the march."""
    return replace(shown, tile=0)


def _unscored(power: Power) -> Power:
    return replace(power, name="", score=0, overlord=NOBODY)


@stored
def _banner(shown: Banner, power: Power, size: int, chosen: bool) -> Sprite:
    civil, rim = shown.arm == "settlers", GOLD if chosen else RED if power.hostile else WHITE
    parts = [_field(None if civil else shown.shield, shown.icon, power.colour, power.pattern, rim, size)]
    front = Pen(size, 3, 3.7 if shown.cargo else 2.6)
    if not civil:
        _ribbon(front, shown, power.hostile, chosen, size)
    _honours(front, shown, size)
    if shown.numbers:
        more = "+" if len(shown.numbers) > 1 else ""
        _slip(front, (-0.7, 0.72 if civil else 0.96), f"#{shown.numbers[0]}{more}", INK, size)
    elif power.emblem:
        parts.append(shifted(heraldry.shield(power, round(size * 0.9)), -size * 0.86, -size * 0.66))
    return layered(*parts, front.sprite()).centred()


@stored
def _field(shield: str | None, icon: str, colour: Colour, pattern: Pattern, rim: Colour, size: int) -> Sprite:
    """What stays the same as an army's strength changes. The shield is None for settlers, and a strange one round."""
    outline = _DISC if shield is None else _SHIELDS.get(shield, _SHIELDS["round"]) if shield else _FLAG
    back, face = Pen(size, 2.4), Pen(size, 2.4)
    back.shape(outline, INK, INK, 0.2)
    back.line([*outline, outline[0]], rim, 0.09)
    face.shape(moved(outline, 0, 0, 0.93), WHITE)
    device = shifted(charge(icon, colour, round(size * 1.12)), 0, 0 if shield is None else -size * 0.54)
    return layered(back.sprite(), cloth(face.sprite(), colour, pattern, round(size * 0.56), 0.3), device)


def _ribbon(pen: Pen, shown: Banner, enemy: bool, chosen: bool, size: int) -> None:
    """An enemy's is red and pointed. That of troops who are dug in is battlemented."""
    figures = brief(shown.strength)
    label = lettering.text(figures, round(size * (0.96 if len(figures) < 4 else 0.86)))
    half, point = 0.98, 0.2 * enemy
    notches = [(-half, -0.66), (-0.62, -0.66), (-0.62, -0.4), (0.62, -0.4), (0.62, -0.66), (half, -0.66)]
    top = notches if shown.fortified else [(-half, -0.4), (half, -0.4)]
    outline = [*top, (half + point, 0), (half, 0.38), (-half, 0.38), (-half - point, 0)]
    paint = RED if enemy else GOLD if chosen else lighter(STONE, 0.35) if shown.fortified else WHITE
    pen.shape(moved(outline, 0, 0.3), paint, INK, 0.07)
    pen.write((0, 0.27), label, ink_on(paint))
    if shown.cargo:
        _slip(pen, (0.3, 1.46), f"+{brief(shown.cargo)}", _CARGO, size)


def _honours(pen: Pen, shown: Banner, size: int) -> None:
    if shown.besieging:
        at = (-0.84, -0.76) if shown.led else (0.86, -0.76)
        pen.shape(moved([(-0.36, 0.28), (0, -0.34), (0.36, 0.28)], *at), WHITE, INK, 0.07)
        pen.shape(moved([(-0.14, 0.26), (0, -0.08), (0.14, 0.26)], *at), RED)
    if shown.led:
        pen.shape(star((0.8, -0.72), 0.42), GOLD, INK, max(0.06, 1 / size))


def _slip(pen: Pen, centre: Point, words: str, paint: Colour, size: int) -> None:
    """It grows to the right rather than past the banner's left edge."""
    label = lettering.text(words, round(size * 0.58))
    across = max(0.6, label.width / size + 0.02)
    centre = max(centre[0], across / 2 - 1.04), centre[1]
    pen.slab(centre, across + 0.08, 0.58, 0.2, WHITE)
    pen.slab(centre, across, 0.5, 0.16, paint)
    pen.write(centre, label, ink_on(paint))


@stored
def _garrison(shown: Banner, power: Power, size: int) -> Sprite:
    words = "" if shown.arm == "settlers" else brief(shown.strength)
    label = lettering.text(words + (f"+{brief(shown.cargo)}" if shown.cargo else ""), round(size * 0.9))
    fly = label.width / size + 0.06 if words else 0
    pen, paint = Pen(size, 2 * fly + 3.4, 1.8), RED if power.hostile else WHITE
    notches = [(-0.56, -0.72), (-0.3, -0.72), (-0.3, -0.52), (-0.13, -0.52), (-0.13, -0.72)]
    top = [*notches, *((-x, y) for x, y in reversed(notches))] if shown.fortified else [(-0.56, -0.52), (0.56, -0.52)]
    if words:
        tip = 0.56 + fly + 0.24 * power.hostile
        pen.shape([(0, -0.44), (0.56 + fly, -0.44), (tip, 0.04), (0.56 + fly, 0.52), (0, 0.52)], paint, INK, 0.07)
        pen.write((0.58 + fly / 2, 0.04), label, ink_on(paint))
    pen.shape([*top, (0.56, 0.52), (-0.56, 0.52)], power.colour, INK, 0.07)
    pen.write((0, 0.02), lettering.icon(shown.icon, round(size * 0.96)), ink_on(power.colour))
    if shown.led:
        pen.shape(star((-0.84, 0), 0.44), GOLD, INK, 0.07)
    return pen.sprite().centred()
