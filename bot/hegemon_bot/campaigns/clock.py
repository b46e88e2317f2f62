"""The time, which is injected, and the alarm that wakes the bot. The deadlines themselves are in the database."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

Clock = Callable[[], datetime]

LONGEST_SLEEP = timedelta(minutes=1)
"""A machine that was suspended, or whose clock was set, is never later than this."""


def system_clock() -> datetime:
    return datetime.now(UTC)


class Alarm:
    """Rings once for any number of reasons. Ringing too early or too often does no harm."""

    def __init__(self, clock: Clock) -> None:
        self.set_for: datetime | None = None
        self._clock = clock
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._rung = asyncio.Event()

    def start(self) -> None:
        self._scheduler.start()
        self.ring()

    def stop(self) -> None:
        self._scheduler.shutdown(wait=False)

    def set(self, when: datetime | None) -> None:
        """Replaces the last setting. A time that has passed rings at once, however long ago it was."""
        self.set_for = when
        sleep = min(when - self._clock(), LONGEST_SLEEP) if when else LONGEST_SLEEP
        run_date = system_clock() + max(sleep, timedelta())
        self._scheduler.add_job(
            self._wake, "date", run_date=run_date, id="alarm", replace_existing=True, misfire_grace_time=None
        )

    def ring(self) -> None:
        self._rung.set()

    async def wait(self) -> None:
        await self._rung.wait()
        self._rung.clear()

    async def _wake(self) -> None:
        """A coroutine, because APScheduler would call a plain function in another thread."""
        self.ring()
