"""Processes for whatever is too slow for the event loop: turns, new worlds, pictures and advice."""

import asyncio
import multiprocessing
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar, TypeVarTuple

from pebble import ProcessExpired, ProcessPool

from hegemon_bot.campaigns import metrics
from hegemon_bot.campaigns.workers import startup
from hegemon_bot.campaigns.workers.metering import metered, name_of

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_WORKERS = 4
TIME_LIMIT = 120
TRIES = 3
MOST_PASSED_OVER = 8
"""After so many players' jobs in a row a batch job has its turn, or taps could hold up a deadline for ever."""
LOOK_EVERY = 1
"""Seconds between looks at whether a job's pool still works."""


class WorkerLostError(Exception):
    """Each time the job was tried, its worker died or ran out of time."""


class Workers:
    """Use as a context manager. Processes start as they are needed, and one that dies is replaced.

    Each has a pool to itself. Those of one pool share a pipe and its locks, so a death would break them all.
    """

    def __init__(self, size: int | None = None, time_limit: float = TIME_LIMIT) -> None:
        self.size = size or min(os.cpu_count() or 1, MOST_WORKERS)
        self._time_limit = time_limit
        self._pools: set[ProcessPool] = set()
        self._idle: list[ProcessPool] = []
        self._free = self.size
        self._passed_over = 0
        self._players: deque[asyncio.Future[None]] = deque()
        self._batch: deque[asyncio.Future[None]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        _close(*self._pools)

    @property
    def busy(self) -> int:
        return self.size - self._free

    @property
    def waiting(self) -> int:
        return sum(not place.done() for line in (self._players, self._batch) for place in line)

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments, batch: bool = False) -> T:
        """Calls a module-level function in a worker, and raises what it raises. It must be safe to call again.

        `batch` work, which no player is waiting for, lets players' work go first.
        """
        await self._take_place(self._batch if batch else self._players)
        try:
            for _ in range(TRIES):
                pool = await self._take_pool()
                try:
                    with metrics.JOB_TIME.time():
                        result, seconds = await _outcome(pool, job, arguments, self._time_limit)
                    metrics.JOB_CPU.labels(name_of(job, arguments)).observe(seconds)
                    return result
                except (ProcessExpired, TimeoutError, BrokenProcessPool) as error:
                    cause = error
                    metrics.WORKERS_LOST.inc()
                    await self._discard(pool)
                finally:
                    if pool in self._pools:
                        self._idle.append(pool)
            raise WorkerLostError(f"{job.__name__} was tried {TRIES} times: {cause}") from cause
        finally:
            self._free += 1
            self._hand_out_places()

    async def _take_pool(self) -> ProcessPool:
        """The last used, whose caches are the warmest."""
        while self._idle:
            if (pool := self._idle.pop()).active:
                return pool
            metrics.WORKERS_LOST.inc()
            await self._discard(pool)
        self._pools.add(
            pool := ProcessPool(1, initializer=startup.prepare, context=multiprocessing.get_context("spawn"))
        )
        return pool

    async def _discard(self, pool: ProcessPool) -> None:
        self._pools.remove(pool)
        await asyncio.shield(asyncio.to_thread(_close, pool))

    async def _take_place(self, line: deque[asyncio.Future[None]]) -> None:
        place = asyncio.get_running_loop().create_future()
        line.append(place)
        self._hand_out_places()
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():
                self._free += 1
                self._hand_out_places()
            raise

    def _hand_out_places(self) -> None:
        while self._free and (self._players or self._batch):
            is_batch = bool(self._batch) and (not self._players or self._passed_over >= MOST_PASSED_OVER)
            place = (self._batch if is_batch else self._players).popleft()
            if not place.cancelled():
                self._passed_over = self._passed_over + 1 if self._batch and not is_batch else 0
                self._free -= 1
                place.set_result(None)


async def _outcome(
    pool: ProcessPool, job: Callable[..., T], arguments: tuple[object, ...], time_limit: float
) -> tuple[T, float]:
    """A pool that breaks just as it is handed a job never answers for it."""
    try:
        future = asyncio.wrap_future(pool.schedule(metered, (job, *arguments), timeout=time_limit))
    except (RuntimeError, OSError) as error:
        raise BrokenProcessPool(error) from error
    try:
        while not (await asyncio.wait([future], timeout=LOOK_EVERY))[0]:
            if not pool.active:
                raise BrokenProcessPool("Its pool stopped.")
        return future.result()
    finally:
        future.cancel()


def _close(*pools: ProcessPool) -> None:
    for pool in pools:
        pool.stop()  # type: ignore[no-untyped-call]
    for pool in pools:
        pool.join()
