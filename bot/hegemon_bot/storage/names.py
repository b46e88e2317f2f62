"""Changes the name under which a campaign shows somebody."""

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.tables.records import results, tenures
from hegemon_bot.storage.tables.seats import followers, seats


async def rename(connection: AsyncConnection, campaign_id: int, user_id: int, name: str) -> None:
    for table in (seats, followers, tenures, results):
        await connection.execute(update(table).filter_by(campaign_id=campaign_id, user_id=user_id).values(player=name))
