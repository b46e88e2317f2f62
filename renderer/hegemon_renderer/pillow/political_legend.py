"""The political chart's legend: the nations by score, and what its signs mean."""

from math import ceil

from PIL import Image, ImageDraw

from hegemon_engine.model.base import FREE
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.buildings import free_symbol
from hegemon_renderer.pillow.heraldry import shield
from hegemon_renderer.pillow.layout import Box
from hegemon_renderer.pillow.palette import CHART_LAND, INK, PAPER, SEPIA, mix
from hegemon_renderer.pillow.realm_names import CROWD
from hegemon_renderer.scene.model import Power, Scene

_KEY_TYPE = 34


def paint_legend(scene: Scene, width: int) -> Image.Image:
    holders = {town.owner for town in scene.towns}
    powers = [each for nation, each in scene.powers.items() if nation != FREE or (FREE in holders and not each.faint)]
    powers.sort(key=lambda power: (power.fallen, -power.score, power.name))
    free = FREE in holders and scene.powers[FREE].faint and len(scene.powers) <= CROWD
    subjects = any(power.overlord for power in powers)
    columns, size, leading = (3, 42, 1.55) if len(powers) <= 9 else (4, 36, 1.55 if len(powers) <= 24 else 1.36)
    across, down = width // columns, round(size * leading)
    foot = ceil(len(powers) / columns) * down
    image = Image.new("RGB", (width, foot + 12 + 56 * (free or subjects)), PAPER)
    for place, power in enumerate(powers):
        row, column = divmod(place, columns)
        box = Box(column * across, row * down, (column + 1) * across, (row + 1) * down)
        _entry(image, box, power, scene.powers.get(power.overlord), size)
    x, y = size * 0.7, foot + 28
    if free:
        free_symbol(14).stamp(image, (x, y))
        x = _explain(image, x, y, "a free city")
    if subjects:
        image.paste(_hemmed(), (round(x) - 18, y - 18))
        _explain(image, x, y, "a subject, edged with the colour of its overlord")
    return image


def _entry(image: Image.Image, box: Box, power: Power, overlord: Power | None, size: int) -> None:
    """A subject's shield stands before its overlord's."""
    x, y = box.left + size * 0.7, box.centre[1]
    if overlord:
        shield(overlord, size).stamp(image, (x - size * 0.2, y - size * 0.14))
        shield(power, size).stamp(image, (x + size * 0.16, y + size * 0.16))
    else:
        shield(power, round(size * 1.28)).stamp(image, (x, y))
    score = lettering.text("fallen" if power.fallen else f"{power.score:,}" if power.score else "", size, "italic")
    room = box.width - size * 1.9 - score.width
    name = lettering.name(power.name, size)
    if name.width > room:
        name = lettering.name(power.name, int(size * room / name.width))
    left = box.left + size * 1.46
    lettering.write(image, (left + name.width / 2, y), name, mix(INK, PAPER, 0.5) if power.fallen else INK)
    lettering.write(image, (left + name.width + size * 0.2 + score.width / 2, y), score, SEPIA)


def _explain(image: Image.Image, x: float, y: float, words: str) -> float:
    """Beside a sign at `x`. Gives the place of the next."""
    label = lettering.text(words, _KEY_TYPE, "italic")
    lettering.write(image, (x + 28 + label.width / 2, y), label, SEPIA)
    return x + label.width + 100


def _hemmed() -> Image.Image:
    swatch = Image.new("RGB", (36, 36), CHART_LAND)
    ImageDraw.Draw(swatch).rectangle((0, 0, 35, 35), outline=SEPIA, width=9)
    ImageDraw.Draw(swatch).rectangle((0, 0, 35, 35), outline=INK, width=2)
    return swatch
