"""Notices that a guild went unserved, and gives its players back the time that they lost.

A process stores a heartbeat for each guild that it serves. Only when it begins to serve one, as it starts or as the
guild comes back, does it look at how old the last is. Time that passes while it is serving is no outage.
"""

from datetime import datetime, timedelta

from hegemon_bot.campaigns.clock import system_clock
from hegemon_bot.campaigns.duties import Serves, on_its_own
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.schedules.durations import write_duration
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.storage import timing, votes
from hegemon_bot.storage.rows.posts import PostKind

BEAT = timedelta(seconds=20)
SHORTEST_OUTAGE = timedelta(minutes=1)
"""From heartbeat to return. Anything less is a restart."""
FROZEN = timedelta(minutes=3)
"""A process that has not woken for so long in real time was suspended, and served nobody."""
HEARTBEATS = 0
"""Their owner in the database, which is no server's id."""
MOST_GRACES = 3
"""For one turn, so that a bot that keeps crashing cannot put it off for ever."""


class Outages:
    def __init__(self, ledger: Ledger, reaches: Serves) -> None:
        self._ledger = ledger
        self._reaches = reaches
        self._served: set[int] = set()
        self._lost: set[int] = set()
        self._woke_at: datetime | None = None
        self._beat_at: datetime | None = None

    def serves(self, guild_id: int) -> bool:
        """A guild that has come back is left alone until its campaigns have had their grace."""
        return guild_id not in self._lost and self._reaches(guild_id)

    async def attend(self, busy: set[int]) -> datetime:
        """Call it before anything that is due. `busy` are the guilds that have work, some of which may be new."""
        now, guilds = self._ledger.clock(), {*self._served, *self._lost, *busy}
        asleep = self._woke_at is None or system_clock() - self._woke_at > FROZEN
        beat_at = self._beat_at
        if asleep or beat_at is None or not beat_at <= now < beat_at + BEAT:
            beat_at = now
            async with self._ledger.database.read() as connection:
                guilds = {*await timing.guilds(connection), *busy}
        if asleep:
            self._served, self._lost = set(), guilds
        reached = set(filter(self._reaches, guilds))
        if returned := reached & self._lost:
            await self._make_up(returned)
        await self._beat(reached if beat_at != self._beat_at else reached - self._served, now)
        self._served, self._lost = reached, guilds - reached
        self._woke_at, self._beat_at = system_clock(), beat_at
        return beat_at + BEAT

    async def stop(self) -> None:
        """A last heartbeat, so that a restart is measured from now."""
        await self._beat(set(filter(self._reaches, self._served)), self._ledger.clock())

    async def _beat(self, guild_ids: set[int], now: datetime) -> None:
        if guild_ids:
            async with self._ledger.database.write(HEARTBEATS) as connection:
                await timing.beat(connection, guild_ids, now)

    async def _make_up(self, guild_ids: set[int]) -> None:
        async with self._ledger.database.read() as connection:
            last_served = await timing.last_served(connection, guild_ids)
        for campaign_id, served_at in last_served.items():
            if served_at is None or self._ledger.clock() - served_at >= SHORTEST_OUTAGE:
                with on_its_own(f"The grace period of campaign {campaign_id}"):
                    async with self._ledger.changing(campaign_id) as change:
                        await _give_grace(change, served_at)


async def _give_grace(change: Change, served_at: datetime | None) -> None:
    """As long as the outage, within a tenth and a half of a period. A second process finds nothing left to do."""
    campaign, now = change.campaign, change.now
    if not campaign.opened_at or campaign.sealed:
        return
    outage = now - max(served_at or campaign.opened_at, campaign.opened_at)
    if outage < SHORTEST_OUTAGE:
        return
    period = read_schedule(campaign.schedule).period
    grace = min(max(outage, period / 10), period / 2)
    for vote_id in await votes.keep_open(change.connection, campaign.id, now + grace):
        await change.post(PostKind.VOTE, subject=vote_id)
    if campaign.deadline is None or not _spoils(outage, campaign.deadline - now, period / 10):
        return
    await change.update(graces=campaign.graces + 1)
    if campaign.graces < MOST_GRACES:
        await change.update(deadline=now + grace)
        await change.announce(
            f"The bot was out of reach for {write_duration(outage)}, so turn {campaign.turn} gets a grace period: "
            f"it ends in {write_duration(grace)}. Every order is kept, and nobody can miss this turn."
        )


def _spoils(outage: timedelta, left: timedelta, tenth: timedelta) -> bool:
    """Whether an outage that has just ended covered the deadline, or at least half of the last tenth."""
    return left <= timedelta() or min(outage, tenth - left) >= tenth / 2
