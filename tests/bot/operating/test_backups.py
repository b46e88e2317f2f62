import asyncio
import contextlib
import shutil
import sqlite3
import stat
from datetime import timedelta
from types import SimpleNamespace

import pytest
import typer

from hegemon_bot.campaigns.operating.auto_backups import AutoBackups
from hegemon_bot.campaigns.operating.restoring import restore
from hegemon_bot.campaigns.turns.lifecycle import call
from hegemon_bot.cli import backups as commands
from hegemon_bot.settings import Settings
from hegemon_bot.storage import posts, sqlite_copies
from hegemon_bot.storage.addresses import read_url
from hegemon_bot.storage.backups import Occasion, Store, back_up
from hegemon_bot.storage.database import StorageError, open_database, upgrade
from tests.support.bot import eventually
from tests.support.council import seat
from tests.support.foreign import neighbours


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def names_in(folder):
    return sorted(each.name for each in folder.iterdir())


@pytest.fixture(scope="session")
def blank(tmp_path_factory):
    upgrade(path := tmp_path_factory.mktemp("blank") / "blank.db")
    return path


@pytest.fixture
def path(blank, tmp_path):
    return shutil.copy(blank, tmp_path / "hegemon.db")


@pytest.fixture
def copy(blank, tmp_path):
    sql(path := shutil.copy(blank, tmp_path / "copy.db"), "INSERT INTO rulesets VALUES ('of the copy', x'00')")
    return path


async def test_a_backup_is_private_holds_what_was_committed_and_waits_for_no_writer(path, tmp_path):
    async with open_database(path) as database:
        async with database.write() as connection:
            await connection.exec_driver_sql("INSERT INTO rulesets VALUES ('in the log', x'00')")
        async with database.write() as connection:
            await connection.exec_driver_sql("INSERT INTO rulesets VALUES ('not yet', x'00')")
            await back_up(path, copy := tmp_path / "copy.db")
    assert sql(copy, "SELECT digest FROM rulesets") == [("in the log",)]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert names_in(tmp_path) == ["copy.db", "hegemon.db"]


async def test_the_last_days_backups_are_kept_then_one_a_day_for_a_week(path, clock, monkeypatch):
    monkeypatch.setattr(sqlite_copies, "copy", lambda *_: None)
    store, began = Store(path), clock()
    store.place_for(Occasion.UPGRADE, began).touch()
    (store.folder / "hegemon-mine.db").touch()
    for hours in range(0, 9 * 24 + 1, 3):
        clock.set(began + timedelta(hours=hours))
        assert await AutoBackups(path, Settings(), clock).attend()
    ages = [(clock() - each.made_at) // timedelta(hours=1) for each in store.backups()]
    assert ages == [156, 132, 108, 84, 60, 36, 24, 18, 12, 6, 0]
    assert (store.folder / "hegemon-mine.db").exists()


@pytest.mark.parametrize("when", ["before", "midway"])
async def test_a_full_disk_leaves_no_broken_copy_and_deletes_no_good_one(path, clock, monkeypatch, caplog, when):
    auto_backups = AutoBackups(path, Settings(), clock)
    assert await auto_backups.attend()
    good = names_in(Store(path).folder)

    def fill(_, empty, __):
        empty.write_bytes(b"half")
        raise sqlite3.OperationalError("database or disk is full")

    clock.advance(days=30)
    with monkeypatch.context() as full:
        if when == "before":
            full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
        else:
            full.setattr(sqlite_copies, "copy", fill)
        assert not await auto_backups.attend()
    assert names_in(Store(path).folder) == good
    assert "The backup failed" in caplog.text
    assert await auto_backups.attend()


async def test_only_an_old_database_is_copied_before_it_is_opened_and_a_failure_stops_the_start(path, monkeypatch):
    await AutoBackups(path, Settings()).before_upgrade()
    assert Store(path).backups() == []
    sql(path, "DELETE FROM alembic_version")
    for _ in range(3):
        await AutoBackups(path, Settings()).before_upgrade()
    assert [each.occasion for each in Store(path).backups()] == [Occasion.UPGRADE] * 2
    with pytest.raises(StorageError, match="not upgraded"):
        await AutoBackups(path, Settings(backup_dir=path / "nowhere")).before_upgrade()


async def test_a_newer_database_is_refused_untouched(path, tmp_path):
    sql(path, "UPDATE alembic_version SET version_num = 'future'")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        await AutoBackups(path, Settings()).before_upgrade()
    assert (path.read_bytes(), names_in(tmp_path)) == (before, ["hegemon.db"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda copy: copy.unlink(), "cannot be read"),
        (lambda copy: copy.write_bytes(b""), "not a backup"),
        (lambda copy: copy.write_bytes(b"PGDMP"), "PostgreSQL backup"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:50_000]), "malformed"),
        (lambda copy: sql(copy, "DROP TABLE alembic_version"), "no tables of Hegemon's"),
        (lambda copy: sql(copy, "UPDATE alembic_version SET version_num = 'future'"), "copy.db was written by a newer"),
    ],
)
async def test_a_bad_copy_is_refused_and_nothing_changes(path, copy, tmp_path, spoil, cause):
    spoil(copy)
    before = path.read_bytes(), names_in(tmp_path)
    with pytest.raises(StorageError, match=cause):
        await restore(copy, path, Store(path))
    assert (path.read_bytes(), names_in(tmp_path)) == before


@pytest.mark.parametrize("remains", [None, b"not a database" * 100, 50_000], ids=["lost", "garbled", "cut short"])
async def test_a_ruined_database_is_restored_and_its_remains_are_kept(path, copy, remains):
    remains = path.read_bytes()[:remains] if isinstance(remains, int) else remains
    path.write_bytes(remains) if remains else path.unlink()
    *_, informed, kept = await restore(copy, path, Store(path))
    assert not informed
    assert sql(path, "SELECT digest FROM rulesets") == [("of the copy",)]
    assert (kept and kept.read_bytes()) == remains


def test_the_commands_go_there_and_back_and_overwrite_nothing_but_a_backup(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    (notes := tmp_path / "notes.txt").write_text("mine")
    for slip in (path, tmp_path / "hegemon.db-wal", notes, tmp_path / "no/folder.db"):
        with pytest.raises(typer.Exit):
            commands.backup(str(slip))
        assert capsys.readouterr().err.count("\n") == 1
    for _ in range(2):
        commands.backup("copy.db")
    sql(path, "INSERT INTO rulesets VALUES ('later', x'00')")
    commands.restore(tmp_path / "copy.db")
    (kept,) = Store(path).backups()
    assert str(kept.path) in capsys.readouterr().out
    assert [sql(each, "SELECT digest FROM rulesets") for each in (path, kept.path)] == [[], [("later",)]]


@pytest.mark.parametrize("folder", ["backups", "new/", "."])
def test_a_backup_to_a_folder_gets_a_name_of_its_own(path, tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    commands.backup(folder)
    assert len(list((tmp_path / folder).glob("hegemon-*-by-hand.db"))) == 1
    assert Store(path).backups() == []


async def test_after_a_restore_no_old_gazette_is_sent_and_no_turn_resolves_until_its_new_deadline(
    host, table, tmp_path
):
    campaign = await seat(host, neighbours(), table.user("Ana"), table.user("Ben"))
    database, copy = host.campaigns.ledger.database, tmp_path / "copy.db"

    async def held_up():
        async with database.read() as connection:
            return (post := await posts.first(connection, campaign.id)) and post.tries

    # The backup catches the second turn sealed, with its gazette not yet sent.
    table.fail("POST", f"/channels/{table.general.id}/messages")
    host.clock.set(campaign.deadline)
    await eventually(held_up)
    async with host.campaigns.ledger.changing(campaign.id) as change:
        await call(change, "Called early.")
        change.seals = False  # So it waits for its lease to lapse.
    await back_up(host.path, copy)
    sql(copy, "UPDATE outbox SET tried_at = NULL")
    host.clock.advance(minutes=1)
    await host.resolved(change.campaign)
    await host.stop()
    host.clock.advance(days=9)

    await restore(copy, host.path, Store(host.path), host.clock)
    await host.start()
    await host.all_posted()
    restored = await host.campaign()
    assert (len(host.gazettes()), restored.turn, restored.sealed) == (3, campaign.turn + 1, False)
    assert restored.deadline >= host.clock() + timedelta(hours=12)
    assert sum(f"stands at turn {restored.turn}" in each.text for each in table.messages()) == 1
    await host.pass_deadline()
    later = await host.campaign()
    assert (later.turn, [each.missed for each in later.seats]) == (
        restored.turn + 1,
        [each.missed for each in restored.seats],
    )


async def test_a_backup_that_is_given_up_leaves_nothing(path, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_copies, "copy", lambda _, __, stop: stop.wait())
    task = asyncio.create_task(back_up(path, tmp_path / "copy.db"))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert names_in(tmp_path) == ["hegemon.db"]


async def test_postgresql_is_dumped_and_restored_only_into_an_empty_database(cluster, postgres, tmp_path):
    address, dump = read_url(cluster.url(postgres)), tmp_path / "copy.dump"
    await cluster.ask("INSERT INTO rulesets VALUES ('kept', 'x')", postgres)
    await back_up(address, dump)
    with pytest.raises(StorageError, match="has tables"):
        await restore(dump, address, Store(address))
    async with cluster.database("template0") as empty:
        address = read_url(cluster.url(empty))
        await restore(dump, address, Store(address))
        assert [row[0] for row in await cluster.ask("SELECT digest FROM rulesets", empty)] == ["kept"]
