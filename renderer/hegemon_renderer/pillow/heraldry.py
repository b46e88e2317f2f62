"""Nations' arms, and their patterns as masks for land and cloth."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.layout import Box
from hegemon_renderer.pillow.palette import INK, WHITE, darker, ink_on, lighter
from hegemon_renderer.pillow.pen import Pen, Sprite, curve, moved
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Colour, Pattern, Power

_HEATER = [
    (-0.42, -0.48),
    (0.42, -0.48),
    *curve((0.42, 0.06), (0.42, 0.34), (0, 0.48), steps=8),
    *curve((0, 0.48), (-0.42, 0.34), (-0.42, 0.06), steps=8),
]
_SMALLEST_EMBLEM = 14
"""Arms of fewer pixels bear their pattern alone."""


def arms(power: Power, size: int) -> Image.Image:
    """A shield that fills the height of a transparent square of this side. It is shared, so do not draw on it."""
    return shield(power, size).image


def shield(power: Power, size: int) -> Sprite:
    """The same, to stamp by its centre."""
    return _shield(power.colour, power.emblem, power.pattern, size)


def tincture(colour: Colour, share: float = 0.4) -> Colour:
    """The second colour of a pattern on this one. It differs in lightness, which every eye can tell."""
    light = sum(weight * (level / 255) ** 2.2 for weight, level in zip((0.21, 0.72, 0.07), colour, strict=True))
    return darker(colour, share * 0.8) if light > 0.17 else lighter(colour, share)


def pattern_mask(pattern: Pattern, box: Box, period: int) -> Image.Image:
    """255 where the second colour lies in this part of a picture. Masks of one period join without a seam."""
    rows, columns = np.arange(box.top, box.bottom) % period, np.arange(box.left, box.right) % period
    return Image.fromarray(np.asarray(_repeat(pattern, period))[rows][:, columns])


def cloth(outline: Sprite, colour: Colour, pattern: Pattern, period: int, share: float = 0.4) -> Sprite:
    """The sprite's shape, in a nation's colour and pattern."""
    (across, down), left, top = outline.image.size, outline.left, outline.top
    image = Image.new("RGBA", (across, down), colour)
    mask = pattern_mask(pattern, Box(left, top, left + across, top + down), max(period, 3))
    image.paste((*tincture(colour, share), 255), mask=mask)
    image.putalpha(outline.image.getchannel("A"))
    return Sprite(image, left, top)


def charge(icon: str, colour: Colour, size: int) -> Sprite:
    """An icon for a field of this colour, with enough of the plain colour round it to be read over a pattern."""
    room = max(1, size // 12)
    glyph = lettering.icon(icon, size)
    glyph = glyph.crop((-room, -room, glyph.width + room, glyph.height + room))
    image = Image.new("RGBA", glyph.size, colour)
    image.paste((*ink_on(colour), 255), mask=glyph)
    halo = glyph.filter(ImageFilter.BoxBlur(room)).point([min(255, level * 6) for level in range(256)])
    image.putalpha(ImageChops.lighter(halo, glyph))
    return Sprite(image, 0, 0).centred()


def layered(*sprites: Sprite) -> Sprite:
    """One over another, about the same point."""
    left, top = min(each.left for each in sprites), min(each.top for each in sprites)
    right = max(each.left + each.image.width for each in sprites)
    bottom = max(each.top + each.image.height for each in sprites)
    image = Image.new("RGBA", (right - left, bottom - top))
    for each in sprites:
        image.alpha_composite(each.image, (each.left - left, each.top - top))
    return Sprite(image, left, top)


def shifted(sprite: Sprite, x: float, y: float) -> Sprite:
    return Sprite(sprite.image, sprite.left + round(x), sprite.top + round(y))


@stored
def _shield(colour: Colour, emblem: str, pattern: Pattern, size: int) -> Sprite:
    edge, field = Pen(size), Pen(size)
    edge.shape(_HEATER, INK, INK, 0.035)
    field.shape(moved(_HEATER, 0, -0.004, 0.97 - 1.6 / max(size, 8)), WHITE)
    parts = [edge.sprite(), cloth(field.sprite(), colour, pattern, round(size * 0.28))]
    if emblem and size >= _SMALLEST_EMBLEM:
        parts.append(shifted(charge(emblem, colour, round(size * 0.6)), 0, -size * 0.06))
    whole, half = layered(*parts), size // 2
    left, top = -whole.left - half, -whole.top - half
    return Sprite(whole.image.crop((left, top, left + size, top + size)), -half, -half)


@lru_cache(maxsize=256)
def _repeat(pattern: Pattern, period: int) -> Image.Image:
    """One square of the pattern."""
    x = ((np.arange(period * 4) + 0.5) / (period * 4))[None, :].repeat(period * 4, 0)
    y = x.T

    def off(along: np.ndarray) -> np.ndarray:
        """How far from the middle of a stripe, up to a half."""
        return np.asarray(np.abs(along % 1 - 0.5))

    covered = {
        "plain": x < 0,
        "bars": off(y) < 0.21,
        "pales": off(x) < 0.21,
        "dots": np.hypot(off(x), off(y)) < 0.3,
        "bends": off(x + y) < 0.21,
        "checks": (x < 0.5) == (y < 0.5),
        "chevrons": off(y + off(x)) < 0.21,
        "lattice": np.minimum(off(x + y), off(x - y)) < 0.11,
    }[pattern]
    return Image.fromarray(covered.astype(np.uint8) * 255).reduce(4)
