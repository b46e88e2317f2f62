"""What a ruleset says about maps that are drawn by hand."""

from typing import Literal

from hegemon_engine.core.grid import Grid, Shape, grid_of
from hegemon_engine.ruleset.effects import Count, Data, Positive
from hegemon_engine.ruleset.land import Landscape

LONGEST_SIDE = 215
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


class DrawnCity(Data, frozen=True, kw_only=True):
    name: str = ""
    """By default, one of its nation's names or of its culture's."""
    at: str
    """Its tile, as in "K12"."""
    civilization: str = ""
    """Who plays it, if it is chosen. By default anybody may."""
    garrison: dict[str, Positive] = {}
    """The units of each troop that hold it, unless a nation starts in it."""
    start: bool = True
    """A nation may start here. If none does, it is a free city."""
    owner: str = ""
    """The start whose nation holds it too."""
    people: Count = 0
    """With 0, the usual number."""
    buildings: tuple[str, ...] = ()
    troops: dict[str, Positive] = {}
    """The units that its nation starts with, in place of the ruleset's."""
    technologies: tuple[str, ...] = ()
    """What its nation knows from the start."""


class DrawnArmy(Data, frozen=True):
    at: str
    troops: dict[str, Positive]
    """The units of each troop."""
    owner: str = ""
    """A start. Without one it is a band of the free peoples, which stays where it is."""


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
    armies: tuple[DrawnArmy, ...] = ()
    resources: dict[str, str] = {}
    """The special on each of these tiles."""
    sites: tuple[str, ...] = ()
    """On a map without starts, the tiles where nations may begin. Those that are not needed stay empty."""
    scattered: tuple[Literal["resources", "free cities"], ...] = ()
    """What the generator adds, anew for each game."""

    @property
    def starts(self) -> dict[str, DrawnCity]:
        return {key: city for key, city in self.cities.items() if city.start}

    @property
    def room(self) -> int:
        """The most nations that can start on it."""
        return len(self.starts or self.sites)

    @property
    def rows(self) -> list[str]:
        return [row for line in self.land.splitlines() if (row := "".join(line.split()))]

    def grid(self, shape: Shape) -> Grid:
        rows = self.rows
        return grid_of(shape, len(rows[0]), len(rows))
