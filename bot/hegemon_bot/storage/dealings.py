"""Queries on what passes between two nations outside the game's rules: letters, blocks and unsent deals."""

from collections import Counter

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.dealings import Dealings, Letter
from hegemon_bot.storage.tables.dealings import dealings, letters
from hegemon_engine.model.base import NationId

_BLOCKED = select(dealings.c.other).where(
    dealings.c.campaign_id == bindparam("campaign"), dealings.c.nation == bindparam("nation"), dealings.c.blocked
)


async def get(connection: AsyncConnection, campaign_id: int, nation: NationId, other: NationId) -> Dealings:
    query = select(*(dealings.c[name] for name in Dealings._fields))
    row = (await connection.execute(query.filter_by(campaign_id=campaign_id, nation=nation, other=other))).first()
    return Dealings(*row) if row else Dealings()


async def change(
    connection: AsyncConnection, campaign_id: int, nation: NationId, other: NationId, **columns: object
) -> None:
    key = {"campaign_id": campaign_id, "nation": nation, "other": other}
    if not (await connection.execute(update(dealings).filter_by(**key).values(columns))).rowcount:
        await connection.execute(insert(dealings), key | Dealings()._asdict() | columns)


async def blocked_by(connection: AsyncConnection, campaign_id: int, nation: NationId) -> frozenset[NationId]:
    return frozenset(await connection.scalars(_BLOCKED, {"campaign": campaign_id, "nation": nation}))


async def add_letter(connection: AsyncConnection, campaign_id: int, **columns: object) -> None:
    await connection.execute(insert(letters).values(campaign_id=campaign_id, unread=True, **columns))


def _between(campaign_id: int, reader: NationId, other: NationId) -> ColumnElement[bool]:
    """The reader has all that they wrote, and what was delivered to them."""
    sent = (letters.c.sender == reader) & (letters.c.receiver == other) & letters.c.kept
    received = (letters.c.sender == other) & (letters.c.receiver == reader) & letters.c.delivered
    return (letters.c.campaign_id == campaign_id) & (sent | received)


async def letters_between(
    connection: AsyncConnection, campaign_id: int, reader: NationId, other: NationId, span: range
) -> list[Letter]:
    """Those in the span, counting from the newest."""
    query = select(*(letters.c[name] for name in Letter._fields)).where(_between(campaign_id, reader, other))
    query = query.order_by(letters.c.id.desc()).slice(span.start, span.stop)
    return [Letter(*row) for row in await connection.execute(query)]


async def letters_sent(
    connection: AsyncConnection, campaign_id: int, sender: NationId, receiver: NationId, turn: int
) -> int:
    query = select(func.count(letters.c.id)).select_from(letters)
    mine = query.filter_by(campaign_id=campaign_id, sender=sender, receiver=receiver, turn=turn)
    return await connection.scalar(mine) or 0


async def unread(connection: AsyncConnection, campaign_id: int, reader: NationId) -> Counter[NationId]:
    """By sender."""
    query = select(letters.c.sender).filter_by(campaign_id=campaign_id, receiver=reader, delivered=True, unread=True)
    return Counter(await connection.scalars(query.order_by(letters.c.id)))


async def clear_desk(connection: AsyncConnection, campaign_id: int, nation: NationId) -> None:
    """Takes away what was its player's own: their letters, blocks and unsent deals. The other side keeps its copies."""
    ours = update(letters).filter_by(campaign_id=campaign_id)
    await connection.execute(ours.filter_by(sender=nation).values(kept=False))
    await connection.execute(ours.filter_by(receiver=nation).values(delivered=False))
    await connection.execute(delete(letters).filter_by(campaign_id=campaign_id, kept=False, delivered=False))
    kept = update(dealings).filter_by(campaign_id=campaign_id, nation=nation)
    await connection.execute(kept.values(blocked=False, sketch=None))


async def mark_read(connection: AsyncConnection, ids: list[int]) -> None:
    await connection.execute(update(letters).where(letters.c.id.in_(ids)).values(unread=False))
