"""What runs from tile to tile: rivers, roads, railways and the grid."""

from functools import lru_cache
from itertools import combinations, pairwise
from math import dist, pi, sin

from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Shape
from hegemon_renderer.pillow.layout import FAR, NEAR, Cell, Layout, Point
from hegemon_renderer.pillow.palette import RIVER, WHITE, mix
from hegemon_renderer.pillow.pen import Paint, Pen, Sprite, between, curve
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Plot, Scene

_COATS: dict[str, tuple[tuple[Paint, float], tuple[Paint, float]]] = {
    "river": (((70, 128, 156), 0.026), (RIVER, 0)),
    "road": (((146, 108, 68), 0.074), ((250, 234, 192), 0.042)),
    "rail": (((70, 60, 56), 0.058), ((250, 246, 232), 0.028)),
}
"""The paint and width of each way's edging, then of its middle. A river's flow adds to both."""
_WINDING = {"river": 1, "road": -0.35, "rail": 0}
_FLOWS = (0, 0.026, 0.05, 0.068, 0.086, 0.108)
_GRID = (60, 60, 44, 38)


def paint_ways(canvas: Image.Image, layout: Layout, scene: Scene, *, roads: bool) -> None:
    """All the edging of a kind goes down before any middle, so that pieces join without a seam."""
    cell = layout.cell
    for kind in _COATS if roads and cell.width >= FAR else ["river"]:
        pieces = [(plot, links) for plot in scene.plots if (links := _links(plot, kind)) is not None]
        for coat in (0, 1) if cell.width >= (NEAR if kind == "road" else FAR) else [kind == "river"]:
            for plot, links in pieces:
                flow = plot.flow if kind == "river" else ()
                sprite = _way(cell, kind, coat, links, bend(plot) * _WINDING[kind], plot.seen, flow)
                sprite.stamp(canvas, layout.centre(plot.tile))


def sample_way(kind: str, width: int) -> list[Sprite]:
    """The coats of a stretch from west to east, for a legend."""
    cell, flow = Cell(Shape.SQUARE, width, width), (5, 5, 5) if kind == "river" else ()
    return [_way(cell, kind, coat, 0b10001, _WINDING[kind], True, flow) for coat in (0, 1)]


def paint_grid(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    """Over what is explored. Each tile draws its eastern and southern sides, and its neighbours the rest."""
    draw, (_, width, _) = ImageDraw.Draw(canvas, "RGBA"), layout.cell
    corners = layout.cell.corners
    sides = [(round(x * width), round(y * width)) for x, y in corners[: len(corners) // 2 + 1]]
    for plot in scene.plots:
        x, y = layout.centre(plot.tile)
        draw.line([(x + dx, y + dy) for dx, dy in sides], _GRID)


def bend(plot: Plot) -> int:
    """Which way a river or a road winds on this tile, and how far."""
    return (1, -1, 2, -2)[plot.tile * 2654435761 >> 13 & 3]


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
    sways = (winding * 0.07 * sin(2 * pi * share) * sin(pi * share) for share in shares)
    return [(x + (ay - by) * sway, y + (bx - ax) * sway) for (x, y), sway in zip(course, sways, strict=True)]


def _links(plot: Plot, kind: str) -> int | None:
    if kind == "river":
        return plot.river or None
    if kind == "road" and plot.road == plot.rail:
        return None
    return plot.road if kind == "road" else plot.rail


@stored
def _way(cell: Cell, kind: str, coat: int, links: int, winding: float, seen: bool, flow: tuple[int, ...]) -> Sprite:
    pen = Pen(cell.width, 1.3)
    paint, width = _COATS[kind][coat]
    bold = (96 / cell.width) ** 0.4
    for course in courses(cell, links, winding):
        if flow:
            for piece, water in zip(pairwise(course), _waters(cell, links, course, flow), strict=True):
                pen.line(piece, paint, (width + water) * bold)
            if coat and flow[0] > 2 and cell.width >= NEAR:
                pen.line(course[3:8], mix(RIVER, WHITE, 0.45), 0.014 * bold)
        elif kind == "rail" and coat:
            for start in range(1, len(course) - 2, 4):
                pen.line(course[start : start + 3], paint, width * bold)
        else:
            pen.line(course, paint, width * bold)
    return pen.sprite().unless_seen_faded(seen)


def _waters(cell: Cell, links: int, course: list[Point], flow: tuple[int, ...]) -> list[float]:
    """The width of each piece of a course. At a tile's side it is what the neighbour has there too."""
    sides = [(dx / 2, dy / 2) for way, (dx, dy) in enumerate(cell.steps) if links >> way & 1]
    widths = [(side, _FLOWS[size]) for side, size in zip(sides, flow[1:], strict=True)]
    first, last = (
        next((width for side, width in widths if dist(side, end) < 0.01), None) for end in (course[0], course[-1])
    )
    first, last = first or _FLOWS[1] / 3, last or first or 0
    return [first + (last - first) * (step + 0.5) / (len(course) - 1) for step in range(len(course) - 1)]
