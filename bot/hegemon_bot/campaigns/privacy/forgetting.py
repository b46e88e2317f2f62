"""Deletes a person's data, while the campaigns that they shared with others go on."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.privacy import departures
from hegemon_bot.storage import campaigns, deletions, erasure, names
from hegemon_bot.storage.rows.campaigns import Campaign, Phase

LONGEST_WRITE = timedelta(minutes=1)
"""A notice bears the time at which its transaction began, and may be seen this much later."""


@dataclass(frozen=True, slots=True)
class Stake:
    """What a person has to lose."""

    solo_games: int
    playing: list[Campaign]
    hosting: list[Campaign]


class Privacy:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def note_names(self, guild_id: int, people: Collection[Person]) -> None:
        """Call it before anything can write their names into a log."""
        database = self._ledger.database
        async with database.read() as connection:
            new = [each for each in people if not await names.is_noted(connection, each.id, guild_id, each.name)]
        for person in new:
            async with database.write(person.id) as connection:
                await names.note(connection, person.id, guild_id, person.name, self._ledger.clock())

    async def stake_of(self, user_id: int) -> Stake:
        async with self._ledger.database.read() as connection:
            solo = await erasure.solo_games(connection, user_id)
            shared = await _found(connection, await erasure.shared_campaigns(connection, user_id))
        unfinished = [each for each in shared if each.phase is not Phase.ENDED]
        playing = [each for each in unfinished if each.seats_of(user_id)]
        return Stake(len(solo), playing, [each for each in unfinished if each.host_id == user_id])

    async def forget(self, user_id: int) -> None:
        await forget(self._ledger, user_id, self._ledger.clock())


async def forget(ledger: Ledger, user_id: int, asked_at: datetime) -> None:
    """Game by game, so that nobody waits long, and then what is left under one lock. If it fails, call it again.

    Turns name nations and never people, so they stay and still verify.
    """
    database, began = ledger.database, ledger.clock()
    async with database.read() as connection:
        solo, shared = (
            await erasure.solo_games(connection, user_id),
            await erasure.shared_campaigns(connection, user_id),
        )
        known_as = await erasure.names_of(connection, [user_id])
    for campaign_id in solo:
        async with database.write_campaign(campaign_id) as connection:
            await erasure.erase_campaign(connection, campaign_id)
    for campaign_id in shared:
        async with database.write_campaign(campaign_id) as connection:
            changes = await _withdraw(ledger, connection, [campaign_id], user_id, known_as)
        for change in changes:
            ledger.committed(change)
    async with database.write() as connection:
        known_as |= await erasure.names_of(connection, [user_id])
        loose = await erasure.loose_ends(connection, user_id, began - LONGEST_WRITE)
        changes = await _withdraw(ledger, connection, loose, user_id, known_as)
        await erasure.erase_user(connection, user_id)
        await deletions.note(connection, {deletions.digest_of(user_id): asked_at})
        await database.nudge(connection)
    for change in changes:
        ledger.committed(change)
    ledger.alarm.ring()
    await database.wipe_log()


async def _found(connection: AsyncConnection, campaign_ids: list[int]) -> list[Campaign]:
    return [campaign for each in campaign_ids if (campaign := await campaigns.get(connection, each))]


async def _withdraw(
    ledger: Ledger, connection: AsyncConnection, campaign_ids: list[int], user_id: int, known_as: dict[str, datetime]
) -> list[Change]:
    changes = [Change(connection, each, ledger.clock()) for each in await _found(connection, campaign_ids)]
    for change in changes:
        await _leave(change, user_id, known_as)
    return changes


async def _leave(change: Change, user_id: int, known_as: dict[str, datetime]) -> None:
    """A namesake who is still in the campaign keeps their place in its log."""
    campaign = change.campaign
    people = departures.people_of(campaign)
    namesakes = await erasure.names_of(change.connection, people.keys() - {user_id})
    if user_id in people:
        await departures.see_off(change, {user_id}, "left the campaign")
    theirs = {name: since for name, since in known_as.items() if name not in namesakes}
    await erasure.strike_out(change.connection, campaign.id, theirs)
    if campaign.under_way:
        await erasure.leave_mark(change.connection, campaign.id, user_id)
