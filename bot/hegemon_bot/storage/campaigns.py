"""Queries on campaigns and their seats."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Row, Select, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_bot.storage.tables.base import Instant
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.posts import outbox
from hegemon_bot.storage.tables.seats import seats
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Fog, Skill

_SEAT_COLUMNS = [column for column in seats.c if column is not seats.c.campaign_id]
_WITH_SEATS = (
    select(campaigns, *_SEAT_COLUMNS).select_from(campaigns.outerjoin(seats)).order_by(campaigns.c.id, seats.c.nation)
)
_BY_ID = _WITH_SEATS.where(campaigns.c.id == bindparam("id"))
_LOCKED = _BY_ID.with_for_update(of=campaigns)
_LATEST_IN_CHANNEL = _WITH_SEATS.where(
    campaigns.c.id
    == select(func.max(campaigns.c.id))
    .where(campaigns.c.channel_id == bindparam("channel"))
    .correlate(None)
    .scalar_subquery()
)
_OF_USER = _WITH_SEATS.where(
    campaigns.c.id.in_(select(seats.c.campaign_id).where(seats.c.user_id == bindparam("user")).correlate(None))
)

_NOW = bindparam("now", type_=Instant)
_UNHEARD = exists().where(outbox.c.campaign_id == campaigns.c.id, outbox.c.kind == PostKind.GAZETTE)
_OVERDUE = (campaigns.c.deadline <= _NOW) & campaigns.c.lease.is_(None) & ~_UNHEARD
_DUE = select(campaigns.c.id, campaigns.c.guild_id).where(_OVERDUE | (campaigns.c.lease_until <= _NOW))
_NEXT_DUE = select(
    *(
        select(func.min(column)).where(column > _NOW).scalar_subquery()
        for column in (campaigns.c.deadline, campaigns.c.lease_until, outbox.c.due_at)
    )
)


async def get(connection: AsyncConnection, campaign_id: int, *, lock: bool = False) -> Campaign | None:
    return next(iter(await _load(connection, _LOCKED if lock else _BY_ID, id=campaign_id)), None)


async def latest_in(connection: AsyncConnection, channel_id: int) -> Campaign | None:
    """A channel's unfinished campaign is always its latest."""
    return next(iter(await _load(connection, _LATEST_IN_CHANNEL, channel=channel_id)), None)


async def of_user(connection: AsyncConnection, user_id: int) -> list[Campaign]:
    return await _load(connection, _OF_USER, user=user_id)


async def add(connection: AsyncConnection, **columns: object) -> int:
    made = await connection.execute(insert(campaigns).values(columns).returning(campaigns.c.id))
    return int(made.scalar_one())


async def change(connection: AsyncConnection, campaign_id: int, **columns: object) -> None:
    await connection.execute(update(campaigns).where(campaigns.c.id == campaign_id).values(columns))


async def add_seat(connection: AsyncConnection, campaign_id: int, seat: Seat) -> None:
    await connection.execute(insert(seats).values(campaign_id=campaign_id, **asdict(seat)))


async def change_seat(connection: AsyncConnection, campaign_id: int, nation: NationId, **columns: object) -> None:
    await connection.execute(update(seats).filter_by(campaign_id=campaign_id, nation=nation).values(columns))


async def remove_seat(connection: AsyncConnection, campaign_id: int, nation: NationId) -> None:
    await connection.execute(delete(seats).filter_by(campaign_id=campaign_id, nation=nation))


async def reset_seats(connection: AsyncConnection, campaign_id: int, fallen: Collection[NationId]) -> None:
    """For a new turn, in which nobody is ready yet, or even present."""
    fresh = {"ready": False, "present": False, "fallen": seats.c.nation.in_(fallen)}
    await connection.execute(update(seats).filter_by(campaign_id=campaign_id).values(fresh))


async def reclaim_channel(connection: AsyncConnection, campaign: Campaign) -> None:
    """Its players' commands in its channel are for it again, whatever else they have opened there."""
    if not campaign.solo:
        players = seats.c.user_id.in_([seat.user_id for seat in campaign.seats])
        await connection.execute(
            update(seats).where(players).filter_by(visited_in=campaign.channel_id).values(visited_in=None)
        )


async def next_visit(connection: AsyncConnection, user_id: int) -> int:
    return 1 + (await connection.scalar(select(func.max(seats.c.visit)).filter_by(user_id=user_id)) or 0)


async def due(connection: AsyncConnection, now: datetime) -> list[tuple[int, int | None]]:
    """The id and guild of each campaign whose lease has lapsed, or whose deadline has come and gazette gone out."""
    return [(row.id, row.guild_id) for row in await connection.execute(_DUE, {"now": now})]


async def next_due(connection: AsyncConnection, now: datetime) -> datetime | None:
    """The first time after `now` at which a deadline comes, a lease lapses or a post may be tried again."""
    return min(filter(None, (await connection.execute(_NEXT_DUE, {"now": now})).one()), default=None)


async def _load(connection: AsyncConnection, query: Select[Any], **parameters: int) -> list[Campaign]:
    rows = await connection.execute(query, parameters)
    return [_campaign(list(group)) for _, group in groupby(rows, key=lambda row: row.id)]


def _campaign(rows: Sequence[Row[Any]]) -> Campaign:
    first = rows[0]
    columns = dict(zip(campaigns.c.keys(), first, strict=False))
    columns.update(
        fog=Fog(first.fog), skill=Skill(first.skill), phase=Phase(first.phase), pause=first.pause and Pause(first.pause)
    )
    taken = (row._mapping for row in rows if row.nation is not None)
    return Campaign(**columns, seats=tuple(Seat(**{each.name: row[each] for each in _SEAT_COLUMNS}) for row in taken))
