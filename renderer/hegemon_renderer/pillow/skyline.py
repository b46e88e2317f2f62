"""What the ages build: the landmark at a city's heart, the buildings that rise among its houses, and its walls."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from hegemon_renderer.pillow.building_styles import LINE, Style
from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import INK, PAPER, STONE, TIMBER, WHITE, darker, lighter
from hegemon_renderer.pillow.pen import Pen, moved
from hegemon_renderer.scene.model import Age, Colour

SQUASH = 0.72
"""The ground is seen from an angle, so a circle on it is this much flatter."""
_THATCH, _BRICK, _GLASS, _COPPER, _SMOKE = (
    (214, 178, 96),
    (176, 88, 66),
    (128, 176, 208),
    (96, 172, 150),
    (222, 220, 216),
)

Builder = Callable[[Pen, Point, Style, float], None]
"""Given where it stands, and a number from 0 to 1 to vary it by."""


def tower(pen: Pen, at: Point, half: float, height: float, *, battlements: bool = True) -> None:
    top = -height
    notches = [(-1, 0), (-1, -1), (-0.4, -1), (-0.4, 0), (0.4, 0), (0.4, -1), (1, -1), (1, 0)]
    crown = [(x * half, top + y * half * 0.6 * battlements) for x, y in notches]
    outline = moved([(-half, 0.01), *crown, (half, 0.01), (0, 0.022)], *at)
    pen.shape(outline, lighter(STONE, 0.4))
    pen.shape(moved([(half * 0.3, 0.018), (half * 0.3, top), (half, top), (half, 0.01)], *at), darker(STONE, 0.2))
    pen.line([*outline, outline[0]], INK, LINE)
    pen.slab((at[0] - half * 0.15, at[1] + top * 0.62), half * 0.42, half * 0.8, 0, INK)


def wall(pen: Pen, radius: float, front: bool) -> None:
    """The near or the far half of a ring of stone walls, with its towers."""
    foot = _half_ring(radius, front, 12)
    _curtain(pen, foot, STONE, front, 0.075)
    for step in (0, 12, 4, 8) if front else (4, 8):
        tower(pen, moved(foot, 0, 0.012)[step], 0.042, 0.125)
    if front:
        pen.slab((0, radius * SQUASH - 0.025), 0.06, 0.06, 0.015, INK)


def _half_ring(radius: float, front: bool, steps: int) -> list[Point]:
    angles = ((0 if front else pi) + step * pi / steps for step in range(steps + 1))
    return [(cos(angle) * radius, sin(angle) * radius * SQUASH) for angle in angles]


def _curtain(pen: Pen, foot: list[Point], paint: Colour, front: bool, height: float) -> None:
    top = moved(foot, 0, -height)
    pen.shape([*foot, *reversed(top)], paint if front else darker(paint, 0.22), INK, LINE)
    pen.line(top, INK, 0.04)
    pen.line(top, lighter(paint, 0.6), 0.044 - 2 * LINE)


def _palisade(pen: Pen, radius: float, front: bool) -> None:
    stake = [(-0.026, 0.01), (-0.026, -0.075), (0, -0.115), (0.026, -0.075), (0.026, 0.01)]
    for foot in sorted(_half_ring(radius, front, round(radius * 52)), key=lambda point: point[1]):
        pen.shape(moved(stake, *foot), lighter(TIMBER, 0.3) if front else TIMBER, INK, LINE)


def _bastions(pen: Pen, radius: float, front: bool) -> None:
    """Low and angled, against cannon."""
    ring = _half_ring(radius, front, 16)
    reaches = (1.14 if step % 4 == 0 else 1.02 if step % 2 else 0.92 for step in range(17))
    _curtain(pen, [(x * far, y * far) for (x, y), far in zip(ring, reaches, strict=True)], STONE, front, 0.06)


def _block(pen: Pen, at: Point, half: float, height: float, paint: Colour, windows: Colour) -> None:
    side = half * 0.55
    pen.shape(moved([(-half, 0.02), (-half, -height), (half, -height), (half, 0.02)], *at), paint, INK, LINE)
    flank = [(half, 0.02), (half, -height), (half + side, -height - 0.025), (half + side, -0.005)]
    pen.shape(moved(flank, *at), darker(paint, 0.3), INK, LINE)
    roof = [(-half, -height), (side - half, -height - 0.025), (half + side, -height - 0.025), (half, -height)]
    pen.shape(moved(roof, *at), lighter(paint, 0.5), INK, LINE)
    for floor in range(int(height / 0.055)):
        pen.slab((at[0], at[1] - height + 0.04 + floor * 0.055), half * 1.3, 0.02, 0, windows)


def _hut(pen: Pen, at: Point, style: Style, luck: float) -> None:
    pen.shape(moved([(-0.06, 0.015), (-0.06, -0.05), (0.06, -0.05), (0.06, 0.015), (0, 0.03)], *at), PAPER, INK, LINE)
    roof = [(-0.085, -0.035), (0, -0.13 - luck * 0.03), (0.085, -0.035), (0, -0.02)]
    pen.shape(moved(roof, *at), _THATCH, INK, LINE)
    pen.slab((at[0] - 0.012, at[1] + 0.004), 0.026, 0.036, 0, INK)


def _villa(pen: Pen, at: Point, style: Style, luck: float) -> None:
    style.house(pen, at, style.roofs[0], luck < 0.5, 1.5)


def _belfry(pen: Pen, at: Point, style: Style, luck: float) -> None:
    height = 0.17 + luck * 0.07
    tower(pen, at, 0.048, height, battlements=False)
    style.cap(pen, (at[0], at[1] - height), 0.062, style.tiles)


def _mansion(pen: Pen, at: Point, style: Style, luck: float) -> None:
    height = 0.12 + luck * 0.04
    _block(pen, at, 0.07, height, (244, 216, 170), darker(TIMBER, 0.2))
    style.cap(pen, (at[0] + 0.015, at[1] - height - 0.008), 0.05, _COPPER)


def _mill(pen: Pen, at: Point, style: Style, luck: float) -> None:
    x, top = at[0] + 0.055, at[1] - 0.26 - luck * 0.07
    for dx, dy, radius in ((0.02, -0.04, 0.032), (0.07, -0.07, 0.044)) if luck > 0.5 else ():
        pen.disc((x + dx, top + dy), radius + LINE * 0.7, darker(_SMOKE, 0.45))
        pen.disc((x + dx, top + dy), radius, _SMOKE)
    pen.shape([(x - 0.028, at[1]), (x - 0.018, top), (x + 0.018, top), (x + 0.028, at[1])], _BRICK, INK, LINE)
    teeth = [(-0.11, -0.14), (-0.04, -0.09), (-0.04, -0.14), (0.03, -0.09), (0.03, -0.14), (0.1, -0.09)]
    pen.shape(moved([(-0.11, 0.025), *teeth, (0.1, 0.025)], *at), _BRICK, INK, LINE)
    for dx in (-0.07, -0.005, 0.06):
        pen.slab((at[0] + dx, at[1] - 0.035), 0.03, 0.045, 0, PAPER)


def _high_rise(pen: Pen, at: Point, style: Style, luck: float) -> None:
    paint, windows = (_GLASS, WHITE) if luck > 0.5 else (WHITE, darker(_GLASS, 0.3))
    _block(pen, at, 0.055, 0.19 + luck * 0.13, paint, windows)


def _monument(pen: Pen, style: Style) -> None:
    style.landmark(pen)


def _keep(pen: Pen, style: Style) -> None:
    tower(pen, (0, 0), 0.085, 0.31)
    for side in (-0.125, 0.125):
        tower(pen, (side, 0.02), 0.05, 0.2, battlements=False)
        style.cap(pen, (side, -0.18), 0.068, style.tiles)


def _basilica(pen: Pen, style: Style) -> None:
    pen.line([(0, -0.33), (0, -0.41)], INK, 0.02)
    dome = [(cos(step * pi / 10) * 0.11, -0.21 - sin(step * pi / 10) * 0.14) for step in range(11)]
    pen.shape(dome, _COPPER, INK, LINE)
    pen.shape([(-0.1, -0.21), (0.1, -0.21), (0.1, -0.1), (-0.1, -0.1)], WHITE, INK, LINE)
    pen.shape([(-0.18, 0.02), (-0.18, -0.13), (0.18, -0.13), (0.18, 0.02)], PAPER, INK, LINE)
    for x in (-0.12, -0.04, 0.04, 0.12):
        pen.slab((x, -0.05), 0.034, 0.09, 0.015, darker(TIMBER, 0.3))
    for side in (-0.15, 0.15):
        style.cap(pen, (side, -0.13), 0.045, style.tiles)


def _clock_tower(pen: Pen, style: Style) -> None:
    _block(pen, (-0.02, 0), 0.14, 0.12, _BRICK, PAPER)
    pen.shape([(-0.055, 0.02), (-0.055, -0.31), (0.055, -0.31), (0.055, 0.02)], lighter(_BRICK, 0.2), INK, LINE)
    style.cap(pen, (0, -0.31), 0.066, style.tiles)
    pen.disc((0, -0.245), 0.038, WHITE)
    pen.line([(0, -0.27), (0, -0.245), (0.02, -0.24)], INK, LINE)


def _skyscraper(pen: Pen, style: Style) -> None:
    _block(pen, (-0.015, 0), 0.07, 0.36, darker(_GLASS, 0.15), WHITE)
    style.cap(pen, (0, -0.37), 0.05, style.tiles)


class Skyline(NamedTuple):
    landmark: Callable[[Pen, Style], None]
    building: Builder
    share: float
    """Of a city's buildings. The rest are its culture's houses."""
    walls: Callable[[Pen, float, bool], None]
    ground: Colour


SKYLINES: dict[Age, Skyline] = {
    "ancient": Skyline(_monument, _hut, 0.5, _palisade, (214, 190, 138)),
    "classical": Skyline(_monument, _villa, 0.4, wall, (228, 210, 168)),
    "medieval": Skyline(_keep, _belfry, 0.25, wall, (212, 198, 164)),
    "renaissance": Skyline(_basilica, _mansion, 0.35, _bastions, (222, 210, 184)),
    "industrial": Skyline(_clock_tower, _mill, 0.3, _bastions, (186, 176, 164)),
    "modern": Skyline(_skyscraper, _high_rise, 0.5, _bastions, (196, 198, 200)),
}
