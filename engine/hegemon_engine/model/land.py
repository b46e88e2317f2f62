"""The map: flat layers with one byte a tile."""

from hegemon_engine.core.grid import Grid, Shape, grid_of
from hegemon_engine.model.base import State

UNKNOWN, RUMOURED_LAND, RUMOURED_WATER = 255, 254, 253
"""What a nation's map has in place of a terrain where it has not explored."""

POLLUTED = 1 << 7


class Land(State):
    shape: Shape
    width: int
    height: int
    terrain: bytearray
    """A position in the ruleset's terrains."""
    river: bytearray
    """Bit `i` is set if a river runs between this tile's centre and its neighbour in `grid.directions[i]`.

    A river's mouth points at water, whose own byte stays 0.
    """
    special: bytearray
    """0, or one more than a position in the ruleset's specials."""
    climate: bytearray
    works: bytearray
    """The ruleset's `improvement_bits`, and `POLLUTED`."""
    owner: bytearray

    @property
    def grid(self) -> Grid:
        return grid_of(self.shape, self.width, self.height)

    def explored(self, tile: int) -> bool:
        return self.terrain[tile] < RUMOURED_WATER
