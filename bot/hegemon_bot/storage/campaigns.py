"""Queries on campaigns and their seats."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields, replace
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Row, Select, Text, bindparam, cast, delete, exists, func, insert, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place, Seat
from hegemon_bot.storage.tables.base import Instant
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.posts import outbox
from hegemon_bot.storage.tables.seats import followers, seats, vacancies
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Fog, Skill

_SEAT_COLUMNS = [column for column in seats.c if column is not seats.c.campaign_id]
_OFFERED = select(func.aggregate_strings(cast(vacancies.c.nation, Text), ",")).filter_by(campaign_id=campaigns.c.id)
_FOLLOWED = exists().where(followers.c.campaign_id == campaigns.c.id)
_WITH_SEATS = (
    select(campaigns, *_SEAT_COLUMNS, _OFFERED.scalar_subquery().label("offered"), _FOLLOWED.label("followed"))
    .select_from(campaigns.outerjoin(seats))
    .order_by(campaigns.c.id, seats.c.nation)
)
_FOLLOWERS = (
    select(*(followers.c[field.name] for field in fields(Follower)))
    .where(followers.c.campaign_id == bindparam("id"))
    .order_by(followers.c.id)
)
_BY_ID = _WITH_SEATS.where(campaigns.c.id == bindparam("id"))
_LATEST_IN_CHANNEL = _WITH_SEATS.where(
    campaigns.c.id
    == select(campaigns.c.id)
    .where(campaigns.c.channel_id == bindparam("channel"))
    .order_by(campaigns.c.phase == Phase.ENDED, campaigns.c.ended_at.desc().nulls_last(), campaigns.c.id.desc())
    .limit(1)
    .correlate(None)
    .scalar_subquery()
)
_UNFINISHED_IN_GUILD = _WITH_SEATS.where(campaigns.c.guild_id == bindparam("guild"), campaigns.c.phase != Phase.ENDED)
_VISITS = union_all(
    select(seats.c.campaign_id, seats.c.visit).filter_by(user_id=bindparam("user")),
    select(followers.c.campaign_id, followers.c.visit).filter_by(user_id=bindparam("user"), place=Place.GUEST),
).subquery()
_OF_USER = _WITH_SEATS.where(campaigns.c.id.in_(select(_VISITS.c.campaign_id)))
_LAST_VISIT = select(func.max(_VISITS.c.visit))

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


async def get(connection: AsyncConnection, campaign_id: int) -> Campaign | None:
    return next(iter(await _load(connection, _BY_ID, id=campaign_id)), None)


async def latest_in(connection: AsyncConnection, channel_id: int) -> Campaign | None:
    """The channel's unfinished campaign, or else the one that ended last."""
    return next(iter(await _load(connection, _LATEST_IN_CHANNEL, channel=channel_id)), None)


async def unfinished_in(connection: AsyncConnection, guild_id: int) -> list[Campaign]:
    """The oldest first."""
    return await _load(connection, _UNFINISHED_IN_GUILD, guild=guild_id)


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
    fresh = {"ready": False, "present": False, "excused": False, "fallen": seats.c.nation.in_(fallen)}
    await connection.execute(update(seats).filter_by(campaign_id=campaign_id).values(fresh))


async def reclaim_channel(connection: AsyncConnection, campaign: Campaign) -> None:
    """Its players' commands in its channel are for it again, whatever else they have opened there.

    A game that another transaction is changing is passed over, since that one may be waiting for this.
    """
    if not campaign.solo:
        players = [user for seat in campaign.seats for user in campaign.users_of(seat.nation)]
        for table in (seats, followers):
            here = table.c.user_id.in_(players) & (table.c.visited_in == campaign.channel_id)
            games = select(table.c.campaign_id).where(here).correlate(None)
            free = select(campaigns.c.id).where(campaigns.c.id.in_(games))
            free = free.with_for_update(key_share=True, skip_locked=True)
            await connection.execute(update(table).where(here, table.c.campaign_id.in_(free)).values(visited_in=None))


async def next_visit(connection: AsyncConnection, user_id: int) -> int:
    return 1 + (await connection.scalar(_LAST_VISIT, {"user": user_id}) or 0)


async def due(connection: AsyncConnection, now: datetime) -> list[tuple[int, int | None]]:
    """The id and guild of each campaign whose lease has lapsed, or whose deadline has come and gazette gone out."""
    return [(row.id, row.guild_id) for row in await connection.execute(_DUE, {"now": now})]


async def next_due(connection: AsyncConnection, now: datetime) -> datetime | None:
    """The first time after `now` at which a deadline comes, a lease lapses or a post may be tried again."""
    return min(filter(None, (await connection.execute(_NEXT_DUE, {"now": now})).one()), default=None)


async def _load(connection: AsyncConnection, query: Select[Any], **parameters: int) -> list[Campaign]:
    found = []
    for campaign_id, group in groupby((await connection.execute(query, parameters)).all(), key=lambda row: row.id):
        rows = list(group)
        people = await connection.execute(_FOLLOWERS, {"id": campaign_id}) if rows[0].followed else ()
        found.append(_campaign(rows, tuple(replace(Follower(*row), place=Place(row.place)) for row in people)))
    return found


def _campaign(rows: Sequence[Row[Any]], people: tuple[Follower, ...]) -> Campaign:
    first = rows[0]
    columns = dict(zip(campaigns.c.keys(), first, strict=False))
    columns.update(
        fog=Fog(first.fog), skill=Skill(first.skill), phase=Phase(first.phase), pause=first.pause and Pause(first.pause)
    )
    columns.update(followers=people, offered=tuple(sorted(map(int, first.offered.split(",")))) if first.offered else ())
    taken = (row._mapping for row in rows if row.nation is not None)
    return Campaign(**columns, seats=tuple(Seat(**{each.name: row[each] for each in _SEAT_COLUMNS}) for row in taken))
