"""Defeat, and the nations that live on under a victor."""

from collections.abc import Hashable
from enum import StrEnum
from typing import Literal

from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import NOBODY, BaseEvent, NationId, Record
from hegemon_engine.model.diplomacy import DiplomaticOrder

DESTRUCTION = "destruction"
"""A victor's third choice, beside the two bonds."""


class Bond(StrEnum):
    TRIBUTE = "tribute"
    VASSALAGE = "vassalage"


class Subjection(Record, frozen=True):
    overlord: NationId
    bond: Bond
    since: int
    rebelled: int = 0
    """The turn in which the subject rose, if it is fighting for its freedom."""
    decreed: int = 0
    """The turn of the last decree."""


class Sue(DiplomaticOrder, frozen=True):
    """Give up a war, on the victor's standing terms."""


class Rebel(DiplomaticOrder, frozen=True):
    """Rise against the overlord. The war bites the turn after."""


class Liberate(DiplomaticOrder, frozen=True):
    """Set a subject free."""


class Decree(DiplomaticOrder, frozen=True):
    """A vassal is told at this deadline, and obeys at the next unless it rebels."""

    duty: Literal["war", "army", "goods"]
    enemy: NationId = NOBODY
    good: str = ""
    amount: Milli = 0

    @property
    def slot(self) -> Hashable:
        return "decree", self.nation


class Subjugated(BaseEvent, frozen=True):
    nation: NationId
    overlord: NationId
    bond: Bond


class Decreed(BaseEvent, frozen=True):
    overlord: NationId
    decree: Decree


class DecreeObeyed(BaseEvent, frozen=True):
    overlord: NationId
    decree: Decree
    soldiers: int = 0


class Rebelled(BaseEvent, frozen=True):
    nation: NationId
    overlord: NationId
    free_after: int
    """The turn at whose end it is free, if it holds its capital."""


class Freed(BaseEvent, frozen=True):
    nation: NationId
    overlord: NationId
    cause: Literal["war", "released", "overlord_fell", "loop"]
