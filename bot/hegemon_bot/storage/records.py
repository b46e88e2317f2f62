"""Queries on tenures, results and chronicles."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.rows.records import Ending, Part, Rating, Result, Tenure
from hegemon_bot.storage.tables.campaigns import campaigns
from hegemon_bot.storage.tables.games import turns
from hegemon_bot.storage.tables.records import awards, chronicles, endings, results, tenures
from hegemon_engine.model.base import NationId
from hegemon_engine.saves.encoding import pack, unpack


async def tenures_in(connection: AsyncConnection, campaign_id: int) -> list[Tenure]:
    """The earliest first."""
    order = tenures.c.since, tenures.c.nation, tenures.c.user_id
    query = select(tenures).filter_by(campaign_id=campaign_id).order_by(*order)
    return [Tenure(*row[1:]) for row in await connection.execute(query)]


async def put_tenure(connection: AsyncConnection, campaign_id: int, tenure: Tenure) -> None:
    key = {"campaign_id": campaign_id, "user_id": tenure.user_id, "nation": tenure.nation}
    await connection.execute(delete(tenures).filter_by(**key))
    await connection.execute(insert(tenures).values(key | asdict(tenure)))


async def ending(connection: AsyncConnection, campaign_id: int) -> Ending | None:
    data = await connection.scalar(select(endings.c.data).filter_by(campaign_id=campaign_id))
    return unpack(data, Ending) if data else None


async def add_ending(connection: AsyncConnection, campaign_id: int, ending: Ending, placed: Iterable[Result]) -> None:
    await connection.execute(insert(endings).values(campaign_id=campaign_id, data=pack(ending)))
    for result in placed:
        columns = asdict(result)
        columns["mu"], columns["sigma"] = columns.pop("rating") or (None, None)
        await connection.execute(insert(results), columns)


async def begun_in(connection: AsyncConnection, guild_id: int) -> list[tuple[int, int]]:
    """The id and channel of each of the server's campaigns that has started: those under way, then the last ended."""
    query = select(campaigns.c.id, campaigns.c.channel_id).filter_by(guild_id=guild_id).where(campaigns.c.revision > 0)
    rows = await connection.execute(query.order_by(campaigns.c.ended_at.desc().nulls_first(), campaigns.c.id.desc()))
    return [(row.id, row.channel_id) for row in rows]


async def results_of(connection: AsyncConnection, campaign_id: int) -> list[Result]:
    query = select(results).filter_by(campaign_id=campaign_id).order_by(results.c.place, results.c.id)
    return [_result(row) for row in await connection.execute(query)]


async def results_in(connection: AsyncConnection, guild_id: int) -> list[Result]:
    """The oldest first."""
    query = select(results).join(campaigns).where(campaigns.c.guild_id == guild_id).order_by(results.c.id)
    return [_result(row) for row in await connection.execute(query)]


async def ratings_in(connection: AsyncConnection, guild_id: int, user_ids: Collection[int]) -> dict[int, Rating]:
    """The present ones, of those who have one in the server."""
    theirs = results.c.user_id.in_(user_ids) & results.c.mu.is_not(None)
    query = select(results).join(campaigns).where(campaigns.c.guild_id == guild_id, theirs).order_by(results.c.id)
    return {row.user_id: Rating(row.mu, row.sigma) for row in await connection.execute(query)}


async def feats_of(connection: AsyncConnection, guild_id: int, user_id: int) -> Counter[str]:
    """The awards of the nations that they played to the end."""
    theirs = (results.c.campaign_id == awards.c.campaign_id) & (results.c.nation == awards.c.nation)
    query = (
        select(awards.c.feat, func.count())
        .select_from(awards.join(campaigns).join(results, theirs))
        .where(campaigns.c.guild_id == guild_id, results.c.user_id == user_id, results.c.part != Part.LEFT)
        .group_by(awards.c.feat)
        .order_by(awards.c.feat)
    )
    return Counter({row[0]: row[1] for row in await connection.execute(query)})


async def put_awards(connection: AsyncConnection, campaign_id: int, winners: dict[str, NationId]) -> None:
    await connection.execute(delete(awards).filter_by(campaign_id=campaign_id))
    for feat, nation in winners.items():
        await connection.execute(insert(awards).values(campaign_id=campaign_id, feat=feat, nation=nation))


async def part(connection: AsyncConnection, campaign_id: int, name: str, edition: str) -> bytes | None:
    query = select(chronicles.c.data).filter_by(campaign_id=campaign_id, part=name, edition=edition)
    data: bytes | None = await connection.scalar(query)
    return data


async def put_part(connection: AsyncConnection, campaign_id: int, name: str, edition: str, data: bytes) -> None:
    await connection.execute(delete(chronicles).filter_by(campaign_id=campaign_id, part=name))
    await connection.execute(insert(chronicles).values(campaign_id=campaign_id, part=name, edition=edition, data=data))


async def turn_records(connection: AsyncConnection, campaign_id: int, revisions: Collection[int]) -> list[bytes]:
    """Without the worlds, which are far larger."""
    query = select(turns.c.record).filter_by(campaign_id=campaign_id).where(turns.c.revision.in_(revisions))
    return [record for record in await connection.scalars(query.order_by(turns.c.revision)) if record]


async def is_replay(connection: AsyncConnection, campaign_id: int, revision: int) -> bool:
    """A rollback made it, so it does not follow the revision stored before it."""
    query = select(turns.c.revision, turns.c.follows).filter_by(campaign_id=campaign_id)
    latest = query.where(turns.c.revision <= revision).order_by(turns.c.revision.desc()).limit(2)
    made, *earlier = await connection.execute(latest)
    return any(made.follows != each.revision for each in earlier)


def _result(row: Row[Any]) -> Result:
    who = row.campaign_id, row.user_id, row.player, row.nation, Part(row.part)
    return Result(*who, row.place, row.won, None if row.mu is None else Rating(row.mu, row.sigma), row.gain)
