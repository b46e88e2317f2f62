"""What a bot does once in its life, and hundreds of tests would each do again."""

import asyncio
import tempfile
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import aiosqlite

from hegemon_bot.storage import database


def make_tables(address):
    """A SQLite file that is not there yet starts as a copy of one that the migrations made."""
    if isinstance(address, Path) and address.parent.is_dir() and not address.exists():
        address.write_bytes(_migrated())


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        database.upgrade(path := Path(folder, "hegemon.db"))
        return path.read_bytes()


class _Statements(dict):
    """SQLAlchemy's keys begin with the dialect, of which each engine has its own. All of these are SQLite's."""

    def get(self, key, default=None):
        return super().get(key[1:], default)

    def __setitem__(self, key, statement):
        super().__setitem__(key[1:], statement)


def compiling_once():
    """Inside the block, SQLite databases share their compiled statements."""
    sharing = partial(database.create_async_engine, execution_options={"compiled_cache": _Statements()})
    return patch.object(database, "create_async_engine", sharing)


def sparing_threads():
    """Inside the block, SQLite statements that wait for no lock run on the event loop, and then let other tasks run.

    The trip to a connection's thread costs more than the statement. Tests of storage and of races make that trip.
    """
    in_thread = aiosqlite.Connection._execute

    async def execute(connection, function, *arguments, **keywords):
        sql = arguments[1] if function.__name__ == "_run" else function.__name__
        if not connection._running or not sql.startswith(("SELECT", "INSERT", "UPDATE", "DELETE", "commit")):
            return await in_thread(connection, function, *arguments, **keywords)
        result = function(*arguments, **keywords)
        await asyncio.sleep(0)
        return result

    return patch.object(aiosqlite.Connection, "_execute", execute)
