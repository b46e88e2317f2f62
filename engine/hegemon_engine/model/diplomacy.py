"""Relations between nations. All are public, but proposals are not."""

from collections.abc import Hashable
from enum import StrEnum

from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId, Record


class Stance(StrEnum):
    PEACE = "peace"
    WAR = "war"
    ALLIANCE = "alliance"


class Relation(Record, frozen=True):
    """Two nations with no relation are at peace."""

    nations: tuple[NationId, NationId]
    """The lower number first."""
    stance: Stance
    since: int
    """The first turn in which it holds."""


class Proposal(Record, frozen=True):
    sender: NationId
    receiver: NationId
    stance: Stance
    until: int
    """The last turn in which it can be accepted."""


class DiplomaticOrder(BaseOrder, frozen=True):
    nation: NationId

    @property
    def slot(self) -> Hashable:
        return "diplomacy", self.nation


class DeclareWar(DiplomaticOrder, frozen=True):
    """It is published with this turn's results, and bites the turn after."""


class Propose(DiplomaticOrder, frozen=True):
    """Offer peace or an alliance. To accept a proposal, propose the same."""

    stance: Stance


class WarDeclared(BaseEvent, frozen=True):
    nation: NationId
    on: NationId
    begins: int


class SenateRefused(BaseEvent, frozen=True):
    on: NationId


class TreatyProposed(BaseEvent, frozen=True):
    proposal: Proposal


class TreatySigned(BaseEvent, frozen=True):
    nations: tuple[NationId, NationId]
    stance: Stance
