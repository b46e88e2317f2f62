"""Copies a SQLite database into an empty PostgreSQL one: all of it, or nothing."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, Table, func, insert, select
from sqlalchemy.exc import DatabaseError
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage import counters
from hegemon_bot.storage.addresses import PostgresAddress
from hegemon_bot.storage.database import StorageError, migrate, require_driver, sqlite_engine
from hegemon_bot.storage.tables import metadata

ROWS_AT_ONCE = 200


async def transfer(path: Path, address: PostgresAddress) -> dict[str, int]:
    """Returns how many rows each table has. The file keeps what it held. This blocks while it reads the file."""
    require_driver()
    from hegemon_bot.storage import postgres

    with _held(path) as source:
        async with postgres.transaction(address) as target:
            await postgres.take_over(target, address, "filled")
            await postgres.upgrade(target, address)
            for table in metadata.sorted_tables:
                if await target.scalar(select(table.select().exists())):
                    raise StorageError(f"{address} is not empty: it has {table.name}. Name a new one in DATABASE_URL.")
            return {table.name: await _copy(table, source, target) for table in metadata.sorted_tables}


@contextlib.contextmanager
def _held(path: Path) -> Iterator[Connection]:
    """Locked against every other process. An older file is upgraded inside a transaction that is never committed."""
    if not path.is_file():
        raise StorageError(f"There is no file {path}. Name the SQLite file that the bot has used.")
    try:
        # In this mode the lock is refused even if a bot is only idling with the file open.
        with sqlite_engine(path, "busy_timeout = 0", "locking_mode = EXCLUSIVE").connect() as connection:
            if not connection.dialect.has_table(connection, "campaigns"):
                raise StorageError(f"{path} is not a database of Hegemon's. Name the file that the bot has used.")
            migrate(connection, path)
            yield connection
    except DatabaseError as error:
        if "locked" in str(error.orig):
            raise StorageError(f"{path} is in use. Stop the bot first, or its later turns would be lost.") from error
        raise StorageError(f"{path} cannot be read ({error.orig}), so nothing was copied.") from error


async def _copy(table: Table, source: Connection, target: AsyncConnection) -> int:
    for rows in source.execute(select(table).order_by(*table.primary_key)).partitions(ROWS_AT_ONCE):
        await target.execute(insert(table), [row._asdict() for row in rows])
    count = select(func.count()).select_from(table)
    had, has = source.execute(count).scalar_one(), await target.scalar(count)
    if had != has:
        raise StorageError(f"{table.name} has {had:,} rows, but {has:,} arrived, so nothing was kept. Try again.")
    if table in counters.COUNTED:
        await target.run_sync(counters.restart, table, counters.last(source, table))
    return had
