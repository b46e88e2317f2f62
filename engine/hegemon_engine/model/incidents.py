"""Random events. Each waits a turn for its nation's choice."""

from collections.abc import Hashable

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, BaseOrder, Record
from hegemon_engine.model.cities import CityEvent


class Dilemma(Record, frozen=True):
    incident: str
    city: Tile
    size: int
    """The city's when it arose, which costs and gains are reckoned by."""
    option: int | None = None
    """What has been chosen and paid for. Without a choice, the first is taken."""


class Decide(BaseOrder, frozen=True):
    option: int
    """From 0."""

    @property
    def slot(self) -> Hashable:
        return "decide"


class IncidentArose(CityEvent, frozen=True):
    incident: str


class IncidentEnded(CityEvent, frozen=True):
    """With what it did, beside what its outcome prints."""

    incident: str
    option: int
    went_wrong: bool
    stocks: dict[str, Milli]
    people: int = 0
    science: Milli = 0
    soldiers: int = 0
    razed: str = ""


class FortuneEnded(BaseEvent, frozen=True):
    fortune: str


class Uprising(BaseEvent, frozen=True):
    """Several bands of barbarians have risen at once, near one of the nation's cities."""

    near: Tile
    bands: int
