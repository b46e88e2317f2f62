"""Cities' queues, purchases and wonders."""

from collections.abc import Hashable

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId
from hegemon_engine.model.cities import CityEvent

LONGEST_QUEUE = 10


class Build(BaseOrder, frozen=True):
    """Replace a city's queue. Work already gathered goes to whatever now stands first."""

    city: Tile
    items: tuple[str, ...]

    @property
    def slot(self) -> Hashable:
        return "queue", self.city


class Buy(BaseOrder, frozen=True):
    """Pay gold for the work that an item lacks. A wonder is finished with the turn's work; anything else at once."""

    city: Tile
    item: str

    @property
    def slot(self) -> Hashable:
        return "purchase", self.city


class Built(CityEvent, frozen=True):
    item: str
    bought: bool = False


class WonderBuilt(BaseEvent, frozen=True):
    nation: NationId
    wonder: str


class WonderLost(CityEvent, frozen=True):
    """Another nation finished it first. The city keeps its work."""

    wonder: str
    winner: NationId
