"""Relations between nations, which are all public, and the calls that allies make on each other."""

from collections.abc import Hashable
from enum import StrEnum

from hegemon_engine.model.base import NOBODY, BaseEvent, BaseOrder, NationId, Record


class Stance(StrEnum):
    PEACE = "peace"
    WAR = "war"
    ALLIANCE = "alliance"
    CEASE_FIRE = "cease_fire"
    """Armies treat it as peace. When it runs out, the war goes on."""


class Relation(Record, frozen=True, cache_hash=True):
    """Two nations with no relation are at peace."""

    nations: tuple[NationId, NationId]
    """The lower number first."""
    stance: Stance
    since: int
    """The first turn in which it holds."""
    until: int = 0
    """The last turn of a cease-fire."""
    aggressor: NationId = NOBODY
    """Who began the war, if only one did."""


class Summons(Record, frozen=True):
    """An ally's call to war, which is answered by declaring it."""

    caller: NationId
    ally: NationId
    enemy: NationId
    defence: bool
    until: int


class DiplomaticOrder(BaseOrder, frozen=True):
    """The base of orders toward another nation, which are settled before anybody spends or marches."""

    nation: NationId

    @property
    def slot(self) -> Hashable:
        return "diplomacy", self.nation


class DeclareWar(DiplomaticOrder, frozen=True):
    """It is published with this turn's results, and bites the turn after."""


class Renounce(DiplomaticOrder, frozen=True):
    """Leave an alliance, for peace."""


class CallAlly(DiplomaticOrder, frozen=True):
    enemy: NationId

    @property
    def slot(self) -> Hashable:
        return "call", self.nation


class WarDeclared(BaseEvent, frozen=True):
    nation: NationId
    on: NationId
    begins: int


class SenateRefused(BaseEvent, frozen=True):
    on: NationId


class TreatySigned(BaseEvent, frozen=True):
    nations: tuple[NationId, NationId]
    stance: Stance


class AllianceRenounced(BaseEvent, frozen=True):
    nation: NationId
    ally: NationId


class CeaseFireEnding(BaseEvent, frozen=True):
    """The coming turn is its last."""

    nations: tuple[NationId, NationId]


class WarResumed(BaseEvent, frozen=True):
    nations: tuple[NationId, NationId]


class AllyCalled(BaseEvent, frozen=True):
    summons: Summons


class CallEnded(BaseEvent, frozen=True):
    summons: Summons
    answered: bool


class ReputationChanged(BaseEvent, frozen=True):
    nation: NationId
    deed: str
    """One of the ruleset's `reputation.deeds`."""
    points: int
