"""The pieces that must be read on a phone: names, tags, letters and marks. `size` is that of their type."""

from math import cos, pi, sin

from PIL import Image, ImageChops, ImageFilter

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.heraldry import layered, shifted
from hegemon_renderer.pillow.layout import NEAR, Cell
from hegemon_renderer.pillow.palette import GOLD, INK, RED, WHITE, ink_on, lighter
from hegemon_renderer.pillow.pen import SHADOW, Pen, Sprite, moved
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Colour, Outcome

_HALO = (252, 246, 228)
_GLOW = [min(245, max(0, level - 6) * 12) for level in range(256)]
_BURST = [(sin(at * pi / 11) * far, cos(at * pi / 11) * far) for at, far in enumerate((0.98, 0.72) * 11)]
OUTCOMES: dict[Outcome, Colour] = {"won": GOLD, "lost": RED, "fought": WHITE}


def brief(count: int) -> str:
    """At most four characters, never more than there are: 950, 1.2k, 34k."""
    if count < 1000:
        return str(count)
    unit, suffix = (1000, "k") if count < 1_000_000 else (1_000_000, "M")
    return f"{count * 10 // unit / 10:g}{suffix}" if count < 10 * unit else f"{count // unit}{suffix}"


@stored
def haloed(words: str, size: int, colour: Colour, style: lettering.Style) -> Sprite:
    """A name with an edge of paper round it, to be read over anything."""
    letters, room = lettering.name(words, size, style), max(2, round(size / 9))
    mask = letters.crop((-room, -room, letters.width + room, letters.height + room))
    image = Image.new("RGBA", mask.size, _HALO)
    image.paste(colour, mask=mask)
    glow = mask.filter(ImageFilter.GaussianBlur(room * 0.62)).point(_GLOW)
    image.putalpha(ImageChops.lighter(glow, mask))
    return Sprite(image.crop(image.getbbox()), 0, 0).centred()


@stored
def tag(icon: str, words: str, colour: Colour, size: int) -> Sprite:
    """What an order will do, and when."""
    label = lettering.name(words, size, longest=14)
    head, tail = 1.15 if icon else 0, label.width / size if words else 0
    across = head + tail + 0.24
    pen = Pen(size, across + 0.3, 1.7)
    pen.slab((0, 0), across + 0.12, 1.26, 0.26, INK if ink_on(colour) == INK else WHITE)
    pen.slab((0, 0), across, 1.14, 0.21, colour)
    if icon:
        pen.write((-tail / 2, 0), lettering.icon(icon, size), ink_on(colour))
    pen.write((head / 2, 0), label, ink_on(colour))
    return pen.sprite().centred()


@stored
def battle(outcome: Outcome, size: int, worded: bool) -> Sprite:
    """Crossed swords on a burst: gold if won, red if lost, white otherwise."""
    pen, paint = Pen(size, 2.2), OUTCOMES[outcome]
    pen.shape(_BURST, paint, INK, 0.07)
    pen.write((0, 0), lettering.icon("sword-cross", size), ink_on(paint))
    if not worded or outcome == "fought":
        return pen.sprite().centred()
    return layered(pen.sprite(), shifted(tag("", outcome, paint, round(size * 0.72)), 0, size * 0.98)).centred()


@stored
def battlefield(outcome: Outcome, width: int) -> Sprite:
    """The burst alone, to show from behind whatever stands on a tile of this width."""
    pen = Pen(width * 0.7, 2.2)
    pen.shape(_BURST, lighter(OUTCOMES[outcome], 0.35), INK, max(0.03, 1.5 / width))
    return pen.sprite()


@stored
def letter(called: str, size: int) -> Sprite:
    pen = Pen(size, 2)
    pen.disc((0.06, 0.1), 0.8, SHADOW)
    for radius, paint in ((0.8, WHITE), (0.73, INK), (0.65, GOLD)):
        pen.disc((0, 0), radius, paint)
    pen.write((0, 0), lettering.text(called, size if len(called) == 1 else size * 2 // 3), INK)
    return pen.sprite().centred()


@stored
def highlight(cell: Cell, chosen: bool) -> Sprite:
    """A golden edge round a marked tile, and a bolder one round the chosen tile."""
    scale = max(cell.width, 30)
    pen = Pen(scale, 1.7)
    outline = moved(cell.corners, 0, 0, 1.2 if chosen else 0.96)
    weight = max(0.085 if chosen else 0.05, 4 / scale)
    pen.shape(outline, (*GOLD, 40), INK, weight * 1.6)
    pen.line([*outline, outline[0]], WHITE if chosen else GOLD, weight)
    if chosen:
        pen.line([*outline, outline[0]], GOLD, weight * 0.5)
    return pen.sprite()


@stored
def siege_ring(width: int) -> Sprite:
    """The besiegers' lines round a city, with their tents."""
    pen = Pen(max(width, 22), 1.9, 1.7)
    ring = [(cos(step * pi / 24) * 0.76, sin(step * pi / 24) * 0.6) for step in range(49)]
    for paint, weight in ((WHITE, 0.1), (RED, 0.06)):
        pen.line(ring, paint, weight)
    for at in ring[3:48:6] if width >= NEAR else ():
        pen.shape(moved([(-0.12, 0.07), (0, -0.13), (0.12, 0.07)], *at), WHITE, INK, 0.02)
        pen.shape(moved([(-0.045, 0.06), (0, -0.05), (0.045, 0.06)], *at), RED)
    return pen.sprite()


@stored
def rally_flag(colour: Colour, size: int) -> Sprite:
    """Its foot is the point that it is stamped on."""
    pen = Pen(size, 4, 5)
    cloth = [(0, -2), (1.5, -2), (1.1, -1.5), (1.5, -1), (0, -1)]
    pen.oval((0, 0), 0.5, 0.24, INK)
    pen.oval((0, 0), 0.4, 0.16, WHITE)
    pen.shape(cloth, INK, INK, 0.3)
    pen.shape(cloth, colour, WHITE, 0.14)
    pen.line([(0, 0), (0, -2.1)], INK, 0.2)
    return pen.sprite()
