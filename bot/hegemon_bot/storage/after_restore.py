"""Queries for a database that has been put back to an earlier moment."""

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage import counters
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.posts import directs, outbox


async def doubt_the_post(connection: AsyncConnection) -> None:
    """What waited has probably gone out since. A post counts as tried, so its channel is searched for it first."""
    await connection.execute(update(outbox).values(tried_at=func.coalesce(outbox.c.tried_at, outbox.c.queued_at)))
    await connection.execute(delete(directs))


async def skip_numbers(connection: AsyncConnection, leap: int) -> None:
    """Buttons in Discord carry ids and revisions that were given after the backup, so those are not given again."""
    await connection.execute(update(campaigns).values(leap=leap))
    for table in counters.COUNTED:
        await connection.run_sync(counters.restart, table, 2 * await connection.run_sync(counters.last, table) + leap)


async def under_way(connection: AsyncConnection) -> list[int]:
    """The campaigns, and not the solo games."""
    started = campaigns.c.phase.in_([Phase.RUNNING, Phase.PAUSED]) & campaigns.c.guild_id.is_not(None)
    return list(await connection.scalars(select(campaigns.c.id).where(started)))
