"""How each of the four cultures builds: its houses, the tops of its towers, and what stands over its towns."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import GOLD, INK, PAPER, TIMBER, WHITE, darker, lighter
from hegemon_renderer.pillow.pen import Pen, moved
from hegemon_renderer.scene.model import Colour, Quarter

LINE = 0.013
_BRICK, _GLAZE, _SANDSTONE = (208, 150, 92), (44, 112, 196), (244, 206, 112)


class Style(NamedTuple):
    house: Callable[[Pen, Point, Colour, bool, float], None]
    roofs: tuple[Colour, Colour]
    """Each roof is a mix of the two."""
    cap: Callable[[Pen, Point, float, Colour], None]
    """Given the middle of its base, and half its width."""
    landmark: Callable[[Pen], None]
    tiles: Colour
    """Of its caps."""


def _facing(pen: Pen, at: Point, flipped: bool) -> Callable[[list[Point], Colour], None]:
    side = -1 if flipped else 1
    return lambda points, fill: pen.shape(moved([(x * side, y) for x, y in points], *at), fill, INK, LINE)


def house(pen: Pen, at: Point, roof: Colour, flipped: bool = False, storeys: float = 1) -> None:
    """A gable and a long side, standing on `at`."""
    face, eaves = _facing(pen, at, flipped), -0.075 * storeys
    face([(-0.095, 0.02), (-0.095, eaves), (-0.045, eaves - 0.06), (0.005, eaves), (0.005, 0.035)], WHITE)
    face([(0.005, 0.035), (0.005, eaves), (0.1, eaves - 0.015), (0.1, 0.015)], darker(PAPER, 0.2))
    face([(-0.045, eaves - 0.065), (0.06, eaves - 0.08), (0.112, eaves - 0.008), (0.005, eaves + 0.01)], roof)
    _door(pen, at, flipped, darker(roof, 0.55))


def _door(pen: Pen, at: Point, flipped: bool, colour: Colour = INK) -> None:
    pen.slab((at[0] + (0.045 if flipped else -0.045), at[1] - 0.005), 0.026, 0.05, 0, colour)


def _longhouse(pen: Pen, at: Point, roof: Colour, flipped: bool, storeys: float) -> None:
    """Its turf reaches the ground, and its gable boards cross."""
    face, ridge = _facing(pen, at, flipped), -0.1 - 0.04 * storeys
    face([(-0.045, ridge), (0.085, ridge - 0.012), (0.135, 0.008), (0.02, 0.035)], roof)
    face([(-0.11, 0.02), (-0.045, ridge), (0.02, 0.035)], lighter(TIMBER, 0.3))
    for horn in (-0.066, -0.024):
        face([(-0.045, ridge), (horn, ridge - 0.04)], INK)
    _door(pen, at, flipped)


def _flat(pen: Pen, at: Point, flipped: bool, top: float, lean: float, walls: Colour, roof: Colour) -> None:
    face = _facing(pen, at, flipped)
    face([(-0.1, 0.02), (lean - 0.1, top - 0.012), (0.015, top), (0.015, 0.035)], walls)
    face([(0.015, 0.035), (0.015, top), (0.09 - lean, top - 0.03), (0.09, 0.005)], darker(walls, 0.22))
    face([(lean - 0.1, top - 0.012), (-0.02, top - 0.044), (0.09 - lean, top - 0.03), (0.015, top)], roof)
    _door(pen, at, flipped)


def _brick_house(pen: Pen, at: Point, roof: Colour, flipped: bool, storeys: float) -> None:
    _flat(pen, at, flipped, top := -0.065 * storeys, 0, _BRICK, roof)
    if flipped:
        _dome(pen, (at[0], at[1] + top - 0.016), 0.052, _GLAZE)


def _limed_house(pen: Pen, at: Point, roof: Colour, flipped: bool, storeys: float) -> None:
    _flat(pen, at, flipped, -0.06 * storeys, 0.018, WHITE, roof)
    if flipped:
        x, y = at[0] + 0.11, at[1] - 0.15
        pen.line([(x - 0.015, at[1] + 0.02), (x, y)], darker(TIMBER, 0.3), 0.02)
        for paint, width in ((INK, 0.034), ((66, 156, 70), 0.02)):
            for dx, dy in ((-0.065, 0.03), (-0.05, -0.03), (0.05, -0.03), (0.065, 0.03)):
                pen.line([(x, y), (x + dx * 0.6, y + dy * 0.5 - 0.015), (x + dx, y + dy)], paint, width)


def _spire(pen: Pen, at: Point, half: float, colour: Colour) -> None:
    pen.shape(moved([(-1, 0), (0, -1.8), (1, 0)], *at, half), colour, INK, LINE)


def _gable(pen: Pen, at: Point, half: float, colour: Colour) -> None:
    pen.shape(moved([(-1.15, 0.2), (-0.4, -0.8), (0, -2.4), (0.4, -0.8), (1.15, 0.2)], *at, half), colour, INK, LINE)


def _dome(pen: Pen, at: Point, half: float, colour: Colour) -> None:
    arc = [(cos(step * pi / 8), -1.2 * sin(step * pi / 8)) for step in range(9)]
    pen.shape(moved(arc, *at, half), colour, INK, LINE)


def _cornice(pen: Pen, at: Point, half: float, colour: Colour) -> None:
    pen.shape(moved([(-0.7, 0.1), (-1.05, -0.8), (1.05, -0.8), (0.7, 0.1)], *at, half), colour, INK, LINE)


def _stave_hall(pen: Pen) -> None:
    for foot, half in ((0, 0.13), (-0.12, 0.095), (-0.23, 0.062)):
        walls = [(-half * 0.7, 0), (-half * 0.7, -0.07), (half * 0.7, -0.07), (half * 0.7, 0)]
        pen.shape(moved(walls, 0, foot), lighter(TIMBER, 0.3), INK, LINE)
        eaves = [(-half, -0.05), (0, -0.2), (half, -0.05)]
        pen.shape(moved(eaves, 0, foot), (120, 92, 72), INK, LINE)


def _ziggurat(pen: Pen) -> None:
    for step, half in enumerate((0.2, 0.14, 0.085, 0.04)):
        tier = [(-half, 0), (0.012 - half, -0.085), (half - 0.012, -0.085), (half, 0)]
        pen.shape(moved(tier, 0, -0.085 * step), _GLAZE if step == 3 else lighter(_BRICK, 0.1 * step), INK, LINE)
    pen.shape([(-0.03, 0), (-0.016, -0.255), (0.016, -0.255), (0.03, 0)], PAPER, INK, LINE)


def _pyramid(pen: Pen) -> None:
    pen.shape([(-0.22, -0.02), (0, -0.35), (0.06, 0.02)], _SANDSTONE, INK, LINE)
    pen.shape([(0.06, 0.02), (0, -0.35), (0.22, -0.05)], darker(_SANDSTONE, 0.25), INK, LINE)
    pen.shape([(-0.047, -0.28), (0, -0.35), (0.047, -0.285), (0.012, -0.272)], GOLD, INK, LINE)


def _temple(pen: Pen) -> None:
    pen.shape([(-0.16, 0), (-0.14, -0.1), (0.14, -0.1), (0.16, 0)], darker(PAPER, 0.15), INK, LINE)
    pen.slab((0, -0.17), 0.25, 0.14, 0, darker(PAPER, 0.7))
    for x in (-0.11, -0.037, 0.037, 0.11):
        pen.slab((x, -0.172), 0.036, 0.132, 0, WHITE)
    pen.shape([(-0.16, -0.24), (0, -0.33), (0.16, -0.24)], WHITE, INK, LINE)


STYLES: dict[Quarter, Style] = {
    "north": Style(_longhouse, ((104, 146, 92), (150, 160, 130)), _gable, _stave_hall, (84, 124, 88)),
    "east": Style(_brick_house, ((232, 186, 128), (222, 168, 108)), _dome, _ziggurat, _GLAZE),
    "south": Style(_limed_house, ((250, 232, 176), (240, 210, 136)), _cornice, _pyramid, _SANDSTONE),
    "west": Style(house, ((204, 88, 54), (226, 138, 76)), _spire, _temple, (204, 88, 54)),
}
