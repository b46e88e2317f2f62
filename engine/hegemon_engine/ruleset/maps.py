"""What a ruleset says about maps that are drawn by hand."""

from hegemon_engine.core.grid import Grid, Shape, grid_of
from hegemon_engine.ruleset.effects import Data, Positive
from hegemon_engine.ruleset.land import Landscape

SIGNS = {
    "~": Landscape.SEA,
    ".": Landscape.MEADOW,
    ",": Landscape.STEPPE,
    ":": Landscape.DESERT,
    "*": Landscape.TUNDRA,
    "f": Landscape.FOREST,
    "n": Landscape.HILLS,
    "^": Landscape.MOUNTAINS,
}


class Landmass(Data, frozen=True):
    """A ready-made coast. It is stretched to the map, and the generator fills it."""

    name: str
    summary: str
    sketch: str
    """A line for each row: "~" is sea, "^" a range, and any other sign is land."""

    @property
    def rows(self) -> list[str]:
        return self.sketch.split()


class DrawnCity(Data, frozen=True):
    name: str
    at: str
    """Its tile, as in "K12"."""
    civilization: str
    """Who plays it, if it is chosen."""
    garrison: dict[str, Positive] = {}
    """The units of each troop that hold it for the free peoples, if it is not."""


class DrawnMap(Data, frozen=True):
    name: str
    summary: str
    turns: Positive
    """The last turn, unless a game sets its own."""
    land: str
    """A line for each row, and one of `SIGNS` for each tile. Spaces count for nothing."""
    cities: dict[str, DrawnCity]
    rivers: tuple[str, ...] = ()
    """Each is its tiles from spring to mouth, as in "K12 K11 L10"."""

    @property
    def rows(self) -> list[str]:
        return [row for line in self.land.splitlines() if (row := "".join(line.split()))]

    def grid(self, shape: Shape) -> Grid:
        rows = self.rows
        return grid_of(shape, len(rows[0]), len(rows))
