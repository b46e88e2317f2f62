"""Background tasks that are known by a key, and whose failure harms no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)


class BackgroundTasks(Generic[Key]):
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
