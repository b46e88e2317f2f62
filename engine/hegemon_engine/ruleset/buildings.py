"""What a ruleset says about things that cities make, other than troops."""

from typing import Literal

from hegemon_engine.ruleset.effects import Count, Data, Effect, Positive


class Item(Data, frozen=True, kw_only=True):
    """Anything that can stand in a city's queue."""

    name: str
    cost: dict[str, Count]
    """Work is gathered by the city; anything else is taken from the national store on completion."""
    tech: str = ""
    """The technology that it needs."""
    breakthroughs: Count = 0
    """How many breakthroughs, of any kind, the nation must have made."""
    needs: tuple[str, ...] = ()
    """Buildings that the city must have."""
    wonder: str = ""
    """A wonder that must stand somewhere in the world."""
    site: Literal["", "coast", "river"] = ""
    """Where the city must stand."""


class Building(Item, frozen=True, kw_only=True):
    upkeep: Count = 0
    """Gold a turn."""
    effects: tuple[Effect, ...] = ()
    group: str = ""
    """A city has the use of only one building of a group."""
    capital: bool = False
    """It makes its city the capital, and a nation has one at most."""
    upgrades: str = ""
    """It is the next level of this building, and takes its place."""


class Wonder(Building, frozen=True, kw_only=True):
    """A building of which the world has only one."""


class Part(Item, frozen=True, kw_only=True):
    count: Positive
    """How many a spaceship takes."""


class SpaceRules(Data, frozen=True):
    flight: Positive
    """Turns from launch to victory."""
    parts: dict[str, Part]


class ActionRules(Data, frozen=True):
    """Cities have no queues. Each building takes one action a turn, paid for at once: built, upgraded or recruiting."""

    recruits: Positive
    """The units that one building raises in a turn."""


class Price(Data, frozen=True):
    """The gold for `w` missing work is `w * linear + w * w / square`."""

    linear: Positive
    square: Count = 0


class BuyingRules(Data, frozen=True):
    building: Price
    wonder: Price
    troop: Price
