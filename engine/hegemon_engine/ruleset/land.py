"""What a ruleset says about land: terrains, their resources and improvements, and where nations start."""

from enum import IntEnum, StrEnum

from hegemon_engine.core.grid import Shape
from hegemon_engine.ruleset.effects import Amount, Count, Data, Effect, Percent, Positive


class Landscape(StrEnum):
    """The kinds of country that maps are made of and drawn as. A ruleset says which terrain stands for each."""

    SEA = "sea"
    MEADOW = "meadow"
    STEPPE = "steppe"
    DESERT = "desert"
    TUNDRA = "tundra"
    FOREST = "forest"
    HILLS = "hills"
    MOUNTAINS = "mountains"


class Climate(IntEnum):
    COLD = 0
    TEMPERATE = 1
    HOT = 2


class Terrain(Data, frozen=True):
    name: str
    landscapes: tuple[Landscape, ...]
    """What it stands for. It is drawn as the first."""
    yields: dict[str, Count]
    move_cost: Positive
    """Of entering it."""
    defence: Count = 0
    """The percentage added to a defender's rating."""

    @property
    def is_water(self) -> bool:
        return Landscape.SEA in self.landscapes


class Special(Data, frozen=True):
    """A natural resource on a tile."""

    name: str
    terrains: tuple[str, ...]
    """Where it is found."""
    yields: dict[str, Count]
    """Added to the terrain's."""
    icon: str
    """The name of a Material Design icon."""
    fresh_water: bool = False
    """It waters a city, as a river does."""
    frequency: Percent = 8
    """About this share of the tiles that suit it have it."""
    climates: tuple[Climate, ...] = ()
    """If any are named, it is found only in them."""


class Improvement(Data, frozen=True):
    """Work that settlers do on a tile. Most stay on it; those with `becomes` or `cleans` change it instead."""

    name: str
    turns: dict[str, Positive]
    """The terrains it may be done on, with the turns that 1,000 settlers take at pace 1."""
    look: str = ""
    """How it is drawn: road, rail, field, mine, mill, fort or tower."""
    tech: str = ""
    """The technology that it needs."""
    river_tech: str = ""
    """Also needed on a river."""
    needs: str = ""
    """An improvement that must be there first."""
    needs_water: bool = False
    """Water, a river or the same improvement must be on or beside the tile."""
    effects: tuple[Effect, ...] = ()
    """Only of `tile_yield`."""
    move_cost: Amount | None = None
    """The cost of a step between two tiles that both have it."""
    defence: Count = 0
    """The percentage added to a defender's rating."""
    heals: bool = False
    """The wounded heal here, as in a city."""
    claims: Count = 0
    """It is built on nobody's land, and claims that within this radius."""
    becomes: str = ""
    """The terrain that the tile is turned into."""
    cleans: bool = False
    """It removes pollution."""

    @property
    def lasting(self) -> bool:
        return not (self.becomes or self.cleans)


class Biome(Data, frozen=True):
    """A kind of start, which a player may choose."""

    name: str
    landscape: Landscape
    """What lies about the capital. The sea means a coast and a river."""
    climate: Climate
    """0 is cold, 1 temperate and 2 hot."""
    skill: str
    """The name that its effects go by."""
    effects: tuple[Effect, ...]
    stocks: dict[str, Count]
    """Added to the nation's first stocks."""


class MapRules(Data, frozen=True):
    shape: Shape
    """Of a tile."""
    land_per_nation: Positive = 170
    """The tiles of land for each nation, on a map that is made to fit."""
    largest: Positive = 100
    """The longest side a map may have."""
    river_yields: dict[str, Count] = {}
    """What a river adds to a tile."""
    essential: tuple[str, ...] = ()
    """Resources that every capital's own land gives."""
    feeds: Count = 0
    """The size of city that every capital's own land can feed, unimproved."""
    worth: dict[str, Count] = {}
    """What a unit of each resource counts for when starts are made equal."""
    usual: str = ""
    """The drawn map or the landmass that a game is played on, unless it chooses another."""
