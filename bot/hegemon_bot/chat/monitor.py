"""Serves /health and /metrics, if the operator has given them a port."""

import asyncio
import contextlib
import logging
import os
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from http import HTTPStatus

from aiohttp import web
from prometheus_client.exposition import choose_encoder

from hegemon_bot.campaigns import metrics
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.notices.courier import DiscordCourier
from hegemon_bot.settings import Settings, SettingsError
from hegemon_bot.storage import gauges

OVERDUE = timedelta(minutes=5)
PATIENCE = 3.0
"""Seconds, for the database."""

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def monitoring(settings: Settings, bot: Bot) -> AsyncIterator[None]:
    """Raises `SettingsError` if the port cannot be had."""
    if not settings.monitor_port:
        yield
        return
    monitor, app = _Monitor(bot), web.Application()
    app.add_routes([web.get("/health", monitor.health), web.get("/metrics", monitor.metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.monitor_host, settings.monitor_port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
            raise SettingsError(
                f"The monitor cannot listen on {settings.monitor_host}, port {settings.monitor_port} ({cause}): "
                "change MONITOR_HOST or MONITOR_PORT."
            ) from error
        yield
    finally:
        await runner.cleanup()


class _Monitor:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._campaigns = bot.campaigns
        self._serves = DiscordCourier(bot).serves

    async def health(self, _: web.Request) -> web.Response:
        checks = await self._check()
        healthy = all(checks.values())
        status = HTTPStatus.OK if healthy else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response({"healthy": healthy, **checks}, status=status)

    async def metrics(self, request: web.Request) -> web.Response:
        for name, passed in (await self._check()).items():
            metrics.CHECKS.labels(name).set(passed)
        workers = self._campaigns.workers
        metrics.WORKERS.labels("busy").set(workers.busy)
        metrics.WORKERS.labels("idle").set(workers.size - workers.busy)
        metrics.JOBS_WAITING.set(workers.waiting)
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(metrics.REGISTRY), headers={"Content-Type": content_type})

    async def _check(self) -> dict[str, bool]:
        try:
            async with asyncio.timeout(PATIENCE):
                # A query that is cancelled costs its connection.
                late = await asyncio.shield(self._survey())
        except Exception as error:
            log.warning("The database did not answer the health check: %s", error)
            late = None
        return {
            "gateway": self._bot.connected,
            "database": late is not None,
            "turns": late is not None and late < OVERDUE,
        }

    async def _survey(self) -> timedelta:
        """Sets the gauges, and returns how late the latest turn is. Other shards answer for their own guilds."""
        now = self._campaigns.clock()
        async with self._campaigns.ledger.database.read() as connection:
            passed = await gauges.past_deadline(connection, now)
            posts, oldest = await gauges.waiting_posts(connection)
            metrics.FAILED.set(await gauges.failed(connection))
        ours: list[datetime] = [deadline for guild, deadline in passed if guild is None or self._serves(guild)]
        late = now - min(ours, default=now)
        metrics.OVERDUE.set(late.total_seconds())
        metrics.OUTBOX.set(posts)
        metrics.OUTBOX_AGE.set((now - (oldest or now)).total_seconds())
        return late
