"""Revolts, and the fall and return of nations."""

from collections.abc import Hashable
from enum import StrEnum
from typing import Literal

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId
from hegemon_engine.model.cities import CityEvent


class Remedy(StrEnum):
    FORCE = "force"
    AGREEMENT = "agreement"


class Quell(BaseOrder, frozen=True):
    city: Tile
    remedy: Remedy

    @property
    def slot(self) -> Hashable:
        return "revolt", self.city


class StartOver(BaseOrder, frozen=True):
    """A fallen nation begins again on free land, keeping what it knows."""

    @property
    def slot(self) -> Hashable:
        return "start over"


class Revolted(CityEvent, frozen=True):
    turns_left: int
    """The turns in which it can still be quelled."""


class RevoltEnded(CityEvent, frozen=True):
    remedy: Remedy
    deaths: int


class BrokeAway(CityEvent, frozen=True):
    nation: NationId


class NationFell(BaseEvent, frozen=True):
    nation: NationId
    cause: Literal["conquest", "revolt"]


class StartedOver(BaseEvent, frozen=True):
    nation: NationId
