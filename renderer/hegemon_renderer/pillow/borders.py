"""Frontiers: an inked line with rounded corners, and inside it a ribbon of the nation's colour and pattern."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from hegemon_engine.core.grid import Shape
from hegemon_renderer.pillow.heraldry import pattern_mask
from hegemon_renderer.pillow.layout import FAR, NEAR, Box, Cell, Layout
from hegemon_renderer.pillow.palette import SEPIA, darker
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.pillow.sampling import Floats, floats, shades
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Colour, Pattern, Scene

_DEVIATIONS = np.array([NormalDist().inv_cdf((level + 0.5) / 256) for level in range(256)], np.float32)
"""How far inside a blurred edge each level lies, in radii of the blur."""


def paint_borders(canvas: Image.Image, layout: Layout, scene: Scene, *, ribbons: bool = True) -> None:
    cell = layout.cell
    for border in scene.borders:
        power, at = scene.powers[border.owner], layout.centre(border.tile)
        if power.faint:
            if cell.width >= FAR:
                outline(cell, border.outside, SEPIA, 0.4, 0.55).stamp(canvas, at)
        elif ribbons and cell.width >= NEAR:
            _frontier(cell, border.outside, power.colour, power.pattern).stamp(canvas, at)
        else:
            outline(cell, border.outside, power.colour).stamp(canvas, at)


@stored
def outline(cell: Cell, outside: int, colour: Colour, weight: float = 1, opacity: float = 1) -> Sprite:
    """One tile's part of a line round some land. `outside` has a bit for each neighbour that is not of it."""
    return _cut(_inked(cell, outside, colour, weight), _line(cell, outside, weight) * opacity * _tile(cell))


@stored
def _frontier(cell: Cell, outside: int, colour: Colour, pattern: Pattern) -> Sprite:
    within = np.clip(_depth(cell, outside) + 0.5, 0, 1)
    ribbon = np.clip((1 - _blurred(cell, outside, 0.2)) * 4 - 0.1, 0, 1) * within
    tint = ribbon * (0.4 if pattern == "plain" else 0.24 + 0.36 * _woven(cell, pattern))
    return _cut(_inked(cell, outside, colour, 1), np.maximum(_line(cell, outside, 1), tint) * _tile(cell))


def _band(cell: Cell, weight: float) -> float:
    return max(1.2, (2 + cell.width * 0.034) * weight)


def _line(cell: Cell, outside: int, weight: float) -> Floats:
    depth = _depth(cell, outside)
    line: Floats = np.clip(np.minimum(depth, _band(cell, weight) - depth) + 0.5, 0, 1)
    return line


def _inked(cell: Cell, outside: int, colour: Colour, weight: float) -> Image.Image:
    """Darker at its outer edge, so that a pale colour shows on pale land."""
    depth = _depth(cell, outside)
    image = Image.new("RGBA", depth.shape[::-1], colour)
    image.paste(darker(colour, 0.5), mask=shades(_band(cell, weight) * 0.3 + 0.5 - depth))
    return image


def _cut(image: Image.Image, opacity: Floats) -> Sprite:
    image.putalpha(shades(opacity))
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(box), box[0] - image.width // 2, box[1] - image.height // 2)


@lru_cache(maxsize=32)
def _depth(cell: Cell, outside: int) -> Floats:
    """Pixels inside the rounded frontier. It is set in just so far that no bend of it leaves the land."""
    softness, inset = (0.1, 0.46) if cell.shape is Shape.HEX else (0.075, 0.7)
    softness = max(softness, 1.3 / cell.width)
    levels = (_blurred(cell, outside, softness) * 255).round().astype(np.uint8)
    return (_DEVIATIONS[levels] - inset) * (softness * cell.width)


def _blurred(cell: Cell, outside: int, softness: float) -> Floats:
    """How much of what is about each pixel belongs to the land."""
    half, room = _half(cell), round(cell.width * softness * 2) + 2
    image = Image.new("L", (2 * (half + room),) * 2, 255)
    for way, (dx, dy) in enumerate(cell.steps):
        if outside >> way & 1:
            middle = half + room - 0.5
            corners = [(middle + (x + dx) * cell.width, middle + (y + dy) * cell.width) for x, y in cell.corners]
            ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in corners], 0)
    image = image.filter(ImageFilter.GaussianBlur(softness * cell.width))
    return floats(image.crop((room, room, room + 2 * half, room + 2 * half)))


@lru_cache(maxsize=16)
def _tile(cell: Cell) -> Floats:
    """1 for the tile's own pixels. No pixel is two tiles', so half-clear paint shows no seam."""
    axis = np.arange(-_half(cell), _half(cell))
    x, y = axis[None, :] + 0.51, axis[:, None] + 0.53
    stretch = 0.75 * (cell.width / cell.pitch) ** 2 if cell.shape is Shape.HEX else 1
    others = [(x - dx * cell.width) ** 2 + stretch * (y - dy * cell.width) ** 2 for dx, dy in cell.steps]
    return np.asarray(x**2 + stretch * y**2 < np.min(others, 0), np.float32)


@lru_cache(maxsize=64)
def _woven(cell: Cell, pattern: Pattern) -> Floats:
    """The pattern, stretched a little to repeat with the tiles."""
    across = 2 * max(2, round(cell.width / 34))
    down = round(across * cell.pitch / cell.width)
    repeat = floats(pattern_mask(pattern, Box(0, 0, across * 24, down * 24), 24).resize((cell.width, cell.pitch)))
    axis = np.arange(-_half(cell), _half(cell))
    return repeat[np.ix_(axis % cell.pitch, axis % cell.width)]


def _half(cell: Cell) -> int:
    return round(cell.width * 0.6) + 2
