"""Queries on the servers that the bot is in or has been removed from."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.tables.base import Instant
from hegemon_bot.storage.tables.presence import servers


class Server(NamedTuple):
    guild_id: int
    bot_id: int
    removed: bool
    due_at: datetime


_NOW = bindparam("now", type_=Instant)
_DUE = select(servers).where(servers.c.due_at <= _NOW)
_NEXT_DUE = select(func.min(servers.c.due_at)).where(servers.c.due_at > _NOW)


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
