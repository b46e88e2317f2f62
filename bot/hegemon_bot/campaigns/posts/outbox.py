"""Sends what turns and hosts have queued: each campaign's posts in order, and each of them once."""

import asyncio
import contextlib
import logging
import secrets
from dataclasses import replace
from datetime import timedelta
from typing import Protocol

from hegemon_bot.campaigns import metrics
from hegemon_bot.campaigns.background import BackgroundTasks
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.posts import reminders
from hegemon_bot.campaigns.schedules.deadlines import next_deadline
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.storage import posts, votes
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import Direct, Post, PostKind

CHANNELS_AT_ONCE = 16
FIRST_RETRY = timedelta(seconds=2)
LONGEST_RETRY = timedelta(minutes=5)
MOST_TRIES = 20
"""About an hour. Then any post but a gazette is dropped, so that it cannot hold up those behind it for ever."""
HOLD = timedelta(minutes=2)
"""How long a post that another process has begun to send is left to it."""

log = logging.getLogger(__name__)


class UndeliverableError(Exception):
    """Trying again will not help until somebody acts. The message is a sentence that says what to do."""


class GoneError(UndeliverableError):
    """The channel has been deleted."""


class ClosedError(UndeliverableError):
    """The person takes no direct messages from the bot."""


def retry_wait(tries: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(tries, 10)), LONGEST_RETRY)


class Courier(Protocol):
    """What carries posts to a chat service. Any error but `UndeliverableError` means "try again later"."""

    def serves(self, guild_id: int) -> bool:
        """Whether this process can reach the guild now. Campaigns in other guilds are left alone."""

    async def find(self, campaign: Campaign, post: Post) -> int | None:
        """The id of the message that the last try made, if it arrived after all."""

    async def send(self, campaign: Campaign, post: Post) -> int | None:
        """Returns the message's id, or None if the post has gone stale and there is nothing to say."""

    async def send_direct(self, campaign: Campaign, direct: Direct, *, silent: bool) -> None:
        """Unless its last try arrived after all. Raises `ClosedError` if the person takes none."""

    async def tell_host(self, campaign: Campaign, text: str) -> None:
        """In private if it can be, and only if the host can be reached."""


class Outbox:
    def __init__(self, ledger: Ledger, courier: Courier) -> None:
        self._ledger = ledger
        self._courier = courier
        self._sending: BackgroundTasks[int] = BackgroundTasks()
        self._room = asyncio.Semaphore(CHANNELS_AT_ONCE)
        self._name, self._began = secrets.token_hex(8), ledger.clock()

    def attend_to(self, campaign_id: int) -> None:
        self._sending.start(campaign_id, lambda: self._send_all(campaign_id))

    async def stop(self) -> None:
        await self._sending.stop()

    async def _send_all(self, campaign_id: int) -> None:
        async with self._room:
            # The campaign may be deleted meanwhile.
            with contextlib.suppress(CampaignError):
                while post := await self._first_due(campaign_id):
                    if self._is_anothers(post):
                        return  # It is looked at again at the next waking.
                    campaign = await self._ledger.get(campaign_id)
                    try:
                        await self._deliver(campaign, post)
                    except UndeliverableError as error:
                        metrics.POSTS.labels("refused").inc()
                        await self._give_up(campaign, post, error)
                    except Exception as error:
                        log.warning("A %s of campaign %d failed: %s", post.kind, campaign_id, error)
                        metrics.POSTS.labels("failed").inc()
                        await self._after_failure(campaign, post)
        # For a retry to be timed, a deadline that waited for its gazette, or a post queued at the last moment.
        self._ledger.alarm.ring()

    async def _first_due(self, campaign_id: int) -> Post | None:
        async with self._ledger.database.read() as connection:
            post = await posts.first(connection, campaign_id)
        return post if post and post.due_at and post.due_at <= self._ledger.clock() else None

    def _is_anothers(self, post: Post) -> bool:
        """As in a restart that overlaps. A try from before this process began is taken for a dead one's."""
        if post.tried_at is None or post.sender in (None, self._name):
            return False
        return self._began < post.tried_at and self._ledger.clock() < post.tried_at + HOLD

    async def _deliver(self, campaign: Campaign, post: Post) -> None:
        """If the campaign moves to another channel meanwhile, the post stays, to be sent there."""
        message_id = await self._courier.find(campaign, post) if post.tried_at else None
        if message_id is None:
            async with self._ledger.changing(campaign.id) as change:
                if await posts.first(change.connection, campaign.id) != post:
                    return  # Another process has taken it up, or it has been replaced.
                campaign = await _begin(change, post, self._name)
                if bare := post.kind in (PostKind.REMINDER, PostKind.CALL):
                    post = replace(post, mentions=await reminders.still_mentioned(change, post))
            if post.mentions or not bare:
                message_id = await self._courier.send(campaign, post)
                metrics.POSTS.labels("sent").inc()
        async with self._ledger.changing(campaign.id) as change:
            if change.campaign.channel_id != campaign.channel_id:
                return
            await posts.remove(change.connection, post)
            if post.kind is PostKind.CARD and change.campaign.card_id != message_id:
                await change.update(card_id=message_id)
            if post.kind is PostKind.VOTE and post.subject and message_id:
                await votes.change(change.connection, post.subject, message_id=message_id)

    async def _after_failure(self, campaign: Campaign, post: Post) -> None:
        if post.kind is PostKind.GAZETTE or post.tries + 1 < MOST_TRIES:
            await self._try_later(post)
        else:
            await self._give_up(campaign, post, UndeliverableError(f"It has failed {MOST_TRIES} times."))

    async def _try_later(self, post: Post) -> None:
        async with self._ledger.changing(post.campaign_id) as change:
            due_at = change.now + retry_wait(post.tries)
            await posts.change(change.connection, post, due_at=due_at, sender=None, tries=post.tries + 1)

    async def _give_up(self, tried: Campaign, post: Post, error: UndeliverableError) -> None:
        """A gazette and its campaign wait for the host, so that no turn passes unseen. Others are dropped."""
        if not self._courier.serves(tried.guild_id or 0):
            await self._try_later(post)
            return
        log.warning("A %s of campaign %d cannot be posted. %s", post.kind, post.campaign_id, error)
        async with self._ledger.changing(post.campaign_id) as change:
            campaign = change.campaign
            if campaign.channel_id != tried.channel_id:
                return
            waits = post.kind is PostKind.GAZETTE and campaign.under_way
            if waits:
                await posts.change(change.connection, post, due_at=None, sender=None)
            else:
                await posts.remove(change.connection, post)
            if waits and campaign.phase is Phase.RUNNING:
                await change.update(phase=Phase.PAUSED, pause=Pause.UNHEARD, deadline=None)
        if waits:
            news = f"{campaign.name} is paused, because its gazette cannot be posted. {error}"
            resume = "" if isinstance(error, GoneError) else "Then /host resume in its channel carries on, or "
            await self._courier.tell_host(campaign, f"{news} {resume}/host move in another channel takes it there.")
        elif post.calls_host and post.text:
            await self._courier.tell_host(campaign, post.text)


async def _begin(change: Change, post: Post, sender: str) -> Campaign:
    await posts.change(change.connection, post, tried_at=change.now, sender=sender)
    await _make_up_for_delay(change, post)
    if post.kind is PostKind.CARD:
        # Whatever changes who is waited for changes the card too.
        await reminders.plan(change)
    return change.campaign


async def _make_up_for_delay(change: Change, post: Post) -> None:
    """A gazette held up for over a tenth of the turn gets a deadline that leaves time to read it."""
    campaign = change.campaign
    if post.kind is not PostKind.GAZETTE or post.revision != campaign.revision or campaign.deadline is None:
        return
    if change.now - post.queued_at > read_schedule(campaign.schedule).period / 10:
        await change.update(deadline=max(campaign.deadline, next_deadline(campaign, change.now) or campaign.deadline))
