"""What is left when a worker, or the bot itself, is killed, or the disk is full."""

import asyncio
import multiprocessing
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE

import pytest
from sqlalchemy.exc import OperationalError

from hegemon_bot.campaigns.records.chronicles import Plate
from hegemon_bot.campaigns.turns.lifecycle import LEASE
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import records
from tests.support.bot import eventually

BUSY_BOT = """
import asyncio
from hegemon_bot.campaigns.workers.pool import Workers

asyncio.run(Workers(1).run(exec, "import time; print('busy', flush=True); time.sleep(200)"))
"""


async def test_a_worker_killed_between_jobs_costs_no_job_and_leaves_no_process():
    async def dead():
        return first not in {each.pid for each in multiprocessing.active_children()}

    before = set(multiprocessing.active_children())
    with Workers(2) as workers:
        first = await workers.run(os.getpid)
        os.kill(first, signal.SIGKILL)
        await eventually(dead)
        # Pebble looks at its workers ten times a second.
        await asyncio.sleep(0.3)
        assert await workers.run(os.getpid) != first
    assert set(multiprocessing.active_children()) <= before


async def test_a_busy_worker_ends_with_its_bot():
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", BUSY_BOT, stdout=PIPE, stderr=DEVNULL)
    assert await bot.stdout.readline() == b"busy\n"
    bot.kill()
    # The worker holds the pipe for as long as it lives.
    assert await asyncio.wait_for(bot.stdout.read(), 60) == b""
    await bot.wait()


async def test_a_new_process_takes_up_a_sealed_turn_without_waiting_for_its_lease(club):
    async def resolved():
        return (await club.ledger.get(campaign.id)).turn == 2

    campaign = await club.begin()
    async with club.ledger.changing(campaign.id) as change:
        await change.update(lease="of the dead", lease_until=change.now + LEASE)
    await club.stop()
    club.clock.advance(seconds=1)
    await club.start()
    await eventually(resolved, "the turn")


async def test_a_chronicle_waits_for_the_database_rather_than_go_without_a_picture(club, monkeypatch):
    async def fail(*_):
        raise OperationalError(None, None, OSError("database or disk is full"))

    campaign = await club.begin()
    ended = await club.lobby.end(campaign.id, club.ana, campaign.revision)
    monkeypatch.setattr(records, "part", fail)
    with pytest.raises(OperationalError):
        await club.records.plate(ended, Plate.MAP)
