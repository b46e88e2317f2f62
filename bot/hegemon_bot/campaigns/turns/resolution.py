"""The one path by which a turn resolves, whatever asked: seal, resolve in a worker, store in one transaction.

A turn that reaches a battle commanded by hand stores that battle instead. Each strike is stored and seals the turn
again, which is then resolved from its start with all the strikes so far.
"""

import asyncio
import logging
from datetime import datetime

from hegemon_bot.campaigns import edicts, guards, log_context
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.background import BackgroundTasks
from hegemon_bot.campaigns.duties import Serves, on_its_own
from hegemon_bot.campaigns.errors import CampaignError, StaleStrikeError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.turns import absence, mod_failures
from hegemon_bot.campaigns.turns.lifecycle import LEASE, attend, call, open_turn, seal, seal_if_all_ready
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import campaigns, games, timing
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_engine.ai.caretaker import StandIn
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.game import Skill
from hegemon_engine.saves.encoding import pack

CROWD = 32
"""So many turns in hand at once are a backlog."""

log = logging.getLogger(__name__)


class Turns:
    def __init__(self, ledger: Ledger, archive: Archive, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers
        self._resolving: BackgroundTasks[str] = BackgroundTasks()
        self._leases: dict[str, int] = {}
        self._began = self._renewed_at = ledger.clock()
        self._inherited = False
        # Worlds are read only as workers come free, so a thousand deadlines at once hold a few in memory.
        self._room = asyncio.Semaphore(2 * workers.size)
        ledger.on_seal = self._take_up

    async def set_ready(
        self, campaign_id: int, user_id: int, revision: int, *, ready: bool = True, nation: NationId | None = None
    ) -> Campaign:
        """If the campaign comes back `sealed`, this was the last Ready, and `finished` waits for the new turn."""
        async with self._ledger.changing(campaign_id) as change:
            seat = guards.require_seat(change.campaign, user_id, nation)
            guards.require_open_turn(change.campaign, revision)
            await attend(change, seat)
            if seat.ready != ready:
                await campaigns.change_seat(change.connection, campaign_id, seat.nation, ready=ready)
                await change.reload()
                await change.post(PostKind.CARD)
            await seal_if_all_ready(change)
        return change.campaign

    async def strike(self, campaign_id: int, user_id: int, revision: int, number: int, choice: Choice) -> Campaign:
        """Stores a choice for good, before anything comes of it, and returns the campaign sealed.

        `number` is how many were made in this turn before it, so that no strike is chosen twice.
        """
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            _require_players_turn(campaign, user_id, revision)
            made, battle = jobs.strikes_in(campaign.strikes), jobs.battle_in(campaign.battle)
            if battle is None or number != len(made):
                raise StaleStrikeError
            if not battle.allows(choice):
                raise CampaignError(
                    "Those troops are not standing, or it is too soon for that. /play shows the battle."
                )
            await change.update(battle=None, strikes=pack((*made, choice)))
            await seal(change)
        return change.campaign

    async def resume_battle(self, campaign_id: int, user_id: int, revision: int) -> Campaign:
        """Tries again, with the same orders and strikes, a turn that failed after a strike."""
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            _require_players_turn(campaign, user_id, revision)
            if not campaign.strikes or campaign.battle or campaign.sealed:
                return campaign
            await seal(change)
        return change.campaign

    async def settled(self, campaign: Campaign) -> Campaign:
        """The campaign once this process has done all that it can about a sealed turn."""
        if not campaign.lease:
            return campaign
        await self._resolving.wait_for(campaign.lease)
        return await self._ledger.get(campaign.id)

    async def finished(self, sealed: Campaign) -> Campaign:
        """The campaign once the turn is resolved, or has stopped at a battle. Raises `CampaignError` if it failed."""
        campaign = await self.settled(sealed)
        if sealed.lease and campaign.revision == sealed.revision and not campaign.in_battle:
            guards.require_unfinished(campaign)
            again = "Ready tries again" if campaign.solo else "The host can try again with /host resume"
            again = "It will be tried again shortly" if campaign.sealed else again
            raise CampaignError(f"Turn {campaign.turn} could not be resolved, but every order is kept. {again}.")
        return campaign

    async def resolve_now(self, campaign_id: int, host: Person, revision: int) -> Campaign:
        """The host resolves the turn, or tries a failed one again, and gets the campaign back sealed."""
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            require_resolvable(campaign, host, revision)
            again = campaign.pause is Pause.FAILED
            act = f"is trying turn {campaign.turn} again" if again else f"called turn {campaign.turn} early"
            await call(change, f"{host.name} {act}.")
        return change.campaign

    async def attend_to(self, campaign_id: int) -> None:
        """Seals a turn whose deadline has come, and renews or takes over a lease that has lapsed."""
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            due = campaign.lease_until or campaign.deadline
            if due is None or due > change.now:
                return
            if campaign.lease in self._leases:
                await change.update(lease_until=change.now + LEASE)
                return
            if not campaign.sealed:
                await change.update(overdue=not campaign.graces)
            await seal(change)

    async def inherit(self, serves: Serves) -> None:
        """Once, ends the older leases in this process's guilds. Should their holder live, it will store nothing."""
        if self._inherited:
            return
        async with self._ledger.database.read() as connection:
            due = await campaigns.due(connection, self._began + LEASE)
        for campaign_id in (each for each, guild_id in due if guild_id and serves(guild_id)):
            with on_its_own(f"The lease of campaign {campaign_id}"):
                async with self._ledger.changing(campaign_id) as change:
                    if (until := change.campaign.lease_until) and until < self._began + LEASE:
                        await change.update(lease_until=change.now)
        self._inherited = True

    @property
    def crowded(self) -> bool:
        return len(self._leases) >= CROWD

    async def renew_backlog(self) -> None:
        """Renews a backlog's leases in one commit, before they lapse and take one each."""
        now = self._ledger.clock()
        if self.crowded and not self._renewed_at <= now < self._renewed_at + LEASE / 4:
            await self._end_leases(self._leases, now + LEASE)
            self._renewed_at = now

    async def _end_leases(self, held: dict[str, int], until: datetime) -> None:
        if held:
            async with self._ledger.database.write() as connection:
                await timing.end_leases(connection, held, until)

    def _take_up(self, sealed: Campaign) -> None:
        lease = str(sealed.lease)
        self._leases[lease] = sealed.id
        self._resolving.start(lease, lambda: self._resolve(sealed))

    async def stop(self) -> None:
        """Gives up the leases still held, so that the next start need not wait for them to lapse."""
        held = dict(self._leases)
        await self._resolving.stop()
        await self._end_leases(held, self._ledger.clock())

    async def _resolve(self, sealed: Campaign) -> None:
        """If the database fails here, the lease lapses and the turn is tried again."""
        began = self._ledger.clock()
        log_context.take_in_hand(sealed)
        try:
            async with self._room:
                outcome = await self._play(sealed)
                async with self._ledger.changing(sealed.id) as change:
                    if change.campaign.lease != sealed.lease:
                        return
                    await _store(change, sealed, outcome)
                log_context.note_turn(sealed, change.campaign, began, self._ledger.clock())
        finally:
            del self._leases[str(sealed.lease)]

    async def _play(self, sealed: Campaign) -> jobs.Outcome | NeedsChoice | None:
        ruleset, turn = await self._archive.packed_rules(sealed), await self._archive.packed_turn(sealed)
        async with self._ledger.database.read() as connection:
            orders = await games.all_orders(connection, sealed.id, sealed.revision)
            decreed = await edicts.pending(connection, sealed.id)
        players = {seat.nation for seat in sealed.seats}
        rivals: dict[NationId, Skill | StandIn] = {**absence.stand_ins(sealed)}
        rivals |= {nation: sealed.skill for nation in range(1, sealed.nations + 1) if nation not in players}
        # Nobody is kept waiting while another player commands a battle.
        strikes = jobs.strikes_in(sealed.strikes) if sealed.stops_for_battles else None
        try:
            return await self._workers.run(
                jobs.resolve_turn,
                ruleset,
                turn.world,
                turn.link,
                orders,
                rivals,
                strikes,
                decreed,
                batch=not sealed.solo,
            )
        except Exception:
            log.exception("Turn %d of campaign %d could not be resolved.", sealed.turn, sealed.id)
            return None


async def _store(change: Change, sealed: Campaign, outcome: jobs.Outcome | NeedsChoice | None) -> None:
    if outcome is None:
        await _pause_after_failure(change)
    elif isinstance(outcome, NeedsChoice):
        await change.update(battle=pack(outcome), phase=Phase.RUNNING, pause=None, lease=None, lease_until=None)
    else:
        await absence.count_misses(change, sealed)
        await mod_failures.tell(change, outcome)
        await open_turn(change, outcome)


async def _pause_after_failure(change: Change) -> None:
    before = change.campaign
    for seat in before.seats if before.solo else ():
        await campaigns.change_seat(change.connection, before.id, seat.nation, ready=False)
    await change.update(phase=Phase.PAUSED, pause=Pause.FAILED, deadline=None, lease=None, lease_until=None)
    if before.pause is not Pause.FAILED:
        await change.announce(
            f"Turn {before.turn} could not be resolved, so {before.name} is paused. Every order is kept and can "
            "still be changed. /host resume tries again, and the bot's log has the cause.",
            calls_host=True,
        )


def _require_players_turn(campaign: Campaign, user_id: int, revision: int) -> None:
    guards.require_seat(campaign, user_id)
    guards.require_unfinished(campaign)
    guards.require_revision(campaign, revision)


def require_resolvable(campaign: Campaign, host: Person, revision: int) -> None:
    """A host who plays needs agreement, or could cut the others' turn short whenever it suited."""
    guards.require_host(campaign, host)
    guards.require_open_turn(campaign, revision)
    if campaign.pause is Pause.UNHEARD:
        raise CampaignError("Nobody has seen this turn's gazette yet. /host resume posts it.")
    others = {seat.user_id for seat in campaign.voting_seats if host.id not in campaign.users_of(seat.nation)}
    waiting = {seat.user_id: seat.player for seat in campaign.voting_seats if seat.user_id in others and not seat.ready}
    if campaign.seat_of(host.id) and waiting and 2 * len(waiting) >= len(others) and campaign.pause is not Pause.FAILED:
        raise CampaignError(
            "You play in this campaign, so resolving early needs a majority of the other players, who agree by "
            f"pressing Ready: {len(others) - len(waiting)} ready, {len(others) // 2 + 1} needed. "
            f"Not ready: {listing(list(waiting.values()))}."
        )
