"""Deals between two nations, and the lasting promises that they leave. Only their parties know of them."""

from enum import StrEnum

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, NationId, Record, written
from hegemon_engine.model.diplomacy import DiplomaticOrder, Stance
from hegemon_engine.model.subjects import Bond


class Grant(StrEnum):
    MAPS = "maps"
    PASSAGE = "passage"
    EMBASSY = "embassy"
    SIGHT = "sight"


class Pledge(Record, frozen=True):
    """One side of a deal."""

    goods: tuple[tuple[str, Milli], ...] = ()
    gold_each_turn: Milli = 0
    technologies: tuple[str, ...] = ()
    cities: tuple[Tile, ...] = ()
    grants: tuple[Grant, ...] = ()
    submits: Bond | None = None

    def tidy(self) -> "Pledge":
        """The same, in the one order in which equal pledges compare equal."""
        return replace(
            self,
            goods=tuple(sorted(self.goods)),
            technologies=tuple(sorted(self.technologies)),
            cities=tuple(sorted(self.cities)),
            grants=tuple(sorted(self.grants)),
        )


class Deal(Record, frozen=True):
    """As seen by whoever proposes it."""

    treaty: Stance | None = None
    give: Pledge = written(Pledge())
    take: Pledge = written(Pledge())

    def mirrored(self) -> "Deal":
        """As seen by the other side."""
        return Deal(self.treaty, self.take, self.give)

    def answers(self, other: "Deal") -> bool:
        return (self.treaty, self.give.tidy(), self.take.tidy()) == (other.treaty, other.take.tidy(), other.give.tidy())

    @property
    def is_demand(self) -> bool:
        return self.treaty is None and self.give == Pledge()


class Proposal(Record, frozen=True):
    sender: NationId
    receiver: NationId
    deal: Deal
    until: int
    """The last turn in which it can be accepted."""


class Pact(Record, frozen=True):
    """A lasting grant, or with none a payment of gold each turn. War ends it."""

    giver: NationId
    receiver: NationId
    grant: Grant | None = None
    gold: Milli = 0
    until: int | None = None
    """Its last turn. An embassy has none."""

    def place(self) -> tuple[NationId, NationId, str, Milli, int]:
        """What pacts are kept in order by."""
        return self.giver, self.receiver, self.grant or "", self.gold, self.until or 0


class Propose(DiplomaticOrder, frozen=True):
    """Offer a deal, in place of any earlier offer. To accept one, propose its mirror."""

    deal: Deal


class Decline(DiplomaticOrder, frozen=True):
    """Turn down a nation's offer, and withdraw one's own."""

    deal: Deal | None = None
    """The offer meant, as its sender sees it, so that a better one can still be made this turn. None means any."""

    def turns_down(self, offer: Deal) -> bool:
        return self.deal is None or self.deal.mirrored().answers(offer)


class DealProposed(BaseEvent, frozen=True):
    proposal: Proposal


class DealDeclined(BaseEvent, frozen=True):
    proposal: Proposal


class DealMade(BaseEvent, frozen=True):
    nation: NationId
    other: NationId
    deal: Deal
    """As `nation` sees it. Each party is told in an event of its own."""


class Paid(BaseEvent, frozen=True):
    """Tribute, a decree's goods, or a deal's gold for the turn."""

    payer: NationId
    receiver: NationId
    goods: tuple[tuple[str, Milli], ...]
    tribute: bool = False


class PactEnded(BaseEvent, frozen=True):
    pact: Pact
    broken: bool
    """Its giver could not pay."""
    by_war: bool = False
