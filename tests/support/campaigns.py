"""The campaigns layer with no Discord: a courier that takes notes, and workers that can be held up or broken."""

import asyncio
import contextlib
import os
import time
from pathlib import Path

from hegemon_bot.campaigns.workers import jobs


class NotingCourier:
    """`sent` holds each post that arrived. Each of `errors` fails one attempt at a `failing` kind of post."""

    def __init__(self):
        self.sent = []
        self.directs = []
        self.told = []
        self.errors = []
        self.failing = "gazette"
        self.absent_from = set()

    def kinds(self, kind):
        return [post for post in self.sent if post.kind == kind]

    @property
    def gazettes(self):
        return [post.revision for post in self.kinds("gazette")]

    @property
    def notices(self):
        return [post.text for post in self.kinds("notice")]

    def serves(self, guild_id):
        return guild_id not in self.absent_from

    async def find(self, campaign, post):
        return next((each.id for each in self.sent if each.id == post.id), None)

    async def send(self, campaign, post):
        if post.kind == self.failing and self.errors:
            raise self.errors.pop(0)
        self.sent.append(post)
        return post.id

    async def send_direct(self, campaign, direct, *, silent):
        self.directs.append(direct)

    async def tell_host(self, campaign, text):
        self.told.append(text)


class MeddledWorkers:
    """The real workers. While `instead` is set, that job runs in place of resolving a turn."""

    def __init__(self, workers):
        self.size = workers.size
        self.instead = None
        self.turns_begun = 0
        self._workers = workers
        self._gates = {}

    @contextlib.contextmanager
    def holding(self, job=jobs.resolve_turn):
        """The job waits until the block ends. The event is set once it is waiting."""
        reached, opened = self._gates[job] = asyncio.Event(), asyncio.Event()
        try:
            yield reached
        finally:
            del self._gates[job]
            opened.set()

    async def run(self, job, *arguments, batch=False):
        self.turns_begun += job is jobs.resolve_turn
        if job in self._gates:
            reached, opened = self._gates[job]
            reached.set()
            await opened.wait()
        if job is jobs.resolve_turn and self.instead:
            job = self.instead
        return await self._workers.run(job, *arguments, batch=batch)


def fail(*_):
    raise ZeroDivisionError("a fault in the rules")


def die(*_):
    os._exit(1)


def die_once(witness):
    if not Path(witness).exists():
        Path(witness).touch()
        die()
    return "survived"


def hang():
    time.sleep(60)


def orders_and_nation(draft, extra):
    return draft.orders, draft.view.nation.id, extra
