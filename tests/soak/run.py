"""One life of the bot after another: start it, check, let the players play, do some harm, and kill it."""

import asyncio
import contextlib
import itertools
import random
import signal
import time
from collections import Counter
from datetime import UTC, datetime

from hegemon_bot.campaigns.workers.pool import Workers
from tests.soak import aims, checks, faults
from tests.soak.players import Pair
from tests.soak.process import BotProcess
from tests.soak.window import Window
from tests.support.table import Table

ANSWER_PATIENCE, AIM_PATIENCE, LONG_PATIENCE = 15, 45, 240
"""Seconds, for a player's answer, for the moment of a kill, and for what must happen. They suit a busy machine."""
TRIAL_EVERY = 10
"""In one life of so many the bot must get over a fault by itself, with no restart to hide that it could not."""


class Run:
    """`folder` gets the database and the bot's log. One start in `cold_every` imports everything anew."""

    def __init__(self, folder, *, seed, campaigns, cold_every):
        self.dice = random.Random(seed)
        self.table = Table(lambda: datetime.now(UTC), ANSWER_PATIENCE, answer_within=ANSWER_PATIENCE)
        self.path = folder.absolute() / "hegemon.db"
        self.window = Window(self.path)
        self.testimony = checks.Testimony()
        self.failures = {check: [] for check in checks.CHECKS}
        self.aimed, self.hit, self.landed, self.struck, self.starts = (Counter() for _ in range(5))
        self.trials, self.totals = 0, {}
        self.pairs, self._campaigns = [], campaigns
        self._seed, self._cold_every, self._began, self._start_takes = seed, cold_every, time.monotonic(), 1.0

    async def soak(self, kills, progress=lambda: None):
        async with self.table.server as server:
            for number in range(self._campaigns):
                dice = random.Random(f"{self._seed} {number}")
                self.pairs.append(Pair(number, self.table, self.window, self.testimony, dice))
            settings = {"DISCORD_API_URL": server.api_url, "DISCORD_GATEWAY_URL": server.gateway_url}
            settings |= {"DISCORD_TOKEN": server.token, "DATABASE_URL": f"sqlite:///{self.path}"}
            async with BotProcess(self.path.parent, settings | {"SHARD_IDS": "", "SHARD_COUNT": ""}) as self.bot:
                harms = itertools.cycle(faults.FAULTS)
                trials = itertools.cycle((faults.full_disk, faults.killed_worker, *faults.FAULTS, faults.full_disk))
                for number, aim in zip(range(1, kills + 1), self._aims(), strict=False):
                    # How many dice a life rolls depends on timing, so each has its own.
                    self.dice.seed(f"{self._seed} life {number}")
                    trial = number % TRIAL_EVERY == 0 and aim != "starting"
                    await self._life(aim, next(trials if trial else harms), trial=trial)
                    progress()
                    if self.failures["crashes"]:
                        return
                await self._last_life()

    def summary(self):
        kills = self.aimed.total()
        return {
            "passed": bool(self.totals) and not any(self.failures.values()),
            "finished": bool(self.totals),
            "seed": self._seed,
            "kills": kills,
            "aims": {aim: {"kills": count, "on_target": self.hit[aim]} for aim, count in sorted(self.aimed.items())},
            "landed": dict(self.landed.most_common()),
            "faults": dict(sorted(self.struck.items())),
            "trials_without_restart": self.trials,
            "starts": dict(self.starts),
            "confirmed_orders": self.testimony.confirmed,
            "unanswered_acts": sum(pair.unanswered for pair in self.pairs),
            **self.totals,
            "failures": self.failures,
            "logged": dict(self.bot.complaints.most_common()),
            "seconds": round(time.monotonic() - self._began),
            "cpu_seconds": {"bot_and_workers": round(self.bot.cpu, 1), "table": round(time.process_time(), 1)},
        }

    def channels(self):
        return {channel.id: self.table.messages(channel) for pair in self.pairs for channel in pair.channels}

    async def until(self, look, *, every=0.002, patience=AIM_PATIENCE):
        """The first true value of `look`, or None if patience runs out or the bot ends."""
        limit = time.monotonic() + patience
        while time.monotonic() < limit and not self.bot.ended.is_set():
            if found := look():
                return found
            await asyncio.sleep(every)
        return None

    def _aims(self):
        dice = random.Random(self._seed)
        yield from aims.DECK
        while True:
            yield from dice.sample(aims.DECK, len(aims.DECK))

    async def _life(self, aim, harm, *, trial):
        await self._start()
        if aim == "starting":
            await asyncio.sleep(self.dice.uniform(0, self._start_takes))
            places = {"elsewhere" if self.bot.online.is_set() else "starting"}
            self.bot.signal(signal.SIGKILL)
        elif await self._online():
            async with self._playing():
                await harm(self)
                arranged = [(fault, fault.times) for fault in self.table.server.traffic.faults]
                if trial:
                    await self._trial()
                found = await aims.AIMS[aim](self)
                self.bot.signal(signal.SIGSTOP)
                places = aims.places(self) | ({aim} if aim == "on a full disk" and found else set())
                self.bot.signal(signal.SIGKILL)
                await self.bot.ended.wait()
            for fault, times in arranged:
                self.struck[faults.kind_of(fault)] += times - fault.times
        else:
            return
        self.aimed[aim] += 1
        self.hit[aim] += aim in {*places, "anywhere"}
        self.landed.update(places)
        await self._bury(-signal.SIGKILL)

    async def _last_life(self):
        await self._start()
        if not await self._online():
            return
        async with self._playing():
            await self._trial()
        with self.window:
            await self.until(lambda: not self.window.sealed() and not self.window.posting(), every=0.05)
            self.bot.signal(signal.SIGTERM)
            await self._bury(0)
            self._check_all()

    async def _start(self):
        how = "cold" if (self.starts.total() + 1) % self._cold_every == 0 else "warm"
        self.starts[how] += 1
        await self.bot.start(how)

    async def _online(self):
        began = time.monotonic()
        if online := await self.until(self.bot.online.is_set, every=0.02, patience=LONG_PATIENCE):
            self._start_takes = time.monotonic() - began
        else:
            self._note("crashes", ["The bot did not come online. See bot.log."])
        return online

    @contextlib.asynccontextmanager
    async def _playing(self):
        """First checks what the last kill left, before any later order can cover a lost one."""
        with self.window:
            recent = dict(list(self.testimony.standing.items())[-8 * len(self.pairs) :])
            self._note("lost_orders", checks.lost_orders(self.window, recent))
            self._note("wrong_turns", checks.rewritten_turns(self.window, self.testimony.links))
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(pair.play()) for pair in self.pairs]
                yield
                # Before Python 3.12, `wait_for` swallows a cancellation that comes together with its result.
                while tasks := [task for task in tasks if task.cancel()]:
                    await asyncio.wait(tasks, timeout=0.1)

    async def _trial(self):
        """Every campaign must reach a new turn, unless it is only waiting for its deadline."""
        await self.until(lambda: all(map(_is_under_way, self.pairs)), every=0.05, patience=LONG_PATIENCE)
        self._note("stuck", [f"{each.channels[-1].name} has no campaign." for each in self.pairs if not _begun(each)])
        waiting = {pair: pair.campaign() for pair in self.pairs if _is_under_way(pair) and not _has_time(pair)}

        def all_moved():
            for pair in self.pairs:
                pair.resting = pair not in waiting or not any(checks.stuck(self.window, [waiting[pair]]))
            return all(pair.resting for pair in self.pairs)

        await self.until(all_moved, every=0.05, patience=LONG_PATIENCE)
        self._note("stuck", checks.stuck(self.window, waiting.values()))
        if (workers := len(self.bot.workers())) > Workers().size:
            self._note("orphans", [f"The bot has {workers} workers."])
        for pair in self.pairs:
            pair.resting = False
        self.trials += 1

    async def _bury(self, expected):
        self._note("orphans", await self.bot.orphans(AIM_PATIENCE))
        if self.bot.status != expected:
            self._note("crashes", [f"The bot ended with status {self.bot.status}. See bot.log."])
        self.table.server.traffic.faults.clear()
        self.table.requests.clear()
        # As after a long outage, when Discord no longer saves the bot from sending a message twice.
        self.table.server.messages._nonces.clear()

    def _check_all(self):
        window, testimony, channels = self.window, self.testimony, self.channels()
        by_clock = {channel.id for pair in self.pairs if pair.pace == "clock" for channel in pair.channels}
        self._note("lost_orders", checks.lost_orders(window, testimony.standing))
        self._note("wrong_turns", checks.rewritten_turns(window, testimony.links))
        self._note("wrong_turns", checks.wrong_turns(window, testimony.called, by_clock=by_clock))
        self._note("wrong_posts", checks.wrong_posts(window, channels))
        self._note("unverified", checks.unverified(window))
        self.totals = {
            "campaigns": len(window.rows("SELECT 1 FROM campaigns WHERE revision > 0")),
            "campaigns_finished": len(window.rows("SELECT 1 FROM campaigns WHERE phase = 'ended'")),
            "turns": len(window.rows("SELECT 1 FROM turns WHERE record IS NOT NULL")),
            "gazettes": sum(len(checks.gazettes_in(messages)) for messages in channels.values()),
        }

    def _note(self, check, found):
        self.failures[check] += [f"After kill {self.aimed.total()}: {each}" for each in found]


def _begun(pair):
    return (campaign := pair.campaign()) and campaign["revision"] > 0


def _is_under_way(pair):
    return _begun(pair) and pair.campaign()["phase"] != "ended"


def _has_time(pair):
    campaign = pair.campaign()
    deadline = campaign["deadline"] and datetime.fromisoformat(campaign["deadline"]).replace(tzinfo=UTC)
    return pair.pace == "clock" and deadline and deadline > datetime.now(UTC)
