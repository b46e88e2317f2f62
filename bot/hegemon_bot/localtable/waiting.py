"""Waiting for something to happen at the table, without polling."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

T = TypeVar("T")


class Changes:
    def __init__(self) -> None:
        self._next = asyncio.Event()

    def notify(self) -> None:
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, look: Callable[[], T | None]) -> T:
        """The first true value that `look` gives, now or after any change."""
        while not (found := look()):
            await self._next.wait()
        return found

    async def each(self) -> AsyncIterator[None]:
        """Yields at once and then after changes; those made while the reader was busy count as one."""
        while True:
            following = self._next
            yield
            await following.wait()
