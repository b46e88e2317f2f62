"""Cities, as clusters of buildings that show their size, their culture, their age and their walls."""

from collections.abc import Callable
from functools import partial
from math import cos, log2, pi, sin, sqrt
from random import Random

from hegemon_renderer.pillow.building_styles import LINE, STYLES
from hegemon_renderer.pillow.heraldry import cloth, layered
from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import GOLD, INK, SEPIA, WHITE, darker, mix
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, moved
from hegemon_renderer.pillow.skyline import SKYLINES, SQUASH
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Age, Colour, Pattern, Power, Quarter, Town

_HOUSES = (2, 3, 4, 6, 8, 11, 14, 18)
"""In each of the steps by which a city is seen to grow."""
_SCALE = 1.3
"""The unit in which buildings are drawn, in tile widths."""


def town(width: int, shown: Town, power: Power, seen: bool) -> Sprite:
    """It stands in a circle that grows with it, in its nation's colour and pattern. A free city's is a thin line."""
    step = min(len(_HOUSES) - 1, round(log2(shown.size) * 1.7))
    ring = None if power.faint else (power.colour, power.pattern)
    plan = _HOUSES[step], shown.style, shown.age, shown.walls, shown.tile % 2
    return _town(round(width * _SCALE), ring, plan, shown.capital, seen)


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


def pennant(pen: Pen, foot: Point, colour: Colour) -> None:
    pen.line(moved([(0, 0), (0, -0.15)], *foot), INK, LINE * 1.2)
    pen.shape(moved([(0, -0.15), (0.16, -0.135), (0.12, -0.1), (0.16, -0.06), (0, -0.06)], *foot), colour, INK, LINE)


def _radius(houses: int) -> float:
    return 0.2 + 0.06 * sqrt(houses)


@stored
def _town(
    unit: int, ring: tuple[Colour, Pattern] | None, plan: tuple[int, Quarter, Age, bool, int], capital: bool, seen: bool
) -> Sprite:
    """Its circle does not fade, so that a remembered city still tells whose it is."""
    parts = [_circle(unit, _radius(plan[0]), ring)]
    if ring and capital:
        pennant(flag := Pen(unit, 0.4, 1.1), (0, -0.36), ring[0])
        parts.append(flag.sprite())
    return layered(*parts, _cluster(unit, *plan, capital).unless_seen_faded(seen))


@stored
def _circle(unit: int, radius: float, ring: tuple[Colour, Pattern] | None) -> Sprite:
    edge, band = (Pen(unit, 2 * radius + 0.17, 2 * radius * SQUASH + 0.19) for _ in range(2))
    reach = 0.062 if ring else 0.012
    edge.oval((0.015, 0.025), radius + reach, radius * SQUASH + reach, SHADOW)
    edge.oval((0, 0), radius + reach, radius * SQUASH + reach, darker(ring[0], 0.65) if ring else SEPIA)
    if not ring:
        return edge.sprite()
    band.oval((0, 0), radius + 0.05, radius * SQUASH + 0.05, WHITE)
    return layered(edge.sprite(), cloth(band.sprite(), *ring, round(unit * 0.1), 0.3))


@stored
def _cluster(unit: int, houses: int, quarter: Quarter, age: Age, walls: bool, variant: int, capital: bool) -> Sprite:
    style, skyline, radius = STYLES[quarter], SKYLINES[age], _radius(houses)
    pen, dice = Pen(unit, 2 * radius + 0.16, radius + 0.8), Random(variant)
    pen.oval((0, 0), radius - 0.004, radius * SQUASH - 0.004, skyline.ground)
    parts: list[tuple[float, Callable[[], None]]] = []
    if capital or houses > 3:
        parts.append((-0.01, partial(skyline.landmark, pen, style)))
    lots = []
    for number in range(len(parts), houses + len(parts)):
        far, angle = (radius - 0.1) * sqrt((number + 0.5) / (houses + 0.5)), number * 2.4 + variant * 2
        lots.append((cos(angle) * far, sin(angle) * far * SQUASH + 0.035))
    for rank, at in enumerate(sorted(lots, key=lambda at: at[1])):  # The tall stand at the back.
        if rank < houses * skyline.share:
            parts.append((at[1], partial(skyline.building, pen, at, style, dice.random())))
        else:
            parts.append(
                (at[1], partial(style.house, pen, at, mix(*style.roofs, dice.random()), dice.random() < 0.4, 1))
            )
    if walls:
        parts += [(side, partial(skyline.walls, pen, radius - 0.02, side > 0)) for side in (-1, 1)]
    for _, draw in sorted(parts, key=lambda part: part[0]):
        draw()
    return pen.sprite()
