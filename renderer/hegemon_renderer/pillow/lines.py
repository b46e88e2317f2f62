"""What runs from tile to tile: rivers, roads, railways, borders and the grid."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from math import ceil, dist, pi, sin

import numpy as np
from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Shape
from hegemon_renderer.pillow.field import shades
from hegemon_renderer.pillow.layout import FAR, NEAR, Cell, Layout, Point
from hegemon_renderer.pillow.palette import INK, RIVER, SEPIA, WHITE, darker
from hegemon_renderer.pillow.pen import Paint, Pen, Sprite, between, curve
from hegemon_renderer.pillow.store import stored
from hegemon_renderer.scene.model import Colour, Plot, Scene

_COATS: dict[str, tuple[tuple[Paint, float], tuple[Paint, float]]] = {
    "river": (((52, 106, 132), 0.115), (RIVER, 0.082)),
    "road": (((122, 92, 56), 0.078), ((240, 218, 168), 0.048)),
    "rail": ((INK, 0.07), ((250, 246, 232), 0.032)),
}
"""The paint and width of each way's edging, then of its middle."""
_WINDING = {"river": 1, "road": -0.45, "rail": 0}


def paint_ways(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    """All the edging of a kind goes down before any middle, so that pieces join without a seam."""
    for kind in _COATS if layout.cell.width >= FAR else ["river"]:
        pieces = [(plot, links) for plot in scene.plots if (links := _links(plot, kind)) is not None]
        for coat in (0, 1) if layout.cell.width >= NEAR or kind == "rail" else [1]:
            for plot, links in pieces:
                sprite = _way(layout.cell, kind, coat, links, bend(plot) * _WINDING[kind], plot.seen)
                sprite.stamp(canvas, layout.centre(plot.tile))


def paint_borders(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    cell = layout.cell
    for border in scene.borders:
        if not (power := scene.powers[border.owner]).faint:
            _border(cell, border.outside, power.colour).stamp(canvas, layout.centre(border.tile))
        elif cell.width >= FAR:
            _faint_border(cell, border.outside).stamp(canvas, layout.centre(border.tile))


def paint_grid(canvas: Image.Image, layout: Layout) -> None:
    """Each tile draws its eastern and southern sides, and its neighbours the rest."""
    draw, (_, width, _) = ImageDraw.Draw(canvas, "RGBA"), layout.cell
    corners = layout.cell.corners
    sides = [(round(x * width), round(y * width)) for x, y in corners[: len(corners) // 2 + 1]]
    for row in layout.rows:
        for column in layout.columns:
            x, y = layout.centre(row * layout.grid.width + column)
            draw.line([(x + dx, y + dy) for dx, dy in sides], (40, 44, 36, 46))


def bend(plot: Plot) -> int:
    """Which way a river or a road winds on this tile."""
    return 1 if plot.tile * 2654435761 >> 13 & 1 else -1


@lru_cache(maxsize=2048)
def courses(cell: Cell, links: int, winding: float = 0) -> tuple[list[Point], ...]:
    """Curves that join the middles of the linked sides, meeting each square on."""
    ends = [(dx / 2, dy / 2) for way, (dx, dy) in enumerate(cell.steps) if links >> way & 1]
    if len(ends) < 2:
        return (_wound(curve((0, 0), *(ends or [(0.12, 0.03)])), winding),)
    a, b = max(combinations(ends, 2), key=lambda pair: dist(*pair))
    main = _wound(curve(a, between(a, (0, 0), 0.7), between(b, (0, 0), 0.7), b, steps=16), winding)
    return main, *(curve(end, between(end, (0, 0), 0.6), main[8], steps=8) for end in ends if end not in (a, b))


def _wound(course: list[Point], winding: float) -> list[Point]:
    (ax, ay), (bx, by) = course[0], course[-1]
    shares = (step / (len(course) - 1) for step in range(len(course)))
    sways = (winding * 0.1 * sin(2 * pi * share) * sin(pi * share) for share in shares)
    return [(x + (ay - by) * sway, y + (bx - ax) * sway) for (x, y), sway in zip(course, sways, strict=True)]


def _links(plot: Plot, kind: str) -> int | None:
    if kind == "river":
        return plot.river or None
    if kind == "road" and plot.road == plot.rail:
        return None
    return plot.road if kind == "road" else plot.rail


@stored
def _way(cell: Cell, kind: str, coat: int, links: int, winding: float, seen: bool) -> Sprite:
    pen = Pen(cell.width, 1.3)
    paint, width = _COATS[kind][coat]
    width *= max(1, (48 / cell.width) ** 0.5)
    spring = kind == "river" and links.bit_count() == 1
    for course in courses(cell, links, winding):
        if spring:
            for step, piece in enumerate(pairwise(course), 1):
                pen.line(piece, paint, width - 0.07 * (1 - step / (len(course) - 1)))
        elif kind == "rail" and coat:
            for start in range(1, len(course) - 2, 4):
                pen.line(course[start : start + 3], paint, width)
        else:
            pen.line(course, paint, width)
    return pen.sprite().unless_seen_faded(seen)


@stored
def _border(cell: Cell, outside: int, colour: Colour) -> Sprite:
    """A band just inside the tile, with a tint that fades inward."""
    within, depth = _depths(cell, outside)
    band = max(2.6, 2.4 + cell.width * 0.045)
    tint = np.clip(1 - depth / (cell.width * 0.3 + 1), 0, 1) ** 1.6 * 0.5
    image = Image.new("RGBA", within.shape[::-1], colour)
    image.paste(darker(colour, 0.68), mask=shades(band * 0.32 + 0.5 - depth))
    image.putalpha(shades(np.maximum(np.clip(band + 0.5 - depth, 0, 1), tint) * within))
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(box), box[0] - image.width // 2, box[1] - image.height // 2)


@stored
def _faint_border(cell: Cell, outside: int) -> Sprite:
    """A thin pale line, with no tint."""
    within, depth = _depths(cell, outside)
    band = 1.6 + cell.width * 0.024
    image = Image.new("RGBA", within.shape[::-1], WHITE)
    image.paste(SEPIA, mask=shades(band * 0.4 + 0.5 - depth))
    image.putalpha(shades(np.clip(band + 0.5 - depth, 0, 1) * within * 0.7))
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(box), box[0] - image.width // 2, box[1] - image.height // 2)


def _depths(cell: Cell, outside: int) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel about a tile's centre: how much of it is in the tile, and how far it is from the outside."""
    half = ceil(cell.width * 0.6) + 1
    axis = np.arange(-half, half, dtype=np.float32) + (0 if cell.width & 1 else 0.5)
    points = axis[None, :] + 1j * axis[:, None]
    corners = [complex(*corner) * cell.width for corner in cell.corners]
    within, depth = np.ones(points.shape, np.float32), np.full(points.shape, cell.width, np.float32)
    for a, b in pairwise([*corners, corners[0]]):
        within = np.minimum(within, np.clip(((points - a) / (b - a)).imag * abs(b - a) + 0.5, 0, 1))
    for a, b in _outer_edges(cell.shape, corners, outside):
        along = np.clip(((points - a) / (b - a)).real, 0, 1) if a != b else 0
        depth = np.minimum(depth, np.abs(points - a - along * (b - a)))
    return within, depth


def _outer_edges(shape: Shape, corners: list[complex], outside: int) -> Iterator[tuple[complex, complex]]:
    """A square meets a diagonal neighbour at a point, which counts as an edge of no length."""
    edges = list(pairwise([*corners, corners[0]]))
    if shape is Shape.SQUARE:
        edges = [edge for a, b in edges for edge in ((a, b), (b, b))]
    return (edge for way, edge in enumerate(edges) if outside >> way & 1)
