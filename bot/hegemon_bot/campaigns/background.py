"""Work in the background: for as long as a block lasts, or known by a key."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def in_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[asyncio.Task[None]]:
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


class BackgroundTasks(Generic[Key]):
    """The failure of one harms no other."""

    def __init__(self) -> None:
        self._tasks: dict[Key, asyncio.Task[None]] = {}

    def start(self, key: Key, work: Callable[[], Awaitable[None]]) -> None:
        """Does nothing while a task with that key is running."""
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key, work))

    async def wait_for(self, key: Key) -> None:
        """Giving up the wait leaves the task running."""
        if task := self._tasks.get(key):
            await asyncio.wait([task])

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Key, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception:
            log.exception("Background work failed, and will be tried again.")
        finally:
            del self._tasks[key]
