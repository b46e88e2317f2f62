"""Notices when Discord's web API is down or shuts the bot out, though the gateway may still bring commands."""

import asyncio
import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import NoReturn

import aiohttp
import discord
from discord.http import HTTPClient, Route

from hegemon_bot.chat.failures import FAILURES

USUAL_PAUSE, PAUSE_IN_DOUBT, PATIENCE = 20.0, 5.0, 15.0
"""Seconds."""
MISSES = 2
"""In a row, to make an outage."""
DOWN = "is down"
SHUT_OUT: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "no longer takes DISCORD_TOKEN",
    HTTPStatus.FORBIDDEN: "has blocked this address",
    HTTPStatus.TOO_MANY_REQUESTS: "has blocked this address",
}
"""Every other request would be refused too, and count against the bot."""

log = logging.getLogger(__name__)


class Pulse:
    def __init__(self, http: HTTPClient, on_change: Callable[[], None]) -> None:
        self._http = http
        self._on_change = on_change
        self._missed = 0

    @property
    def beats(self) -> bool:
        return self._missed < MISSES

    async def watch(self) -> NoReturn:
        """It asks, because in an outage that keeps players out too, nothing else would."""
        while True:
            await asyncio.sleep(PAUSE_IN_DOUBT if self._missed else USUAL_PAUSE)
            before, trouble = self.beats, await self._trouble()
            self._missed = self._missed + 1 if trouble else 0
            if self.beats != before:
                log.warning("Discord's web API %s.", f"{trouble}, so deadlines wait" if trouble else "is back")
                self._on_change()

    async def _trouble(self) -> str | None:
        """The request is never cancelled: if that struck during a global rate limit, discord.py would wait for ever."""
        try:
            await self._http.request(Route("GET", "/users/@me"), timeout=aiohttp.ClientTimeout(total=PATIENCE))
        except discord.HTTPException as error:
            return DOWN if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR else SHUT_OUT.get(error.status)
        except FAILURES:
            return DOWN
        return None
