import asyncio
import contextlib
import threading
from unittest.mock import patch

import aiosqlite
import pytest

from hegemon_bot.storage.database import open_database


def counting_trips():
    return patch.object(aiosqlite.Connection, "_execute", autospec=True, side_effect=aiosqlite.Connection._execute)


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "hegemon.db") as database:
        async with database.write() as connection:
            await connection.exec_driver_sql("CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT)")
            await connection.exec_driver_sql("INSERT INTO notes (text) VALUES (?)", [("a",), ("b",), ("c",)])
        yield database


async def test_a_statement_makes_one_trip_and_brings_back_its_rows_count_and_id(database):
    async with database.write() as connection:
        run = connection.exec_driver_sql
        with counting_trips() as trips:
            assert (await run("INSERT INTO notes (text) VALUES ('d')")).lastrowid == 4
            assert (await run("UPDATE notes SET text = 'e' WHERE id = ?", [(1,), (2,), (9,)])).rowcount == 2
            assert (await run("DELETE FROM notes WHERE id = 3 RETURNING text")).scalar_one() == "c"
            assert [row.text for row in await run("SELECT text FROM notes ORDER BY id")] == ["e", "e", "d"]
        assert trips.call_count == 4


async def test_a_read_makes_no_trip_to_roll_back_but_a_failed_write_does(database):
    with contextlib.suppress(ZeroDivisionError):
        async with database.write() as connection:
            await connection.exec_driver_sql("DELETE FROM notes")
            raise ZeroDivisionError
    async with database.write(), database.read():
        pass
    with counting_trips() as trips:
        async with database.read() as connection:
            assert (await connection.exec_driver_sql("SELECT count(*) FROM notes")).scalar_one() == 3
    assert trips.call_count == 1


async def test_a_task_cancelled_in_a_statement_writes_nothing_and_leaves_no_lock(database):
    begun, cancelled = threading.Event(), threading.Event()

    async def write():
        async with database.write() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
            await driver.create_function("stall", 0, lambda: begun.set() or cancelled.wait())
            await connection.exec_driver_sql("UPDATE notes SET text = stall() RETURNING id")

    task = asyncio.create_task(write())
    await asyncio.to_thread(begun.wait, 60)
    task.cancel()
    cancelled.set()
    with pytest.raises(asyncio.CancelledError):
        await task
    async with database.write() as connection:
        assert (await connection.exec_driver_sql("SELECT text FROM notes")).scalars().all() == ["a", "b", "c"]
