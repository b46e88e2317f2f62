"""Paints the legend along a map's foot: its title and date, then its signs in two rows."""

from bisect import bisect_right
from itertools import accumulate
from math import ceil

from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Shape
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.farmland import farmland
from hegemon_renderer.pillow.heraldry import pattern_mask, shield
from hegemon_renderer.pillow.improvements import resource
from hegemon_renderer.pillow.layout import Box, Cell
from hegemon_renderer.pillow.lines import sample_way
from hegemon_renderer.pillow.motifs import Country, motif
from hegemon_renderer.pillow.overlays import chip
from hegemon_renderer.pillow.palette import CHART_LAND, CHART_SEA, INK, NIGHT, PAPER, SEPIA, SNOW, UNSEEN, darker, mix
from hegemon_renderer.pillow.pen import Pen, Sprite, curve
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.legend import Entry, Feature, Legend, Resource, Swatch
from hegemon_renderer.scene.model import Colour, Power, Sight
from hegemon_renderer.scene.overlays import DANGER, Good

HEIGHT = 122
_SIZES = (38, 34, 31, 28)
"""Of type. The largest at which every entry fits is used."""
_LONGEST_TITLE = 330
_MEADOW = Country(Landscape.MEADOW)


def paint_legend(canvas: Image.Image, box: Box, legend: Legend) -> None:
    title, date = lettering.name(legend.title, 46), lettering.text(legend.date, 32, "italic")
    if title.width > _LONGEST_TITLE:
        title = lettering.name(legend.title, 46 * _LONGEST_TITLE // title.width)
    middle = box.centre[1]
    lettering.write(canvas, (box.left + title.width / 2, middle - 22), title, INK)
    lettering.write(canvas, (box.left + date.width / 2, middle + 26), date, SEPIA)
    left = box.left + max(title.width, date.width) + 44
    if legend.entries:
        canvas.paste(mix(PAPER, SEPIA, 0.5), (left - 24, box.top + 16, left - 22, box.bottom - 16))
    size, rows = fitted(legend.entries, box.right - left)
    for number, row in enumerate(rows):
        x, y = left, middle + (number - (len(rows) - 1) / 2) * 53
        for entry in row:
            _entry(canvas, entry, size, x, y)
            x += _width(entry, size) + round(size * 0.7)


def fitted(entries: tuple[Entry, ...], room: int) -> tuple[int, list[list[Entry]]]:
    """A size of type, and at most two rows, of like length. What does not fit at the smallest size is left off."""
    for size in _SIZES:
        ends = [0, *accumulate(_width(entry, size) + round(size * 0.7) for entry in entries)]
        most = room + round(size * 0.7)
        if ends[-1] <= most:
            return size, [list(entries)]
        split = min(range(len(ends)), key=lambda at: max(ends[at], ends[-1] - ends[at]))
        if max(ends[split], ends[-1] - ends[split]) <= most:
            return size, [list(entries[:split]), list(entries[split:])]
    split = bisect_right(ends, most) - 1
    return size, [list(entries[:split]), list(entries[split : bisect_right(ends, ends[split] + most) - 1])]


def _words(entry: Entry, size: int) -> tuple[Image.Image, Image.Image]:
    name = lettering.name(entry.name, size) if isinstance(entry.sign, Power) else lettering.text(entry.name, size)
    return name, lettering.name(entry.note, round(size * 0.86), "italic")


def _width(entry: Entry, size: int) -> int:
    name, note = _words(entry, size)
    return ceil(size * 1.36) + name.width + (note.width + 2) * bool(entry.note)


def _entry(canvas: Image.Image, entry: Entry, size: int, left: int, y: float) -> None:
    _sign(entry, round(size * 1.2)).stamp(canvas, (left + size * 0.6, y))
    (name, note), left = _words(entry, size), left + ceil(size * 1.36)
    lettering.write(canvas, (left + name.width / 2, y), name, INK)
    if entry.note:
        ink = darker(DANGER, 0.15) if isinstance(entry.sign, Power) and entry.sign.hostile else SEPIA
        lettering.write(canvas, (left + name.width + 2 + note.width / 2, y + 2), note, ink)


def _sign(entry: Entry, size: int) -> Sprite:
    match sign := entry.sign:
        case Power():
            return shield(sign, size)
        case Good():
            return chip(*sign, size)
        case Resource():
            return resource(sign.icon, size, True)
        case Swatch():
            return _swatch(sign.colour, size)
        case Landscape():
            return _country(sign, size)
        case Sight.REMEMBERED:
            return _country(Landscape.FOREST, size).unless_seen_faded(False)
        case Sight.RUMOURED:
            return _rumour(size)
        case Sight():
            return _swatch(NIGHT, size)
        case _:
            return _feature(sign, size)


@stored
def _swatch(colour: Colour, size: int) -> Sprite:
    return _framed(Image.new("RGB", (size, size), colour))


@stored
def _rumour(size: int) -> Sprite:
    """A scrap of charted coast."""
    image, pen = Image.new("RGB", (size, size), CHART_SEA), Pen(size, 1.4)
    pen.shape([*curve((0.6, -0.4), (-0.4, -0.4), (0.3, 0.3), (-0.5, 0.6)), (0.6, 0.6)], CHART_LAND, SEPIA, 0.05)
    pen.sprite().stamp(image, (size / 2, size / 2))
    return _framed(image)


@stored
def _country(landscape: Landscape, size: int) -> Sprite:
    country = Country(landscape, Climate.TEMPERATE)
    image = Image.new("RGB", (size, size), country.wash)
    scale = 0.5 if landscape in (Landscape.MEADOW, Landscape.STEPPE) else 0.76
    motif(country, 3, round(size * scale)).stamp(image, (size / 2, size * 0.53))
    return _framed(image)


@stored
def _feature(feature: Feature, size: int) -> Sprite:
    image, middle = Image.new("RGB", (size, size), _MEADOW.wash), (size / 2, size / 2)
    if feature == "trend":
        pen = Pen(size)
        pen.shape([(-0.5, 0.1), (0.06, 0.1), (-0.22, -0.36)], INK)
        pen.shape([(-0.06, -0.1), (0.5, -0.1), (0.22, 0.36)], INK)
        return pen.sprite()
    if feature == "veil":
        return _swatch(mix(UNSEEN, PAPER, 0.35), size)
    if feature == "snow":
        image.paste(SNOW, (0, 0, size, size))
        lettering.write(image, middle, lettering.icon("snowflake", round(size * 0.76)), (110, 150, 196))
    elif feature == "danger":
        image.paste(mix(DANGER, PAPER, 0.85), (0, 0, size, size))
        image.paste(mix(DANGER, PAPER, 0.4), mask=pattern_mask("bends", Box(0, 0, size, size), size // 3))
    elif feature == "field":
        farmland(Cell(Shape.SQUARE, size * 2, size * 2), 1, 0, True).stamp(image, middle)
    else:
        for coat in sample_way(feature, size * 2):
            coat.stamp(image, middle)
    return _framed(image)


def _framed(image: Image.Image) -> Sprite:
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline=SEPIA, width=2)
    return Sprite(image.convert("RGBA"), 0, 0).centred()
