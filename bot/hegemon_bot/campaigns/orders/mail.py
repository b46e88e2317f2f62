"""This turn's offers and answers, read from every nation's sheet. Nothing else of another's sheet gets past here."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from msgspec import structs

from hegemon_bot.campaigns.workers import jobs
from hegemon_engine.model.base import NationId, Refusal
from hegemon_engine.model.deals import Deal, Decline, Proposal, Propose
from hegemon_engine.model.diplomacy import DiplomaticOrder
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.deals import withdrawal
from hegemon_engine.rules.dues import after_dues
from hegemon_engine.rules.mail import Correspondence, correspondence, lock_refusal, open_deals, with_mail
from hegemon_engine.rules.promises import excesses, promises
from hegemon_engine.saves.encoding import pack
from hegemon_engine.view import View

Outgoing = tuple[Propose | Decline, ...]

_WAY_OUT = "Change this one, or withdraw another offer first. One that was declined counts until the deadline."


def outgoing(orders: Iterable[Order]) -> Outgoing:
    """A sealed order that would void an offer, such as a declaration of war, is seen as a plain withdrawal."""
    last = {order.slot: order for order in orders if isinstance(order, DiplomaticOrder)}
    return tuple(
        order if isinstance(order, Propose | Decline) else withdrawal(order.nation)
        for slot, order in last.items()
        if slot == Decline(order.nation).slot
    )


@lru_cache(maxsize=1024)
def _outgoing_in(sheet: bytes) -> Outgoing:
    return outgoing(jobs.orders_in(sheet))


def without_offer(sheet: bytes, receiver: NationId) -> bytes:
    """With a withdrawal in its place, so that no earlier offer comes back."""
    orders = jobs.orders_in(sheet)
    ended = (withdrawal(receiver) if isinstance(each, Propose) and each.nation == receiver else each for each in orders)
    return pack(tuple(ended))


def post_in(sheets: Mapping[NationId, bytes], parties: Collection[NationId]) -> dict[NationId, Outgoing]:
    """What is to or from any of the parties, by sender."""
    post = {
        sender: tuple(order for order in _outgoing_in(sheet) if sender in parties or order.nation in parties)
        for sender, sheet in sheets.items()
    }
    return {sender: orders for sender, orders in post.items() if orders}


@dataclass(frozen=True)
class Mail:
    """One nation's."""

    base: View
    """As the turn began."""
    post: dict[NationId, Outgoing]
    blocked: frozenset[NationId]

    @cached_property
    def _all(self) -> Correspondence:
        return correspondence(self.base, self.post)

    @cached_property
    def agreed(self) -> dict[NationId, Deal]:
        """The locked deals, as the nation sees them."""
        return self._ours(self._all.agreed)

    @property
    def sent(self) -> dict[NationId, Proposal]:
        return {each.receiver: each for each in self._all.waiting if each.sender == self.base.nation.id}

    @property
    def received(self) -> dict[NationId, Proposal]:
        unseen = {self.base.nation.id, *self.blocked}
        return {each.sender: each for each in self._all.waiting if each.sender not in unseen}

    @property
    def declined(self) -> dict[NationId, Deal]:
        """The nation's offers that were turned down this turn."""
        return self._ours(self._all.declined)

    @property
    def opening(self) -> View:
        """What a draft is built on: the view with the offers that have arrived since, less those that are blocked."""
        view, unseen = with_mail(self.base, self.post), self.blocked - self.agreed.keys()
        return structs.replace(view, proposals=tuple(each for each in view.proposals if each.sender not in unseen))

    def after(self, orders: Sequence[Order]) -> "Mail":
        """Once the nation's sheet is this."""
        return replace(self, post=self.post | {self.base.nation.id: outgoing(orders)})

    def news_in(self, after: "Mail") -> list[NationId]:
        """The nations to which the change is an offer, an acceptance or a refusal."""
        me = self.base.nation.id
        refused = {each.sender for each in after._all.declined if each.receiver == me}
        fresh = (order for order in after.post[me] if order not in self.post.get(me, ()))
        return [order.nation for order in fresh if isinstance(order, Propose) or order.nation in refused]

    def countered_in(self, after: "Mail") -> list[NationId]:
        """The nations whose offers of this turn the change answers with other terms."""
        me = self.base.nation.id
        fresh = (order.nation for order in after.post[me] if order not in self.post.get(me, ()))
        return [nation for nation in fresh if nation in after.sent and nation in after.received]

    def refusal(self, orders: Sequence[Order]) -> Refusal | None:
        """Why the sheet may not become this: it goes back on an agreed deal, or would let one fail."""
        if refusal := lock_refusal(self.base, self.post, outgoing(orders)):
            return refusal
        me = self.base.nation.id
        before, after = (open_deals(self.base, each) for each in (self.post.get(me, ()), outgoing(orders)))
        more = promises(after) - promises(before)
        for what, words in excesses(after_dues(self.base), after).items():
            if what in more:
                return Refusal(f"Your deals would {words}. {_WAY_OUT}")
        return None

    def _ours(self, offers: list[Proposal]) -> dict[NationId, Deal]:
        return {each.receiver: each.deal for each in offers if each.sender == self.base.nation.id}
