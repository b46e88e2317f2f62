"""Queries on a solo game's saves."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.tables.games import saves
from hegemon_bot.storage.tables.records import awards, chronicles, endings, results


class Save(NamedTuple):
    id: int
    name: str
    """The player's own text. Empty for the quick save."""
    revision: int
    turn: int
    saved_at: datetime
    sheets: bytes
    """Each nation's packed orders, packed together."""


async def of_game(connection: AsyncConnection, campaign_id: int) -> list[Save]:
    """The newest first."""
    query = select(*(saves.c[name] for name in Save._fields)).filter_by(campaign_id=campaign_id)
    return [Save(*row) for row in await connection.execute(query.order_by(saves.c.id.desc()))]


async def add(connection: AsyncConnection, campaign_id: int, **columns: object) -> None:
    await connection.execute(insert(saves).values(campaign_id=campaign_id, **columns))


async def remove(connection: AsyncConnection, campaign_id: int, name: str) -> None:
    await connection.execute(delete(saves).filter_by(campaign_id=campaign_id, name=name))


async def drop_ending(connection: AsyncConnection, campaign_id: int) -> None:
    """For a game that was over until a save was loaded."""
    for table in (awards, chronicles, results, endings):
        await connection.execute(delete(table).filter_by(campaign_id=campaign_id))
