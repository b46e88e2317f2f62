"""How much one person or one server may ask of the bot. Orders and Ready never come here.

A pace is a bucket that holds one period's worth and refills evenly. Buckets are kept in memory, so each process has its
own and a restart fills them.
"""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from enum import Enum
from typing import NoReturn

from cachetools import LRUCache
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import metrics
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.settings import Ceilings
from hegemon_bot.storage import gauges
from hegemon_renderer.words.names import counted

MOST_BUCKETS = 100_000
HOUR = timedelta(hours=1)


class LimitError(CampaignError):
    """The message says when or how to go on."""


class Pace(Enum):
    """Each has two settings, such as LIMIT_USER_PICTURES and LIMIT_SERVER_PICTURES."""

    PICTURES = "asked for a great many pictures", "draw again", timedelta(minutes=5)
    LETTERS = "sent a great many letters", "carry another", HOUR
    UPLOADS = "attached a great many files", "check another", HOUR
    EXPORTS = "exported a great many games", "write another file", HOUR
    NEW_GAMES = "started a great many games", "make another", HOUR

    def __init__(self, done: str, next_time: str, period: timedelta) -> None:
        self.done = done
        self.next_time = next_time
        self.seconds = period.total_seconds()


class Limits:
    """A ceiling of 0 is none. What is refused counts against nobody."""

    def __init__(self, ceilings: Ceilings | None = None, timer: Callable[[], float] = time.monotonic) -> None:
        self.ceilings = ceilings or Ceilings()
        self._timer = timer
        self._full_at: LRUCache[tuple[str, int], float] = LRUCache(MOST_BUCKETS)
        self._checking: set[int] = set()

    def spend(self, pace: Pace, user_id: int, guild_id: int | None) -> None:
        now, spent, waits = self._timer(), {}, []
        for scope, who, owner in (("user", "You have", user_id), ("server", "This server has", guild_id)):
            setting = f"limit_{scope}_{pace.name.lower()}"
            if owner is not None and (most := getattr(self.ceilings, setting)):
                owed = max(self._full_at.get((setting, owner), now) - now, 0) + pace.seconds / most
                spent[setting, owner] = now + owed
                waits.append((round(owed - pace.seconds, 3), setting, who))
        if waits and max(waits)[0] > 0:
            wait, setting, who = max(waits)
            _refuse(setting, f"{who} {pace.done} in a short time. The bot can {pace.next_time} in {_in_words(wait)}.")
        self._full_at.update(spent)

    def require_couriers(self, sent: int, nation: str) -> None:
        """`sent` is how many letters one nation has had from another in this turn."""
        if 0 < (most := self.ceilings.limit_turn_letters) <= sent:
            _refuse(
                "limit_turn_letters",
                f"Your couriers have taken {counted(most, 'letter')} to the {nation} this turn, which is all they can "
                "carry. Please write again next turn.",
            )

    async def admit_game(self, connection: AsyncConnection, host_id: int, guild_id: int | None) -> None:
        """For a game that is about to be made. A solo game has no guild."""
        ceilings, theirs = self.ceilings, await gauges.hosted_by(connection, host_id, solo=guild_id is None)
        end_one = "/host end in a campaign's channel makes room, and /campaign list shows them."
        if guild_id is None:
            if 0 < ceilings.limit_user_solo_games <= theirs:
                _refuse(
                    "limit_user_solo_games",
                    f"You have {counted(theirs, 'unfinished solo game')}, and this bot keeps no more for one person. "
                    "Finish one or give one up to make room: /games lists them.",
                )
        elif 0 < ceilings.limit_user_campaigns <= theirs:
            hosted = counted(theirs, "unfinished campaign")
            _refuse("limit_user_campaigns", f"You host {hosted}, and this bot allows one person no more. {end_one}")
        elif 0 < ceilings.limit_server_campaigns <= (here := await gauges.held_in(connection, guild_id)):
            held = counted(here, "unfinished campaign")
            _refuse("limit_server_campaigns", f"This server has {held}, and this bot allows it no more. {end_one}")
        self.spend(Pace.NEW_GAMES, host_id, guild_id)

    @contextlib.contextmanager
    def one_file_at_a_time(self, user_id: int) -> Iterator[None]:
        if user_id in self._checking:
            raise LimitError("Your last file is still being checked. Wait for its answer.")
        self._checking.add(user_id)
        try:
            yield
        finally:
            self._checking.remove(user_id)


def _refuse(setting: str, message: str) -> NoReturn:
    metrics.REFUSALS.labels(setting.upper()).inc()
    raise LimitError(message)


def _in_words(seconds: float) -> str:
    """Rounded up, so that whoever waits that long gets through."""
    return counted(math.ceil(seconds), "second") if seconds < 60 else counted(math.ceil(seconds / 60), "minute")
