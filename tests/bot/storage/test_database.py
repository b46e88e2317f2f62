import asyncio
import contextlib
import sqlite3
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine, insert, literal, select, text, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from hegemon_bot.storage.database import StorageError, open_database, upgrade
from hegemon_bot.storage.tables import metadata
from hegemon_bot.storage.tables.base import Instant
from hegemon_bot.storage.tables.games import orders, rulesets
from tests.support.postgres import on_both


@pytest.fixture
def path(tmp_path):
    return tmp_path / "100% new? folder" / "hegemon.db"


def schema_of(path):
    """Each table's and index's clauses, in whatever order they were written."""
    with contextlib.closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'alembic%'")
        return {name: sorted(line.strip(", \t") for line in sql.splitlines()) for name, sql in rows}


def test_the_migrations_make_exactly_the_tables_that_the_code_describes(tmp_path):
    upgrade(migrated := tmp_path / "migrated.db")
    with create_engine(f"sqlite:///{tmp_path / 'described.db'}").begin() as connection:
        metadata.create_all(connection)
    with create_engine(f"sqlite:///{migrated}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert schema_of(migrated) == schema_of(tmp_path / "described.db")


async def test_a_database_from_a_newer_version_is_refused_untouched(path):
    upgrade(path)
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        async with open_database(path):
            pass
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("versions", ["", "CREATE TABLE alembic_version AS SELECT 'ae10' AS version_num"])
def test_another_programs_database_is_refused_untouched(path, versions):
    path.parent.mkdir()
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"CREATE TABLE recipes (name); {versions}")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="another program's tables"):
        upgrade(path)
    assert path.read_bytes() == before


async def test_only_its_owner_can_read_a_new_database_and_its_logs(tmp_path):
    async with open_database(tmp_path / "new/hegemon.db"):
        assert {each.stat().st_mode & 0o777 for each in (tmp_path / "new").iterdir()} == {0o600}


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with pytest.raises(StorageError, match=r"not a database.*DATABASE_URL"):
        upgrade(notes)
    assert notes.read_text() == "Not a database. " * 20


def test_a_rehearsed_upgrade_changes_nothing(path):
    upgrade(path, rehearse=True)
    assert schema_of(path) == {}


async def test_commits_are_logged_ahead_and_fully_synced(path):
    async with open_database(path) as database, database.write() as connection:
        assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await connection.scalar(text("PRAGMA synchronous")) == 2


@on_both
async def test_writers_that_read_first_lose_nothing_even_from_two_processes(address):
    async def append(database):
        async with database.write() as connection:
            data = await connection.scalar(select(rulesets.c.data))
            await connection.execute(update(rulesets).values(data=data + b"x"))

    async with open_database(address) as one, open_database(address) as other:
        async with one.write() as connection:
            await connection.execute(insert(rulesets).values(digest="d", data=b""))
        await asyncio.gather(*(append(database) for database in [one, other] * 10))
        async with one.read() as connection:
            assert await connection.scalar(select(rulesets.c.data)) == b"x" * 20


@on_both
async def test_a_reader_neither_waits_for_the_writer_nor_sees_its_unfinished_work(address):
    async with open_database(address) as database, database.write() as writer, database.read() as reader:
        await writer.execute(insert(rulesets).values(digest="d", data=b""))
        assert await reader.scalar(select(rulesets.c.digest)) is None
        with pytest.raises(DBAPIError, match=r"read-?only"):
            await reader.execute(insert(rulesets).values(digest="e", data=b""))


@on_both
async def test_a_row_cannot_name_a_campaign_that_does_not_exist(address):
    async with open_database(address) as database, database.write() as connection:
        with pytest.raises(IntegrityError):
            await connection.execute(insert(orders).values(campaign_id=7, revision=1, nation=1, data=b""))


@on_both
async def test_a_time_comes_back_as_the_same_instant_in_utc(address):
    noon = datetime(2026, 7, 1, 12, tzinfo=ZoneInfo("America/New_York"))
    async with open_database(address) as database, database.read() as connection:
        assert await connection.scalar(select(literal(noon, Instant))) == datetime(2026, 7, 1, 16, tzinfo=UTC)
