"""Queries on a campaign's followers, its seats on offer, and those who have known its secrets."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.rows.seats import ONLOOKERS, Follower, Place
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.seats import followers, insiders, petitions, seats, vacancies
from hegemon_engine.model.base import NOBODY, NationId

EVERY_NATION = NOBODY

_ENDS = union_all(
    select(seats.c.campaign_id, seats.c.away_until.label("at")).where(seats.c.away_until.is_not(None)),
    select(followers.c.campaign_id, followers.c.until).where(followers.c.until.is_not(None)),
).subquery()
_FIRST_ENDS = (
    select(campaigns.c.id, campaigns.c.guild_id, func.min(_ENDS.c.at))
    .join_from(_ENDS, campaigns, _ENDS.c.campaign_id == campaigns.c.id)
    .where(campaigns.c.phase != Phase.ENDED)
    .group_by(campaigns.c.id)
)


class Vacancy(NamedTuple):
    former_id: int | None
    since: datetime
    reserved_until: datetime


async def follow(connection: AsyncConnection, campaign_id: int, follower: Follower) -> int:
    """At the end of the line, and returns the new id. Watching, substituting and waiting each replace the others."""
    replaced = ONLOOKERS if follower.place in ONLOOKERS else (follower.place,)
    await unfollow(connection, campaign_id, follower.user_id, *replaced)
    columns = {name: value for name, value in asdict(follower).items() if name != "id"}
    made = insert(followers).values(campaign_id=campaign_id, **columns).returning(followers.c.id)
    return int((await connection.execute(made)).scalar_one())


async def unfollow(connection: AsyncConnection, campaign_id: int, user_id: int, *places: Place) -> None:
    """From these places, or with none from all."""
    theirs = delete(followers).filter_by(campaign_id=campaign_id, user_id=user_id)
    await connection.execute(theirs.where(followers.c.place.in_(places or list(Place))))


async def change_guest(connection: AsyncConnection, campaign_id: int, user_id: int, **columns: object) -> None:
    theirs = update(followers).filter_by(campaign_id=campaign_id, user_id=user_id, place=Place.GUEST)
    await connection.execute(theirs.values(columns))


async def note_petition(
    connection: AsyncConnection, campaign_id: int, user_id: int, at: datetime, *, declined: bool
) -> None:
    key = {"campaign_id": campaign_id, "user_id": user_id}
    await connection.execute(delete(petitions).filter_by(**key))
    await connection.execute(insert(petitions).values(at=at, declined=declined, **key))


async def was_declined(connection: AsyncConnection, campaign_id: int, user_id: int, since: datetime) -> bool | None:
    """None if they have neither called the host nor been declined since then."""
    theirs = select(petitions.c.declined).filter_by(campaign_id=campaign_id, user_id=user_id)
    declined: bool | None = await connection.scalar(theirs.where(petitions.c.at > since))
    return declined


async def offer(connection: AsyncConnection, campaign_id: int, nation: NationId, vacancy: Vacancy) -> None:
    await connection.execute(insert(vacancies).values(campaign_id=campaign_id, nation=nation, **vacancy._asdict()))


async def withdraw(connection: AsyncConnection, campaign_id: int, nation: NationId) -> None:
    await connection.execute(delete(vacancies).filter_by(campaign_id=campaign_id, nation=nation))


async def on_offer(connection: AsyncConnection, campaign_id: int) -> dict[NationId, Vacancy]:
    rows = await connection.execute(select(vacancies).filter_by(campaign_id=campaign_id).order_by(vacancies.c.nation))
    return {row.nation: Vacancy(row.former_id, row.since, row.reserved_until) for row in rows}


async def add_insider(
    connection: AsyncConnection, campaign_id: int, user_id: int, nation: NationId, *, fallen: bool = False
) -> None:
    key = {"campaign_id": campaign_id, "user_id": user_id, "nation": nation}
    await connection.execute(delete(insiders).filter_by(**key))
    await connection.execute(insert(insiders).values(fallen=fallen, **key))


async def known_to(connection: AsyncConnection, campaign_id: int, user_id: int) -> set[NationId]:
    """The living nations whose secrets they once had, even if they have deleted their data since."""
    living = select(insiders.c.nation).filter_by(campaign_id=campaign_id, fallen=False)
    return set(await connection.scalars(living.where(insiders.c.user_id.in_([user_id, mark_of(campaign_id, user_id)]))))


async def square_insiders(
    connection: AsyncConnection, campaign_id: int, nations: int, fallen: Collection[NationId]
) -> None:
    """With the world as it now is, in which a rollback may have undone a fall or a founding."""
    await connection.execute(delete(insiders).filter_by(campaign_id=campaign_id).where(insiders.c.nation > nations))
    ours = update(insiders).filter_by(campaign_id=campaign_id)
    await connection.execute(ours.values(fallen=insiders.c.nation.in_(fallen)))


async def first_ends(connection: AsyncConnection) -> list[tuple[int, int, datetime]]:
    """The id and guild of each campaign with days away or a loan, and when the first of them ends."""
    return [(row[0], row[1], row[2]) for row in await connection.execute(_FIRST_ENDS)]


def mark_of(campaign_id: int, user_id: int) -> int:
    """Stands in one campaign for somebody who has deleted their data. It is negative, so it is nobody's id."""
    return -1 - int.from_bytes(sha256(f"{campaign_id} {user_id}".encode()).digest()[:7])
