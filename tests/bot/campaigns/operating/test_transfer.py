import asyncio
import contextlib
import sqlite3

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from hegemon_bot.cli import app
from hegemon_bot.storage import transfer as transferring
from hegemon_bot.storage.addresses import read_url
from hegemon_bot.storage.database import StorageError, open_database
from hegemon_bot.storage.tables import metadata
from hegemon_bot.storage.transfer import transfer
from hegemon_engine.model.orders import Disband
from tests.support.bot import eventually


@pytest.fixture
def address(tmp_path):
    return tmp_path / "hegemon.db"


async def contents(address):
    async with open_database(address) as database, database.read() as connection:
        return {
            table.name: (await connection.execute(select(table).order_by(*table.primary_key))).all()
            for table in metadata.sorted_tables
        }


async def test_a_campaign_moves_in_mid_turn_and_plays_on(club, cluster, monkeypatch, tmp_path):
    async def awake():
        return club.alarm.set_for

    campaign = await club.pass_deadline(await club.begin(2, nations=2))
    await club.desk.give(await club.desk.sit(campaign.id, club.ana.id), [Disband(1)])
    await club.stop()
    before, file = await contents(club.address), club.address.read_bytes()
    monkeypatch.chdir(tmp_path)
    async with cluster.database("template0") as name:
        moving = await asyncio.to_thread(CliRunner().invoke, app, ["transfer"], env={"DATABASE_URL": cluster.url(name)})
        assert moving.exit_code == 0, moving.output
        assert f"{sum(map(len, before.values()))} rows" in moving.output
        assert "hunter2" not in moving.output
        assert club.address.read_bytes() == file
        club.address, last_post = read_url(cluster.url(name)), club.courier.sent[-1].id
        assert await contents(club.address) == before
        club.courier.sent.clear()
        await club.start()
        await eventually(awake)
        assert (await club.pass_deadline(campaign)).turn == 3
        assert 1 not in (await club.desk.sit(campaign.id, club.ana.id)).view.armies
        assert club.courier.gazettes == [3]
        assert club.courier.sent[0].id > last_post
        assert (await club.begin(1, nations=2, channel=2)).id == campaign.id + 1
        await club.stop()


async def test_nothing_moves_unless_all_can(club, cluster, postgres, tmp_path, monkeypatch):
    async def refused(path, cause):
        with pytest.raises(StorageError, match=cause):
            await transfer(path, target)

    async def last_fails(table, *ends, copy=transferring._copy):
        if table is metadata.sorted_tables[-1]:
            await cluster.cut(postgres)
        return await copy(table, *ends)

    target = read_url(cluster.url(postgres))
    await club.settled(await club.open_lobby(2))
    await refused(club.address, "in use. Stop the bot")
    await club.stop()
    await refused(tmp_path / "absent.db", "no file")
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 20)
    await refused(notes, "not a database")
    with contextlib.closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    await refused(tmp_path / "other.db", "not a database of Hegemon's")
    async with open_database(target):
        await refused(club.address, "Stop every Hegemon process")
    with monkeypatch.context() as patch:
        patch.setattr(transferring, "_copy", last_fails)
        await refused(club.address, "cannot be used")
    assert not any((await contents(target)).values())
    assert (await transfer(club.address, target))["seats"] == 2
    await refused(club.address, "not empty")
