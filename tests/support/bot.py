"""Runs the real bot against the local table, with a temporary database and a clock that the test moves.

async def test_something(host):                 # the fixtures are `host`, `table`, `clock` and `workers`
    ana, ben = host.table.user("Ana"), host.table.user("Ben")
    gazette = await host.start_campaign(ana, ben, turns=5)
    gazette = await host.pass_deadline()
    await host.restart()
"""

import asyncio
import contextlib
import itertools
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.posts.messenger import LEASE
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.app import running
from hegemon_bot.settings import Settings
from hegemon_bot.storage import direct_messages, posts
from hegemon_bot.storage.database import open_database
from tests.support.shortcuts import make_tables

MONDAY_MORNING = datetime(2026, 1, 5, 7, tzinfo=UTC)


class ManualClock:
    """Stands still until it is moved. Each alarm is then set again, so it is the scheduler that wakes the bot."""

    def __init__(self, now=MONDAY_MORNING):
        self.now = now
        self.alarms = []

    def __call__(self):
        return self.now

    def set(self, now):
        self.now = now
        for alarm in self.alarms:
            alarm.set(alarm.set_for)

    def advance(self, **duration):
        self.set(self.now + timedelta(**duration))

    @contextlib.contextmanager
    def moving(self, alarm):
        self.alarms.append(alarm)
        try:
            yield
        finally:
            self.alarms.remove(alarm)


def seeded_secrets():
    """In place of `draw_secret`: each test meets the same worlds."""
    counter = itertools.count()
    return lambda: sha256(f"secret {next(counter)}".encode()).digest()


async def eventually(look, what="the condition"):
    """The first true value of the coroutine function `look`."""
    for attempt in range(1, 600):
        if found := await look():
            return found
        await asyncio.sleep(min(0.005 * attempt, 0.1))
    raise AssertionError(f"Waited in vain for {what}.")


class Host:
    """The machine that the bot runs on. `campaigns` is the running bot's own."""

    def __init__(self, table, clock, workers, path, **settings):
        self.table = table
        self.clock = clock
        self.workers = workers
        self.path = path
        self.settings = Settings(
            discord_token=table.token,
            discord_api_url=table.api_url,
            discord_gateway_url=table.gateway_url,
            **{"shard_ids": None, "shard_count": None, "discord_requests_per_second": 10_000} | settings,
        )
        self._draw_secret = seeded_secrets()
        self._running = contextlib.AsyncExitStack()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        """Returns once the bot has looked at the time, so that moving the clock afterwards is no outage."""

        async def awake():
            return self.campaigns.alarm.set_for

        async with contextlib.AsyncExitStack() as stack:
            make_tables(self.path)
            database = await stack.enter_async_context(open_database(self.path))
            self.campaigns = Campaigns(
                database, self.workers, self.clock, self._draw_secret, allow_uploads=self.settings.allow_uploads
            )
            await stack.enter_async_context(running(self.settings, self.campaigns))
            stack.enter_context(self.clock.moving(self.campaigns.alarm))
            await eventually(awake, "the bot to set its alarm")
            self._running = stack.pop_all()

    async def stop(self):
        await self._running.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def campaign(self, channel=None):
        """The channel's campaign as the database now holds it."""
        return await self.campaigns.ledger.in_channel((channel or self.table.general).id)

    async def start_campaign(self, *players, **options):
        """Skips the lobby and returns the first gazette. The first player hosts; nations follow the players' order."""
        channel, people = players[0].channel, [Person(player.id, player.name) for player in players]
        options = Options(**{"name": "Spring war", "nations": 4, "schedule": "daily at 20:00 UTC"} | options)
        campaign = await self.campaigns.lobby.create(people[0], channel.guild.id, channel.id, options)
        for person in people:
            await self.campaigns.lobby.join(campaign.id, person)
        await self.campaigns.lobby.start(campaign.id, people[0])
        await self.all_posted(channel)
        return self.gazettes(channel)[-1]

    async def pass_deadline(self, channel=None):
        """Moves the clock to the campaign's deadline and returns the gazette that follows."""
        before = await self.campaign(channel)
        self.clock.set(before.deadline)
        await self.resolved(before, channel)
        return self.gazettes(channel)[-1]

    async def resolved(self, before, channel=None):
        """Waits until the campaign has moved on from this state of it, and all that follows is posted."""

        async def moved_on():
            return (await self.campaign(channel)).revision > before.revision

        await eventually(moved_on, f"turn {before.turn} to resolve")
        await self.all_posted(channel)

    async def all_posted(self, channel=None):
        campaign = await self.campaign(channel)

        def being_sent(direct):
            leased = direct.tried_at and direct.due_at == direct.tried_at + LEASE
            return direct.due_at and (direct.due_at <= self.clock() or leased)

        async def emptied():
            async with self.campaigns.ledger.database.read() as connection:
                waiting = await direct_messages.matching(connection, campaign_id=campaign.id)
                return not any(map(being_sent, waiting)) and await posts.first(connection, campaign.id) is None

        await eventually(emptied, "the outbox to empty")

    def gazettes(self, channel=None):
        return [message for message in self.table.messages(channel) if "gazette" in message.text.split("\n")[0].lower()]
