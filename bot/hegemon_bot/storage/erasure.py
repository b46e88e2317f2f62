"""Deletes what is stored of a person or a server. A test fails if a table or an id's column is not considered here."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Table, delete, func, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage import posts
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.seats import mark_of
from hegemon_bot.storage.tables import metadata
from hegemon_bot.storage.tables.campaigns import campaigns, notices
from hegemon_bot.storage.tables.games import rulesets
from hegemon_bot.storage.tables.posts import outbox
from hegemon_bot.storage.tables.presence import names
from hegemon_bot.storage.tables.seats import followers, insiders, seats

NO_USER = 0
EVER = datetime(1970, 1, 1, tzinfo=UTC)
STRUCK_OUT = "Somebody"

THEIRS = ("user_id", "author_id")
"""A row whose column of such a name holds a person's id is deleted with them."""
BLANKED = {"host_id": NO_USER, "proposer_id": NO_USER, "former_id": None}
"""A row that only mentions them stays, with this in place of the id."""


async def solo_games(connection: AsyncConnection, user_id: int) -> list[int]:
    return list(await connection.scalars(select(campaigns.c.id).where(_solo_of(user_id))))


async def shared_campaigns(connection: AsyncConnection, user_id: int) -> list[int]:
    """Every campaign that holds their id, or whose server they have used the bot in: its log may name them."""
    return list(await connection.scalars(select(campaigns.c.id).where(_shared_with(user_id))))


async def loose_ends(connection: AsyncConnection, user_id: int, since: datetime) -> list[int]:
    """Those of their shared campaigns that have a place for them, or have announced anything since then."""
    placed = (select(each.c.campaign_id).filter_by(user_id=user_id) for each in (seats, followers, insiders))
    last_notice = select(notices.c.at).filter_by(campaign_id=campaigns.c.id).order_by(notices.c.id.desc()).limit(1)
    loose = campaigns.c.id.in_(union(*placed)) | (campaigns.c.host_id == user_id)
    query = select(campaigns.c.id).where(_shared_with(user_id), loose | (last_notice.scalar_subquery() >= since))
    return list(await connection.scalars(query))


async def server_campaigns(connection: AsyncConnection, guild_id: int) -> list[int]:
    return list(await connection.scalars(select(campaigns.c.id).filter_by(guild_id=guild_id)))


async def everybody(connection: AsyncConnection) -> set[int]:
    """Every id of a person that is stored anywhere."""
    ids = await connection.scalars(union(*map(select, _columns(*THEIRS, *BLANKED))))
    return {each for each in ids if each and each > 0}


async def names_of(connection: AsyncConnection, user_ids: Collection[int]) -> dict[str, datetime]:
    """Each name that they have gone by, and since when."""
    seated = union(*(select(each).where(each.table.c.user_id.in_(user_ids)) for each in _columns("player")))
    noted = select(names.c.name, func.min(names.c.since)).where(names.c.user_id.in_(user_ids)).group_by(names.c.name)
    known_as = dict.fromkeys(await connection.scalars(seated), EVER)
    return known_as | {row[0]: row[1] for row in await connection.execute(noted)}


async def strike_out(connection: AsyncConnection, campaign_id: int, known_as: Mapping[str, datetime]) -> None:
    """From the campaign's log and waiting posts, and from its name if that was made from one of these."""
    for name in sorted(filter(None, known_as), key=len, reverse=True):
        whole, since = rf"(?<!\w){re.escape(name)}(?!\w)", known_as[name]
        for column, which, pattern in (
            (notices.c.text, (notices.c.campaign_id == campaign_id) & (notices.c.at >= since), whole),
            (outbox.c.text, (outbox.c.campaign_id == campaign_id) & (outbox.c.queued_at >= since), whole),
            (campaigns.c.name, campaigns.c.id == campaign_id, f"{whole}(?=’s campaign)"),
        ):
            table = column.table
            naming = select(table.c.id, column).where(which, column.contains(name, autoescape=True))
            for row_id, text in await connection.execute(naming):
                if (struck := re.sub(pattern, STRUCK_OUT, text)) != text:
                    await connection.execute(update(table).filter_by(id=row_id).values({column: struck}))


async def leave_mark(connection: AsyncConnection, campaign_id: int, user_id: int) -> None:
    """Whose secrets they know is kept without their id, or deleting would be a way into an enemy's seat."""
    mark = mark_of(campaign_id, user_id)
    theirs = select(insiders.c.nation).filter_by(campaign_id=campaign_id, user_id=user_id)
    marked = delete(insiders).filter_by(campaign_id=campaign_id, user_id=mark)
    await connection.execute(marked.where(insiders.c.nation.in_(theirs.correlate(None))))
    await connection.execute(update(insiders).filter_by(campaign_id=campaign_id, user_id=user_id).values(user_id=mark))


async def drop_spent_marks(connection: AsyncConnection, guild_id: int) -> None:
    ended = select(campaigns.c.id).filter_by(guild_id=guild_id, phase=Phase.ENDED)
    await connection.execute(delete(insiders).where(insiders.c.user_id < 0, insiders.c.campaign_id.in_(ended)))


async def erase_campaign(connection: AsyncConnection, campaign_id: int) -> None:
    """Its ruleset stays until `erase_user` or `erase_server`, which need only a short lock after this."""
    await _delete(connection, campaigns, campaigns.c.id == campaign_id)


async def erase_user(connection: AsyncConnection, user_id: int) -> None:
    await _delete(connection, campaigns, _solo_of(user_id))
    for column in _columns(*THEIRS):
        await _delete(connection, column.table, column == user_id)
    for column in _columns(*BLANKED):
        await connection.execute(update(column.table).where(column == user_id).values({column: BLANKED[column.name]}))
    await posts.unmention(connection, user_id)
    await _drop_unused_rulesets(connection)


async def erase_server(connection: AsyncConnection, guild_id: int) -> None:
    for column in _columns("guild_id"):
        await _delete(connection, column.table, column == guild_id)
    await _drop_unused_rulesets(connection)


def _solo_of(user_id: int) -> ColumnElement[bool]:
    return campaigns.c.guild_id.is_(None) & (campaigns.c.host_id == user_id)


def _shared_with(user_id: int) -> ColumnElement[bool]:
    columns = [column for column in _columns(*THEIRS, *BLANKED) if "campaign_id" in column.table.c]
    holding = (select(column.table.c.campaign_id).where(column == user_id) for column in columns)
    hosted = select(campaigns.c.id).filter_by(host_id=user_id)
    nearby = select(campaigns.c.id).where(campaigns.c.guild_id.in_(select(names.c.guild_id).filter_by(user_id=user_id)))
    met = union(*(each.correlate(None) for each in (*holding, hosted, nearby)))
    return campaigns.c.id.in_(met) & campaigns.c.guild_id.is_not(None)


def _columns(*named: str) -> list[Column[Any]]:
    return [column for table in metadata.sorted_tables for column in table.c if column.name in named]


def _references(table: Table) -> list[tuple[Column[Any], Column[Any]]]:
    """Each column that refers to the table, with the column that it refers to."""
    keys = (key for other in metadata.sorted_tables for key in other.foreign_keys)
    return [(key.parent, key.column) for key in keys if key.column.table is table]


async def _delete(connection: AsyncConnection, table: Table, which: ColumnElement[bool]) -> None:
    """With every row that depends on these."""
    for referring, key in _references(table):
        await _delete(connection, referring.table, referring.in_(select(key).where(which).correlate(None)))
    await connection.execute(delete(table).where(which))


async def _drop_unused_rulesets(connection: AsyncConnection) -> None:
    """One may have come from somebody's file."""
    unused = (key.not_in(select(each).where(each.is_not(None))) for each, key in _references(rulesets))
    await connection.execute(delete(rulesets).where(*unused))
