"""Puts the parts of hosting together, and keeps time for them."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NoReturn

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.clock import Alarm, Clock, system_clock
from hegemon_bot.campaigns.duties import Duty, on_its_own
from hegemon_bot.campaigns.hosting.controls import Hosting
from hegemon_bot.campaigns.hosting.motions import Motions
from hegemon_bot.campaigns.hosting.renaming import Renaming
from hegemon_bot.campaigns.hosting.votes import Votes
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.lobby.lobby import Lobby, draw_secret
from hegemon_bot.campaigns.lobby.solo_uploads import SoloUploads
from hegemon_bot.campaigns.lobby.start_dates import StartDates
from hegemon_bot.campaigns.lobby.uploads import Uploads
from hegemon_bot.campaigns.modding.file_checker import FileChecker
from hegemon_bot.campaigns.operating.outages import Outages
from hegemon_bot.campaigns.orders.correspondence import Correspondence
from hegemon_bot.campaigns.orders.desk import Desk
from hegemon_bot.campaigns.posts.messenger import Messenger
from hegemon_bot.campaigns.posts.notifier import Notifier
from hegemon_bot.campaigns.posts.outbox import Courier, Outbox
from hegemon_bot.campaigns.privacy.forgetting import Privacy
from hegemon_bot.campaigns.privacy.presence import Presence
from hegemon_bot.campaigns.records.censuses import Censuses
from hegemon_bot.campaigns.records.records import Records
from hegemon_bot.campaigns.saves.exports import Exports
from hegemon_bot.campaigns.saves.imports import Imports
from hegemon_bot.campaigns.saves.rollbacks import Rollbacks
from hegemon_bot.campaigns.saves.solo_saves import SoloSaves
from hegemon_bot.campaigns.seats.seating import Seating
from hegemon_bot.campaigns.turns.resolution import Turns
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import campaigns, posts
from hegemon_bot.storage.database import Database

AFTER_AN_ERROR = timedelta(seconds=5)
REST = 0.5
"""Seconds between wakings in a backlog, when every commit rings the alarm."""

log = logging.getLogger(__name__)


class Campaigns:
    """All that a front end needs. Every refusal is a `CampaignError`.

    `ledger` finds campaigns, `lobby` makes, fills, starts and ends them, `desk` shows a player their nation and
    takes its orders, `correspondence` carries letters, `turns` takes Ready and resolves, and `archive` holds what any
    nation, or the public, knows. Each of the others is described in its own module.
    """

    def __init__(
        self,
        database: Database,
        workers: Workers,
        clock: Clock = system_clock,
        draw_secret: Callable[[], bytes] = draw_secret,
        *,
        allow_uploads: bool = True,
    ) -> None:
        self.clock = clock
        self.workers = workers
        self.alarm = Alarm(clock)
        self.ledger = Ledger(database, clock, self.alarm)
        self.archive = Archive(database, workers)
        self.desk = Desk(self.ledger, self.archive)
        self.correspondence = Correspondence(self.ledger)
        self.turns = Turns(self.ledger, self.archive, workers)
        self.file_checker = FileChecker(database, workers, self.ledger.limits, allowed=allow_uploads)
        self.uploads = Uploads(self.ledger, self.archive, self.file_checker)
        self.solo_uploads = SoloUploads(database, self.file_checker)
        self.lobby = Lobby(self.ledger, self.archive, workers, self.file_checker, draw_secret)
        self.start_dates = StartDates(self.ledger, self.lobby)
        self.seating = Seating(self.ledger, self.archive)
        self.hosting = Hosting(self.ledger)
        self.renaming = Renaming(self.ledger, self.archive)
        self.votes = Votes(self.ledger)
        self.motions = Motions(self.ledger)
        self.rollbacks = Rollbacks(self.ledger)
        self.exports = Exports(self.ledger, self.archive, workers)
        self.imports = Imports(self.ledger, workers, own_rules=allow_uploads)
        self.saves = SoloSaves(self.ledger)
        self.notifier = Notifier(self.ledger)
        self.privacy = Privacy(self.ledger)
        self.presence = Presence(self.ledger)
        self.records = Records(self.ledger, self.archive, workers)
        self.censuses = Censuses(self.ledger, self.archive, workers)
        self._duties: tuple[Duty, ...] = (
            self.start_dates,
            self.seating,
            self.hosting,
            self.notifier,
            self.presence,
        )

    async def keep_time(self, courier: Courier) -> NoReturn:
        """Until cancelled, resolves the turns that are due and sends the posts that wait."""
        outbox, outages = Outbox(self.ledger, courier), Outages(self.ledger, courier.serves)
        messenger = Messenger(self.ledger, courier)
        self.ledger.serves = courier.serves
        self.alarm.start()
        try:
            while True:
                if self.turns.crowded:
                    await asyncio.sleep(REST)
                await self.alarm.wait()
                try:
                    self.alarm.set(await self._attend(outages, outbox, messenger))
                except Exception:
                    log.exception("The deadlines could not be attended to, and will be tried again.")
                    self.alarm.set(self.clock() + AFTER_AN_ERROR)
        finally:
            self.alarm.stop()
            await self.start_dates.stop()
            await messenger.stop()
            await outbox.stop()
            await self.turns.stop()
            await outages.stop()

    async def _attend(self, outages: Outages, outbox: Outbox, messenger: Messenger) -> datetime:
        """Returns when to wake next."""
        await self.turns.inherit(outages.serves)
        await self.turns.renew_backlog()
        now = self.clock()
        async with self.ledger.database.read() as connection:
            turns_due = await campaigns.due(connection, now)
            posts_due = await posts.due(connection, now)
            next_due = await campaigns.next_due(connection, now)
        next_beat = await outages.attend({guild for _, guild in (*posts_due, *turns_due) if guild})
        for campaign_id, guild_id in posts_due:
            if outages.serves(guild_id):
                outbox.attend_to(campaign_id)
        # Votes go first, since one that closes at the deadline may move it.
        dues = [next_due, await _perform(self.votes, outages)]
        for campaign_id, guild in turns_due:
            if guild is None or outages.serves(guild):
                with on_its_own(f"The deadline of campaign {campaign_id}"):
                    await self.turns.attend_to(campaign_id)
        dues += [await _perform(duty, outages) for duty in (*self._duties, messenger)]
        return min([next_beat, *filter(None, dues)])


async def _perform(duty: Duty, outages: Outages) -> datetime | None:
    with on_its_own(type(duty).__name__):
        return await duty.attend(outages.serves)
    return None
