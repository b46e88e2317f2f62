"""Sieges."""

from typing import Self

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import TaskOrder
from hegemon_engine.model.base import NationId
from hegemon_engine.model.cities import CityEvent


class Besiege(TaskOrder, frozen=True):
    """Camp beside an enemy city and starve its garrison. When the siege has run its course, assault."""

    tile: Tile


class Besieged(CityEvent, frozen=True):
    owner: NationId
    besiegers: tuple[NationId, ...]
    turns: int
    starved: tuple[tuple[NationId, int], ...]
    """The soldiers that each nation of the garrison lost."""

    def as_rumour(self) -> Self:
        return replace(self, starved=(), to=())


class SiegeLifted(CityEvent, frozen=True):
    pass
