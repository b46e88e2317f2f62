"""The real process, with real workers."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from hegemon_bot.campaigns.operating.restoring import restore
from hegemon_bot.storage.backups import Store, back_up
from hegemon_bot.storage.database import StorageError
from tests.support.bot import ManualClock, eventually
from tests.support.council import seat
from tests.support.foreign import neighbours


@pytest.fixture
def clock():
    return ManualClock(datetime.now(UTC))


async def test_sigterm_in_a_turn_stops_everything_and_the_turn_is_resolved_once(host, table, tmp_path):
    campaign = await seat(host, neighbours(), table.user("Ana"), table.user("Ben"))
    await host.stop()

    def sql(statement):
        with closing(sqlite3.connect(host.path, isolation_level=None)) as connection:
            return connection.execute(statement).fetchone()

    async def sealed():
        return sql("SELECT lease FROM campaigns")[0]

    sql("UPDATE campaigns SET deadline = opened_at, graces = 3")
    environment = {
        "DISCORD_TOKEN": table.token,
        "DISCORD_API_URL": table.api_url,
        "DISCORD_GATEWAY_URL": table.gateway_url,
        "DATABASE_URL": f"sqlite:///{host.path}",
        "LOG_LEVEL": "debug",
    }
    program = (sys.executable, "-c", "from hegemon_bot.cli import main; main()", "run")
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    bot = await asyncio.create_subprocess_exec(*program, env=os.environ | environment, cwd=tmp_path, **pipes)
    try:
        assert b"online" in await bot.stdout.readline()
        await eventually(sealed)
        await asyncio.sleep(0.1)
        bot.terminate()
        await asyncio.sleep(0.01)
        bot.terminate()
        # The pipes close only when the workers, which share them, have gone too.
        _, log = await bot.communicate()
    finally:
        if bot.returncode is None:
            bot.kill()
    entries = [json.loads(line) for line in log.splitlines()]
    assert (bot.returncode, {each["level"] for each in entries}) == (0, {"info"}), entries
    assert sum(each["message"] == "Hegemon is stopping." for each in entries) == 1

    # Short of the lease's own time, which the stop gave up.
    host.clock.set(datetime.now(UTC))
    await host.start()
    await host.resolved(campaign)
    assert ((await host.campaign()).turn, len(host.gazettes())) == (campaign.turn + 1, 2)

    await back_up(host.path, copy := tmp_path / "copy.db")
    with pytest.raises(StorageError, match="in use"):
        await restore(copy, host.path, Store(host.path))
