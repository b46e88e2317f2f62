"""Logging in, registering the commands and opening the gateway. What cannot work raises `SettingsError`."""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import AsyncIterator, Iterator
from datetime import timedelta
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from hegemon_bot.campaigns.posts.outbox import retry_wait
from hegemon_bot.campaigns.schedules.durations import write_duration
from hegemon_bot.chat.failures import FAILURES, is_final
from hegemon_bot.settings import Settings, SettingsError

BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN: press Reset Token under Bot at "
    "https://discord.com/developers/applications and put the new one in .env."
)
CLOSINGS = {
    4004: BAD_TOKEN,
    4010: "Discord refused the shards: check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: set SHARD_COUNT to one for every 1,000 servers.",
}
"""By the gateway's close code."""
SPARE_SESSIONS = 50
"""Of the day's allowance, kept for processes that are running and must connect anew."""

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def logged_in(client: discord.Client, settings: Settings) -> AsyncIterator[None]:
    token = settings.token()
    Route.BASE = settings.discord_api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)
    async with client:
        with _starting_up(settings):
            await client.login(token)
        yield


async def stay_connected(client: discord.Client, settings: Settings) -> None:
    """Until the client is closed. discord.py mends every broken connection that can be mended."""
    await _require_sessions(client, settings)
    try:
        await client.connect()
    except discord.ConnectionClosed as error:
        other = f"Discord closed the connection for good (code {error.code}): look for a newer Hegemon."
        raise SettingsError(CLOSINGS.get(error.code, other)) from error
    except AttributeError as error:
        # discord.py tries to resume even a connection that it never had.
        if client.ws is not None:
            raise
        raise SettingsError(
            f"Discord did not answer at {settings.discord_gateway_url}: check the network or proxy."
        ) from error


async def register_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Those of the last start go on working meanwhile, so no failure here stops a campaign."""
    for tries in itertools.count():
        try:
            await tree.sync()
        except FAILURES as error:
            if is_final(error):
                log.error("Discord refused the list of commands, and keeps the one that it had: %s", error)
                return
            log.warning("The commands could not be registered, and will be tried again: %s", error)
            await asyncio.sleep(retry_wait(tries).total_seconds())
        else:
            return


async def _require_sessions(client: discord.Client, settings: Settings) -> None:
    """Discord resets the token of a bot that uses up its sessions, as one that is restarted in a loop would."""
    with _starting_up(settings):
        allowance = (await client.http.request(Route("GET", "/gateway/bot")))["session_start_limit"]
    if allowance["remaining"] < SPARE_SESSIONS + len(settings.shards):
        wait = write_duration(timedelta(milliseconds=allowance["reset_after"]))
        raise SettingsError(
            f"The bot has connected so often today that Discord would soon reset its token: find out what keeps "
            f"restarting it, and start it again in {wait}."
        )


@contextlib.contextmanager
def _starting_up(settings: Settings) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SettingsError(BAD_TOKEN) from None
    except FAILURES as error:
        cause = f"status {error.status}" if isinstance(error, discord.HTTPException) else error
        raise SettingsError(
            f"Discord did not answer at {settings.discord_api_url} ({cause}): check the network or proxy."
        ) from error
