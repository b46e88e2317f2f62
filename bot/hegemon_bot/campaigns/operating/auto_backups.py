"""The automatic backups: one before the tables are upgraded, and others by the clock. Deletions are filed with them."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from datetime import timedelta

from sqlalchemy.exc import DBAPIError

from hegemon_bot.campaigns import metrics
from hegemon_bot.campaigns.background import in_background
from hegemon_bot.campaigns.clock import Clock, system_clock
from hegemon_bot.settings import Settings
from hegemon_bot.storage import backups, deletions
from hegemon_bot.storage.addresses import Address
from hegemon_bot.storage.backups import Occasion, Store
from hegemon_bot.storage.database import Database, StorageError

LOOK_SECONDS = 60
RETRY_SECONDS = 15 * 60

log = logging.getLogger(__name__)


class AutoBackups:
    """The folder is the only record of when the last was made, so restarts neither skip nor add any."""

    def __init__(self, address: Address, settings: Settings, clock: Clock = system_clock) -> None:
        self._address = address
        self._store = Store(address, settings.backup_dir)
        self._period = timedelta(hours=settings.backup_hours)
        self._days = settings.backup_days
        self._leads = 0 in settings.shards
        self._clock = clock
        self._filed: deletions.Deletions = {}

    async def before_upgrade(self) -> None:
        """Raises `StorageError`, so that nothing is upgraded, if one is needed and cannot be made."""
        if self._period and await backups.is_old(self._address):
            try:
                await backups.back_up(self._address, self._store.place_for(Occasion.UPGRADE, self._clock()))
            except StorageError as error:
                raise StorageError(f"The database was not upgraded, for want of a backup. {error}") from error
            # An upgrade that fails at every restart must not fill the disk. The first copy and the last are enough.
            latest = self._store.backups()[-3:]
            if [each.occasion for each in latest] == [Occasion.UPGRADE] * 3:
                latest[1].path.unlink(missing_ok=True)

    def regularly(self) -> contextlib.AbstractAsyncContextManager[object]:
        """Of several processes, the one with shard 0 makes them."""
        return in_background(self._keep_looking()) if self._period and self._leads else contextlib.nullcontext()

    @contextlib.asynccontextmanager
    async def filing(self, database: Database) -> AsyncIterator[None]:
        """Files the deletions every minute and at the end, even where backups are made only by hand."""
        async with contextlib.AsyncExitStack() as stack:
            if self._leads:
                stack.push_async_callback(self.file_deletions, database)
                await stack.enter_async_context(in_background(self._keep_filing(database)))
            yield

    async def file_deletions(self, database: Database) -> bool:
        """So that a restore can repeat them even if the database is lost. False if it failed."""
        try:
            async with database.read() as connection:
                made = await deletions.noted(connection)
            if made != self._filed:
                await asyncio.to_thread(deletions.file, self._store.folder, made)
                self._filed = made
        except (OSError, DBAPIError) as error:
            log.error("The deletions could not be filed in %s, and will be tried again. %s", self._store.folder, error)
            return False
        return True

    async def attend(self) -> bool:
        """Makes one if it is due. False if that failed, and then no older one is deleted."""
        now, store = self._clock(), self._store
        try:
            found = await asyncio.to_thread(store.backups)
            # One from the future was made while the clock was wrong.
            made = [each.made_at for each in found if each.occasion is Occasion.REGULAR and each.made_at <= now]
            if made:
                metrics.LAST_BACKUP.set(made[-1].timestamp())
            if not made or now - made[-1] >= self._period:
                await asyncio.to_thread(store.sweep, system_clock())
                await backups.back_up(self._address, path := store.place_for(Occasion.REGULAR, now))
                metrics.BACKUPS.labels("made").inc()
                metrics.LAST_BACKUP.set(now.timestamp())
                log.info("The database was backed up to %s.", path)
                await asyncio.to_thread(store.thin_out, now, self._days)
        except Exception as error:
            metrics.BACKUPS.labels("failed").inc()
            log.error("The backup failed, and will be tried again. %s", error)
            return False
        return True

    async def _keep_filing(self, database: Database) -> None:
        while True:  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS if await self.file_deletions(database) else RETRY_SECONDS)

    async def _keep_looking(self) -> None:
        """Not at once: a start has deadlines to catch up with."""
        await asyncio.sleep(LOOK_SECONDS)
        while True:  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS if await self.attend() else RETRY_SECONDS)
