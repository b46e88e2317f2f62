"""The people who tap while the turns resolve, and the stopwatch that the table holds on the bot."""

import asyncio
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any, NoReturn

from hegemon_bot.cli.load.seeding import Hosted
from hegemon_bot.localtable import LocalTable
from hegemon_bot.localtable.entities import User
from hegemon_bot.localtable.interactions import DEFER_REPLY, DEFER_UPDATE, Interaction
from hegemon_bot.localtable.traffic import Request
from hegemon_bot.localtable.wire import walk

AT_ONCE = 31
"""At ten taps a second, each taps about every 3 seconds."""
ORDER = "nation rates"
VISIT = ("council", "army list", "city list", ORDER, "suggest", "map", "report", "nation show", ORDER, "orders list")
"""A player's ten taps, of which the council and the map are drawn."""
AFTER_THE_GAZETTE = 3 / 4
"""The share of visits that go to a campaign whose new turn has opened, once there is one."""
_MASTHEAD = re.compile("· Gazette · |· The final gazette")


@dataclass
class Tap:
    kind: str
    interaction: Interaction
    sent: float
    acknowledged: float | None = None
    answered: float | None = None
    """Both are seconds after it was sent."""
    pictured: bool = False


class Players:
    def __init__(self, table: LocalTable, hosted: list[Hosted]) -> None:
        self.taps: dict[str, Tap] = {}
        self.gazettes: dict[int, list[float]] = {}
        """When each campaign's were posted."""
        self.gazettes_with_maps = 0
        self.due = False
        self.limited_requests = 0
        """Those that count toward the global limit."""
        self.uploaded = {"posts": 0, "answers": 0}
        self._table = table
        self._hosted = [each for each in hosted if each.players]
        self._by_channel = {each.channel.id: each for each in hosted}
        self._fresh: list[Hosted] = []
        self._dice = random.Random(1)
        table.traffic.witnesses.append(self._witness)

    async def keep_tapping(self, a_second: float) -> NoReturn:
        """By the clock, however slowly the bot answers."""
        chairs, began = [self._visits(skip=chair % len(VISIT)) for chair in range(AT_ONCE)], monotonic()
        for number in count():
            await asyncio.sleep(began + number / a_second - monotonic())
            kind, interaction = next(chairs[number % AT_ONCE])
            self.taps[interaction.token] = Tap(kind, interaction, monotonic())
        raise AssertionError

    def _visits(self, skip: int) -> Iterator[tuple[str, Interaction]]:
        """Where the turn is open, every other visit presses Ready, which draws the council, in place of the map."""
        while True:
            fresh = bool(self._fresh) and self._dice.random() < AFTER_THE_GAZETTE
            campaign = self._dice.choice(self._fresh if fresh else self._hosted)
            user, ready = self._dice.choice(campaign.players), fresh and self._dice.random() < 1 / 2
            for step in VISIT[skip:]:
                # An order for a sealed turn is refused with the council, which would be a third map.
                sealed = self.due and campaign.id not in self.gazettes
                kind = "orders ready" if ready and step == "map" else "city list" if sealed and step == ORDER else step
                yield kind, self._tap(kind, campaign, user)
            skip = 0

    def _tap(self, kind: str, campaign: Hosted, user: User) -> Interaction:
        client, channel = self._table.client, campaign.channel
        if kind == "council":
            ids = (each.get("custom_id", "") for each in walk(self._table.messages.get(campaign.card_id).components))
            return client.use(user, campaign.card_id, next(each for each in ids if each.startswith("council:")))
        if kind == "suggest":
            return client.complete(user, channel, "army show", {}, "army")
        tax = self._dice.choice((40, 50, 60))
        return client.run(user, channel, kind, {"tax": tax, "science": 100 - tax} if kind == ORDER else {})

    def _witness(self, request: Request, answer: Any) -> None:
        """Messages are dropped once noted, or the table would hold every picture."""
        size = sum(len(upload.data) for upload in request.uploads.values())
        if tap := self.taps.get(request.parts.get("token", "")):
            self.uploaded["answers"] += size
            self._note_answer(tap, request)
            return
        self.limited_requests += "token" not in request.parts
        self.uploaded["posts"] += size
        campaign = self._by_channel.get(int(request.parts.get("channel", 0)))
        if campaign and request.method == "POST" and _MASTHEAD.search(json.dumps(request.body, ensure_ascii=False)):
            self.gazettes.setdefault(campaign.id, []).append(monotonic())
            self.gazettes_with_maps += bool(size)
            self._fresh += [campaign] * bool(campaign.players)
            self._table.messages.by_id.pop(int(answer["id"]), None)

    def _note_answer(self, tap: Tap, request: Request) -> None:
        taken, first = monotonic() - tap.sent, "interaction" in request.parts
        if first:
            tap.acknowledged = taken
        if tap.answered is None and not (first and request.body["type"] in (DEFER_REPLY, DEFER_UPDATE)):
            tap.answered, tap.pictured = taken, bool(request.uploads)
            for message_id in tap.interaction.answers:
                asyncio.get_running_loop().call_later(10, self._table.messages.by_id.pop, message_id, None)
