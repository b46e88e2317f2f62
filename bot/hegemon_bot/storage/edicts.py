"""Queries on edicts. Here they are only bytes."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.tables.edicts import edicts

_OF_CAMPAIGN = select(edicts.c.id, edicts.c.data).where(edicts.c.campaign_id == bindparam("at")).order_by(edicts.c.id)


async def add(connection: AsyncConnection, campaign_id: int, data: bytes) -> int:
    added = await connection.execute(insert(edicts).values(campaign_id=campaign_id, data=data).returning(edicts.c.id))
    return int(added.scalar_one())


async def of_campaign(connection: AsyncConnection, campaign_id: int) -> dict[int, bytes]:
    """By id, oldest first."""
    return {row.id: row.data for row in await connection.execute(_OF_CAMPAIGN, {"at": campaign_id})}


async def drop(connection: AsyncConnection, campaign_id: int, ids: Collection[int]) -> int:
    """Returns how many there were."""
    query = delete(edicts).filter_by(campaign_id=campaign_id).where(edicts.c.id.in_(ids))
    return (await connection.execute(query)).rowcount
