"""Hex and square grids that do not wrap. A tile is its index in a flat, row-by-row layer."""

import re
from enum import StrEnum
from functools import lru_cache

Tile = int


class Shape(StrEnum):
    HEX = "hex"
    """Pointy-topped, with every second row shifted half a tile to the east."""
    SQUARE = "square"
    """With eight neighbours."""


_DIRECTIONS = {
    Shape.HEX: ("e", "se", "sw", "w", "nw", "ne"),
    Shape.SQUARE: ("e", "se", "s", "sw", "w", "nw", "n", "ne"),
}
_LABEL = re.compile(r"([a-z]{1,2})([0-9]{1,3})", re.IGNORECASE | re.ASCII)


class Grid:
    """Geometry alone. Get one from `grid_of`, which shares its tables."""

    def __init__(self, shape: Shape, width: int, height: int) -> None:
        self.shape, self.width, self.height = shape, width, height
        self.size = width * height
        self.directions = _DIRECTIONS[shape]
        self.neighbours = tuple(
            tuple(to for way in self.directions if (to := self.step(tile, way)) is not None)
            for tile in range(self.size)
        )
        self._is_hex = shape is Shape.HEX
        self._axial = [(x - (y >> 1) * self._is_hex, y) for y in range(height) for x in range(width)]
        self._discs: dict[tuple[Tile, int], tuple[Tile, ...]] = {}

    def at(self, x: int, y: int) -> Tile | None:
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def xy(self, tile: Tile) -> tuple[int, int]:
        return tile % self.width, tile // self.width

    def step(self, tile: Tile, direction: str) -> Tile | None:
        """The neighbour in one of `directions`, or None off the map."""
        x, y = self.xy(tile)
        dx = ("e" in direction) - ("w" in direction)
        dy = ("s" in direction) - ("n" in direction)
        if self.shape is Shape.HEX and dy:
            dx = (y & 1) - (dx < 0)
        return self.at(x + dx, y + dy)

    def distance(self, a: Tile, b: Tile) -> int:
        (aq, ay), (bq, by) = self._axial[a], self._axial[b]
        dq, dy = aq - bq, ay - by
        return (abs(dq) + abs(dy) + abs(dq + dy)) >> 1 if self._is_hex else max(abs(dq), abs(dy))

    def within(self, tile: Tile, radius: int) -> tuple[Tile, ...]:
        """The tile and all within `radius` of it, nearest first."""
        if (disc := self._discs.get((tile, radius))) is None:
            x, y = self.xy(tile)
            rows = range(max(0, y - radius), min(self.height, y + radius + 1))
            columns = range(max(0, x - radius), min(self.width, x + radius + 1))
            box = (row * self.width + column for row in rows for column in columns)
            ranked = sorted((self.distance(tile, other), other) for other in box)
            disc = self._discs[tile, radius] = tuple(other for far, other in ranked if far <= radius)
        return disc

    def label(self, tile: Tile) -> str:
        """The tile's coordinates as players write them: "K12"."""
        x, y = self.xy(tile)
        return f"{column_label(x)}{y + 1}"

    def find(self, label: str) -> Tile | None:
        """The tile with these coordinates, or None if they are malformed or off the map."""
        if not (match := _LABEL.fullmatch(label)):
            return None
        column = 0
        for letter in match[1].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        return self.at(column - 1, int(match[2]) - 1)


def column_label(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    first, last = divmod(x, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


@lru_cache(maxsize=16)
def grid_of(shape: Shape, width: int, height: int) -> Grid:
    return Grid(shape, width, height)
