"""Queries on the servers that the bot is in, their campaigns, and the names used there."""

from collections.abc import Collection
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.tables.base import Instant
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.presence import names, servers


class Server(NamedTuple):
    guild_id: int
    bot_id: int
    removed: bool
    due_at: datetime


_NOW = bindparam("now", type_=Instant)
_DUE = select(servers).where(servers.c.due_at <= _NOW)
_NEXT_DUE = select(func.min(servers.c.due_at)).where(servers.c.due_at > _NOW)
_NAME = select(names.c.user_id).where(*(column == bindparam(column.name) for column in names.primary_key))


def mark_of(campaign_id: int, user_id: int) -> int:
    """Stands in one campaign for somebody who has deleted their data. It is negative, so it is nobody's id."""
    return -1 - int.from_bytes(sha256(f"{campaign_id} {user_id}".encode()).digest()[:7])


async def known(connection: AsyncConnection) -> dict[int, Server]:
    return {row.guild_id: Server(*row) for row in await connection.execute(select(servers))}


async def put(connection: AsyncConnection, changed: Collection[Server]) -> None:
    for server in changed:
        await connection.execute(delete(servers).filter_by(guild_id=server.guild_id))
        await connection.execute(insert(servers), server._asdict())


async def claim(connection: AsyncConnection, server: Server, until: datetime) -> bool:
    """Puts off what is due. False if another process has, or the bot has come or gone since."""
    unchanged = update(servers).filter_by(**server._asdict())
    return bool((await connection.execute(unchanged.values(due_at=until))).rowcount)


async def due(connection: AsyncConnection, now: datetime) -> list[Server]:
    return [Server(*row) for row in await connection.execute(_DUE, {"now": now})]


async def next_due(connection: AsyncConnection, now: datetime) -> datetime | None:
    when: datetime | None = await connection.scalar(_NEXT_DUE, {"now": now})
    return when


async def unfinished_in(connection: AsyncConnection, guild_id: int) -> list[int]:
    query = select(campaigns.c.id).filter_by(guild_id=guild_id).where(campaigns.c.phase != Phase.ENDED)
    return list(await connection.scalars(query.order_by(campaigns.c.id)))


async def has_name(connection: AsyncConnection, user_id: int, guild_id: int, name: str) -> bool:
    return await connection.scalar(_NAME, {"user_id": user_id, "guild_id": guild_id, "name": name}) is not None


async def add_name(connection: AsyncConnection, user_id: int, guild_id: int, name: str, now: datetime) -> None:
    if not await has_name(connection, user_id, guild_id, name):
        await connection.execute(insert(names).values(user_id=user_id, guild_id=guild_id, name=name, since=now))
