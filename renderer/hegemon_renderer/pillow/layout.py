"""Where tiles fall on a picture, and which parts of it are already taken."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from hegemon_engine.core.grid import Grid, Shape, Tile
from hegemon_renderer.scene.camera import Window, extent, row_pitch

Point = tuple[float, float]

NEAR, FAR = 40, 20
"""Tile widths in pixels. From `NEAR` up everything is drawn in full; below `FAR`, only what shapes the world."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, size: tuple[float, float]) -> "Box":
        left, top = round(centre[0] - size[0] / 2), round(centre[1] - size[1] / 2)
        return cls(left, top, left + round(size[0]), top + round(size[1]))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]


class Cell(NamedTuple):
    """A tile's size in whole pixels, so that one sprite fits every tile without a seam."""

    shape: Shape
    width: int
    pitch: int
    """From one row to the next."""

    @property
    def steps(self) -> list[Point]:
        """To the centre of the neighbour in each of the grid's directions, in tile widths."""
        down = self.pitch / self.width
        if self.shape is Shape.HEX:
            return [(1, 0), (0.5, down), (-0.5, down), (-1, 0), (-0.5, -down), (0.5, -down)]
        return [(round(cos(radians(angle))), round(sin(radians(angle)))) for angle in range(0, 360, 45)]

    @property
    def corners(self) -> list[Point]:
        """Clockwise, from the top of the eastern side."""
        if self.shape is Shape.SQUARE:
            return [(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
        third = self.pitch / self.width / 3
        return [(0.5, -third), (0.5, third), (0, 2 * third), (-0.5, third), (-0.5, -third), (0, -2 * third)]


class Layout:
    """Shows a window on the grid in an area of a picture."""

    def __init__(self, grid: Grid, window: Window, area: Box) -> None:
        self.grid, self.area = grid, area
        width = max(2, int(area.width / window.width))
        pitch = max(1, int(width * row_pitch(grid.shape)))
        self.cell = Cell(grid.shape, width, pitch)
        across, down = round(extent(grid)[0] * width), grid.height * pitch
        left = _origin(area.left, area.width, window.x * width, across)
        top = _origin(area.top, area.height, window.y / row_pitch(grid.shape) * pitch, down)
        self.world = Box(left, top, left + across, top + down)
        self.shown = Box(*map(max, area[:2], self.world[:2]), *map(min, area[2:], self.world[2:]))
        """The part of the area that the world covers."""
        self._shift = width // 2 if grid.shape is Shape.HEX else 0

    def centre(self, tile: Tile) -> tuple[int, int]:
        row, column = divmod(tile, self.grid.width)
        _, width, pitch = self.cell
        x = self.world.left + column * width + width // 2 + (row & 1) * self._shift
        return x, self.world.top + row * pitch + pitch // 2

    @property
    def columns(self) -> range:
        """Those that can be seen, even in part."""
        first, last = ((x - self.world.left) // self.cell.width for x in (self.area.left, self.area.right))
        return range(max(0, first - 1), min(self.grid.width, last + 1))

    @property
    def rows(self) -> range:
        first, last = ((y - self.world.top) // self.cell.pitch for y in (self.area.top, self.area.bottom))
        return range(max(0, first - 1), min(self.grid.height, last + 2))


def _origin(start: int, room: int, centre: float, length: int) -> int:
    if length <= room:
        return start + (room - length) // 2
    return start + min(0, max(room - length, round(room / 2 - centre)))


class Space:
    """Hands out room on a picture, so that no two labels collide."""

    def __init__(self, area: Box) -> None:
        self.area = area
        self.taken: list[Box] = []

    def claim(self, size: tuple[int, int], centres: Iterable[Point]) -> Box | None:
        """The first of these places that is free once nudged inside the picture, or None."""
        for centre in centres:
            box = self.inside(size, centre)
            if not any(map(box.overlaps, self.taken)):
                self.taken.append(box)
                return box
        return None

    def inside(self, size: tuple[int, int], centre: Point) -> Box:
        x = min(max(centre[0], self.area.left + size[0] / 2), self.area.right - size[0] / 2)
        y = min(max(centre[1], self.area.top + size[1] / 2), self.area.bottom - size[1] / 2)
        return Box.around((x, y), size)
