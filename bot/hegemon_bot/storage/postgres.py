"""PostgreSQL, which several processes share. It needs the `postgres` extra, so import it only for such an address.

A transaction takes its locks first and always in this order, so none deadlock, and under READ COMMITTED each later
query sees all that the last holder wrote:

1. `EVERYTHING`: shared, or exclusive for a transaction that runs alone.
2. The id of the server that it writes in, or for a solo game of the player.
3. Its campaign's row. Another campaign's rows are written only if that row can be had without waiting.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from typing import Any

import asyncpg
from sqlalchemy import NullPool, event, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError, DisconnectionError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from hegemon_bot.storage.addresses import PostgresAddress
from hegemon_bot.storage.database import READERS, Database, StorageError, is_current, migrate

WRITERS = 6
CONNECT_SECONDS = 10
ANSWER_SECONDS = 60
PING_SECONDS = 30
RETRY_SECONDS = 2
CHANNEL = "hegemon"

# Advisory locks with two keys never meet those with one, which are Discord's ids.
EVERYTHING = "1751476069, 0"
IN_USE = "1751476069, 1"
SHARDS = 1751476070
"""The first key of a shard's lock."""

# The server frees the locks of a process that froze or lost its network, before those who wait for them give up.
_SESSION = """
    SET idle_in_transaction_session_timeout = '30s'; SET lock_timeout = '45s';
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
"""
_LOCK_ALL = text(f"SELECT pg_advisory_xact_lock({EVERYTHING})")
_LOCK_OWNER = text(f"SELECT pg_advisory_xact_lock_shared({EVERYTHING}), pg_advisory_xact_lock(:owner)")
_LOCK_CAMPAIGN = text(f"""
    WITH held AS MATERIALIZED (
        SELECT id, pg_advisory_xact_lock_shared({EVERYTHING}), pg_advisory_xact_lock(coalesce(guild_id, host_id))
        FROM campaigns WHERE id = :id
    )
    SELECT id FROM campaigns JOIN held USING (id) FOR NO KEY UPDATE OF campaigns
""")
_NUDGE = text(f"SELECT pg_notify('{CHANNEL}', :guild)")

_UNREACHABLE = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_PASSING = ("08", "25006", "40", "53", "55P03", "57", "58")
"""SQLSTATEs: a lost connection, a standby, a deadlock, a full disk, a lock's timeout, a shutdown, a disk's fault."""

log = logging.getLogger(__name__)


class PostgresDatabase(Database):
    def __init__(self, address: PostgresAddress) -> None:
        pool: dict[str, Any] = {"max_overflow": 0, "pool_timeout": None, "pool_use_lifo": True}
        self._address = address
        self._writers = _engine(address, pool_size=WRITERS, **pool)
        self._readers = _engine(address, reading=True, pool_size=READERS, **pool)
        self._line: Any = None
        self._listening: asyncio.Task[None] | None = None

    async def open(self) -> None:
        with _explained(self._address):
            async with self.write(0) as connection:
                current = await _is_current(connection, self._address)
            if not current:
                async with self.write() as connection:
                    await upgrade(connection, self._address)
            await self._listen()
        self._listening = asyncio.create_task(self._keep_listening())

    @contextlib.asynccontextmanager
    async def write(self, owner: int | None = None) -> AsyncIterator[AsyncConnection]:
        async with self._writers.begin() as connection:
            await (
                connection.execute(_LOCK_ALL) if owner is None else connection.execute(_LOCK_OWNER, {"owner": owner})
            )
            yield connection

    @contextlib.asynccontextmanager
    async def write_campaign(self, campaign_id: int) -> AsyncIterator[AsyncConnection]:
        async with self._writers.begin() as connection:
            await connection.execute(_LOCK_CAMPAIGN, {"id": campaign_id})
            yield connection

    def read(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        return self._readers.connect()

    async def nudge(self, connection: AsyncConnection, guild_id: int | None = None) -> None:
        await connection.execute(_NUDGE, {"guild": str(guild_id or "")})

    async def wipe_log(self) -> None:
        """The server's own vacuuming and its log's recycling do this, in their time."""

    async def close(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        if self._line:
            with contextlib.suppress(*_UNREACHABLE):
                await self._line.close(timeout=RETRY_SECONDS)
        await self._readers.dispose()
        await self._writers.dispose()

    async def _listen(self) -> None:
        """The same connection marks the database as in use."""
        self._line = await _connect(self._address, f"SELECT pg_advisory_lock_shared({IN_USE})")
        try:
            await self._line.add_listener(CHANNEL, lambda *heard: self.on_nudge(int(heard[-1]) if heard[-1] else None))
        except _UNREACHABLE as error:
            self._line.terminate()
            raise OperationalError(None, None, error) from None

    async def _keep_listening(self) -> None:
        while True:
            await _until_lost(self._line)
            self._line.terminate()
            log.warning("The connection to %s was lost, and will be made again.", self._address)
            while self._line.is_closed():
                try:
                    await self._listen()
                except OperationalError:
                    await asyncio.sleep(RETRY_SECONDS)
            self.on_nudge(None)


@contextlib.asynccontextmanager
async def transaction(address: PostgresAddress) -> AsyncIterator[AsyncConnection]:
    """For a command, on a connection of its own. It holds no lock yet, and whatever fails is a `StorageError`."""
    with _explained(address):
        async with _engine(address, poolclass=NullPool).begin() as connection:
            yield connection


@contextlib.asynccontextmanager
async def shards_locked(address: PostgresAddress, shards: Sequence[int]) -> AsyncIterator[bool]:
    """Whether all were free. The locks have a connection to themselves, and are taken again if that is lost."""
    locks = " AND ".join(f"pg_try_advisory_lock({SHARDS}, {shard:d})" for shard in shards)
    line: Any = None

    async def lock() -> bool:
        nonlocal line
        line = await _connect(address)
        with contextlib.suppress(*_UNREACHABLE):
            if await line.fetchval(f"SELECT {locks}"):
                return True
        line.terminate()
        return False

    async def keep() -> None:
        while True:
            await _until_lost(line)
            line.terminate()
            with contextlib.suppress(OperationalError):
                if await lock():
                    continue
            await asyncio.sleep(RETRY_SECONDS)

    with _explained(address):
        keeping = [asyncio.create_task(keep())] if await lock() else []
    try:
        yield bool(keeping)
    finally:
        for task in keeping:
            task.cancel()
        await asyncio.gather(*keeping, return_exceptions=True)
        line.terminate()


async def take_over(connection: AsyncConnection, address: PostgresAddress, purpose: str) -> None:
    """Until the transaction ends, no bot starts or writes. Raises `StorageError` if one is running."""
    if not await connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({IN_USE})")):
        raise StorageError(f"{address} is in use. Stop every Hegemon process on it, so that it can be {purpose}.")
    await connection.execute(_LOCK_ALL)


async def upgrade(connection: AsyncConnection, address: PostgresAddress) -> None:
    """Call it holding `EVERYTHING`, so that of two processes that start together the second finds nothing to do."""
    if not await _is_current(connection, address):
        await take_over(connection, address, "upgraded")
        await connection.run_sync(migrate, address)


async def examine(address: PostgresAddress) -> str:
    """Says what a start would find, and changes nothing."""
    async with transaction(address) as connection:
        for setting in ("fsync", "synchronous_commit"):
            if await connection.scalar(text(f"SHOW {setting}")) == "off":
                log.warning("%s has %s off, so a power cut can lose confirmed orders.", address, setting)
        if await _is_current(connection, address):
            return f"{address} can be used"
        if not await connection.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')")):
            raise StorageError(f"{address} does not let this user make tables. Make the user its owner.")
        return f"{address} will be given its tables at the next start"


async def _is_current(connection: AsyncConnection, address: PostgresAddress) -> bool:
    if (encoding := await connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise StorageError(f"{address} is in {encoding}, which cannot hold every name. Make one with ENCODING 'UTF8'.")
    return await connection.run_sync(is_current, address)


@contextlib.contextmanager
def _explained(address: PostgresAddress) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0] or "it did not answer"
        way_out = "Check DATABASE_URL, that the server is running, and that the user owns the database."
        raise StorageError(f"{address} cannot be used ({cause}). {way_out}") from None


async def _connect(address: PostgresAddress, first: str = "") -> Any:
    try:
        connection = await asyncpg.connect(
            address.dsn,
            user=address.user,
            password=address.password,
            timeout=CONNECT_SECONDS,
            command_timeout=ANSWER_SECONDS,
            server_settings={"application_name": "hegemon"},
        )
        try:
            await connection.execute(_SESSION + first)
        except BaseException:
            connection.terminate()
            raise
    except (*_UNREACHABLE, ValueError, OverflowError) as error:
        raise OperationalError(None, None, error) from None
    return connection


async def _until_lost(line: Any) -> None:
    """A network can fail without a word, so a quiet line is tried now and then."""
    lost = asyncio.Event()
    line.add_termination_listener(lambda _: lost.set())
    with contextlib.suppress(*_UNREACHABLE):
        while not line.is_closed():
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await lost.wait()
            except TimeoutError:
                await line.execute("SELECT")


def _engine(address: PostgresAddress, *, reading: bool = False, **pool: Any) -> AsyncEngine:
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(_connect, address, "SET default_transaction_read_only = on" if reading else ""),
        # Whatever the server's default: a snapshot taken before the locks would miss what their holder wrote.
        isolation_level="AUTOCOMMIT" if reading else "READ COMMITTED",
        hide_parameters=True,
        **pool,
    )
    event.listen(engine.sync_engine, "checkout", _refuse_if_closed)
    event.listen(engine.sync_engine, "before_cursor_execute", _without_nul, retval=True)
    event.listen(engine.sync_engine, "handle_error", _as_operational)
    return engine


def _refuse_if_closed(connection: Any, *_: object) -> None:
    """The pool then makes another. It costs no round trip, because the event loop has seen the socket close."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError


def _without_nul(_: object, __: object, statement: str, values: Any, ___: object, ____: bool) -> tuple[str, Any]:
    """PostgreSQL's text cannot hold the character."""
    return statement, _cleaned(values)


def _cleaned(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return type(value)(map(_cleaned, value))
    return value.replace("\0", "\ufffd") if isinstance(value, str) and "\0" in value else value


def _as_operational(context: ExceptionContext) -> OperationalError | None:
    """Whatever will pass is raised as SQLite's "busy" is, so that nobody takes it for a campaign's own fault."""
    error = context.original_exception
    if isinstance(error, OSError):
        context.is_disconnect = True
    elif isinstance(error, OperationalError) or not isinstance(error, Exception):
        return None
    if context.is_disconnect or (getattr(error, "sqlstate", None) or "").startswith(_PASSING):
        return OperationalError(context.statement, None, error, connection_invalidated=context.is_disconnect)
    return None
