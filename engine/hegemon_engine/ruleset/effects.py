"""Bonuses as data: an effect is a stat, an amount and requirements."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
"""A printed figure, which may have up to three decimals. The rules turn it into whole thousandths."""


class Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything read from a ruleset's files."""


class Stat(StrEnum):
    """What an effect may change. Head counts are in thousands, as a city's size is."""

    YIELD = "yield"
    """A city's output of the resource `of`."""
    TILE_YIELD = "tile_yield"
    """What each tile that meets the requirements gives of the resource `of`."""
    TOWNSFOLK = "townsfolk"
    """What every 1,000 people give of the resource `of`, whatever their job."""
    GRANTS = "grants"
    """The city counts as having the building `of`."""
    SIZE_LIMIT = "size_limit"
    """The size to which a city can grow."""
    FOOD_BOX = "food_box"
    """The food that 1,000 more people take."""
    GROWTH = "growth"
    CLEAN_WATER = "clean_water"
    """The city has clean water, whatever its size."""
    FIREWOOD = "firewood"
    """The wood a city burns in winter."""
    CONTENT = "content"
    """The people kept from being unhappy."""
    HAPPY = "happy"
    """The people made happy."""
    MARTIAL_LAW = "martial_law"
    """The people that each unit of the garrison keeps content."""
    MARTIAL_LIMIT = "martial_limit"
    """How many units may enforce martial law."""
    WAR_WEARINESS = "war_weariness"
    """The people made unhappy by each of the city's units abroad."""
    SPRAWL = "sprawl"
    """How many cities a nation may have before each further one costs mood and corruption."""
    CORRUPTION = "corruption"
    """The percentage of trade lost."""
    DISTANCE_CORRUPTION = "distance_corruption"
    """The further percentage lost for each tile from the capital."""
    SUPPORT = "support"
    """The work that each unit costs its home city."""
    FREE_SUPPORT = "free_support"
    """How many units cost nothing; never more than the city's size."""
    INDUSTRY_POLLUTION = "industry_pollution"
    """The percent chance of pollution for each unit of work."""
    PEOPLE_POLLUTION = "people_pollution"
    """The percent chance of pollution for every 1,000 people."""
    FREE_TECHNOLOGIES = "free_technologies"
    """Technologies gained once, on completion."""
    SHARED_LEARNING = "shared_learning"
    """The nation learns whatever this many others know."""
    NO_ANARCHY = "no_anarchy"
    """The nation changes government without anarchy."""
    SENATE = "senate"
    """The percent chance that a declaration of war is forbidden."""
    ESPIONAGE = "espionage"
    """Added to the percent chance of a spy's mission."""
    LOYALTY = "loyalty"
    """The level toward which a city's loyalty to its owner moves."""
    VETERANS = "veterans"
    """New land troops start as veterans."""
    ATTACK = "attack"
    """A nation's attack values."""
    DEFENCE = "defence"
    """The defence values of those who hold a city."""
    BARBARIAN_DEFENCE = "barbarian_defence"
    """A nation's defence values against barbarians."""
    RECOVERY = "recovery"
    """The percentage of the fallen who are only wounded."""
    COMMAND = "command"
    """The people kept in order while a commander is in the city."""
    QUARTERS = "quarters"
    """The percentage saved on the food and wages of troops in the city's land."""
    SIGHT = "sight"
    """How far a city sees."""
    MOVE = "move"
    """The move of troops of the domain `of`."""
    RIVER_BOATS = "river_boats"
    """Armies follow rivers as fast as roads."""
    SAFE_SEAS = "safe_seas"
    """None of the nation's ships sinks in the open sea."""
    NUCLEAR_SHIELD = "nuclear_shield"
    """The city stops a nuclear strike on its tile or beside it."""


class Effect(Data, frozen=True, cache_hash=True):
    """Amounts are added first, then the sum of all percents, then each factor in turn."""

    stat: Stat
    of: str = ""
    """The resource, building or domain, for a stat that needs one."""
    amount: Amount = 0
    percent: Annotated[int, Meta(ge=-100, le=10_000)] = 0
    times: Annotated[float, Meta(ge=0, le=1000)] = 1
    nationwide: bool = False
    """A building's effect reaches its own city, unless this is set. All other sources reach the whole nation."""
    building: str = ""
    """Only in cities with this building."""
    unless: str = ""
    """Only in cities without this building."""
    terrains: tuple[str, ...] = ()
    """For a tile yield: only on these terrains."""
    where_some: bool = False
    """For a tile yield: only where the tile already gives some."""
