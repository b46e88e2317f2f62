"""Queries on the names that people have used, and on those by which a campaign shows them."""

from datetime import datetime

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.tables.presence import names
from hegemon_bot.storage.tables.records import results, tenures
from hegemon_bot.storage.tables.seats import followers, seats

_NAME = select(names.c.user_id).where(*(column == bindparam(column.name) for column in names.primary_key))


async def is_noted(connection: AsyncConnection, user_id: int, guild_id: int, name: str) -> bool:
    return await connection.scalar(_NAME, {"user_id": user_id, "guild_id": guild_id, "name": name}) is not None


async def note(connection: AsyncConnection, user_id: int, guild_id: int, name: str, now: datetime) -> None:
    if not await is_noted(connection, user_id, guild_id, name):
        await connection.execute(insert(names).values(user_id=user_id, guild_id=guild_id, name=name, since=now))


async def rename(connection: AsyncConnection, campaign_id: int, user_id: int, name: str) -> None:
    for table in (seats, followers, tenures, results):
        await connection.execute(update(table).filter_by(campaign_id=campaign_id, user_id=user_id).values(player=name))
