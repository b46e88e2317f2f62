"""Cities, as clusters of houses that show their size, their culture, their walls and whether they are a capital."""

from collections.abc import Callable
from functools import partial
from math import cos, pi, sin, sqrt
from random import Random

from hegemon_renderer.pillow.architecture import LINE, STYLES, Style
from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import GOLD, INK, SEPIA, STONE, WHITE, darker, lighter, mix
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, moved
from hegemon_renderer.pillow.store import stored
from hegemon_renderer.scene.model import Colour, Power, Quarter, Town

_SQUASH = 0.72
"""The ground is seen from an angle, so a circle on it is this much flatter."""
_MOST_HOUSES = 19


def town(width: int, shown: Town, power: Power, seen: bool) -> Sprite:
    """A nation's stands in a ring of its colour. A free city has none."""
    colour = None if power.faint else power.colour
    return _town(width, _houses(shown.size), shown.style, colour, shown.capital, shown.walls, shown.tile % 3, seen)


@stored
def free_symbol(radius: int) -> Sprite:
    """The mark of a free city on a chart: a small diamond."""
    pen = Pen(radius, 2.6)
    for reach, paint in ((1.05, darker(SEPIA, 0.3)), (0.6, WHITE)):
        pen.shape([(0, -reach), (reach, 0), (0, reach), (-reach, 0)], paint)
    return pen.sprite()


@stored
def town_symbol(radius: int, colour: Colour, capital: bool) -> Sprite:
    """The mark of a city on a chart: a ring, with a star in it for a capital."""
    pen = Pen(radius * (1.45 if capital else 1), 2.6)
    for reach, paint in ((1.2, WHITE), (1, INK), (0.76, colour)):
        pen.disc((0, 0), reach, paint)
    if capital:
        pen.disc((0, 0), 0.9, INK)
        pen.shape(star((0, 0), 0.78), GOLD)
    return pen.sprite()


def star(centre: Point, radius: float) -> list[Point]:
    reaches = [radius, radius * 0.44] * 5
    return moved([(sin(step * pi / 5) * far, -cos(step * pi / 5) * far) for step, far in enumerate(reaches)], *centre)


def tower(pen: Pen, at: Point, half: float, height: float, *, battlements: bool = True) -> None:
    top = -height
    notches = [(-1, 0), (-1, -1), (-0.4, -1), (-0.4, 0), (0.4, 0), (0.4, -1), (1, -1), (1, 0)]
    crown = [(x * half, top + y * half * 0.6 * battlements) for x, y in notches]
    outline = moved([(-half, 0.01), *crown, (half, 0.01), (0, 0.022)], *at)
    pen.shape(outline, lighter(STONE, 0.4))
    pen.shape(moved([(half * 0.3, 0.018), (half * 0.3, top), (half, top), (half, 0.01)], *at), darker(STONE, 0.2))
    pen.line([*outline, outline[0]], INK, LINE)
    pen.slab((at[0] - half * 0.15, at[1] + top * 0.62), half * 0.42, half * 0.8, 0, INK)


def pennant(pen: Pen, foot: Point, colour: Colour) -> None:
    pen.line(moved([(0, 0), (0, -0.15)], *foot), INK, LINE * 1.2)
    pen.shape(moved([(0, -0.15), (0.16, -0.135), (0.12, -0.1), (0.16, -0.06), (0, -0.06)], *foot), colour, INK, LINE)


def wall(pen: Pen, radius: float, front: bool) -> None:
    """The near or the far half of a ring of walls, with its towers."""
    angles = [(0 if front else pi) + step * pi / 12 for step in range(13)]
    foot = [(cos(angle) * radius, sin(angle) * radius * _SQUASH) for angle in angles]
    top = moved(foot, 0, -0.075)
    pen.shape([*foot, *reversed(top)], STONE if front else darker(STONE, 0.22), INK, LINE)
    pen.line(top, INK, 0.04)
    pen.line(top, lighter(STONE, 0.6), 0.04 - 2 * LINE + 0.004)
    for step in (0, 12, 4, 8) if front else (4, 8):
        tower(pen, moved(foot, 0, 0.012)[step], 0.042, 0.125)
    if front:
        pen.slab((0, radius * _SQUASH - 0.025), 0.06, 0.06, 0.015, INK)


def _houses(size: int) -> int:
    return min(_MOST_HOUSES, 2 + size)


@stored
def _town(
    width: int,
    houses: int,
    quarter: Quarter,
    colour: Colour | None,
    capital: bool,
    walls: bool,
    variant: int,
    seen: bool,
) -> Sprite:
    pen, dice = Pen(width, 1.5), Random(variant)
    style, radius = STYLES[quarter], 0.3 + 0.058 * sqrt(houses)
    pen.oval((0.02, 0.035), radius + 0.05, (radius + 0.05) * _SQUASH, SHADOW)
    rings = ((0.045, darker(colour, 0.6)), (0.032, colour)) if colour else ((0.004, SEPIA),)
    for margin, paint in (*rings, (-0.012, (222, 204, 160))):
        pen.oval((0, 0), radius + margin, radius * _SQUASH + margin, paint)
    parts: list[tuple[float, Callable[[], None]]] = []
    if capital and colour:
        parts.append((0, partial(_palace, pen, colour, style)))
    elif houses > 3:
        parts.append((0, partial(style.landmark, pen)))
    for number in range(len(parts), houses + len(parts)):
        far, angle = (radius - 0.11) * sqrt((number + 0.5) / (houses + 0.5)), number * 2.4 + variant
        at = cos(angle) * far, sin(angle) * far * _SQUASH + 0.03
        roof = mix(*style.roofs, dice.random())
        storeys = 1.6 if houses > 8 and at[1] < 0.05 and dice.random() < 0.6 else 1
        parts.append((at[1], partial(style.house, pen, at, roof, dice.random() < 0.4, storeys)))
    if walls:
        parts += [(-1, partial(wall, pen, radius - 0.01, False)), (1, partial(wall, pen, radius - 0.01, True))]
    for _, draw in sorted(parts, key=lambda part: part[0]):
        draw()
    return pen.sprite().unless_seen_faded(seen)


def _palace(pen: Pen, colour: Colour, style: Style) -> None:
    pennant(pen, (0, -0.38), colour)
    tower(pen, (0, 0), 0.085, 0.36)
    for side in (-0.125, 0.125):
        tower(pen, (side, 0.02), 0.05, 0.24, battlements=False)
        style.cap(pen, (side, -0.22), 0.068, colour)
