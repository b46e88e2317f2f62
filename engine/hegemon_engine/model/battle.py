"""Battles, captures and barbarians."""

from typing import Literal

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, NationId, Record
from hegemon_engine.model.cities import CityEvent


class Combatant(Record, frozen=True):
    nation: NationId
    attacking: bool
    troops: tuple[tuple[str, int], ...]
    """The soldiers of each type that it brought."""
    rating: int
    killed: int
    """Its own dead, and those who surrendered. An army that is lost takes its wounded with it."""
    wounded: int
    fate: Literal["won", "stood", "retreated", "surrendered", "destroyed"]


class Battle(BaseEvent, frozen=True):
    tile: Tile
    sides: tuple[Combatant, ...]
    rounds: int
    """0 for an overrun."""
    city: str = ""
    """The name of the city fought over, if any."""


class CityCaptured(CityEvent, frozen=True):
    taker: NationId
    loser: NationId
    plunder: Milli


class NuclearStrike(BaseEvent, frozen=True):
    nation: NationId
    tile: Tile
    stopped: bool
    deaths: int


class BarbariansSighted(BaseEvent, frozen=True):
    tile: Tile


class BountyPaid(BaseEvent, frozen=True):
    tile: Tile
    gold: Milli


class CitySacked(CityEvent, frozen=True):
    """Barbarians take gold and go; they hold no cities of their own accord."""

    plunder: Milli
