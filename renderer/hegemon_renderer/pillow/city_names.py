"""Cities' names. `size` is that of their type."""

from msgspec.structs import replace

from hegemon_renderer.pillow import heraldry, lettering
from hegemon_renderer.pillow.buildings import star
from hegemon_renderer.pillow.heraldry import layered, shifted
from hegemon_renderer.pillow.palette import GOLD, INK, RED, SEPIA, WHITE, darker
from hegemon_renderer.pillow.pen import Pen, Sprite
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.pillow.tokens import haloed, tag
from hegemon_renderer.scene.model import Power, Town

_FREE_INK = darker(SEPIA, 0.35)


def plate(town: Town, power: Power, size: int) -> Sprite:
    """Its nation's arms, its name, a star for a capital, its size, red in a revolt, and the turns of a siege.

    A free city has no arms, and is written in italics.
    """
    return _plate(town, replace(power, score=0), size)


def bare_name(town: Town, power: Power, size: int) -> Sprite:
    return haloed(town.name, size, _FREE_INK, "italic") if power.faint else haloed(town.name, size, INK, "bold")


@stored
def _plate(town: Town, power: Power, size: int) -> Sprite:
    parts = [] if power.faint else [heraldry.shield(power, round(size * 1.16))]
    parts.append(bare_name(town, power, size))
    if town.told_size or town.capital:
        parts.append(_size(town.told_size, town.capital, town.troubled, size))
    if town.siege:
        parts.append(tag("tent", str(town.siege), RED, round(size * 0.8)))
    row, x = [], 0
    for part in parts:
        row.append(shifted(part, x - part.left, 0))
        x += part.image.width
    return layered(*row).centred()


@stored
def _size(figure: int, capital: bool, troubled: bool, size: int) -> Sprite:
    """With a star after it for a capital."""
    pen = Pen(size, 3.6, 1.3)
    label = lettering.text(str(figure), round(size * 0.74))
    across = max(0.84, label.width / size + 0.06) if figure else 0
    if figure:
        pen.slab((0, 0), across + 0.1, 0.94, 0.46, INK)
        pen.slab((0, 0), across, 0.84, 0.41, RED if troubled else WHITE)
        pen.write((0, 0), label, WHITE if troubled else INK)
    if capital:
        pen.shape(star((across / 2 + 0.42, 0), 0.46), GOLD, INK, 0.06)
    return pen.sprite()
