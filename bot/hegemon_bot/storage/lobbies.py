"""Finds lobbies by their dates."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.tables.campaigns import campaigns

_DATED = select(campaigns.c.id, campaigns.c.guild_id, campaigns.c.starts_at).where(
    campaigns.c.starts_at.is_not(None), campaigns.c.phase == Phase.LOBBY
)


async def dated(connection: AsyncConnection) -> list[tuple[int, int, datetime]]:
    """The id, guild and date of each lobby that will start by itself."""
    return [(row.id, row.guild_id, row.starts_at) for row in await connection.execute(_DATED)]
