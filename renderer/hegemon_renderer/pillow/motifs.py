"""The small drawings that country is made of. Each stands on its centre and is about one unit wide."""

from collections.abc import Callable
from math import cos, sin
from random import Random

from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_renderer.pillow.palette import TIMBER, WASHES, WHITE, darker, lighter, mix
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, between, curve, moved
from hegemon_renderer.pillow.store import stored

VARIANTS = 5


@stored
def motif(landscape: Landscape, climate: Climate, variant: int, size: int, seen: bool) -> Sprite:
    pen = Pen(size * (0.88 + 0.06 * variant), 1.7)
    _DRAWINGS[landscape](pen, climate, Random(variant + 1))
    return pen.sprite().unless_seen_faded(seen)


def _tree(pen: Pen, climate: Climate, dice: Random) -> None:
    pen.oval((0.12, 0.5), 0.46, 0.15, SHADOW)
    kind = dice.random()
    if climate is Climate.COLD or (climate is Climate.TEMPERATE and kind < 0.3):
        _conifer(pen, climate is Climate.COLD, dice)
    elif climate is Climate.HOT and kind < 0.5:
        _palm(pen, dice)
    else:
        _broadleaf(pen, climate is Climate.HOT, dice)


def _conifer(pen: Pen, snowy: bool, dice: Random) -> None:
    green = mix((48, 108, 84), (70, 128, 88), dice.random())
    pen.line([(0, 0.2), (0, 0.5)], darker(TIMBER, 0.3), 0.12)
    for foot, half, top in ((0.34, 0.42, -0.3), (0.02, 0.33, -0.55), (-0.3, 0.23, -0.78)):
        pen.shape([(-half, foot), (0, top), (half, foot), (0, foot + 0.05)], green, darker(green, 0.55), 0.06)
        lit = lighter(green, 0.66 if snowy else 0.22)
        pen.shape([(0.07 - half, foot - 0.04), (0, top + 0.06), (-0.03, foot - 0.07)], lit)


def _broadleaf(pen: Pen, lush: bool, dice: Random) -> None:
    green = (
        mix((44, 122, 66), (62, 142, 60), dice.random()) if lush else mix((62, 124, 62), (104, 150, 58), dice.random())
    )
    pen.line([(0, 0.1), (0, 0.5)], darker(TIMBER, 0.25), 0.13)
    lobes = [(x + dice.uniform(-0.04, 0.04), y) for x, y in ((-0.2, 0.02), (0.2, 0.03), (-0.1, -0.28), (0.13, -0.24))]
    coats = ((darker(green, 0.58), 0.32, 0), (darker(green, 0.18), 0.26, 0), (green, 0.21, -0.05))
    for paint, radius, shift in coats:
        for x, y in lobes:
            pen.disc((x + shift, y + shift), radius, paint)
    pen.oval((-0.16, -0.32), 0.14, 0.11, lighter(green, 0.3))


def _palm(pen: Pen, dice: Random) -> None:
    top = dice.uniform(-0.12, 0.12), -0.3
    pen.line(curve((0, 0.5), (-0.1, 0.1), top), darker(TIMBER, 0.15), 0.11)
    for paint, width in (((26, 70, 44), 0.2), ((84, 164, 70), 0.11)):
        for angle in (-3.3, 0.15, -2.6, -0.55, -1.6):
            x, y = cos(angle) * 0.46, sin(angle) * 0.36
            pen.line(moved(curve((0, 0), (x * 0.6, y - 0.16), (x, y + 0.1), steps=6), *top), paint, width)


def _hill(pen: Pen, climate: Climate, dice: Random) -> None:
    colour = WASHES[Landscape.HILLS][climate]
    lean, height = dice.uniform(-0.1, 0.06), dice.uniform(0.33, 0.42)
    left = curve((-0.54, 0.2), (-0.4, 0.08), (lean - 0.3, 0.2 - height), (lean, 0.2 - height))
    right = curve(left[-1], (lean + 0.3, 0.2 - height), (0.4, 0.08), (0.56, 0.2))
    foot = curve(right[-1], (0, 0.32), left[0])
    pen.shape([*left, *right, *foot], lighter(colour, 0.24))
    pen.shape(
        [*right, *curve(right[-1], (0.3, 0.27), (0.02, 0.26)), *curve((0.02, 0.26), (0.32, 0.06), right[0])],
        darker(mix(colour, TIMBER, 0.2), 0.14),
    )
    pen.line([*left[1:], *right[:-1]], darker(mix(colour, TIMBER, 0.6), 0.42), 0.042)


def _peak(pen: Pen, climate: Climate, dice: Random) -> None:
    rock = ((168, 174, 182), (176, 164, 148), (200, 160, 118))[climate]
    top = dice.uniform(-0.07, 0.07), dice.uniform(-0.6, -0.48)
    west, east, foot = (-0.52, 0.28), (0.54, 0.28), (dice.uniform(-0.04, 0.12), 0.37)

    def ridge(end: tuple[float, float], rough: float) -> list[tuple[float, float]]:
        knees = [between(top, end, share) for share in (0.3, 0.46, 0.7)]
        sways = (-rough, rough * dice.uniform(0.6, 1.4), -rough * dice.random())
        return [top, *((x + sway, y) for (x, y), sway in zip(knees, sways, strict=True)), end]

    left, right, spine = ridge(west, 0.03), ridge(east, 0.035), ridge(foot, 0.06)
    pen.shape([west, foot, (0.72, 0.33), (0.4, 0.05)], SHADOW)
    pen.shape([*left, *reversed(spine)], lighter(rock, 0.25))
    pen.shape([*right, *reversed(spine)], darker(rock, 0.33))
    if climate is not Climate.HOT:
        line = 3 if climate is Climate.COLD else 2
        for side, snow in ((left, WHITE), (right, (188, 202, 222))):
            hem = [between(side[line], spine[line], share) for share in (0.25, 0.5, 0.75)]
            jagged = [(x, y + rise) for (x, y), rise in zip(hem, (-0.1, 0.01, -0.09), strict=True)]
            pen.shape([*side[: line + 1], *jagged, *reversed(spine[: line + 1])], snow)
    pen.line([(-0.2, 0.1), (-0.27, 0.24)], darker(rock, 0.15), 0.025)
    pen.line([*reversed(left), *right], darker(rock, 0.72), 0.032)


def _dune(pen: Pen, climate: Climate, dice: Random) -> None:
    sand = WASHES[Landscape.DESERT][climate]
    crest = dice.uniform(-0.1, 0.12), -0.14
    windward, lee = curve((-0.55, 0.1), (-0.25, 0.05), (-0.2, -0.13), crest), curve(crest, (0.25, 0.04), (0.55, 0.1))
    brink = curve((0.05, 0.16), (-0.16, 0.1), (0.2, 0), crest)
    pen.shape([*windward, *reversed(brink)], lighter(sand, 0.4))
    pen.shape([*lee, *brink], mix(sand, (196, 134, 70), 0.45))
    pen.line([*windward, *lee], mix(sand, TIMBER, 0.6), 0.03)


def _grass(pen: Pen, climate: Climate, dice: Random) -> None:
    green = mix(WASHES[Landscape.MEADOW][climate], (44, 100, 48), 0.48)
    for lean in (-0.4, 0, 0.4):
        tip = lean + dice.uniform(-0.08, 0.08), abs(lean) * 0.5 - 0.36
        pen.line(curve((lean * 0.35, 0.2), (lean * 0.4, -0.05), tip, steps=4), green, 0.11)
    if dice.random() < 0.35:
        pen.disc((0.6, 0.1), 0.1, WHITE)


def _straw(pen: Pen, climate: Climate, dice: Random) -> None:
    straw = mix(WASHES[Landscape.STEPPE][climate], (130, 104, 40), 0.52)
    for x in (-0.36, -0.12, 0.12, 0.36):
        pen.line([(x, 0.15), (x + 0.1, dice.uniform(-0.26, -0.04))], straw, 0.085)


def _frost(pen: Pen, climate: Climate, dice: Random) -> None:
    """A snowdrift, boulders or a dwarf shrub."""
    ground, kind = WASHES[Landscape.TUNDRA][climate], dice.random()
    shade = mix(ground, (84, 116, 132), 0.5)
    if kind < 0.55:
        crest = curve((-0.8, 0.1), (-0.3, 0.08), (-0.1, -0.24), (0.75, 0.06))
        pen.shape([*crest, *curve(crest[-1], (0.2, 0.2), crest[0])], lighter(ground, 0.55))
        pen.line(crest, shade, 0.04)
        pen.line(curve((0.1, 0.3), (0.45, 0.18), (0.8, 0.3)), mix(ground, shade, 0.6), 0.04)
    elif kind < 0.8:
        for x, radius in ((-0.1, 0.2), (0.2, 0.13)):
            pen.oval((x, 0.1 - radius / 2), radius + 0.04, radius * 0.75 + 0.04, darker(shade, 0.2))
            pen.oval((x, 0.1 - radius / 2), radius, radius * 0.75, (190, 198, 196))
    else:
        for lean in (-0.26, -0.09, 0.09, 0.26):
            pen.line([(lean * 0.4, 0.12), (lean, abs(lean) * 0.6 - 0.24)], (128, 146, 112), 0.065)


def _wave(pen: Pen, climate: Climate, dice: Random) -> None:
    for start in (-0.5, 0):
        pen.line(moved(curve((0, 0), (0.25, 0.24), (0.5, 0)), start, 0), (*WHITE, 72 + dice.randrange(30)), 0.07)


_DRAWINGS: dict[Landscape, Callable[[Pen, Climate, Random], None]] = {
    Landscape.SEA: _wave,
    Landscape.MEADOW: _grass,
    Landscape.STEPPE: _straw,
    Landscape.DESERT: _dune,
    Landscape.TUNDRA: _frost,
    Landscape.FOREST: _tree,
    Landscape.HILLS: _hill,
    Landscape.MOUNTAINS: _peak,
}
