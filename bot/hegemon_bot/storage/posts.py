"""Queries on the outbox, in which each campaign's posts wait in order."""

import secrets
from datetime import datetime

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows import Campaign, Post, PostKind
from hegemon_bot.storage.tables import campaigns, outbox

# A mark is a component's id, which has 31 bits. Discord numbers the other components from 1.
_MARKS = range(1000, 2**31)


async def queue(
    connection: AsyncConnection,
    campaign: Campaign,
    kind: PostKind,
    now: datetime,
    text: str = "",
    *,
    calls_host: bool = False,
) -> None:
    """A solo game posts nothing. One waiting card stands for any number of changes, and goes after the rest."""
    if campaign.solo:
        return
    if kind is PostKind.CARD and campaign.card_id:
        await connection.execute(delete(outbox).filter_by(campaign_id=campaign.id, kind=kind, tried_at=None))
    post = {"campaign_id": campaign.id, "kind": kind, "revision": campaign.revision, "text": text}
    delivery = {"calls_host": calls_host, "mark": secrets.choice(_MARKS), "queued_at": now, "due_at": now, "tries": 0}
    await connection.execute(insert(outbox), post | delivery)


async def due(connection: AsyncConnection, now: datetime) -> list[tuple[int, int]]:
    """The id and guild of each campaign whose first post may be sent."""
    firsts = select(func.min(outbox.c.id)).group_by(outbox.c.campaign_id).correlate(None)
    query = select(campaigns.c.id, campaigns.c.guild_id).select_from(outbox.join(campaigns))
    rows = await connection.execute(query.where(outbox.c.id.in_(firsts), outbox.c.due_at <= now).order_by(outbox.c.id))
    return [(row.id, row.guild_id) for row in rows]


async def first(connection: AsyncConnection, campaign_id: int) -> Post | None:
    query = select(outbox).filter_by(campaign_id=campaign_id).order_by(outbox.c.id).limit(1)
    row = (await connection.execute(query)).first()
    return None if row is None else Post(**row._asdict() | {"kind": PostKind(row.kind)})


async def change(connection: AsyncConnection, post: Post, **columns: object) -> None:
    await connection.execute(update(outbox).filter_by(id=post.id).values(columns))


async def remove(connection: AsyncConnection, post: Post) -> None:
    await connection.execute(delete(outbox).filter_by(id=post.id))


async def release(connection: AsyncConnection, campaign_id: int, now: datetime) -> None:
    """What waited for the host may be sent now."""
    await connection.execute(update(outbox).filter_by(campaign_id=campaign_id, due_at=None).values(due_at=now))
