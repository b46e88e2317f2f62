"""Queries on the outbox, in which each campaign's posts wait in order."""

import secrets
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post, PostKind
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.posts import outbox

# A mark is a component's id, which has 31 bits. Discord numbers the other components from 1.
_MARKS = range(1000, 2**31)

_FIRST = select(outbox).where(outbox.c.campaign_id == bindparam("campaign")).order_by(outbox.c.id).limit(1)
_DUE = (
    select(campaigns.c.id, campaigns.c.guild_id)
    .select_from(outbox.join(campaigns))
    .where(outbox.c.id.in_(select(func.min(outbox.c.id)).group_by(outbox.c.campaign_id).correlate(None)))
    .where(outbox.c.due_at <= bindparam("now"))
    .order_by(outbox.c.id)
)


def new_mark() -> int:
    return secrets.choice(_MARKS)


async def queue(
    connection: AsyncConnection,
    campaign: Campaign,
    kind: PostKind,
    now: datetime,
    text: str = "",
    *,
    calls_host: bool = False,
    subject: int | None = None,
    mentions: Iterable[int] = (),
) -> None:
    """A solo game posts nothing. A new card replaces any that waits, so one that keeps failing holds up no news."""
    if campaign.solo:
        return
    if kind is PostKind.CARD and campaign.card_id:
        await connection.execute(delete(outbox).filter_by(campaign_id=campaign.id, kind=kind))
    post = {"campaign_id": campaign.id, "kind": kind, "revision": campaign.revision, "text": text}
    delivery = {"calls_host": calls_host, "mark": new_mark(), "queued_at": now, "due_at": now, "tries": 0}
    about = {"subject": subject, "mentions": " ".join(map(str, dict.fromkeys(mentions)))}
    await connection.execute(insert(outbox), post | delivery | about)


async def due(connection: AsyncConnection, now: datetime) -> list[tuple[int, int]]:
    """The id and guild of each campaign whose first post may be sent."""
    return [(row.id, row.guild_id) for row in await connection.execute(_DUE, {"now": now})]


async def first(connection: AsyncConnection, campaign_id: int) -> Post | None:
    row = (await connection.execute(_FIRST, {"campaign": campaign_id})).first()
    if row is None:
        return None
    columns = row._asdict()
    columns.update(kind=PostKind(row.kind), mentions=tuple(map(int, row.mentions.split())))
    return Post(**columns)


async def change(connection: AsyncConnection, post: Post, **columns: object) -> None:
    await connection.execute(update(outbox).filter_by(id=post.id).values(columns))


async def remove(connection: AsyncConnection, post: Post) -> None:
    await connection.execute(delete(outbox).filter_by(id=post.id))


async def unmention(connection: AsyncConnection, user_id: int) -> None:
    """No post that waits names the person any more."""
    without = func.trim(func.replace(" " + outbox.c.mentions + " ", f" {user_id} ", " "))
    await connection.execute(update(outbox).where(outbox.c.mentions.contains(str(user_id))).values(mentions=without))


async def release(connection: AsyncConnection, campaign_id: int, now: datetime) -> None:
    """What waited for the host may be sent now."""
    await connection.execute(update(outbox).filter_by(campaign_id=campaign_id, due_at=None).values(due_at=now))


async def readdress(connection: AsyncConnection, campaign_id: int, now: datetime) -> set[tuple[str, int | None]]:
    """Nothing of the campaign has reached its new channel yet. Returns the kind and subject of each waiting post."""
    waiting = update(outbox).filter_by(campaign_id=campaign_id).values(due_at=now, tried_at=None, tries=0)
    rows = await connection.execute(waiting.returning(outbox.c.kind, outbox.c.subject))
    return {(row.kind, row.subject) for row in rows}
