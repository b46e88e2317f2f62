"""Queries on the log of what was announced."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.tables.campaigns import notices


@dataclass(frozen=True, slots=True)
class Notice:
    at: datetime
    turn: int
    text: str


async def add(connection: AsyncConnection, campaign: Campaign, now: datetime, text: str) -> None:
    await connection.execute(insert(notices).values(campaign_id=campaign.id, at=now, turn=campaign.turn, text=text))


async def count(connection: AsyncConnection, campaign_id: int) -> int:
    return await connection.scalar(select(func.count()).where(notices.c.campaign_id == campaign_id)) or 0


async def latest(connection: AsyncConnection, campaign_id: int, skip: int, most: int) -> list[Notice]:
    """The newest first."""
    query = select(notices).filter_by(campaign_id=campaign_id).order_by(notices.c.id.desc()).offset(skip).limit(most)
    return [Notice(row.at, row.turn, row.text) for row in await connection.execute(query)]
