"""What settlers do. Each order that names a tile marches there first."""

from collections.abc import Hashable

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyOrder, TaskOrder
from hegemon_engine.model.base import BaseEvent, NationId
from hegemon_engine.model.cities import CityEvent


class Found(TaskOrder, frozen=True):
    tile: Tile
    name: str = ""
    """If empty, the civilization's next city name."""


class Improve(TaskOrder, frozen=True):
    tile: Tile
    improvement: str


class Automate(TaskOrder, frozen=True):
    """Improve and clean the nation's land, the most useful work first, until told otherwise."""


class Join(TaskOrder, frozen=True):
    """Become part of a city's people."""

    city: Tile


class Gather(ArmyOrder, frozen=True):
    """Take on more people from the city they stand in."""

    people: int

    @property
    def slot(self) -> Hashable:
        return "gather", self.army


class CityFounded(CityEvent, frozen=True):
    nation: NationId


class PeopleSettled(CityEvent, frozen=True):
    people: int


class WorkDone(BaseEvent, frozen=True):
    tile: Tile
    improvement: str
