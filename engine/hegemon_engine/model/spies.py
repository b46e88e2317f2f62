"""Spies' missions, and what an embassy knows."""

from collections.abc import Hashable

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.base import BaseOrder, NationId, Record
from hegemon_engine.model.cities import CityEvent
from hegemon_engine.ruleset.statecraft import Mission


class Dossier(Record, frozen=True):
    government: str
    technologies: tuple[str, ...]
    goal: str
    stocks: dict[str, Milli]
    cities: int
    people: int
    soldiers: int


class Spy(BaseOrder, frozen=True):
    mission: Mission
    city: Tile

    @property
    def slot(self) -> Hashable:
        return "spy", self.city


class Spied(CityEvent, frozen=True):
    """A mission has succeeded."""

    mission: Mission
    nation: NationId
    """Whose city it is."""
    prize: str = ""
    """The technology stolen or the building destroyed. Empty if there was none."""


class Investigated(CityEvent, frozen=True):
    nation: NationId
    people: int
    buildings: tuple[str, ...]
    queue: tuple[str, ...]
    garrison: tuple[Regiment, ...]
    loyalty: int
    health: int


class SpyCaught(CityEvent, frozen=True):
    mission: Mission
    sender: NationId
    nation: NationId


class Undermined(CityEvent, frozen=True):
    """Somebody's spy has stolen, sabotaged or incited here, and got away."""

    mission: Mission
    prize: str = ""
