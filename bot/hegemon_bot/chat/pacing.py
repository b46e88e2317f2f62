"""Keeps the bot under Discord's global rate limit.

discord.py heeds that limit only once it is broken, and 10,000 refusals in ten minutes get an address blocked.
"""

import asyncio
from collections import deque
from types import SimpleNamespace

import aiohttp

from hegemon_bot.settings import Settings

WINDOW = 1.1
"""Seconds. Longer than Discord's, because requests that leave apart may arrive together."""


class Pacer:
    def __init__(self, settings: Settings) -> None:
        """All processes share the limit, each in proportion to its shards."""
        share = len(settings.shards) / (settings.shard_count or 1)
        self._sent: deque[float] = deque(maxlen=max(1, int(settings.discord_requests_per_second * share)))
        self._turn = asyncio.Lock()
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._hold_back)

    async def _hold_back(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        """Answers to interactions carry no token, and do not count."""
        if "Authorization" not in request.headers:
            return
        clock = asyncio.get_running_loop().time
        async with self._turn:
            if len(self._sent) == self._sent.maxlen and (wait := self._sent[0] + WINDOW - clock()) > 0:
                await asyncio.sleep(wait)
            self._sent.append(clock())
