"""Queries on the log of what was announced."""

from datetime import datetime

from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.tables.campaigns import notices


async def add(connection: AsyncConnection, campaign: Campaign, now: datetime, text: str) -> None:
    await connection.execute(insert(notices).values(campaign_id=campaign.id, at=now, turn=campaign.turn, text=text))
