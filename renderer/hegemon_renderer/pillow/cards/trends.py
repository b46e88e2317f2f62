"""Paints a chart over time, each line named at its end."""

from collections.abc import Callable
from itertools import count, pairwise

from PIL import Image

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.cards.paper import HEAD, LEFT, RIGHT, RULE, SMALL, TINT, WIDTH, Paper
from hegemon_renderer.pillow.layout import Box, Point
from hegemon_renderer.pillow.palette import GOLD, INK, PAPER, SEPIA, WHITE, darker, mix
from hegemon_renderer.scene.cards.trends import Chart, Series

_LEADING, _LEAST_HEIGHT = 58, 440
_WIDEST_KEY = 420

Place = Callable[[float, float], Point]


def paint_trend(chart: Chart) -> Image.Image:
    named = [each for each in chart.series if each.named]
    widths = (lettering.text(f"{each.power.name} {_figure(each)}", 40).width + 56 for each in named)
    key = RIGHT - min(_WIDEST_KEY, max(widths, default=0))
    plot = Box(LEFT + 96, HEAD + 30, key - 56, HEAD + 30 + max(_LEAST_HEIGHT, _LEADING * (len(named) - 1) + 20))
    paper = Paper(plot.bottom + 94 + 52 * bool(chart.note))
    first, last = min(chart.years), max(chart.years)
    amounts = [amount for each in chart.series for run in each.runs for _, amount in run]
    lowest, highest = min([0, *amounts]), max([1, *amounts])

    def at(turn: float, amount: float) -> Point:
        x = plot.left + plot.width * (turn - first) / max(1, last - first)
        return x, plot.bottom - plot.height * (amount - lowest) / ((highest - lowest) * 1.03)

    others = len(chart.series) - len(named)
    paper.heading(chart.title, f"and {others} more, in grey" * bool(others))
    _eras(paper, chart, plot, at)
    step = next(step for power in count() for base in (1, 2, 5) if (step := base * 10**power) * 6 > highest)
    for level in range(0, highest + 1, step):
        paper.line([at(first, level), at(last, level)], RULE if level else INK, 2 if level else 3)
        paper.write((plot.left - 8, at(first, level)[1]), _brief(level), SMALL, SEPIA, align="right", room=104)
    for turn, year in chart.years.items():
        x = at(turn, 0)[0]
        paper.line([(x, plot.bottom), (x, plot.bottom + 12)], INK, 3)
        if turn in (first, last) or last - first > 3:
            paper.write((x, plot.bottom + 42), year, SMALL, SEPIA, align="centre", room=220)
    for each in sorted(chart.series, key=lambda each: (each.named, each.own, each.last)):
        _line(paper, each, at)
    wanted = [at(*each.last)[1] if each.current else plot.bottom for each in named]
    for each, y in zip(named, _spread(wanted, plot.top, plot.bottom - 14), strict=True):
        _label(paper, each, at(*each.last), key, y)
    paper.write((WIDTH / 2, plot.bottom + 96), chart.note, SMALL, SEPIA, "italic", "centre")
    return paper.finished()


def _brief(amount: int) -> str:
    """In three figures, as in "12.4k"."""
    for unit, sign in ((10**6, "M"), (1000, "k")):
        if amount >= unit - unit // 2000:
            return f"{amount / unit:.3g}{sign}"
    return str(amount)


def _eras(paper: Paper, chart: Chart, plot: Box, at: Place) -> None:
    """Each is named at the top of its band or at the foot, whichever fewer lines cross."""
    points = [at(*point) for each in chart.series if each.named for run in each.runs for point in run]
    for number, (start, end) in enumerate(pairwise([*chart.eras, max(chart.years)])):
        left, right = round(at(start, 0)[0]), round(at(end, 0)[0])
        if number % 2 == 0:
            paper.slab(Box(left, plot.top, right, plot.bottom), TINT)
        if right - left >= 38:
            label = lettering.text(chart.eras[start], 34, "italic").rotate(90, expand=True)
            half = label.height / 2 + 6
            near = [y for x, y in points if left - 10 < x < left + 52]
            y = min(plot.top + half, plot.bottom - half, key=lambda y: sum(abs(y - each) < half for each in near))
            paper.watermark((left + 21, y), label, mix(SEPIA, PAPER, 0.3))


def _line(paper: Paper, series: Series, at: Place) -> None:
    """A fallen nation's ends in a cross, and one that is no longer known in a ring."""
    colour, edge = series.power.colour, darker(series.power.colour, 0.55)
    grey, bold = mix(SEPIA, PAPER, 0.55), 4 * series.own
    for run in series.runs:
        points = [at(*point) for point in run]
        for paint, weight in ((edge, 9 + bold), (colour, 6 + bold)) if series.named else ((grey, 2),):
            paper.line(points, paint, weight)
            if not points[1:]:
                paper.disc(points[0], weight, paint)
    x, y = at(*series.last)
    if series.named and series.power.fallen:
        for paint, reach, weight in ((WHITE, 14, 12), (INK, 12, 6)):
            for slant in (reach, -reach):
                paper.line([(x - reach, y - slant), (x + reach, y + slant)], paint, weight)
    elif series.named:
        paper.disc((x, y), 10 + bold / 2, colour if series.current else WHITE, edge)


def _spread(heights: list[float], top: float, bottom: float) -> list[float]:
    """As near to these as lets no two labels touch."""
    pushed_down = [
        max(y + (at - other) * _LEADING for other, y in enumerate(heights[: at + 1])) for at in range(len(heights))
    ]
    pushed_up = [min(y - below * _LEADING for below, y in enumerate(heights[at:])) for at in range(len(heights))]
    return [
        min(max((low + high) / 2, top + at * _LEADING), bottom - (len(heights) - 1 - at) * _LEADING)
        for at, (low, high) in enumerate(zip(pushed_down, pushed_up, strict=True))
    ]


def _figure(series: Series) -> str:
    amount = _brief(series.last[1]) if series.last[1] >= 10_000 else f"{series.last[1]:,}"
    return "fell" if series.power.fallen else amount if series.current else f"{amount}?"


def _label(paper: Paper, series: Series, end: Point, left: int, y: float) -> None:
    power = series.power
    if series.own:
        paper.slab(Box(left - 14, round(y - 28), RIGHT + 10, round(y + 28)), mix(PAPER, GOLD, 0.45), radius=10)
    if series.current:
        paper.line([(end[0] + 12, end[1]), (left - 10, y)], darker(power.colour, 0.25), 2.5)
    paper.shield((left + 14, y), power, 50)
    taken = paper.write((RIGHT + 4, y), _figure(series), SMALL, SEPIA, "italic", "right")
    paper.write((left + 42, y), power.name, 40, INK if series.current else SEPIA, room=RIGHT - left - 42 - taken)
