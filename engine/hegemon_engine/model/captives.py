"""People carried off from a stormed city."""

from collections.abc import Hashable

from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId
from hegemon_engine.model.cities import CityEvent


class Release(BaseOrder, frozen=True):
    """Free the captives taken from a nation."""

    nation: NationId

    @property
    def slot(self) -> Hashable:
        return "release", self.nation


class Ransom(BaseOrder, frozen=True):
    """Buy back one's people from their captor, who cannot refuse."""

    nation: NationId

    @property
    def slot(self) -> Hashable:
        return "ransom", self.nation


class CaptivesTaken(CityEvent, frozen=True):
    captor: NationId
    nation: NationId
    people: int


class CaptivesReturned(BaseEvent, frozen=True):
    captor: NationId
    nation: NationId
    people: int
    host: NationId
    """In whose city they settle: their own nation's, or if it has none their captor's, as free people."""
    ransom: Milli = 0
