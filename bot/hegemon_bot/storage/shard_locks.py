"""Keeps a shard to one process, since two would both act on every tap. A lock goes when its process does."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from hegemon_bot.storage.addresses import Address, PostgresAddress
from hegemon_bot.storage.backups import explained
from hegemon_bot.storage.database import StorageError, require_driver

TRIES, PAUSE_SECONDS = 60, 0.5
"""Longer in all than a process takes to stop."""

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def holding(address: Address, shards: Sequence[int]) -> AsyncIterator[None]:
    """Waits for a process that is stopping. Raises `StorageError` if one runs on."""
    for tried in range(TRIES):
        async with _attempt(address, shards) as held:
            if held:
                yield
                return
        if not tried:
            log.warning("Another Hegemon is running on %s. This one waits a little for it to stop.", address)
        await asyncio.sleep(PAUSE_SECONDS)
    raise StorageError(f"Another Hegemon is running on {address}. Stop it first, or give each its own SHARD_IDS.")


def _attempt(address: Address, shards: Sequence[int]) -> contextlib.AbstractAsyncContextManager[bool]:
    if isinstance(address, PostgresAddress):
        require_driver()
        from hegemon_bot.storage.postgres import shards_locked

        return shards_locked(address, shards)
    return _files_locked(address, shards)


@contextlib.asynccontextmanager
async def _files_locked(database: Path, shards: Sequence[int]) -> AsyncIterator[bool]:
    with contextlib.ExitStack() as stack:
        with explained(f"{database} cannot be used", "Set DATABASE_URL to a SQLite file that Hegemon may write."):
            database.parent.mkdir(parents=True, exist_ok=True)
            held = all(_lock(stack, database, shard) for shard in set(shards))
        yield held


def _lock(stack: contextlib.ExitStack, database: Path, shard: int) -> bool:
    """An empty file beside the database, which SQLite knows how to lock on every system."""
    connection = sqlite3.connect(f"{database.resolve()}-lock{shard}", timeout=0)
    stack.callback(connection.close)
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        return False
    return True
