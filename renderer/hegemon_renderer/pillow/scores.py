"""Paints the nations' scores over time, each line named at its end."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.layout import Box, Point
from hegemon_renderer.pillow.palette import INK, PAPER, SEPIA, WHITE, darker, mix
from hegemon_renderer.pillow.tokens import small_shield
from hegemon_renderer.scene.model import Power

_SIZE, _FINE = (1200, 900), 2
_PLOT = Box(116, 116, 790, 800)
_TYPE, _LEADING = 34, 52
_RULE = mix(PAPER, SEPIA, 0.3)


class Series(NamedTuple):
    power: Power
    """As it ended."""
    scores: Sequence[tuple[int, int]]
    """By turn, for as long as the nation stood."""
    named: bool


def paint_scores(series: Sequence[Series], eras: Mapping[int, str], years: Mapping[int, str]) -> Image.Image:
    """The best comes first. `eras` are by their first turn, and `years` label turns, of which one is the last."""
    last = max(2, *years)
    highest = max((score for each in series for _, score in each.scores), default=0)
    step = next(step for power in count() for base in (1, 2, 5) if (step := base * 10**power) * 6 > highest)

    def at(turn: float, score: float) -> Point:
        x = _PLOT.left + _PLOT.width * (turn - 1) / (last - 1)
        return x, _PLOT.bottom - _PLOT.height * score / max(1, highest * 1.04)

    fine = Image.new("RGB", (_SIZE[0] * _FINE, _SIZE[1] * _FINE), PAPER)
    draw = ImageDraw.Draw(fine)
    bands = [(at(first, 0)[0], at(end, 0)[0], eras[first]) for first, end in pairwise([*eras, last])]
    for left, right, _ in bands[::2]:
        draw.rectangle(_fine([(left, _PLOT.top), (right, _PLOT.bottom)]), mix(PAPER, SEPIA, 0.11))
    levels = range(0, highest + 1, step)
    for score in levels:
        draw.line(_fine([at(1, score), at(last, score)]), _RULE if score else INK, 3 if score else 6)
    _eras(fine, bands)
    lines = [(each, [at(*point) for point in each.scores]) for each in reversed(series) if each.scores]
    for each, points in sorted(lines, key=lambda line: line[0].named):
        _line(draw, each, points)
    ends = sorted(((each.power, points[-1]) for each, points in reversed(lines) if each.named), key=_label_order)
    rows = _spread([_PLOT.bottom if power.fallen else end[1] for power, end in ends])
    for (power, end), y in zip(ends, rows, strict=True):
        if not power.fallen:
            draw.line(_fine([(end[0] + 10, end[1]), (_PLOT.right + 34, y)]), darker(power.colour, 0.25), 4)
    for inset, weight in ((12, 6), (21, 3)):
        draw.rectangle(_fine([(inset, inset), (_SIZE[0] - inset, _SIZE[1] - inset)]), outline=INK, width=weight)
    canvas = fine.reduce(_FINE)
    lettering.write(canvas, (_SIZE[0] / 2, 62), lettering.text("The Fortunes of the Nations", 48, "italic"), INK)
    for score in levels:
        label = lettering.text(f"{score // 1000}k" if step >= 1000 and score else str(score), 30)
        lettering.write(canvas, (_PLOT.left - 8 - label.width / 2, at(1, score)[1]), label, SEPIA)
    for turn, year in years.items():
        lettering.write(canvas, (at(turn, 0)[0], _PLOT.bottom + 40), lettering.text(year, 32), SEPIA)
    for (power, _), y in zip(ends, rows, strict=True):
        _label(canvas, power, y)
    return canvas


def _label_order(end: tuple[Power, Point]) -> tuple[bool, float]:
    return end[0].fallen, end[1][1]


def _fine(points: Sequence[Point]) -> list[Point]:
    return [(x * _FINE, y * _FINE) for x, y in points]


def _line(draw: ImageDraw.ImageDraw, series: Series, points: list[Point]) -> None:
    """A fallen nation's ends in a cross."""
    colour, path = series.power.colour, _fine(points)
    if not series.named:
        draw.line(path, mix(mix(colour, SEPIA, 0.6), PAPER, 0.55), 4, "curve")
        return
    draw.line(path, darker(colour, 0.55), 16, "curve")
    draw.line(path, colour, 11, "curve")
    x, y = path[-1]
    if series.power.fallen:
        for paint, reach, width in ((WHITE, 25, 22), (INK, 21, 11)):
            for slant in (reach, -reach):
                draw.line([(x - reach, y - slant), (x + reach, y + slant)], paint, width)
    else:
        draw.circle((x, y), 18, colour, darker(colour, 0.55), 4)


def _spread(heights: list[float]) -> list[float]:
    """As near to these as lets no two labels touch."""
    pushed_down = [
        max(y + (at - other) * _LEADING for other, y in enumerate(heights[: at + 1])) for at in range(len(heights))
    ]
    pushed_up = [min(y - below * _LEADING for below, y in enumerate(heights[at:])) for at in range(len(heights))]
    return [
        min(max((low + high) / 2, _PLOT.top + at * _LEADING), _PLOT.bottom - (len(heights) - 1 - at) * _LEADING)
        for at, (low, high) in enumerate(zip(pushed_down, pushed_up, strict=True))
    ]


def _eras(fine: Image.Image, bands: list[tuple[float, float, str]]) -> None:
    """Scores rise, so early names go at the top of their bands and late ones at the foot."""
    for left, right, name in bands:
        if right - left >= 24:
            label = lettering.text(name, 30 * _FINE, "italic").rotate(90, expand=True)
            x, half = min((left + right) / 2, left + 24), label.height / _FINE / 2 + 6
            y = _PLOT.top + half if x < _PLOT.left + _PLOT.width * 0.55 else _PLOT.bottom - half
            lettering.write(fine, (x * _FINE, y * _FINE), label, mix(SEPIA, PAPER, 0.15))


def _label(canvas: Image.Image, power: Power, y: float) -> None:
    small_shield("", power.colour, False, 14).stamp(canvas, (_PLOT.right + 54, y))
    score = lettering.text("fell" if power.fallen else f"{power.score:,}", _TYPE, "italic")
    left, right = _PLOT.right + 76, _SIZE[0] - 32
    name, room = lettering.name(power.name, _TYPE), right - left - score.width
    if name.width > room:
        name = lettering.name(power.name, int(_TYPE * room / name.width))
    lettering.write(canvas, (left + name.width / 2, y), name, mix(INK, PAPER, 0.4) if power.fallen else INK)
    lettering.write(canvas, (right - score.width / 2, y), score, SEPIA)
