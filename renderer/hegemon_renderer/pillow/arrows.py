"""Orders drawn on the land: marches as arrows, and flights as dotted lines."""

from itertools import pairwise
from math import dist, hypot

from PIL import Image

from hegemon_renderer.pillow.layout import Cell, Layout, Point
from hegemon_renderer.pillow.lines import courses
from hegemon_renderer.pillow.palette import INK, RED, WHITE
from hegemon_renderer.pillow.pen import Pen, Sprite, between
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.model import Colour, Route


def paint_route(canvas: Image.Image, layout: Layout, route: Route, occupied: bool) -> None:
    """The arrow stops short of an occupied tile's centre, so that its head is not hidden."""
    grid, colour = layout.grid, RED if route.hostile else WHITE
    if route.airborne:
        start, end = map(layout.centre, route.tiles)
        dots = max(1, round(dist(start, end) / (_girth(layout.cell) * layout.cell.width * 2.6)))
        for step in range(dots + 1):
            _dot(layout.cell, colour).stamp(canvas, between(start, end, step / dots))
        return
    links = dict.fromkeys(route.tiles, 0)
    for here, there in pairwise(route.tiles):
        for way, direction in enumerate(grid.directions):
            links[here] |= (grid.step(here, direction) == there) << way
            links[there] |= (grid.step(there, direction) == here) << way
    *body, (goal, entry) = links.items()
    if body and entry:
        for edging in (True, False):
            for tile, ways in body:
                _shaft(layout.cell, ways, colour, edging).stamp(canvas, layout.centre(tile))
            _head(layout.cell, entry.bit_length() - 1, colour, edging, occupied).stamp(canvas, layout.centre(goal))


def _girth(cell: Cell) -> float:
    return max(0.075, 3.5 / cell.width)


def _coat(cell: Cell, colour: Colour, edging: bool) -> tuple[Colour, float]:
    """Its paint, and how far it reaches past the arrow itself."""
    return (INK if colour == WHITE else WHITE, _girth(cell) * 0.6) if edging else (colour, 0)


@stored
def _shaft(cell: Cell, links: int, colour: Colour, edging: bool) -> Sprite:
    pen = Pen(cell.width, 1.1 + 2 * _girth(cell))
    paint, extra = _coat(cell, colour, edging)
    for course in courses(cell, links):
        pen.line(course, paint, _girth(cell) + extra)
    return pen.sprite()


@stored
def _head(cell: Cell, way: int, colour: Colour, edging: bool, short: bool) -> Sprite:
    girth, (dx, dy) = _girth(cell), cell.steps[way]
    pen, length = Pen(cell.width, 1.5 + 10 * girth), hypot(dx, dy)
    paint, extra = _coat(cell, colour, edging)

    def at(back: float, aside: float) -> Point:
        return (dx * back - dy * aside) / length, (dy * back + dx * aside) / length

    tip = 0.46 if short else -0.04
    barbs = tip + girth * 4
    pen.line([at(length / 2, 0), at(min(length / 2, tip + girth * 2.4), 0)], paint, girth + extra)
    head = [at(tip, 0), at(barbs, girth * 2.3), at(barbs - girth * 0.7, 0), at(barbs, -girth * 2.3)]
    pen.shape(head, paint, paint, extra)
    return pen.sprite()


@stored
def _dot(cell: Cell, colour: Colour) -> Sprite:
    pen = Pen(cell.width * _girth(cell), 2.2)
    pen.disc((0, 0), 1, _coat(cell, colour, edging=True)[0])
    pen.disc((0, 0), 0.72, colour)
    return pen.sprite()
