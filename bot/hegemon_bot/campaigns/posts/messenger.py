"""Sends direct messages, each on its own, so that one that fails holds up nothing else."""

import asyncio
import contextlib
import logging
from datetime import datetime, timedelta
from functools import partial

from hegemon_bot.campaigns.background import BackgroundTasks
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.posts import reminders
from hegemon_bot.campaigns.posts.outbox import ClosedError, Courier, UndeliverableError, retry_wait
from hegemon_bot.campaigns.posts.quiet_hours import quiet_spell
from hegemon_bot.storage import direct_messages, preferences
from hegemon_bot.storage.rows.posts import Direct, DirectKind, PostKind

AT_ONCE = 8
LEASE = timedelta(minutes=2)
"""How long after a process dies another takes up the message that it was sending."""
GATHERING = timedelta(seconds=5)
"""The longest that a mention waits for others to share its message."""
MOST_TRIES = {DirectKind.REMINDER: 3, DirectKind.CALL: 3, DirectKind.REPORT: 20}

log = logging.getLogger(__name__)


class Messenger:
    def __init__(self, ledger: Ledger, courier: Courier) -> None:
        self._ledger = ledger
        self._courier = courier
        self._sending: BackgroundTasks[int] = BackgroundTasks()
        self._room = asyncio.Semaphore(AT_ONCE)

    async def attend(self, serves: Serves) -> datetime | None:
        now = self._ledger.clock()
        async with self._ledger.database.read() as connection:
            due, next_due = await direct_messages.due(connection, now), await direct_messages.next_due(connection, now)
        for direct_id, campaign_id, guild_id in due:
            if serves(guild_id):
                self._sending.start(direct_id, partial(self._deliver, campaign_id, direct_id))
        return next_due

    async def stop(self) -> None:
        await self._sending.stop()

    async def _deliver(self, campaign_id: int, direct_id: int) -> None:
        async with self._room:
            # The campaign may be deleted meanwhile.
            with contextlib.suppress(CampaignError):
                if not await self._send(campaign_id, direct_id):
                    self._ledger.alarm.ring()

    async def _send(self, campaign_id: int, direct_id: int) -> bool:
        """Whether it arrived. If not, it may now wait for a time that the alarm must be set to."""
        async with self._ledger.changing(campaign_id) as change:
            claimed = await _claim(change, direct_id)
            await _mention_refused(change)
        if claimed is None:
            return False
        (direct, silent), failure = claimed, None
        try:
            await self._courier.send_direct(change.campaign, direct, silent=silent)
        except Exception as error:
            log.info("A %s of campaign %d did not get through: %r", direct.kind, campaign_id, error)
            failure = error
        async with self._ledger.changing(campaign_id) as change:
            await _settle(change, direct, failure)
            await _mention_refused(change)
        return failure is None


async def _claim(change: Change, direct_id: int) -> tuple[Direct, bool] | None:
    """The message, if this process is to send it now, and whether it must make no sound."""
    connection = change.connection
    direct = next(iter(await direct_messages.matching(connection, id=direct_id)), None)
    if direct is None or direct.due_at is None or direct.due_at > change.now or direct.refused:
        return None
    wishes = await preferences.get(connection, direct.user_id)
    unwanted = {DirectKind.REMINDER: wishes.warning == 0, DirectKind.REPORT: not wishes.reports}.get(direct.kind)
    quiet = quiet_spell(wishes, change.now)
    if unwanted or not reminders.has_a_point(change, direct.kind, direct.user_id, direct.revision, direct.nation):
        await direct_messages.remove(connection, id=direct.id)
    elif quiet and direct.kind is not DirectKind.REPORT:
        await direct_messages.change(connection, direct, due_at=quiet[1])
    elif wishes.closed:
        await _refuse(change, direct)
    else:
        await direct_messages.change(
            connection, direct, due_at=change.now + LEASE, tried_at=change.now, tries=direct.tries + 1
        )
        return direct, quiet is not None
    return None


async def _settle(change: Change, direct: Direct, failure: Exception | None) -> None:
    if not await direct_messages.matching(change.connection, id=direct.id):
        return
    if isinstance(failure, ClosedError):
        await preferences.change(change.connection, direct.user_id, closed=True)
    if failure is None:
        await _finish(change, direct)
    elif isinstance(failure, UndeliverableError) or direct.tries + 1 >= MOST_TRIES[direct.kind]:
        await _refuse(change, direct)
    else:
        await direct_messages.change(change.connection, direct, due_at=change.now + retry_wait(direct.tries))


async def _refuse(change: Change, direct: Direct) -> None:
    """A report never goes to the channel."""
    if direct.kind is DirectKind.REPORT:
        await _finish(change, direct)
    else:
        waiting = {"refused": True, "due_at": change.now + GATHERING, "tries": direct.tries + 1}
        await direct_messages.change(change.connection, direct, **waiting)


async def _finish(change: Change, direct: Direct) -> None:
    if direct.kind is DirectKind.REMINDER:
        await direct_messages.change(change.connection, direct, due_at=None, refused=False)
    else:
        await direct_messages.remove(change.connection, id=direct.id)


async def _mention_refused(change: Change) -> None:
    """In one post, once the campaign's other messages of the kind have had their first try."""
    waiting = await direct_messages.matching(change.connection, campaign_id=change.campaign.id)
    for kind in (DirectKind.REMINDER, DirectKind.CALL):
        alike = [(each, each.due_at) for each in waiting if each.kind is kind and each.due_at]
        refused = {each: due_at for each, due_at in alike if each.refused}
        more_may_come = any(
            due_at <= change.now or (each.tried_at and due_at == each.tried_at + LEASE)
            for each, due_at in alike
            if not each.refused
        )
        if refused and (not more_may_come or min(refused.values()) <= change.now):
            await change.post(PostKind(kind), mentions=[each.user_id for each in refused])
            for each in refused:
                await _finish(change, each)
