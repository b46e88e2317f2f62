"""Winning cities without a battle: bribes, propaganda, noble families and quests."""

from collections.abc import Hashable
from typing import Literal

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import BaseOrder, NationId, Record
from hegemon_engine.model.cities import CityEvent

Claim = Literal["loyalty", "command", "neglect", "cession", "terms"]
"""Why a city changes hands without a battle."""


class Suitor(Record, frozen=True):
    """Another nation that a city thinks well of, and how it stands beside the viewer."""

    nation: NationId
    hint: Literal["ahead", "close", "behind"]


class Quest(Record, frozen=True):
    """What a free city asks: to kill its marauders, to send it goods, or to station soldiers in its grounds."""

    task: Literal["marauders", "goods", "guard"]
    until: int
    amount: int
    """The marauders, the goods in printed units, or the soldiers."""
    good: str = ""
    lair: Tile | None = None
    asked: tuple[NationId, ...] = ()
    """A view leaves it empty."""


class CourtingOrder(BaseOrder, frozen=True):
    city: Tile

    @property
    def slot(self) -> Hashable:
        return type(self).__name__, self.city


class Bribe(CourtingOrder, frozen=True):
    """Pay a city's governors, for loyalty at once."""


class Propaganda(CourtingOrder, frozen=True):
    """Pay once, for a little loyalty in each of several turns."""


class Aid(CourtingOrder, frozen=True):
    """Send the goods that a city's quest asks for."""


class Court(CourtingOrder, frozen=True):
    """Make a gift to one of a city's noble families."""

    family: str


class CityWavers(CityEvent, frozen=True):
    """Unless something changes, it goes over at the next deadline."""

    owner: NationId
    toward: NationId
    claim: Claim


class CitySteadied(CityEvent, frozen=True):
    owner: NationId
    toward: NationId


class CityWentOver(CityEvent, frozen=True):
    taker: NationId
    loser: NationId
    claim: Claim


class FamilyTurned(CityEvent, frozen=True):
    family: str
    patron: NationId
    former: NationId


class QuestOffered(CityEvent, frozen=True):
    quest: Quest


class QuestEnded(CityEvent, frozen=True):
    quest: Quest
    heroes: tuple[NationId, ...]
    """Empty if nobody did it in time."""
    loyalty: int


class ServiceNoticed(CityEvent, frozen=True):
    """The city saw barbarians beaten nearby."""

    loyalty: int
