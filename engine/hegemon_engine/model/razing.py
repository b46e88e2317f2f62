"""The destruction of a conquered city."""

from collections.abc import Hashable
from typing import Self

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseOrder, NationId
from hegemon_engine.model.cities import CityEvent


class Raze(BaseOrder, frozen=True):
    """Destroy an occupied city as the turn ends, if the nation's soldiers still hold it then."""

    city: Tile

    @property
    def slot(self) -> Hashable:
        return "raze", self.city


class CityRazed(CityEvent, frozen=True):
    nation: NationId
    people: int
    loot: Milli

    def as_rumour(self) -> Self:
        return replace(self, people=0, loot=0, to=())
