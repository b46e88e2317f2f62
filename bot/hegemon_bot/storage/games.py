"""Queries on what the engine packs: rulesets, worlds, records and orders. Here they are only bytes."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.inserts import insert_unless_there
from hegemon_bot.storage.tables.games import OUT_OF_STEP, orders, rulesets, turns
from hegemon_engine.model.base import NationId


class OrdersKey(NamedTuple):
    campaign_id: int
    revision: int
    nation: NationId


class StoredTurn(NamedTuple):
    link: str
    world: bytes
    record: bytes | None


_AT_KEY = [orders.c[name] == bindparam(f"at_{name}") for name in OrdersKey._fields]
_ALL_ORDERS = select(orders.c.nation, orders.c.data).where(*_AT_KEY[:2]).order_by(orders.c.nation)
_JUMPS = select(turns.c.revision, turns.c.follows).where(turns.c.campaign_id == bindparam("id"), OUT_OF_STEP)
_UPDATE_ORDERS = update(orders).where(*_AT_KEY)


async def keep_ruleset(connection: AsyncConnection, data: bytes) -> str:
    """Returns the digest that it is kept under. Nobody can drop it until the transaction ends."""
    digest = sha256(data).hexdigest()
    held = select(rulesets.c.digest).filter_by(digest=digest).with_for_update(read=True, key_share=True)
    while not await connection.scalar(held):
        await insert_unless_there(connection, rulesets, digest=digest, data=data)
    return digest


async def ruleset(connection: AsyncConnection, digest: str) -> bytes:
    return bytes((await connection.execute(select(rulesets.c.data).filter_by(digest=digest))).scalar_one())


async def add_turn(
    connection: AsyncConnection, campaign_id: int, revision: int, turn: StoredTurn, follows: int
) -> None:
    key = {"campaign_id": campaign_id, "revision": revision, "follows": follows}
    await connection.execute(insert(turns).values(key | turn._asdict()))


async def lineage(connection: AsyncConnection, campaign_id: int, revision: int) -> list[int]:
    """The revisions that lead to this one, one for each turn and oldest first. None that was rolled back is in it."""
    rows = await connection.execute(_JUMPS, {"id": campaign_id})
    follows, line = {row.revision: row.follows for row in rows}, []
    while revision:
        line.append(revision)
        revision = follows.get(revision, revision - 1)
    return line[::-1]


async def turn(connection: AsyncConnection, campaign_id: int, revision: int) -> StoredTurn:
    query = select(turns.c.link, turns.c.world, turns.c.record).filter_by(campaign_id=campaign_id, revision=revision)
    return StoredTurn(*(await connection.execute(query)).one())


async def all_orders(connection: AsyncConnection, campaign_id: int, revision: int) -> dict[NationId, bytes]:
    rows = await connection.execute(_ALL_ORDERS, {"at_campaign_id": campaign_id, "at_revision": revision})
    return {row.nation: row.data for row in rows}


async def put_orders(connection: AsyncConnection, key: OrdersKey, data: bytes) -> None:
    if not (await connection.execute(_UPDATE_ORDERS, _parameters(key) | {"data": data})).rowcount:
        await connection.execute(insert(orders), key._asdict() | {"data": data})


async def drop_orders(connection: AsyncConnection, campaign_id: int) -> None:
    await connection.execute(delete(orders).filter_by(campaign_id=campaign_id))


def _parameters(key: OrdersKey) -> dict[str, object]:
    return {f"at_{name}": value for name, value in key._asdict().items()}
