import asyncio
import contextlib

import pytest

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.storage import campaigns, posts
from hegemon_bot.storage.database import open_database
from tests.support.bot import eventually, seeded_secrets
from tests.support.campaigns import MeddledWorkers, NotingCourier
from tests.support.shortcuts import make_tables


class Club:
    """Campaigns on one database. Ana (1) hosts, and nations follow the ids of Ana, Ben (2), Cleo (3) and Dev (4)."""

    ana, ben, cleo, dev = people = tuple(Person(*each) for each in enumerate(["Ana", "Ben", "Cleo", "Dev"], 1))

    def __init__(self, address, workers, clock):
        self.address = address
        self.clock = clock
        self.workers = MeddledWorkers(workers)
        self.courier = NotingCourier()
        self._draw_secret = seeded_secrets()
        self._running = contextlib.AsyncExitStack()

    def __getattr__(self, part):
        return getattr(self.campaigns, part)

    @contextlib.asynccontextmanager
    async def process(self, courier):
        make_tables(self.address)
        async with open_database(self.address) as database:
            service = Campaigns(database, self.workers, self.clock, self._draw_secret)
            keeping = asyncio.create_task(service.keep_time(courier))
            await asyncio.sleep(0)
            try:
                with self.clock.moving(service.alarm):
                    yield service
            finally:
                keeping.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await keeping

    async def start(self):
        self.campaigns = await self._running.enter_async_context(self.process(self.courier))

    async def stop(self):
        await self._running.aclose()

    async def open_lobby(self, players=0, *, guild=1, channel=1, **options):
        options = Options(**{"name": "Spring war", "nations": 4, "schedule": "daily at 21:00"} | options)
        campaign = await self.lobby.create(self.ana, guild, channel, options)
        for person in self.people[:players]:
            campaign = await self.lobby.join(campaign.id, person)
        return campaign

    async def begin(self, players=2, **options):
        campaign = await self.lobby.start((await self.open_lobby(players, **options)).id, self.ana)
        return await self.settled(campaign)

    async def ready(self, campaign, *people):
        for person in people:
            campaign = await self.turns.set_ready(campaign.id, person.id, campaign.revision)
        return campaign

    async def pass_deadline(self, campaign):
        self.clock.set(campaign.deadline)
        return await self.settled(campaign)

    async def settled(self, campaign):
        """The campaign once nothing is due any more, in any campaign that this process serves."""

        async def calm():
            async with self.ledger.database.write() as connection:
                due = [*await campaigns.due(connection, self.clock()), *await posts.due(connection, self.clock())]
                found = await campaigns.get(connection, campaign.id)
            return not any(self.courier.serves(guild) for _, guild in due) and not found.sealed and found

        return await eventually(calm, "the campaigns to settle")


@pytest.fixture
async def club(address, workers, clock):
    club = Club(address, workers, clock)
    await club.start()
    yield club
    await club.stop()
