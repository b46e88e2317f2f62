"""Where a player sits down to see their nation and give its orders."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar, TypeVarTuple

from cachetools import LRUCache

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.orders.by_hand import command_refusal
from hegemon_bot.campaigns.orders.correspondence import call, is_heard, note_answer
from hegemon_bot.campaigns.orders.mail import Mail, Outgoing, post_in, without_offer
from hegemon_bot.campaigns.seats import cover
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import campaigns, dealings, games, seats
from hegemon_bot.storage.games import OrdersKey
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.ai.statecraft.answers import Answer as RivalsAnswer
from hegemon_engine.ai.statecraft.answers import dismissal
from hegemon_engine.model.base import NationId, Refusal
from hegemon_engine.model.deals import DealProposed, Propose
from hegemon_engine.model.diplomacy import DiplomaticOrder
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import MOST_ORDERS, Draft, Preview, check, replay, without
from hegemon_engine.saves.encoding import pack
from hegemon_engine.view import View

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Reading: TypeAlias = Callable[[View], Order | Sequence[Order]]
"""Makes orders from the view that they will be given in. It may be called again, and may raise `RefusedError`."""


class Answer(NamedTuple):
    order: Order
    outcome: Preview | Refusal


class PromiseError(RefusedError):
    """The change would go back on an agreed deal, or promise one thing twice. Nothing was changed."""


class _Kept(NamedTuple):
    """A draft, with the orders and the view that it was made from."""

    stored: bytes | None
    base: View
    draft: Draft
    lapsed: tuple[Refusal, ...] = ()


class _Reply(NamedTuple):
    post: dict[NationId, Outgoing]
    """The rival's mail when it was asked."""
    answer: RivalsAnswer


@dataclass(frozen=True, slots=True)
class Sitting:
    """One player at one revision of one campaign, as things stood when it was read."""

    campaign: Campaign
    seat: Seat
    user_id: int
    """The seat's holder, or a guest."""
    draft: Draft
    stored: bytes | None
    """The draft's orders as the database held them."""
    mail: Mail
    lapsed: tuple[Refusal, ...] = ()
    """Why stored orders are missing from the draft: the rules, upgraded since they were given, now refuse them."""
    answers: dict[NationId, RivalsAnswer] = field(default_factory=dict)
    """What rivals said to the change of orders that led to this sitting."""

    @property
    def view(self) -> View:
        """With the orders applied."""
        return self.draft.view

    @property
    def unseen(self) -> bool:
        """The player has not been shown this turn yet, so a typed command should ask before it acts."""
        return self.seat.seen < self.campaign.revision

    @property
    def key(self) -> OrdersKey:
        return OrdersKey(self.campaign.id, self.campaign.revision, self.seat.nation)


class Desk:
    """Whatever changes orders returns only once they are on disk, with the sitting as it then is.

    It raises `TurnPassedError` or `SealedError` if the sitting's turn is no longer open: no order ever slips into
    the next.
    """

    def __init__(self, ledger: Ledger, archive: Archive) -> None:
        self._ledger = ledger
        self._archive = archive
        self._drafts: LRUCache[OrdersKey, _Kept] = LRUCache(128)

    async def sit(self, campaign_id: int, user_id: int, nation: NationId | None = None) -> Sitting:
        """For a button. An ended campaign can still be read. With no nation, at the seat that they opened last."""
        return await self._sitting(await self._ledger.get(campaign_id), user_id, nation)

    async def sit_here(self, user_id: int, channel_id: int | None) -> Sitting:
        """For a typed command or its autocomplete: the game that `Ledger.meant_by` finds."""
        return await self._sitting(await self._ledger.meant_by(user_id, channel_id), user_id)

    async def mark_seen(self, sitting: Sitting, channel_id: int | None) -> Sitting:
        """Call when the player is shown the turn. It also makes this the game that their commands there are for."""
        async with self._ledger.changing(sitting.campaign.id) as change:
            connection, campaign_id, user_id = change.connection, change.campaign.id, sitting.user_id
            seat = guards.require_seat(change.campaign, user_id, sitting.seat.nation)
            looked: dict[str, Any] = {
                "visit": await campaigns.next_visit(connection, user_id),
                "visited_in": channel_id,
            }
            if seat.seen < sitting.campaign.revision:
                looked |= {"seen": sitting.campaign.revision, "seen_before": seat.seen}
            holders = looked if seat.user_id == user_id else {}
            await campaigns.change_seat(connection, campaign_id, seat.nation, called=False, **holders)
            if not holders:
                await seats.change_guest(connection, campaign_id, user_id, **looked)
            if change.campaign.revision == sitting.campaign.revision:
                await cover.arrive(change, seat, user_id)
                sitting = replace(sitting, campaign=change.campaign)
                looked |= {
                    "present": True,
                    "away_until": guards.require_seat(change.campaign, user_id, seat.nation).away_until,
                }
        return replace(sitting, seat=replace(sitting.seat, called=False, **looked))

    async def events(self, sitting: Sitting, revision: int | None = None) -> list[Event]:
        """What the player learnt from the turn that led to a revision, by default the last turn."""
        events, blocked = (
            await self._archive.events(sitting.campaign, sitting.seat.nation, revision),
            sitting.mail.blocked,
        )
        return [each for each in events if not (isinstance(each, DealProposed) and each.proposal.sender in blocked)]

    async def study(self, sitting: Sitting, job: Callable[[Draft, *Arguments], T], *arguments: *Arguments) -> T:
        """For pictures and advice: `job(sitting.draft, *arguments)`, in a worker. See `Archive.study`."""
        campaign, nation, draft = sitting.campaign, sitting.seat.nation, sitting.draft
        offers = draft.opening.proposals
        return await self._archive.study(campaign, nation, job, *arguments, orders=draft.orders, offers=offers)

    async def give(self, sitting: Sitting, orders: Sequence[Order] | Reading) -> tuple[list[Answer], Sitting]:
        """Each order is checked after those before it and gets its own answer. The good ones stand.

        An order that restates something, such as a queue with one more item, must come as a `Reading`: made
        beforehand, it would undo whatever was ordered at the same moment.
        """

        def add_each(sitting: Sitting) -> tuple[list[Answer], Draft]:
            draft = sitting.draft
            made = orders(draft.view) if callable(orders) else orders
            listed = made if isinstance(made, Sequence) else [made]
            if (count := len(listed)) > MOST_ORDERS:
                raise CampaignError(f"A nation gives at most {MOST_ORDERS} orders a turn, and these are {count:,}.")
            answers = []
            for order in listed:
                outcome = check(draft, order)
                if isinstance(order, DiplomaticOrder) and not isinstance(outcome, Refusal):
                    outcome = sitting.mail.refusal(outcome[1].orders) or outcome
                if not sitting.campaign.stops_for_battles:
                    outcome = command_refusal(draft.view, [order]) or outcome
                answer, draft = (outcome, draft) if isinstance(outcome, Refusal) else outcome
                answers.append(Answer(order, answer))
            return answers, draft

        return await self._amend(sitting, add_each)

    async def cancel(self, sitting: Sitting, orders: Sequence[Order]) -> tuple[list[Order], Sitting]:
        """Returns every order that went: those of these that still stood, and any later ones that rested on them."""

        def take_out(draft: Draft) -> tuple[list[Order], Draft]:
            gone = list(draft.orders)
            for order in reversed(orders):
                if order in draft.orders:
                    draft = without(draft, len(draft.orders) - 1 - draft.orders[::-1].index(order))
            for kept in draft.orders:
                gone.remove(kept)
            return gone, draft

        return await self.amend(sitting, take_out)

    async def amend(self, sitting: Sitting, edit: Callable[[Draft], tuple[T, Draft]]) -> tuple[T, Sitting]:
        """Stores the draft that `edit` makes, and returns its answer: for a sheet whose lines are read one by one.

        `edit` runs in a thread, and again on the newer draft if the seat's orders or mail changed meanwhile.
        A draft that goes back on an agreed deal raises `PromiseError`.
        """
        return await self._amend(sitting, lambda sitting: edit(sitting.draft))

    async def _amend(self, sitting: Sitting, edit: Callable[[Sitting], tuple[T, Draft]]) -> tuple[T, Sitting]:
        guards.require_open_turn(sitting.campaign, sitting.key.revision)
        key, me = sitting.key, sitting.seat.nation
        while True:
            answer, draft = await asyncio.to_thread(edit, sitting)
            mail, packed = sitting.mail.after(draft.orders), pack(draft.orders)
            refusal = sitting.mail.refusal(draft.orders)
            told = [] if refusal else sitting.mail.news_in(mail)
            replies = await self._ask_rivals(sitting, mail, told)
            async with self._ledger.changing(key.campaign_id) as change:
                seat = guards.require_seat(change.campaign, sitting.user_id, me)
                guards.require_open_turn(change.campaign, key.revision)
                sheets = await games.all_orders(change.connection, key.campaign_id, key.revision)
                undisturbed = (
                    sheets.get(me) == sitting.stored
                    and post_in(sheets, [me]) == sitting.mail.post
                    and all(post_in(sheets, [rival]) == reply.post for rival, reply in replies.items())
                    and change.campaign.played == sitting.campaign.played
                )
                if undisturbed:
                    if refusal:
                        raise PromiseError(refusal.reason)
                    await games.put_orders(change.connection, key, packed)
                    sheets[me] = packed
                    await cover.arrive(change, seat, sitting.user_id)
                    seat = replace(seat, present=True)
                    for other in (each for each in told if each not in replies):
                        await call(change, me, other)
                    for other in (each for each in sitting.mail.countered_in(mail) if each not in replies):
                        sheets[other] = without_offer(sheets[other], me)
                        await games.put_orders(change.connection, key._replace(nation=other), sheets[other])
                    for rival, reply in replies.items():
                        sheets[rival] = await _keep_reply(change, me, rival, reply)
            if undisturbed:
                self._drafts[key] = _Kept(packed, sitting.mail.base, draft)
                stored = await self._seated(change.campaign, seat, sitting.user_id, sheets, sitting.mail.blocked)
                return answer, replace(stored, answers={rival: reply.answer for rival, reply in replies.items()})
            sitting = await self._sitting(change.campaign, sitting.user_id, me)

    async def _ask_rivals(self, sitting: Sitting, mail: Mail, told: list[NationId]) -> dict[NationId, _Reply]:
        campaign, me, replies = sitting.campaign, sitting.seat.nation, {}
        for rival in told:
            if rival in campaign.played or rival not in mail.sent | mail.agreed:
                continue
            async with self._ledger.database.read() as connection:
                post = post_in(await games.all_orders(connection, campaign.id, campaign.revision), [rival])
                heard = await is_heard(connection, campaign, me, rival)
            if deal := mail.agreed.get(rival):
                answer = RivalsAnswer("accept", "We stand by our offer.", Propose(me, deal.mirrored()))
            elif not heard:
                answer = dismissal(mail.sent[rival])
            else:
                offered = post | {me: mail.post[me]}
                answer = await self._archive.study(campaign, rival, jobs.rivals_answer, offered, me)
            replies[rival] = _Reply(post, answer)
        return replies

    async def _sitting(self, campaign: Campaign, user_id: int, nation: NationId | None = None) -> Sitting:
        seat = guards.require_seat(campaign, user_id, nation)
        guards.require_started(campaign)
        async with self._ledger.database.read() as connection:
            sheets = await games.all_orders(connection, campaign.id, campaign.revision)
            blocked = await dealings.blocked_by(connection, campaign.id, seat.nation)
        return await self._seated(campaign, seat, user_id, sheets, blocked)

    async def _seated(
        self, campaign: Campaign, seat: Seat, user_id: int, sheets: dict[NationId, bytes], blocked: frozenset[NationId]
    ) -> Sitting:
        key, stored = OrdersKey(campaign.id, campaign.revision, seat.nation), sheets.get(seat.nation)
        mail = Mail(await self._archive.view(campaign, seat.nation), post_in(sheets, [seat.nation]), blocked)
        kept, view = self._drafts.get(key), mail.opening
        if not (
            kept and kept.stored == stored and kept.base is mail.base and kept.draft.opening.proposals == view.proposals
        ):
            draft, lapsed = await asyncio.to_thread(replay, view, jobs.orders_in(stored))
            kept = self._drafts[key] = _Kept(stored, mail.base, draft, tuple(lapsed))
        return Sitting(campaign, seat, user_id, kept.draft, stored, mail, kept.lapsed)


async def _keep_reply(change: Change, asker: NationId, rival: NationId, reply: _Reply) -> bytes:
    """On the rival's sheet, which is returned, so that the deadline gives the same answer."""
    campaign, answer = change.campaign, reply.answer
    others = (order for order in reply.post.get(rival, ()) if order.nation != asker)
    sheet = pack((*others, answer.order))
    await games.put_orders(change.connection, OrdersKey(campaign.id, campaign.revision, rival), sheet)
    await note_answer(change, asker, rival, answer.reason)
    return sheet
