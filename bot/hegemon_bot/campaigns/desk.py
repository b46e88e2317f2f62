"""Where a player sits down to see their nation and give its orders."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, TypeVar, TypeVarTuple

from cachetools import LRUCache

from hegemon_bot.campaigns import guards, jobs
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.storage import campaigns, games
from hegemon_bot.storage.games import OrdersKey
from hegemon_bot.storage.rows import Campaign, Seat
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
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


@dataclass(frozen=True, slots=True)
class Sitting:
    """One player at one revision of one campaign, as things stood when it was read."""

    campaign: Campaign
    seat: Seat
    draft: Draft
    stored: bytes | None
    """The draft's orders as the database held them."""
    lapsed: tuple[Refusal, ...] = ()
    """Why stored orders are missing from the draft: the rules, upgraded since they were given, now refuse them."""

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
        self._drafts: LRUCache[OrdersKey, tuple[bytes | None, Draft, tuple[Refusal, ...]]] = LRUCache(256)

    async def sit(self, campaign_id: int, user_id: int) -> Sitting:
        """For a button. An ended campaign can still be read."""
        return await self._sitting(await self._ledger.get(campaign_id), user_id)

    async def sit_here(self, user_id: int, channel_id: int | None) -> Sitting:
        """For a typed command or its autocomplete: the game that `Ledger.meant_by` finds."""
        return await self._sitting(await self._ledger.meant_by(user_id, channel_id), user_id)

    async def mark_seen(self, sitting: Sitting, channel_id: int | None) -> Sitting:
        """Call when the player is shown the turn. It also makes this the game that their commands there are for."""
        async with self._ledger.changing(sitting.campaign.id) as change:
            seat = guards.require_seat(change.campaign, sitting.seat.user_id)
            seen = max(seat.seen, sitting.campaign.revision)
            visit = await campaigns.next_visit(change.connection, seat.user_id)
            await campaigns.change_seat(
                change.connection, change.campaign.id, seat.nation, seen=seen, visit=visit, visited_in=channel_id
            )
        return replace(sitting, seat=replace(sitting.seat, seen=seen, visit=visit, visited_in=channel_id))

    async def events(self, sitting: Sitting, revision: int | None = None) -> list[Event]:
        """What the player learnt from the turn that led to a revision, by default the last turn."""
        return await self._archive.events(sitting.campaign, sitting.seat.nation, revision)

    async def study(self, sitting: Sitting, job: Callable[[Draft, *Arguments], T], *arguments: *Arguments) -> T:
        """For pictures and advice: `job(sitting.draft, *arguments)`, in a worker. See `Archive.study`."""
        campaign, nation = sitting.campaign, sitting.seat.nation
        return await self._archive.study(campaign, nation, job, *arguments, orders=sitting.draft.orders)

    async def give(self, sitting: Sitting, orders: Sequence[Order] | Reading) -> tuple[list[Answer], Sitting]:
        """Each order is checked after those before it and gets its own answer. The good ones stand.

        An order that restates something, such as a queue with one more item, must come as a `Reading`: made
        beforehand, it would undo whatever was ordered at the same moment.
        """

        def add_each(draft: Draft) -> tuple[list[Answer], Draft]:
            made = orders(draft.view) if callable(orders) else orders
            listed = made if isinstance(made, Sequence) else [made]
            if (count := len(listed)) > MOST_ORDERS:
                raise CampaignError(f"A nation gives at most {MOST_ORDERS} orders a turn, and these are {count:,}.")
            answers = []
            for order in listed:
                outcome = check(draft, order)
                answer, draft = (outcome, draft) if isinstance(outcome, Refusal) else outcome
                answers.append(Answer(order, answer))
            return answers, draft

        return await self.amend(sitting, add_each)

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

        `edit` runs in a thread, and again on the newer draft if the seat's orders changed meanwhile.
        """
        guards.require_open_turn(sitting.campaign, sitting.key.revision)
        while True:
            answer, draft = await asyncio.to_thread(edit, sitting.draft)
            packed = pack(draft.orders)
            async with self._ledger.changing(sitting.campaign.id) as change:
                seat = guards.require_seat(change.campaign, sitting.seat.user_id)
                guards.require_open_turn(change.campaign, sitting.key.revision)
                undisturbed = await games.orders_at(change.connection, sitting.key) == sitting.stored
                if undisturbed:
                    await games.put_orders(change.connection, sitting.key, packed)
            if undisturbed:
                self._drafts[sitting.key] = packed, draft, ()
                return answer, Sitting(change.campaign, seat, draft, packed)
            sitting = await self._sitting(change.campaign, seat.user_id)

    async def _sitting(self, campaign: Campaign, user_id: int) -> Sitting:
        seat = guards.require_seat(campaign, user_id)
        guards.require_started(campaign)
        key = OrdersKey(campaign.id, campaign.revision, seat.nation)
        async with self._ledger.database.read() as connection:
            stored = await games.orders_at(connection, key)
        cached = self._drafts.get(key)
        if cached is None or cached[0] != stored:
            view = await self._archive.view(campaign, seat.nation)
            draft, lapsed = await asyncio.to_thread(replay, view, jobs.orders_in(stored))
            cached = self._drafts[key] = stored, draft, tuple(lapsed)
        return Sitting(campaign, seat, cached[1], stored, cached[2])
