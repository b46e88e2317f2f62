"""Opens the SQLite file, brings its tables up to date, and hands out connections."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DatabaseError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

READERS = 4
BUSY_SECONDS = 30


class StorageError(Exception):
    """A database that cannot be used. The message names the cause and the way out."""


class Database:
    """One writer at a time, which waits its turn, and readers that never wait. Use `open_database`."""

    def __init__(self, path: Path) -> None:
        url = URL.create("sqlite+aiosqlite", database=str(path))
        options: dict[str, Any] = {"max_overflow": 0, "pool_timeout": None, "connect_args": {"timeout": BUSY_SECONDS}}
        self._writer = create_async_engine(url, pool_size=1, hide_parameters=True, **options)
        self._readers = create_async_engine(url, pool_size=READERS, pool_reset_on_return=None, **options)
        pragmas = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
        _on_connecting(self._writer.sync_engine, *pragmas)
        _on_connecting(self._readers.sync_engine, "query_only = ON")
        _lock_on_beginning(self._writer.sync_engine)

    def write(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that is on disk when the block ends. Wait for nothing but the database inside it."""
        return self._writer.begin()

    def read(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        """Each query sees what was committed when it began."""
        return self._readers.connect()

    async def wipe_log(self) -> None:
        """Deleted rows are overwritten in the file, but the write-ahead log holds old copies until this empties it."""
        async with self.read() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


@contextlib.asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Makes the file if it is new, and upgrades it if it is old."""
    await asyncio.to_thread(upgrade, path)
    database = Database(path)
    try:
        # The first write switches the file to WAL, which readers must not be holding it through.
        async with database.write():
            pass
        yield database
    finally:
        await database.close()


def upgrade(path: Path, *, rehearse: bool = False) -> None:
    """All or nothing. A file from a newer version, or one that is no database, is refused untouched."""
    config = Config()
    config.set_main_option("script_location", "hegemon_migrations:")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    # Foreign keys stay off: altering a SQLite table drops it and makes it again.
    _on_connecting(engine, f"busy_timeout = {BUSY_SECONDS * 1000}")
    _lock_on_beginning(engine)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with engine.begin() as connection:
            if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise StorageError(f"{path} was written by a newer version of Hegemon. Upgrade Hegemon to open it.")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if rehearse:
                connection.rollback()
    except (DatabaseError, OSError) as error:
        cause = error.orig if isinstance(error, DatabaseError) else error.strerror
        way_out = "Set DATABASE_URL to a SQLite file that Hegemon may write."
        raise StorageError(f"The database {path} cannot be used ({cause}). {way_out}") from error


def _on_connecting(engine: Engine, *pragmas: str) -> None:
    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.isolation_level = None
        with contextlib.closing(connection.cursor()) as cursor:
            for pragma in pragmas:
                cursor.execute(f"PRAGMA {pragma}")


def _lock_on_beginning(engine: Engine) -> None:
    """With a plain BEGIN, two transactions that read and then write fail instead of waiting."""

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
