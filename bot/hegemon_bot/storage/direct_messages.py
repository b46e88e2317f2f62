"""Queries on direct messages, and on the plans by which reminders become them."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.posts import new_mark
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Direct, DirectKind
from hegemon_bot.storage.tables.base import Instant
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.posts import directs, reminder_plans
from hegemon_engine.model.base import NationId

_NOW = bindparam("now", type_=Instant)
_DUE = (
    select(directs.c.id, campaigns.c.id.label("campaign_id"), campaigns.c.guild_id)
    .select_from(directs.join(campaigns))
    .where(directs.c.due_at <= _NOW)
    .order_by(directs.c.id)
)
_PLANS_DUE = (
    select(campaigns.c.id, campaigns.c.guild_id)
    .select_from(campaigns.outerjoin(reminder_plans))
    .where(campaigns.c.deadline > _NOW, campaigns.c.guild_id.is_not(None))
    .where(reminder_plans.c.deadline.is_distinct_from(campaigns.c.deadline) | (reminder_plans.c.due_at <= _NOW))
)
_NEXT_DUE = select(
    *(select(func.min(at)).where(at > _NOW).scalar_subquery() for at in (directs.c.due_at, reminder_plans.c.due_at))
)


async def queue(
    connection: AsyncConnection,
    campaign: Campaign,
    kind: DirectKind,
    nation: NationId,
    user_id: int,
    due_at: datetime | None,
) -> None:
    address = {"campaign_id": campaign.id, "revision": campaign.revision, "nation": nation, "user_id": user_id}
    await connection.execute(insert(directs), address | {"kind": kind, "mark": new_mark(), "due_at": due_at})


async def matching(connection: AsyncConnection, **columns: object) -> list[Direct]:
    rows = await connection.execute(select(directs).filter_by(**columns).order_by(directs.c.id))
    return [replace(Direct(**row._asdict()), kind=DirectKind(row.kind)) for row in rows]


async def change(connection: AsyncConnection, direct: Direct, **columns: object) -> None:
    await connection.execute(update(directs).filter_by(id=direct.id).values(columns))


async def remove(connection: AsyncConnection, **columns: object) -> None:
    await connection.execute(delete(directs).filter_by(**columns))


async def release(connection: AsyncConnection, user_id: int, now: datetime) -> None:
    """What was held back for the person's quiet hours is weighed again."""
    held = update(directs).filter_by(user_id=user_id, tries=0).where(directs.c.due_at > now)
    await connection.execute(held.values(due_at=now))


async def due(connection: AsyncConnection, now: datetime) -> list[tuple[int, int, int]]:
    """The id, campaign and guild of each that may be sent."""
    return [(row.id, row.campaign_id, row.guild_id) for row in await connection.execute(_DUE, {"now": now})]


async def next_due(connection: AsyncConnection, now: datetime) -> datetime | None:
    return min(filter(None, (await connection.execute(_NEXT_DUE, {"now": now})).one()), default=None)


async def plans_due(connection: AsyncConnection, now: datetime) -> list[tuple[int, int]]:
    """The id and guild of each campaign in which a reminder falls, or whose plan is not for its deadline."""
    return [(row.id, row.guild_id) for row in await connection.execute(_PLANS_DUE, {"now": now})]


async def planned_deadline(connection: AsyncConnection, campaign_id: int) -> datetime | None:
    planned = await connection.scalars(select(reminder_plans.c.deadline).filter_by(campaign_id=campaign_id))
    return next(iter(planned), None)


async def drop_plan(connection: AsyncConnection, campaign_id: int) -> None:
    await connection.execute(delete(reminder_plans).filter_by(campaign_id=campaign_id))


async def put_plan(connection: AsyncConnection, campaign: Campaign, due_at: datetime | None) -> None:
    await drop_plan(connection, campaign.id)
    plan = {"campaign_id": campaign.id, "deadline": campaign.deadline, "due_at": due_at}
    await connection.execute(insert(reminder_plans), plan)
