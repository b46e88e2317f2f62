"""The small drawings that country is made of. Each stands on its centre and is about one unit wide."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import SNOW, TIMBER, WHITE, darker, lighter, mix, wash_of
from hegemon_renderer.pillow.pen import Pen, Sprite, between, curve, moved
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.pillow.trees import tree
from hegemon_renderer.scene.model import Colour

VARIANTS = 8
_SNOW_SHADE = (186, 202, 226)
_PLAINS = (Landscape.MEADOW, Landscape.STEPPE)


class Country(NamedTuple):
    landscape: Landscape
    climate: Climate = Climate.TEMPERATE
    snow: int = 0

    @property
    def wash(self) -> Colour:
        return wash_of(*self)


@stored
def motif(country: Country, variant: int, size: int) -> Sprite:
    pen = Pen(size * (0.88 + 0.06 * (variant * 3 % 5)), 1.8)
    if country.landscape is Landscape.FOREST:
        tree(pen, country.climate, country.snow, variant)
    elif country.snow and variant % 3 and country.landscape in _PLAINS:
        pen = Pen(size * 2.6, 1.8)
        _drift(pen, Random(variant))
    else:
        _DRAWINGS[country.landscape](pen, country, Random(variant + 1))
    return pen.sprite()


def _hill(pen: Pen, country: Country, dice: Random) -> None:
    """Hatched on its shaded side, as an engraver would."""
    colour = country.wash
    shade = mix(colour, _SNOW_SHADE, 0.8) if country.snow else mix(colour, (110, 108, 72), 0.34)
    ink = mix(darker(shade, 0.34), TIMBER, 0.3)
    lean, height = dice.uniform(-0.14, 0.06), dice.uniform(0.3, 0.46)
    left = curve((-0.56, 0.2), (-0.4, 0.1), (lean - 0.24, 0.2 - height), (lean, 0.2 - height))
    right = curve(left[-1], (lean + 0.24, 0.2 - height), (0.38, 0.1), (0.58, 0.2))
    pen.shape([*left, *right, *curve(right[-1], (0, 0.3), left[0])], lighter(colour, 0.2))
    pen.shape(
        [*right, *curve(right[-1], (0.3, 0.27), (0.04, 0.25)), *curve((0.04, 0.25), (0.24, 0.04), right[0])], shade
    )
    for x, y in right[4:10:2]:
        pen.line([(x - 0.015, y + 0.04), (x - 0.06, y + 0.14)], mix(shade, ink, 0.5), 0.02)
    pen.line([*left[1:], *right[:-1]], ink, 0.032)


def _peak(pen: Pen, country: Country, dice: Random) -> None:
    rock = ((172, 176, 186), (186, 172, 156), (210, 170, 128))[country.climate]
    top = dice.uniform(-0.1, 0.1), dice.uniform(-0.62, -0.42)
    if dice.random() < 0.7:
        side = dice.choice((-1, 1))
        _crag(pen, country, rock, (side * 0.27, dice.uniform(-0.3, -0.16)), 0.36, dice)
    _crag(pen, country, rock, top, 0.5, dice)


def _crag(pen: Pen, country: Country, rock: Colour, top: Point, half: float, dice: Random) -> None:
    """Its foot has no outline, so that one crag runs into the next."""
    middle = top[0] * (half < 0.5)
    west, east, foot = (middle - half, 0.27), (middle + half, 0.27), (middle + dice.uniform(-0.04, 0.12), 0.36)

    def ridge(end: Point, rough: float) -> list[Point]:
        knees = [between(top, end, share) for share in (0.24, 0.42, 0.62, 0.8)]
        sways = (-rough, rough * dice.uniform(0.6, 1.4), -rough * dice.random(), rough * 0.5)
        return [top, *((x + sway, y) for (x, y), sway in zip(knees, sways, strict=True)), end]

    left, right, spine = ridge(west, 0.03), ridge(east, 0.035), ridge(foot, 0.055)
    lit, shade = lighter(rock, 0.34), mix(rock, (70, 72, 104), 0.4)
    pen.shape([*left, *reversed(spine)], lit)
    pen.shape([*right, *reversed(spine)], shade)
    for knee, paint, way in ((left[3], mix(lit, shade, 0.45), 1), (right[2], mix(shade, lit, 0.3), -1)):
        x, y = knee
        pen.shape([knee, (x + way * 0.1, y + 0.1), (x + way * 0.06, 0.29), (x + way * 0.03, y + 0.13)], paint)
    capped = top[1] < -0.46 and country.climate is not Climate.HOT
    if line := country.snow + 2 if country.snow else 2 * capped:
        for side, snow in ((left, SNOW), (right, _SNOW_SHADE)):
            hem = [between(side[line], spine[line], share) for share in (0.25, 0.5, 0.75)]
            jagged = [(x, y + rise) for (x, y), rise in zip(hem, (-0.1, 0.02, -0.09), strict=True)]
            pen.shape([*side[: line + 1], *jagged, *reversed(spine[: line + 1])], snow)
    pen.line([*reversed(left[:-1]), *right[:-1]], darker(rock, 0.6), 0.024)


def _dune(pen: Pen, country: Country, dice: Random) -> None:
    sand = country.wash
    crest = dice.uniform(-0.14, 0.16), dice.uniform(-0.17, -0.1)
    windward, lee = curve((-0.62, 0.1), (-0.25, 0.05), (-0.2, -0.13), crest), curve(crest, (0.25, 0.04), (0.62, 0.1))
    brink = curve((0.05, 0.17), (-0.2, 0.1), (0.22, 0), crest)
    shade = mix(sand, _SNOW_SHADE if country.snow else (206, 142, 76), 0.5)
    pen.shape([*windward, *reversed(brink)], lighter(sand, 0.42))
    pen.shape([*lee, *brink], shade)
    pen.line([*windward[2:], *lee[:-2]], mix(shade, TIMBER, 0.35), 0.02)
    for ripple in range(dice.randrange(3)):
        pen.line(moved(curve((-0.5, 0.2), (-0.36, 0.15), (-0.2, 0.19)), ripple * 0.1, ripple * 0.06), shade, 0.016)


def _grass(pen: Pen, country: Country, dice: Random) -> None:
    green = mix(country.wash, (52, 112, 56), 0.4)
    for lean in (-0.4, 0, 0.4):
        tip = lean + dice.uniform(-0.08, 0.08), abs(lean) * 0.5 - 0.36
        pen.line(curve((lean * 0.35, 0.2), (lean * 0.4, -0.05), tip, steps=4), green, 0.11)


def _straw(pen: Pen, country: Country, dice: Random) -> None:
    straw = mix(country.wash, (140, 112, 44), 0.42)
    for x in (-0.36, -0.12, 0.12, 0.36):
        pen.line([(x, 0.15), (x + 0.1, dice.uniform(-0.26, -0.04))], straw, 0.085)


def _moor(pen: Pen, country: Country, dice: Random) -> None:
    """Boulders, a dwarf shrub, or a tarn that winter turns to a drift."""
    kind, shade = dice.random(), mix(country.wash, (84, 116, 132), 0.5)
    if kind < 0.35 and country.snow:
        _drift(pen, dice)
    elif kind < 0.35:
        for y, half in ((-0.1, 0.26), (0.04, 0.46), (0.18, 0.2)):
            pen.line([(y - half, y), (y + half, y)], mix(shade, (110, 160, 180), 0.5), 0.05)
    elif kind < 0.7:
        for x, radius in ((-0.1, 0.18), (0.2, 0.11)):
            pen.oval((x, 0.1 - radius / 2), radius + 0.04, radius * 0.75 + 0.04, darker(shade, 0.1))
            pen.oval((x, 0.1 - radius / 2), radius, radius * 0.75, (200, 204, 200))
    else:
        for lean in (-0.26, -0.09, 0.09, 0.26):
            pen.line([(lean * 0.4, 0.12), (lean, abs(lean) * 0.6 - 0.24)], (150, 138, 128), 0.065)


def _drift(pen: Pen, dice: Random) -> None:
    crest = curve((-0.7, 0.1), (-0.3, 0.08), (dice.uniform(-0.2, 0.2), -0.26), (0.7, 0.08))
    pen.shape([*crest, *curve(crest[-1], (0.1, 0.22), crest[0])], SNOW)
    pen.line(crest[2:], _SNOW_SHADE, 0.04)


def _wave(pen: Pen, country: Country, dice: Random) -> None:
    for start in (-0.5, 0):
        pen.line(moved(curve((0, 0), (0.25, 0.24), (0.5, 0)), start, 0), (*WHITE, 84 + dice.randrange(30)), 0.07)


_DRAWINGS: dict[Landscape, Callable[[Pen, Country, Random], None]] = {
    Landscape.SEA: _wave,
    Landscape.MEADOW: _grass,
    Landscape.STEPPE: _straw,
    Landscape.DESERT: _dune,
    Landscape.TUNDRA: _moor,
    Landscape.HILLS: _hill,
    Landscape.MOUNTAINS: _peak,
}
