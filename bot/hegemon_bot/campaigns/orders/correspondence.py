"""Letters, blocks and the deals that a player is still drawing up. All are kept by seat, and outlast the turn."""

import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable
from typing import TYPE_CHECKING

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.limits import Pace
from hegemon_bot.campaigns.orders.letters import fair_copy
from hegemon_bot.campaigns.posts import reminders
from hegemon_bot.storage import campaigns, dealings
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.dealings import Letter
from hegemon_engine.ai.statecraft.answers import MOST_ANSWERS
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.saves.encoding import pack, unpack

if TYPE_CHECKING:
    from hegemon_bot.campaigns.orders.desk import Sitting


async def call(change: Change, sender: NationId, receiver: NationId) -> None:
    """Tells a player that news waits, unless they block its sender or have not looked since they were last told."""
    campaign, connection = change.campaign, change.connection
    uncalled = any(seat.nation == receiver and not seat.called for seat in campaign.seats)
    if uncalled and sender not in await dealings.blocked_by(connection, campaign.id, receiver):
        await campaigns.change_seat(connection, campaign.id, receiver, called=True)
        await reminders.call(change, receiver)


async def is_heard(connection: AsyncConnection, campaign: Campaign, asker: NationId, rival: NationId) -> bool:
    """Whether a rival will weigh another of the asker's offers this turn."""
    kept = await dealings.get(connection, campaign.id, asker, rival)
    return kept.answered != campaign.revision or kept.answers < MOST_ANSWERS


async def note_answer(change: Change, asker: NationId, rival: NationId, reason: str) -> None:
    key, revision = (change.connection, change.campaign.id, asker, rival), change.campaign.revision
    kept = await dealings.get(*key)
    answers = 1 + kept.answers * (kept.answered == revision)
    await dealings.change(*key, reason=reason, answered=revision, answers=answers)


class Correspondence:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def write(self, sitting: "Sitting", receiver: NationId, text: str) -> None:
        """A letter that is blocked is counted and kept for its writer like any other, and never delivered."""
        letter, sender, name = fair_copy(text), sitting.seat.nation, nation_name(sitting.view, receiver)
        async with self._changing(sitting) as change:
            campaign, connection = change.campaign, change.connection
            guards.require_unfinished(campaign)
            if receiver == sender:
                raise CampaignError("That is your own nation. Name another.")
            if all(seat.nation != receiver for seat in campaign.seats):
                raise CampaignError(f"No person plays the {name}, so a letter would go unread. Offer them a deal.")
            sent = await dealings.letters_sent(connection, campaign.id, sender, receiver, campaign.turn)
            self._ledger.limits.require_couriers(sent, name)
            self._ledger.limits.spend(Pace.LETTERS, sitting.user_id, campaign.guild_id)
            delivered = sender not in await dealings.blocked_by(connection, campaign.id, receiver)
            address = {"sender": sender, "receiver": receiver, "turn": campaign.turn, "author_id": sitting.user_id}
            await dealings.add_letter(connection, campaign.id, text=letter, delivered=delivered, **address)
            await call(change, sender, receiver)

    async def letters(self, sitting: "Sitting", other: NationId, span: range) -> list[Letter]:
        """Both ways, counting from the newest."""
        async with self._ledger.database.read() as connection:
            return await dealings.letters_between(connection, sitting.campaign.id, sitting.seat.nation, other, span)

    async def unread(self, sitting: "Sitting") -> Counter[NationId]:
        async with self._ledger.database.read() as connection:
            counts = await dealings.unread(connection, sitting.campaign.id, sitting.seat.nation)
        return Counter({sender: count for sender, count in counts.items() if sender not in sitting.mail.blocked})

    async def look(self, sitting: "Sitting", shown: Iterable[Letter] = ()) -> None:
        """The player has looked at their dealings and read these letters, so the next news calls them again."""
        read = [letter.id for letter in shown if letter.unread and letter.sender != sitting.seat.nation]
        if read or sitting.seat.called:
            async with self._changing(sitting) as change:
                await dealings.mark_read(change.connection, read)
                await campaigns.change_seat(change.connection, change.campaign.id, sitting.seat.nation, called=False)

    async def block(self, sitting: "Sitting", other: NationId, *, blocked: bool) -> None:
        async with self._changing(sitting) as change:
            await dealings.change(change.connection, change.campaign.id, sitting.seat.nation, other, blocked=blocked)

    async def reason(self, sitting: "Sitting", rival: NationId) -> str:
        """What a rival said to the player's last offer of this turn."""
        async with self._ledger.database.read() as connection:
            kept = await dealings.get(connection, sitting.campaign.id, sitting.seat.nation, rival)
        return kept.reason if kept.answered == sitting.campaign.revision else ""

    async def sketch(self, sitting: "Sitting", other: NationId) -> Deal:
        async with self._ledger.database.read() as connection:
            kept = await dealings.get(connection, sitting.campaign.id, sitting.seat.nation, other)
        return _deal_in(kept.sketch)

    async def redraw(self, sitting: "Sitting", other: NationId, edit: Callable[[Deal], Deal]) -> None:
        async with self._changing(sitting) as change:
            key = change.connection, change.campaign.id, sitting.seat.nation, other
            await dealings.change(*key, sketch=pack(edit(_deal_in((await dealings.get(*key)).sketch))))

    @contextlib.asynccontextmanager
    async def _changing(self, sitting: "Sitting") -> AsyncIterator[Change]:
        async with self._ledger.changing(sitting.campaign.id) as change:
            guards.require_seat(change.campaign, sitting.user_id, sitting.seat.nation)
            yield change


def _deal_in(sketch: bytes | None) -> Deal:
    return unpack(sketch, Deal) if sketch else Deal()
