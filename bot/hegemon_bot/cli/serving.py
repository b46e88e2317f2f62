"""Keeps the bot running, on Discord or at the local table, until it is told to stop."""

import asyncio
import contextlib
import logging
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path

import discord
from platformdirs import user_data_path
from pydantic import SecretStr

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.campaigns.workers import Workers
from hegemon_bot.chat.app import running
from hegemon_bot.cli.output import fail
from hegemon_bot.localtable import LocalTable, TableError
from hegemon_bot.settings import DEFAULT_DATABASE, Settings, SettingsError, load_settings
from hegemon_bot.storage.database import StorageError, open_database

STARTERS = ("/solo", "/campaign new", "/help")


def until_stopped(serving: Coroutine[None, None, None]) -> None:
    """SIGINT and SIGTERM stop it cleanly. A set-up that cannot work is one sentence, and exit status 2."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    try:
        asyncio.run(_cancelled_by_signals(serving))
    except (SettingsError, StorageError, TableError) as error:
        fail(str(error))
    except discord.ConnectionClosed as error:
        fail(f"Discord closed the connection for good (code {error.code}): check DISCORD_TOKEN and SHARD_COUNT.")


async def serve_discord() -> None:
    settings = load_settings()
    settings.token()
    path = settings.database_path(DEFAULT_DATABASE)
    async with _hosting(settings, path) as connection:
        print(f"Hegemon is online, with its games in {path.absolute()}. Ctrl+C stops it.", flush=True)
        await asyncio.shield(connection)


async def serve_table(port: int, *, browser: bool) -> None:
    """The chat is kept beside the database, because its buttons name that database's campaigns."""
    path = load_settings().database_path(user_data_path("hegemon", appauthor=False) / "table.db")
    async with (
        LocalTable(port=port, state_dir=path.with_name(f"{path.name}-chat"), starters=STARTERS) as table,
        _hosting(table_settings(table), path) as connection,
    ):
        print(f"Play at {table.page_url}\nGames are kept in {path.absolute()}. Ctrl+C stops the table.", flush=True)
        if browser:
            # Some browsers hold the call until they are closed.
            threading.Thread(target=webbrowser.open, args=[table.page_url], daemon=True).start()
        await asyncio.shield(connection)


def table_settings(table: LocalTable) -> Settings:
    """Every field is given, so that nothing in the environment sends the bot elsewhere."""
    return Settings(
        discord_token=SecretStr(table.token),
        database_url=None,
        discord_api_url=table.api_url,
        discord_gateway_url=table.gateway_url,
        shard_ids=None,
        shard_count=None,
    )


@contextlib.asynccontextmanager
async def _hosting(settings: Settings, path: Path) -> AsyncIterator[asyncio.Task[None]]:
    with Workers() as workers:
        async with open_database(path) as database, running(settings, Campaigns(database, workers)) as connection:
            yield connection


async def _cancelled_by_signals(serving: Coroutine[None, None, None]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.create_task(serving)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(task.cancel))
    with contextlib.suppress(asyncio.CancelledError):
        await task
