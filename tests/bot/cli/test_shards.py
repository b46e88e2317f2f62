"""Two real `hegemon run` processes, each with one shard, on one PostgreSQL."""

import asyncio
import contextlib
import itertools
import os
import signal
import sys
from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.storage import posts
from hegemon_bot.storage.addresses import read_url
from hegemon_bot.storage.database import open_database
from hegemon_bot.storage.postgres import transaction
from hegemon_engine.model.game import Fog
from tests.support.bot import eventually
from tests.support.table import open_table

# One worker each, because workers are dear to start.
PROGRAM = (
    "from hegemon_bot.campaigns.workers import pool; pool.MOST_WORKERS = 1; from hegemon_bot.cli import main; main()"
)


class Shards:
    def __init__(self, table, url, folder):
        self.running = {}
        self._folder = folder
        self._environment = os.environ | {
            "DISCORD_TOKEN": table.token,
            "DISCORD_API_URL": table.api_url,
            "DISCORD_GATEWAY_URL": table.gateway_url,
            "DATABASE_URL": url,
            "SHARD_COUNT": "2",
        }

    async def start(self, shard):
        process = self.running[shard] = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", PROGRAM, "run"),
            env=self._environment | {"SHARD_IDS": str(shard)},
            cwd=self._folder,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        greeting = (await process.stdout.readline()).decode()
        assert "online, with its games in PostgreSQL" in greeting
        assert "hunter2" not in greeting

    def kill(self, shard):
        """With its workers, as when its machine fails."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.running[shard].pid, signal.SIGKILL)


@pytest.fixture
async def table():
    async with open_table(requests_per_second=10_000) as table:
        yield table


@pytest.fixture
async def shards(table, cluster, postgres, tmp_path):
    yield (shards := Shards(table, cluster.url(postgres), tmp_path))
    for shard, process in shards.running.items():
        shards.kill(shard)
        await process.wait()


@pytest.fixture
async def service(cluster, postgres, workers):
    """A third party to the database, which serves no guild."""
    async with open_database(read_url(cluster.url(postgres))) as database:
        yield Campaigns(database, workers)


def channel_on(table, shard):
    channels = (table.channel("war", guild=f"Server {each}") for each in itertools.count())
    return next(each for each in channels if (each.guild.id >> 22) % 2 == shard)


async def begin(service, player):
    host, channel = Person(player.id, player.name), player.channel
    options = Options(name="War", nations=2, schedule="every 12h", early=True, fog=Fog.DARK)
    campaign = await service.lobby.create(host, channel.guild.id, channel.id, options)
    await service.lobby.join(campaign.id, host)
    await service.notifier.prefer(player.id, reports=True, text_only=True)
    return await service.lobby.start(campaign.id, host)


@pytest.mark.timeout(600)
async def test_either_is_killed_in_mid_turn_and_each_turn_resolves_once(table, shards, service, cluster, postgres):
    def gazettes(player):
        return [each for each in table.messages(player.channel) if "gazette" in each.text.split("\n")[0].lower()]

    async def both_storing():
        return (
            len(
                await cluster.ask(
                    "SELECT FROM pg_locks WHERE relation = 'turns'::regclass AND NOT granted AND "
                    f"database = (SELECT oid FROM pg_database WHERE datname = '{postgres}')",
                    postgres,
                )
            )
            == 2
        )

    async def all_sent():
        async with service.ledger.database.read() as connection:
            return not await posts.due(connection, datetime.now(UTC))

    def kill_as_it_posts(request):
        if (request.method, request.path) == ("POST", f"/channels/{ben.channel.id}/messages"):
            shards.kill(1)

    ana, ben = table.user("Ana", channel=channel_on(table, 0)), table.user("Ben", channel=channel_on(table, 1))
    *_, anas, bens = await asyncio.gather(shards.start(0), shards.start(1), begin(service, ana), begin(service, ben))
    await table.until(lambda: gazettes(ana) and gazettes(ben))
    await eventually(all_sent)

    # Ben plays by direct message, so shard 0 resolves both turns. It dies while it stores them.
    players = [ana, ben.at(ben.dms)]
    councils = [await player.command("play") for player in players]
    async with transaction(read_url(cluster.url(postgres))) as connection:
        await connection.execute(text("SET idle_in_transaction_session_timeout = 0"))
        await connection.execute(text("LOCK turns IN SHARE MODE"))
        presses = [
            asyncio.create_task(each.press(council, "Ready")) for each, council in zip(players, councils, strict=True)
        ]
        await eventually(both_storing, "both turns to be worked out")
        shards.kill(0)
        await shards.running[0].wait()
    for press in presses:
        press.cancel()
    await asyncio.gather(*presses, return_exceptions=True)

    # The leases lapse. Shard 1 takes up its own guild's turn alone, and dies before it hears that the gazette arrived.
    table.server.traffic.observers.append(kill_as_it_posts)
    for campaign in (anas, bens):
        async with service.ledger.changing(campaign.id) as change:
            assert (change.campaign.turn, change.campaign.sealed) == (1, True)
            await change.update(lease_until=change.now)
    await shards.running[1].wait()
    table.server.traffic.observers.remove(kill_as_it_posts)
    assert [(await service.ledger.get(each.id)).turn for each in (anas, bens)] == [1, 2]
    assert ([len(gazettes(each)) for each in (ana, ben)], await all_sent()) == ([1, 2], False)

    table.advance(minutes=5)  # So that no nonce hides a second gazette.
    await asyncio.gather(shards.start(0), shards.start(1))
    await table.until(lambda: len(gazettes(ana)) == 2)
    await eventually(all_sent)
    assert [len(gazettes(each)) for each in (ana, ben)] == [2, 2]
    stored = await cluster.ask("SELECT campaign_id, revision FROM turns ORDER BY 1, 2", postgres)
    assert list(map(tuple, stored)) == [(each, revision) for each in (1, 2) for revision in (1, 2)]
    assert await table.wait_for_message(ana.dms, containing="War")
    assert "turn 2 of" in (await ben.command("play")).text
    assert all("went unanswered" in problem for problem in table.take_problems())
