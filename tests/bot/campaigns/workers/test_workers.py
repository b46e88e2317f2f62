import asyncio
import os

import pytest

from hegemon_bot.campaigns.workers import pool as module
from hegemon_bot.campaigns.workers.pool import WorkerLostError, Workers
from tests.support.campaigns import die_once, fail, hang


async def test_a_job_runs_in_another_process_and_its_error_comes_back(workers):
    assert await workers.run(os.getpid) != os.getpid()
    with pytest.raises(ZeroDivisionError):
        await workers.run(fail)


async def test_a_job_whose_worker_dies_is_tried_again(workers, tmp_path):
    assert await workers.run(die_once, tmp_path / "witness") == "survived"


async def test_a_job_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(module, "TRIES", 1)
    with Workers(1, time_limit=0.1) as workers, pytest.raises(WorkerLostError, match="hang"):
        await workers.run(hang)


async def test_players_go_before_batch_work_and_a_cancelled_wait_loses_no_worker():
    finished = []

    async def job(name, *, batch):
        finished.append(await workers.run(str, name, batch=batch))

    with Workers(1) as workers:
        names = ["turn 1", "turn 2", "turn 3", "map 1", "map 2"]
        tasks = [asyncio.create_task(job(name, batch="turn" in name)) for name in names]
        await asyncio.sleep(0)
        tasks[3].cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    assert finished == ["turn 1", "map 2", "turn 2", "turn 3"]
