"""Draws smooth sprites: large, and then reduced."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import faded
from hegemon_renderer.scene.model import Colour

Paint = Colour | tuple[int, int, int, int]
SHADOW: Paint = (20, 24, 20, 64)


class Sprite(NamedTuple):
    image: Image.Image
    left: int
    top: int
    """With `left`, where its corner lies from the point that it is stamped on."""

    def stamp(self, canvas: Image.Image, at: Point) -> None:
        canvas.paste(self.image, (round(at[0]) + self.left, round(at[1]) + self.top), self.image)

    def centred(self) -> "Sprite":
        return Sprite(self.image, -self.image.width // 2, -self.image.height // 2)

    def unless_seen_faded(self, seen: bool) -> "Sprite":
        return self if seen else Sprite(faded(self.image), self.left, self.top)


class Pen:
    """Lengths are in units of `scale` pixels, from the sprite's centre. Paint covers; it does not blend."""

    def __init__(self, scale: float, across: float = 1, down: float | None = None) -> None:
        self._fine = 4 if scale * across < 100 else 3 if scale * across < 220 else 2
        self._unit = scale * self._fine
        self._half = ceil(scale * across / 2) + 1, ceil(scale * (down or across) / 2) + 1
        self._image = Image.new("RGBA", (2 * self._half[0] * self._fine, 2 * self._half[1] * self._fine))
        self._draw = ImageDraw.Draw(self._image)
        self._prints: list[tuple[Image.Image, Point, Colour]] = []

    def shape(self, points: Sequence[Point], fill: Paint, edge: Paint | None = None, width: float = 0) -> None:
        self._draw.polygon([self._at(point) for point in points], fill)
        if edge:
            self.line([*points, points[0]], edge, width)

    def line(self, points: Sequence[Point], paint: Paint, width: float) -> None:
        """With round ends and joints."""
        thickness = max(1, round(width * self._unit))
        self._draw.line([self._at(point) for point in points], paint, thickness)
        if thickness > 3:
            for point in points:
                self._draw.circle(self._at(point), (thickness - 1) / 2, paint)

    def oval(self, centre: Point, across: float, down: float, fill: Paint) -> None:
        """`across` and `down` are its radii."""
        x, y = centre
        self._draw.ellipse([self._at((x - across, y - down)), self._at((x + across, y + down))], fill)

    def disc(self, centre: Point, radius: float, fill: Paint) -> None:
        self.oval(centre, radius, radius, fill)

    def slab(self, centre: Point, across: float, down: float, radius: float, fill: Paint) -> None:
        """A rectangle with round corners."""
        x, y = centre
        corners = [self._at((x - across / 2, y - down / 2)), self._at((x + across / 2, y + down / 2))]
        self._draw.rounded_rectangle(corners, int(radius * self._unit), fill)

    def write(self, centre: Point, lettering: Image.Image, colour: Colour) -> None:
        """Lettering is smooth already, so it goes on last, over everything."""
        self._prints.append((lettering, centre, colour))

    def sprite(self) -> Sprite:
        image = self._image.reduce(self._fine)
        for mask, centre, colour in self._prints:
            x, y = (length / self._fine for length in self._at(centre))
            layer = Image.new("RGBA", mask.size, colour)
            layer.putalpha(mask)
            image.alpha_composite(layer, (round(x - mask.width / 2), round(y - mask.height / 2)))
        box = image.getbbox() or (0, 0, 1, 1)
        return Sprite(image.crop(box), box[0] - self._half[0], box[1] - self._half[1])

    def _at(self, point: Point) -> Point:
        return self._half[0] * self._fine + point[0] * self._unit, self._half[1] * self._fine + point[1] * self._unit


def curve(*points: Point, steps: int = 12) -> list[Point]:
    """A Bézier curve from the first point to the last, drawn toward those between."""

    def along(controls: Sequence[Point], share: float) -> Point:
        if len(controls) == 1:
            return controls[0]
        return along([between(a, b, share) for a, b in pairwise(controls)], share)

    return [along(points, step / steps) for step in range(steps + 1)]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def moved(points: Sequence[Point], x: float, y: float, scale: float = 1) -> list[Point]:
    return [(x + px * scale, y + py * scale) for px, py in points]
