"""Technologies and breakthroughs."""

from collections.abc import Hashable
from typing import Literal

from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId, written

Source = Literal["research", "wonder", "deal", "spy"]


class Research(BaseOrder, frozen=True):
    """Aim for a technology, learning what it requires on the way."""

    goal: str

    @property
    def slot(self) -> Hashable:
        return "research"


class Discovered(BaseEvent, frozen=True):
    technology: str
    source: Source = written("research")


class FutureDiscovered(BaseEvent, frozen=True):
    count: int
    """How many future technologies the nation now has."""


class EraReached(BaseEvent, frozen=True):
    nation: NationId
    era: str


class BrokeThrough(BaseEvent, frozen=True):
    breakthrough: str
