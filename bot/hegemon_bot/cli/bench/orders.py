"""Orders: `/army march` sent to the real bot through the local table, beside a bare commit to its database."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from msgspec import Struct
from sqlalchemy import text

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.chat.app import running
from hegemon_bot.cli.serving import table_settings
from hegemon_bot.localtable import LocalTable
from hegemon_bot.storage.database import Database, open_database
from hegemon_engine.model.armies import March
from hegemon_engine.model.base import Refusal
from hegemon_engine.rules.draft import Draft, add

_MARCH, _PATIENCE = 4, 60
"""How far the army is sent, in tiles, and how many seconds the bot has to confirm it."""


class OrderTimes(Struct):
    """Wall times are medians. CPU times are means, as the CPU clock may be coarse, and include the table's own work."""

    wall_ms: float
    cpu_ms: float
    commit_wall_ms: float
    commit_cpu_ms: float


def time_orders(count: int) -> OrderTimes:
    with TemporaryDirectory(prefix="hegemon-bench-") as folder, Workers(1) as workers:
        return asyncio.run(_at_the_table(Path(folder) / "bench.db", workers, count))


async def _at_the_table(path: Path, workers: Workers, count: int) -> OrderTimes:
    async with LocalTable(requests_per_second=10 * count + 50) as table, open_database(path) as database:
        campaigns = Campaigns(database, workers, draw_secret=lambda: b"hegemon bench")
        async with running(table_settings(table), campaigns):
            orders = await _timed(await _marching(table, campaigns), count)
        return OrderTimes(*orders, *await _timed(await _committing(database), count))


async def _marching(table: LocalTable, campaigns: Campaigns) -> Callable[[int], Awaitable[None]]:
    """Each order sends the same army somewhere else, so each is checked, routed and stored."""
    user, channel = table.directory.user("Player"), table.channels[0]
    table.directory.join(table.guild, user)
    campaign = await campaigns.lobby.start_solo(Person(user.id, user.name), Options(nations=8))
    sitting = await campaigns.desk.mark_seen(await campaigns.desk.sit(campaign.id, user.id), channel.id)
    marches = _marches(sitting.draft)

    async def march(number: int) -> None:
        order = marches[number % len(marches)]
        values = {"army": str(order.army), "to": sitting.view.grid.label(order.tile)}
        sent = table.client.run(user, channel, "army march", values)
        async with asyncio.timeout(_PATIENCE):
            await table.changes.until(lambda: any(not table.messages.get(each).loading for each in sent.answers))

    await march(0)
    if (await campaigns.desk.sit(campaign.id, user.id)).draft.orders != (marches[0],):
        raise RuntimeError("The bot answered the benchmark's order without storing it.")
    return march


def _marches(draft: Draft) -> list[March]:
    army = next(iter(draft.view.armies.values()))
    farthest_first = (March(army.id, tile) for tile in reversed(draft.view.grid.within(army.tile, _MARCH)))
    return [order for order in farthest_first if not isinstance(add(draft, order), Refusal)][:10]


async def _committing(database: Database) -> Callable[[int], Awaitable[None]]:
    async with database.write() as connection:
        await connection.execute(text("CREATE TABLE floor (number INTEGER)"))

    async def commit(number: int) -> None:
        async with database.write() as connection:
            await connection.execute(text("INSERT INTO floor VALUES (:number)"), {"number": number})

    return commit


async def _timed(work: Callable[[int], Awaitable[None]], count: int) -> tuple[float, float]:
    walls, cpus = [], []
    for number in range(1, count + 1):
        wall, cpu = perf_counter(), process_time()
        await work(number)
        walls.append(perf_counter() - wall)
        cpus.append(process_time() - cpu)
    return round(median(walls) * 1000, 1), round(mean(cpus) * 1000, 1)
