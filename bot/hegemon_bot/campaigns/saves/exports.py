"""Exports: who may ask for one, and who must agree."""

import asyncio
import re
from typing import NamedTuple

from hegemon_bot.campaigns import edicts, guards
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.hosting import votes
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.limits import Pace
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_bot.campaigns.workers.pool import WorkerLostError, Workers
from hegemon_bot.storage import games, records, seats
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.votes import Vote


class Export(NamedTuple):
    filename: str
    data: bytes


async def _allow_export(change: Change, vote: Vote) -> None:
    if vote.ballots:
        news = f"Until turn {change.campaign.turn} ends, /host export gives the file to the host who asked."
        await change.announce(news, mentions=[vote.proposer_id])


EXPORT = votes.motion("export", votes.Need.ALL, _allow_export, by_host=True)


class Exports:
    def __init__(self, ledger: Ledger, archive: Archive, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers

    async def ask_to_export(self, campaign_id: int, host: Person, revision: int) -> Vote:
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_revision(change.campaign, revision)
            question = "give the host a file with every nation’s secrets and the dice"
            return await votes.propose(change, EXPORT, host, question)

    async def may_export(self, campaign: Campaign, person: Person) -> bool:
        """False if the players must be asked first. Anybody may export a campaign that has ended."""
        guards.require_started(campaign)
        if campaign.solo or campaign.under_way:
            guards.require_host(campaign, person)
        if campaign.solo and campaign.under_way:
            guards.require_open_turn(campaign, campaign.revision)
        if campaign.solo or not campaign.under_way:
            return True
        async with self._ledger.database.read() as connection:
            vote = await votes.carried(connection, campaign, EXPORT)
        return vote is not None and vote.proposer_id == person.id

    async def export(self, campaign_id: int, person: Person, largest: int) -> Export:
        """`largest` is the most bytes that can be sent."""
        campaign = await self._ledger.get(campaign_id)
        if not await self.may_export(campaign, person):
            raise CampaignError("The players have not agreed to an export of this turn. /host export asks them.")
        self._ledger.limits.spend(Pace.EXPORTS, person.id, campaign.guild_id)
        try:
            async with asyncio.timeout(file_jobs.PATIENCE):
                data = await self._write(campaign)
        except (TimeoutError, WorkerLostError):
            raise CampaignError("The file could not be made in time. Try again when the bot is less busy.") from None
        if len(data) > largest:
            raise CampaignError(
                f"The file is {len(data) / 2**20:.1f} MiB, and Discord takes {largest / 2**20:.0f} MiB here. "
                "Boosting the server raises that limit."
            )
        if campaign.under_way and not campaign.solo:
            async with self._ledger.changing(campaign_id) as change:
                await seats.add_insider(change.connection, campaign_id, person.id, seats.EVERY_NATION)
                await change.announce(
                    f"{person.name} exported {campaign.name} as it was when turn {campaign.turn} began."
                )
        stem = "-".join(re.findall(r"[a-z0-9]+", campaign.name.lower().replace("’", ""))) or "game"
        return Export(f"{stem}-turn-{min(campaign.turn, campaign.last_turn)}.hegemon", data)

    async def _write(self, campaign: Campaign) -> bytes:
        """The open turn's orders are in it only for a solo game."""
        async with self._ledger.database.read() as connection:
            line = await games.lineage(connection, campaign.id, campaign.revision)
            played = await records.turn_records(connection, campaign.id, line)
            pending = tuple((await edicts.pending(connection, campaign.id)).values())
            sheets = await games.all_orders(connection, campaign.id, campaign.revision) if campaign.solo else {}
        first, last = await self._archive.packed_turn(campaign, line[0]), await self._archive.packed_turn(campaign)
        players = {seat.nation: sheets.get(seat.nation) for seat in campaign.seats}
        ruleset = await self._archive.packed_rules(campaign)
        return await self._workers.run(
            file_jobs.write, ruleset, first.world, last.world, played, players, campaign.skill, pending, batch=True
        )
