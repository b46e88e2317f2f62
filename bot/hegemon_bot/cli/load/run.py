"""The run itself: a calm in which players only tap, and then every campaign's deadline at one instant."""

import asyncio
import contextlib
import os
import platform
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time
from typing import NamedTuple

from hegemon_bot.campaigns.clock import system_clock
from hegemon_bot.cli.load import seeding
from hegemon_bot.cli.load.players import Players
from hegemon_bot.cli.load.positions import Game, choose
from hegemon_bot.cli.load.process import BotProcess, Reading, bot_at
from hegemon_bot.cli.load.report import Cost, Report, cost, spread_of, tally
from hegemon_bot.localtable import LocalTable
from hegemon_bot.localtable.rates import RouteLimits
from hegemon_bot.storage.database import Database, open_database

LAST_ANSWERS = 60
"""Seconds for the answers and posts that are still owed after the last gazette."""
MOST_LISTED = 10


class Progress:
    """A line on standard error every few seconds, which suits a log as well as a terminal."""

    def __init__(self) -> None:
        self._began = self._told = monotonic()

    def tell(self, news: str, *, now: bool = False) -> None:
        if now or monotonic() - self._told >= 10:
            self._told = monotonic()
            minutes, seconds = divmod(int(self._told - self._began), 60)
            print(f"{minutes}:{seconds:02} {news}", file=sys.stderr, flush=True)


class Plan(NamedTuple):
    campaigns: int
    taps_a_second: int
    calm: float
    patience: float
    """The seconds before the deadline, and the most after it."""


class _Mark(NamedTuple):
    """The counts at one moment."""

    at: float
    bot: Reading
    table_cpu: float
    taps: int
    requests: int
    uploaded: dict[str, int]
    stored: int


async def run(games: list[Game], plan: Plan, progress: Progress) -> Report:
    on_disk = max([await seeding.bytes_on_disk(game) for game in games])
    with TemporaryDirectory(prefix="hegemon-load-") as folder:
        path = Path(folder) / "load.db"
        async with LocalTable() as table, open_database(path) as database:
            table.traffic.route_limits, hosted = RouteLimits(), []
            for number, position in enumerate(choose(games, plan.campaigns)):
                hosted.append(await seeding.host(table, database, number, position))
                progress.tell(f"Storing campaigns: {number + 1:,} of {plan.campaigns:,}")
            progress.tell("Starting the bot", now=True)
            async with bot_at(table, path) as bot:
                evening = _Evening(table, database, bot, hosted, progress)
                return evening.report(await evening.play(plan), len(games), on_disk)


class _Evening:
    def __init__(
        self, table: LocalTable, database: Database, bot: BotProcess, hosted: list[seeding.Hosted], progress: Progress
    ) -> None:
        self._table = table
        self._database = database
        self._bot = bot
        self._hosted = hosted
        self._progress = progress
        self._players = Players(table, hosted)

    async def play(self, plan: Plan) -> tuple[_Mark, _Mark, _Mark]:
        """The marks of the calm's second half, the deadline and the end. In its first half the workers start."""
        players, total, calm = self._players, len(self._hosted), plan.calm
        # A deadline that passed before the bot had taken up its server would get a grace period.
        while not await seeding.all_served(self._database):
            self._bot.require_alive()
            self._progress.tell("The bot is taking up its servers")
            await asyncio.sleep(0.2)
        tapping = asyncio.create_task(players.keep_tapping(plan.taps_a_second))
        try:
            self._progress.tell(f"Players tap for {calm:g} s before the deadline", now=True)
            await asyncio.sleep(calm / 2)
            warm = await self._mark()
            await asyncio.sleep(calm / 2)
            deadline = await self._mark()
            players.due = True
            await seeding.fall_due(self._database, system_clock())
            # The bot's alarm is set for the old deadline. Joining a server wakes it.
            self._table.directory.guild("Latecomer")
            self._progress.tell(f"{total:,} campaigns are due", now=True)
            await self._until(lambda bot: tapping.done() or len(players.gazettes) + bot.failed >= total, plan.patience)
            if tapping.done():
                tapping.result()
        finally:
            tapping.cancel()
        owed = [tap for tap in players.taps.values() if tap.answered is None]
        await self._until(
            lambda bot: not bot.posts_waiting and all(tap.answered or tap.interaction.too_late for tap in owed),
            LAST_ANSWERS,
        )
        return warm, deadline, await self._mark()

    async def _until(self, done: Callable[[Reading], bool], seconds: float) -> None:
        """Reading the bot's metrics costs it a little, so a large run does it seldom."""
        players, total = self._players, len(self._hosted)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done(bot := await self._bot.read()):
                    slow = sum((tap.acknowledged or 0) > 1 or tap.interaction.too_late for tap in players.taps.values())
                    self._progress.tell(
                        f"{bot.resolved:,} resolved and {len(players.gazettes):,} posted of {total:,}; "
                        f"{slow} of {len(players.taps):,} taps past 1 s; {sum(self._bot.peaks()) // 10**6} MB"
                    )
                    await asyncio.sleep(min(3, 0.2 + total / 50))

    async def _mark(self) -> _Mark:
        bot, players = await self._bot.read(), self._players
        async with self._database.read() as connection:
            stored = await seeding.size(connection)
        counts = len(players.taps), players.limited_requests, dict(players.uploaded)
        return _Mark(monotonic(), bot, process_time(), *counts, stored)

    def report(self, marks: tuple[_Mark, _Mark, _Mark], games: int, on_disk: int) -> Report:
        (_, deadline, end), players, total = marks, self._players, len(self._hosted)
        waits, peaks = [times[0] - deadline.at for times in players.gazettes.values()], self._bot.peaks()
        system = f"{platform.system()} {platform.machine()}"
        return Report(
            machine=f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}",
            campaigns=total,
            servers=len({each.channel.guild for each in self._hosted}),
            games=games,
            resolved=end.bot.resolved,
            failed=end.bot.failed,
            gazettes=len(waits),
            gazettes_with_maps=players.gazettes_with_maps,
            gazettes_doubled=sum(len(times) - 1 for times in players.gazettes.values()),
            seconds=round(max(waits), 1) if len(waits) == total else None,
            gazette_wait=spread_of(waits),
            taps=tally(list(players.taps.values())[deadline.taps :]),
            memory_mb=sum(peaks) // 10**6,
            processes_mb=[each // 10**6 for each in peaks],
            requests=end.requests - deadline.requests,
            throttled={scope: self._table.traffic.throttled[scope] for scope in ("global", "route")},
            refused=[str(each) for each in self._table.traffic.refusals[:MOST_LISTED]],
            complaints=dict(self._bot.complaints().most_common(MOST_LISTED)),
            uploaded_mb={
                kind: round((size - deadline.uploaded[kind]) / 10**6, 1) for kind, size in end.uploaded.items()
            },
            cpu=_costs(*marks),
            turn_kb=round((end.stored - deadline.stored) / total / 1000, 1),
            campaign_mb=round(on_disk / 10**6, 2),
        )


def _costs(warm: _Mark, deadline: _Mark, end: _Mark) -> dict[str, Cost]:
    """The bot's own process is divided between taps and turns by what a tap cost it in the calm."""
    taps, own = end.taps - deadline.taps, end.bot.cpu - deadline.bot.cpu
    for_taps = min(own, taps * (deadline.bot.cpu - warm.bot.cpu) / max(1, deadline.taps - warm.taps))
    jobs = {
        f"worker: {job}": cost(count, end.bot.job_cpu[job] - deadline.bot.job_cpu.get(job, 0))
        for job, count in (end.bot.jobs - deadline.bot.jobs).items()
    }
    return {
        **dict(sorted(jobs.items(), key=lambda each: -each[1].cpu_s)),
        "bot: turns and posts": cost(end.bot.resolved, own - for_taps),
        "bot: taps": cost(taps, for_taps),
        "table and players": cost(taps + end.bot.resolved, end.table_cpu - deadline.table_cpu),
    }
