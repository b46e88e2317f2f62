import asyncio

import pytest

from hegemon_bot.storage import postgres as driver
from hegemon_bot.storage import shard_locks
from hegemon_bot.storage.addresses import read_url
from hegemon_bot.storage.database import StorageError
from hegemon_bot.storage.shard_locks import holding
from tests.support.bot import eventually
from tests.support.postgres import on_both


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(shard_locks, "PAUSE_SECONDS", 0.02)


async def run(address, *shards):
    async with holding(address, shards):
        return "ran"


@on_both
async def test_a_shard_is_refused_to_a_second_process_and_the_others_are_not(address, monkeypatch):
    monkeypatch.setattr(shard_locks, "TRIES", 2)
    async with holding(address, [1, 2]):
        with pytest.raises(StorageError, match="Another Hegemon is running"):
            await run(address, 0, 1)
        assert await run(address, 0, 3) == "ran"


@on_both
async def test_a_restart_waits_for_the_process_that_is_stopping(address, caplog):
    async def waiting():
        return "waits a little" in caplog.text

    async with holding(address, [0]):
        successor = asyncio.create_task(run(address, 0))
        await eventually(waiting)
    assert await successor == "ran"


async def test_the_locks_are_taken_again_when_postgresql_is_back(cluster, postgres):
    async def locked():
        theirs = f"database = (SELECT oid FROM pg_database WHERE datname = '{postgres}')"
        return await cluster.ask(f"SELECT FROM pg_locks WHERE classid = {driver.SHARDS} AND {theirs}")

    async with holding(read_url(cluster.url(postgres)), [0]):
        await cluster.cut(postgres)
        await eventually(locked)
