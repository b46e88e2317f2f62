"""Queries on the times that campaigns keep: heartbeats, ends of pauses, dates of starts, and leases."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_bot.storage.tables.campaigns import campaigns, heartbeats

_HOSTED = campaigns.c.guild_id.is_not(None) & (campaigns.c.phase != Phase.ENDED)
_GUILDS = select(campaigns.c.guild_id).where(_HOSTED).distinct()
_LAST_SERVED = (
    select(campaigns.c.id, heartbeats.c.served_at)
    .select_from(campaigns.outerjoin(heartbeats, heartbeats.c.guild_id == campaigns.c.guild_id))
    .where(_HOSTED, campaigns.c.guild_id.in_(bindparam("guilds", expanding=True)))
)
_TIMED_PAUSES = select(campaigns.c.id, campaigns.c.guild_id, campaigns.c.resumes_at).where(
    campaigns.c.resumes_at.is_not(None), campaigns.c.pause == Pause.CALLED
)
_DATED = select(campaigns.c.id, campaigns.c.guild_id, campaigns.c.starts_at).where(
    campaigns.c.starts_at.is_not(None), campaigns.c.phase == Phase.LOBBY
)
_HELD = update(campaigns).where(campaigns.c.id == bindparam("campaign"), campaigns.c.lease == bindparam("held"))


async def guilds(connection: AsyncConnection) -> set[int]:
    """Those with an unfinished campaign."""
    return set(await connection.scalars(_GUILDS))


async def beat(connection: AsyncConnection, guild_ids: Collection[int], now: datetime) -> None:
    await connection.execute(delete(heartbeats).where(heartbeats.c.guild_id.in_(guild_ids)))
    await connection.execute(insert(heartbeats), [{"guild_id": each, "served_at": now} for each in guild_ids])


async def last_served(connection: AsyncConnection, guild_ids: Collection[int]) -> dict[int, datetime | None]:
    """For each unfinished campaign in these guilds, its guild's last heartbeat."""
    return {row.id: row.served_at for row in await connection.execute(_LAST_SERVED, {"guilds": list(guild_ids)})}


async def timed_pauses(connection: AsyncConnection) -> list[tuple[int, int, datetime]]:
    """The id and guild of each campaign that will resume by itself, and when."""
    return [(row.id, row.guild_id, row.resumes_at) for row in await connection.execute(_TIMED_PAUSES)]


async def dated_lobbies(connection: AsyncConnection) -> list[tuple[int, int, datetime]]:
    """The id, guild and date of each lobby that will start by itself."""
    return [(row.id, row.guild_id, row.starts_at) for row in await connection.execute(_DATED)]


async def end_leases(connection: AsyncConnection, leases: Mapping[str, int], until: datetime) -> None:
    """`leases` gives each one's campaign. One that the campaign no longer has is passed over."""
    if leases:
        rows = [{"campaign": campaign_id, "held": lease} for lease, campaign_id in leases.items()]
        await connection.execute(_HELD.values(lease_until=until), rows)
