"""A grid to draw a map on, and the fields of numbers that it is drawn from."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hegemon_engine.core.grid import Grid, Shape, Tile

Field = NDArray[np.float64]
"""A number for every tile."""
Mask = NDArray[np.bool_]

_T = TypeVar("_T")
_LATTICE = 64
_HEX_ROW_HEIGHT = 0.866


class Canvas:
    """Fields are made with arithmetic and square roots alone, which give the same bits on every machine."""

    def __init__(self, grid: Grid, seed: int) -> None:
        self.grid = grid
        self._generator = np.random.Generator(np.random.PCG64(seed))
        self.rows, self.columns = np.divmod(np.arange(grid.size), grid.width)
        hexes = grid.shape is Shape.HEX
        self.x: Field = self.columns + (self.rows % 2) * (0.5 if hexes else 0.0)
        self.y: Field = self.rows * (_HEX_ROW_HEIGHT if hexes else 1.0)
        self.from_edge: Field = np.minimum.reduce(
            [self.columns, self.rows, grid.width - 1 - self.columns, grid.height - 1 - self.rows], dtype=np.float64
        )
        self.sides = grid.neighbours if hexes else _square_sides(grid)
        """The neighbours that share an edge with each tile. Coasts and rivers never hang on a corner."""
        most = len(grid.directions)
        self._ways = np.array(
            [around + (tile,) * (most - len(around)) for tile, around in enumerate(grid.neighbours)]
        ).T.copy()

    def scatter(self) -> Field:
        """Unrelated numbers from 0 to 1."""
        return self.draws(self.grid.size)

    def draws(self, count: int) -> Field:
        return self._generator.random(count)

    def shuffled(self, things: Sequence[_T]) -> list[_T]:
        return [things[at] for at in np.argsort(self._generator.random(len(things)), kind="stable").tolist()]

    def noise(self, scale: float, *, roughness: float = 0.5) -> Field:
        """Smooth swells about `scale` tiles across, mostly from -0.5 to 0.5, with finer ones on top if it is rough."""
        total, strength = self._swells(scale), roughness
        while strength and (scale := scale / 2) >= 1.5:
            total += strength * self._swells(scale)
            strength *= roughness
        return total

    def _swells(self, scale: float) -> Field:
        lattice = self._generator.random((_LATTICE, _LATTICE)) - 0.5
        along, across, left, top = self._generator.random(4) - 0.5
        stretch = scale * np.sqrt(along * along + across * across)
        u = (self.x * along + self.y * across) / stretch + left * _LATTICE
        v = (self.y * along - self.x * across) / stretch + top * _LATTICE
        i, j = np.floor(u).astype(int), np.floor(v).astype(int)
        du, dv = _ease(u - i), _ease(v - j)
        near, far = (
            lattice[i % _LATTICE, row % _LATTICE] * (1 - du) + lattice[(i + 1) % _LATTICE, row % _LATTICE] * du
            for row in (j, j + 1)
        )
        swells: Field = near * (1 - dv) + far * dv
        return swells

    def blur(self, field: Field | Mask, times: int = 1) -> Field:
        blurred = field.astype(np.float64)
        for _ in range(times):
            blurred = sum((blurred[way] for way in self._ways), blurred) / (len(self._ways) + 1)
        return blurred

    def beside(self, mask: Mask) -> Mask:
        """The tiles in the mask or next to it."""
        near: Mask = mask | mask[self._ways].any(axis=0)
        return near

    def slope(self, field: Field) -> Field:
        steepest: Field = np.abs(field[self._ways] - field).max(axis=0)
        return steepest

    def span(self, x: float, y: float) -> Field:
        """How far each tile is from a point, as the crow flies."""
        return np.sqrt((self.x - x) * (self.x - x) + (self.y - y) * (self.y - y))

    def halo(self, tile: Tile, inner: float, outer: float) -> Field:
        """1 within the inner radius, fading to 0 at the outer."""
        return _ease(np.clip((outer - self.span(self.x[tile], self.y[tile])) / (outer - inner), 0, 1))

    def distances(self, tile: Tile, tiles: NDArray[np.intp]) -> NDArray[np.intp]:
        """`Grid.distance` to each of the tiles."""
        east, south = self.columns[tiles] - self.columns[tile], self.rows[tiles] - self.rows[tile]
        if self.grid.shape is Shape.HEX:
            east -= self.rows[tiles] // 2 - self.rows[tile] // 2
            east = np.maximum(np.abs(east), np.abs(east + south))
        far: NDArray[np.intp] = np.maximum(np.abs(east), np.abs(south))
        return far

    def piece(self, start: Tile, unseen: list[bool]) -> list[Tile]:
        """All the unseen tiles that are joined to the start by their sides. They are then seen."""
        unseen[start] = False
        for tile in (piece := [start]):
            for other in self.sides[tile]:
                if unseen[other]:
                    unseen[other] = False
                    piece.append(other)
        return piece

    def steps(self, starts: Iterable[Tile], over: Mask, limit: int | None = None) -> Field:
        """The steps from the nearest start, on a walk that stays in the mask. Infinite past the limit."""
        steps = np.full(self.grid.size, np.inf)
        front = np.fromiter(starts, dtype=np.intp)
        for step in range(self.grid.size if limit is None else limit + 1):
            if not len(front):
                break
            steps[front] = step
            reached = self._ways[:, front].ravel()
            front = np.unique(reached[over[reached] & np.isinf(steps[reached])])
        return steps

    def mask(self, tiles: Iterable[Tile]) -> Mask:
        mask = np.zeros(self.grid.size, dtype=np.bool_)
        mask[list(tiles)] = True
        return mask


def tiles_in(mask: Mask) -> list[Tile]:
    tiles: list[Tile] = np.flatnonzero(mask).tolist()
    return tiles


def rank(field: Field, among: Mask) -> Field:
    """For each tile, the share of the masked tiles that have a lower value."""
    values = np.sort(field[among])
    return np.searchsorted(values, field) / max(1, len(values))


def _ease(t: Field) -> Field:
    return t * t * (3 - 2 * t)


def _square_sides(grid: Grid) -> tuple[tuple[Tile, ...], ...]:
    return tuple(
        tuple(other for other in around if abs(other - tile) in (1, grid.width))
        for tile, around in enumerate(grid.neighbours)
    )
