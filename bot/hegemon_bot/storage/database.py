"""Opens the database, brings its tables up to date, and hands out connections. SQLite's ways are here too."""

import asyncio
import contextlib
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from hegemon_bot.storage.addresses import Address, PostgresAddress
from hegemon_bot.storage.sqlite_cursor import run_in_one_trip

READERS = 4
BUSY_SECONDS = 30

Connecting = contextlib.AbstractAsyncContextManager[AsyncConnection]


class StorageError(Exception):
    """A database that cannot be used. The message names the cause and the way out."""


class Database(ABC):
    """Writers that wait their turn, and readers that never wait. Use `open_database`.

    A fault that will pass, such as a busy file or a lost connection, is SQLAlchemy's `OperationalError`.
    """

    on_nudge: Callable[[int | None], None] = staticmethod(lambda _: None)

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    def write(self, owner: int | None = None) -> Connecting:
        """A transaction that is on disk when the block ends. Wait for nothing but the database inside it.

        It runs alone, among all processes. With the id of a server or person as `owner`, it runs alone only among
        those of that owner, and may change no campaign but one that it makes.
        """

    @abstractmethod
    def write_campaign(self, campaign_id: int) -> Connecting:
        """As `write` for the campaign's server, or a solo game's player, and it may change that campaign."""

    @abstractmethod
    def read(self) -> Connecting:
        """Each query sees what was committed when it began."""

    @abstractmethod
    async def nudge(self, connection: AsyncConnection, guild_id: int | None = None) -> None:
        """If the transaction commits, `on_nudge` is called in each process, with the guild that has work or None."""

    @abstractmethod
    async def wipe_log(self) -> None:
        """Call it after deleting what must not be found again."""

    @abstractmethod
    async def close(self) -> None: ...


class SqliteDatabase(Database):
    """One writer at a time, whatever it writes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        url = URL.create("sqlite+aiosqlite", database=str(path))
        options: dict[str, Any] = {"max_overflow": 0, "pool_timeout": None, "connect_args": {"timeout": BUSY_SECONDS}}
        self._writer = create_async_engine(url, pool_size=1, hide_parameters=True, **options)
        self._readers = create_async_engine(url, pool_size=READERS, pool_reset_on_return=None, **options)
        run_in_one_trip(self._writer.sync_engine)
        run_in_one_trip(self._readers.sync_engine)
        pragmas = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
        _on_connecting(self._writer.sync_engine, *pragmas)
        _on_connecting(self._readers.sync_engine, "query_only = ON")
        _lock_on_beginning(self._writer.sync_engine)

    async def open(self) -> None:
        await asyncio.to_thread(upgrade, self._path)
        # The first write switches the file to WAL, which readers must not be holding it through.
        async with self.write():
            pass

    def write(self, owner: int | None = None) -> Connecting:
        return self._writer.begin()

    def write_campaign(self, campaign_id: int) -> Connecting:
        return self._writer.begin()

    def read(self) -> Connecting:
        return self._readers.connect()

    async def nudge(self, connection: AsyncConnection, guild_id: int | None = None) -> None:
        """SQLite has no way to. Another process finds the work at its next heartbeat."""

    async def wipe_log(self) -> None:
        """Deleted rows are overwritten in the file, but the write-ahead log holds old copies until this empties it.

        It holds off writers while it waits for a long reader, such as a backup, so it waits in short spells.
        """
        for _ in range(BUSY_SECONDS):
            if await asyncio.to_thread(self._empty_log):
                return
            await asyncio.sleep(1)

    def _empty_log(self) -> bool:
        with contextlib.closing(sqlite3.connect(self._path, timeout=0.25)) as connection:
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


@contextlib.asynccontextmanager
async def open_database(address: Address) -> AsyncIterator[Database]:
    """Makes the tables if it is new, and upgrades them if it is old."""
    if isinstance(address, PostgresAddress):
        require_driver()
        from hegemon_bot.storage.postgres import PostgresDatabase

        database: Database = PostgresDatabase(address)
    else:
        database = SqliteDatabase(address)
    try:
        await database.open()
        yield database
    finally:
        await database.close()


def require_driver() -> None:
    """Call it before importing `storage.postgres`."""
    if not find_spec("asyncpg"):
        raise StorageError("PostgreSQL needs the asyncpg package: install Hegemon with its extra, `hegemon[postgres]`.")


def upgrade(path: Path, *, rehearse: bool = False) -> None:
    """All or nothing. A file from a newer version, or one that is no database, is refused untouched."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It will hold every secret. SQLite gives its logs the same mode.
        with sqlite_engine(path, f"busy_timeout = {BUSY_SECONDS * 1000}").begin() as connection:
            migrate(connection, path)
            if rehearse:
                connection.rollback()
    except (DatabaseError, OSError) as error:
        cause = error.orig if isinstance(error, DatabaseError) else error.strerror
        way_out = "Set DATABASE_URL to a SQLite file that Hegemon may write."
        raise StorageError(f"The database {path} cannot be used ({cause}). {way_out}") from error


def revisions() -> list[str]:
    """Those of the tables that this version knows, the newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_alembic()).walk_revisions()]


def is_current(connection: Connection, address: Address) -> bool:
    """Whether it needs no upgrade. Raises `StorageError` if it is another program's or a newer version's."""
    known, found = revisions(), MigrationContext.configure(connection).get_current_heads()
    tables = inspect(connection).get_table_names()
    # On PostgreSQL an extension may have put tables in a database that is new.
    if tables and "campaigns" not in tables and (found or isinstance(address, Path)):
        raise StorageError(
            f"{address} holds another program's tables, and is left as it is. Name one of Hegemon's own."
        )
    if not set(found) <= set(known):
        raise StorageError(f"{address} was written by a newer version of Hegemon. Upgrade Hegemon to open it.")
    return known[0] in found


def migrate(connection: Connection, address: Address) -> None:
    """Every upgrade, of either kind of database, comes here in a transaction that keeps other writers out."""
    if not is_current(connection, address):
        config = _alembic()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def sqlite_engine(path: Path, *pragmas: str) -> Engine:
    """For work on the whole file. Foreign keys stay off: altering a SQLite table drops it and makes it again."""
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    _on_connecting(engine, *pragmas)
    _lock_on_beginning(engine)
    return engine


def _alembic() -> Config:
    config = Config()
    config.set_main_option("script_location", "hegemon_migrations:")
    return config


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
