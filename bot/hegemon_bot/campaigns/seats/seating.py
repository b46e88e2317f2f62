"""Who sits where, once a campaign has started."""

import contextlib
from collections.abc import AsyncIterator
from datetime import datetime

from hegemon_bot.campaigns import edicts, guards
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.lobby import waiting
from hegemon_bot.campaigns.seats import cover, newcomers, vacancies
from hegemon_bot.storage import seats
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place
from hegemon_bot.storage.seats import Vacancy
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.game import Entrant
from hegemon_engine.view import View


async def vacate(change: Change, user_id: int, why: str) -> None:
    """Takes somebody out of a campaign, whatever they are to it. Their seats are offered, and rivals play them.

    `why` is a sentence without its full stop, such as "Ada left the server", and is announced if they played.
    """
    before = change.campaign
    held, guest = before.held_by(user_id), before.follower(user_id, Place.GUEST)
    if guest:
        await vacancies.dismiss(change, guest)
    if founder := before.follower(user_id, Place.FOUNDER):
        await edicts.withdraw(change, founder.ticket)
    await seats.unfollow(change.connection, before.id, user_id)
    for seat in held:
        await vacancies.unseat(change, seat)
    await change.reload()
    if before.phase is Phase.ENDED or change.campaign == before:
        return
    if before.phase is Phase.LOBBY:
        await waiting.promote(change)
    elif held:
        await newcomers.carry_on(change, f"{why}, and a rival now leads their nation{'s' * (len(held) > 1)}.", [])
        await vacancies.offer(change, held)
    elif guest:
        await change.announce(f"{why}, and is no longer a guest.")
    else:
        await change.post(PostKind.CARD)


class Seating:
    """Each method is one transaction. What it does is in `newcomers` or `cover`."""

    def __init__(self, ledger: Ledger, archive: Archive) -> None:
        self._ledger = ledger
        self._archive = archive

    async def follow(self, campaign_id: int, person: Person, place: Place, *, on: bool = True) -> Campaign:
        """As a watcher or a substitute."""
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            guards.require_unfinished(campaign)
            if not on:
                await seats.unfollow(change.connection, campaign_id, person.id, place)
            elif not campaign.follower(person.id, place):
                if any(not seat.fallen for seat in campaign.seats_of(person.id)):
                    raise CampaignError("You already play in this campaign. /campaign leave gives up your seat.")
                if campaign.follower(person.id, Place.WAITING):
                    raise CampaignError("You would lose your place on the waiting list. Leave gives it up first.")
                if place is Place.SUBSTITUTE and (
                    why := await vacancies.bar(change.connection, campaign, person.id, NOBODY)
                ):
                    raise CampaignError(f"You {why}, so you cannot be a substitute. You can still watch.")
                await seats.follow(change.connection, campaign_id, Follower(person.id, person.name, place, change.now))
            await change.reload()
            await change.post(PostKind.CARD)
        return change.campaign

    async def on_offer(self, campaign: Campaign) -> dict[NationId, Vacancy]:
        async with self._ledger.database.read() as connection:
            return await seats.on_offer(connection, campaign.id)

    async def bar(self, campaign: Campaign, user_id: int, nation: NationId) -> str:
        """See `vacancies.bar`."""
        async with self._ledger.database.read() as connection:
            return await vacancies.bar(connection, campaign, user_id, nation)

    async def take(self, campaign_id: int, person: Person, nation: NationId) -> None:
        async with self._in_open_turn(campaign_id) as (change, public):
            await newcomers.take(change, public, person, nation)

    async def apply(self, campaign_id: int, person: Person, nation: NationId, wishes: Entrant) -> None:
        async with self._in_open_turn(campaign_id) as (change, public):
            await newcomers.apply(change, public, person, nation, wishes)

    async def decide(self, campaign_id: int, host: Person, request: int, *, approved: bool) -> None:
        async with self._in_open_turn(campaign_id) as (change, public):
            await newcomers.decide(change, public, host, request, approved=approved)

    async def replace(self, campaign_id: int, host: Person, nation: NationId, successor: Person | None) -> bool:
        async with self._in_open_turn(campaign_id) as (change, public):
            return await newcomers.replace(change, public, host, nation, successor)

    async def leave(self, campaign_id: int, person: Person) -> None:
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            guards.require_open_turn(campaign, campaign.revision)
            if not campaign.follower(person.id, *Place):
                guards.require_seat(campaign, person.id)
            await vacate(change, person.id, f"{person.name} left {campaign.name}")

    async def go_away(self, campaign_id: int, user_id: int, until: datetime) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            await cover.go_away(change, user_id, until)
        return change.campaign

    async def come_back(self, campaign_id: int, user_id: int) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            guards.require_holder(change.campaign, user_id)
            guards.require_unfinished(change.campaign)
            await cover.come_back(change, user_id)
        return change.campaign

    async def invite(self, campaign_id: int, holder_id: int, guest: Person, until: datetime | None) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            await cover.invite(change, holder_id, guest, until)
        return change.campaign

    async def answer(self, campaign_id: int, person: Person, request: int, *, accepted: bool) -> None:
        async with self._ledger.changing(campaign_id) as change:
            await cover.answer(change, person, request, accepted=accepted)

    async def revoke(self, campaign_id: int, holder_id: int, request: int) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            await cover.revoke(change, holder_id, request)
        return change.campaign

    async def attend(self, serves: Serves) -> datetime | None:
        now = self._ledger.clock()
        async with self._ledger.database.read() as connection:
            ends = await seats.first_ends(connection)
        due = [campaign_id for campaign_id, guild_id, end in ends if end <= now and serves(guild_id)]
        for campaign_id in due:
            async with self._ledger.changing(campaign_id) as change:
                await cover.expire(change)
        return now if due else min((end for _, _, end in ends if end > now), default=None)

    @contextlib.asynccontextmanager
    async def _in_open_turn(self, campaign_id: int) -> AsyncIterator[tuple[Change, View]]:
        campaign = await self._ledger.get(campaign_id)
        guards.require_started(campaign)
        public = await self._archive.view(campaign, NOBODY)
        async with self._ledger.changing(campaign_id) as change:
            guards.require_open_turn(change.campaign, campaign.revision)
            yield change, public
