"""The paper that every card is printed on. A phone shows it at under a third of its size, so no type is small."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import Literal

from PIL import Image, ImageDraw

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.heraldry import arms
from hegemon_renderer.pillow.layout import Box, Point
from hegemon_renderer.pillow.lettering import Style
from hegemon_renderer.pillow.palette import INK, PAPER, SEPIA, mix
from hegemon_renderer.pillow.pen import between
from hegemon_renderer.scene.model import Colour, Power

Align = Literal["left", "centre", "right"]

WIDTH, LEFT, RIGHT = 1200, 44, 1156
HEAD, FOOT = 132, 40
"""Where the heading ends, and the room that the frame needs below."""
SMALL, BODY = 38, 44

TINT, RULE = mix(PAPER, SEPIA, 0.12), mix(PAPER, SEPIA, 0.36)
GOOD: Colour = (42, 112, 84)
BAD: Colour = (184, 44, 36)
OCHRE: Colour = (222, 160, 44)
BLUE: Colour = (38, 98, 156)

_FINE = 2
_LEAST_SHRUNK = 0.84
_SHIFTS = {"left": 0.5, "centre": 0, "right": -0.5}


def fitted(words: str, size: int, room: float, style: Style = "bold") -> Image.Image:
    """Set a little smaller if that makes it fit, and otherwise cut short."""
    mask = lettering.text(words, size, style)
    if mask.width > room:
        size = max(int(size * room / mask.width), round(size * _LEAST_SHRUNK))
        mask = lettering.text(words, size, style)
    kept = len(words)
    while mask.width > room and kept > 1:
        kept = max(1, min(kept - 1, int(kept * room / mask.width)))
        mask = lettering.text(f"{words[:kept].rstrip(' ,·')}…", size, style)
    return mask


def wrapped(words: str, size: int, room: float, style: Style = "bold") -> list[str]:
    """One line if it fits, and otherwise two, as even as its spaces allow."""
    spaces = [at for at, letter in enumerate(words) if letter == " "]
    if not spaces or lettering.text(words, size, style).width <= room:
        return [words]
    middle = min(spaces, key=lambda at: abs(at - len(words) / 2))
    return [words[:middle], words[middle + 1 :]]


class Paper:
    """Shapes are drawn large and reduced. Lettering and pictures are smooth already, and go on last."""

    def __init__(self, height: int) -> None:
        self.height = height
        self._fine = Image.new("RGB", (WIDTH * _FINE, height * _FINE), PAPER)
        self._draw = ImageDraw.Draw(self._fine)
        self._prints: list[tuple[Point, Image.Image, Colour | None]] = []

    def heading(self, title: str, aside: str = "", power: Power | None = None, tone: Colour = SEPIA) -> None:
        left = LEFT + 86 * bool(power)
        if power:
            self.shield((LEFT + 34, 74), power, 76)
        taken = self.write((RIGHT, 78), aside, BODY, tone, "italic", "right", 520)
        self.write((left, 74), title, 66, INK, "italic", room=RIGHT - left - taken - 20)
        self.line([(LEFT, HEAD - 8), (RIGHT, HEAD - 8)], INK, 2)

    def write(
        self,
        at: Point,
        words: str,
        size: int = BODY,
        colour: Colour = INK,
        style: Style = "bold",
        align: Align = "left",
        room: float = RIGHT - LEFT,
    ) -> int:
        """Gives the width that it took."""
        if not words:
            return 0
        mask = fitted(words, size, room, style)
        self.print((at[0] + mask.width * _SHIFTS[align], at[1]), mask, colour)
        return mask.width

    def icon(self, centre: Point, called: str, size: int, colour: Colour = INK) -> None:
        self.print(centre, lettering.icon(called, size), colour)

    def shield(self, centre: Point, power: Power, size: int) -> None:
        self.print(centre, arms(power, size))

    def print(self, centre: Point, image: Image.Image, colour: Colour | None = None) -> None:
        """With a colour, the image is a mask."""
        self._prints.append((centre, image, colour))

    def watermark(self, centre: Point, mask: Image.Image, colour: Colour) -> None:
        """Lettering that later shapes may cross."""
        enlarged = mask.resize((mask.width * _FINE, mask.height * _FINE), Image.Resampling.NEAREST)
        lettering.write(self._fine, _finely([centre])[0], enlarged, colour)

    def slab(self, box: Box, fill: Colour | None, edge: Colour | None = None, radius: int = 0, weight: int = 3) -> None:
        corners = _finely([(box.left, box.top), (box.right, box.bottom)])
        self._draw.rounded_rectangle(corners, radius * _FINE, fill, edge, weight * _FINE)

    def disc(self, centre: Point, radius: float, fill: Colour, edge: Colour | None = None, weight: int = 3) -> None:
        self._draw.circle(_finely([centre])[0], radius * _FINE, fill, edge, weight * _FINE)

    def shape(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon(_finely(points), fill)

    def line(self, points: Sequence[Point], colour: Colour, weight: float) -> None:
        self._draw.line(_finely(points), colour, round(weight * _FINE), "curve")

    def dashes(self, points: Sequence[Point], colour: Colour, weight: float, length: float) -> None:
        travelled = 0.0
        for start, end in pairwise(points):
            steps = max(1, round(dist(start, end) / 3))
            for step in range(steps):
                travelled += dist(start, end) / steps
                if travelled % (2 * length + weight) < length:
                    self.disc(between(start, end, step / steps), weight / 2, colour)

    def bar(self, box: Box, parts: Sequence[tuple[float, Colour]], whole: float = 0) -> None:
        """The parts side by side, as shares of `whole`, or else of their sum."""
        self.slab(box, TINT)
        whole, left = max(whole, sum(amount for amount, _ in parts)), float(box.left)
        for amount, colour in (part for part in parts if part[0] > 0):
            right = left + box.width * amount / whole
            self.slab(Box(round(left), box.top, round(right), box.bottom), colour)
            self.line([(right, box.top), (right, box.bottom)], INK, 2)
            left = right
        self.slab(box, None, INK)

    def finished(self) -> Image.Image:
        for inset, weight in ((10, 4), (19, 1)):
            self.slab(Box(inset, inset, WIDTH - inset, self.height - inset), None, INK, weight=weight)
        canvas = self._fine.reduce(_FINE)
        for centre, image, colour in self._prints:
            if colour:
                lettering.write(canvas, centre, image, colour)
            else:
                canvas.paste(image, Box.around(centre, image.size)[:2], image if image.mode == "RGBA" else None)
        return canvas


def _finely(points: Sequence[Point]) -> list[Point]:
    return [(x * _FINE, y * _FINE) for x, y in points]
