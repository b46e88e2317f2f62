"""Keeps the bot running, on Discord or at the local table, until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import threading
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from typing import Any

from platformdirs import user_data_path
from pydantic import SecretStr

from hegemon_bot.campaigns.operating.auto_backups import AutoBackups
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.chat.app import running
from hegemon_bot.cli.logs import start_logging
from hegemon_bot.cli.output import fail
from hegemon_bot.cli.stopping import until_signalled
from hegemon_bot.localtable import LocalTable, TableError
from hegemon_bot.settings import DEFAULT_DATABASE, Ceilings, Settings, SettingsError, load_settings
from hegemon_bot.storage.addresses import Address, PostgresAddress, address_in
from hegemon_bot.storage.database import StorageError, open_database
from hegemon_bot.storage.shard_locks import holding

STARTERS = ("/solo", "/campaign new", "/help")

log = logging.getLogger(__name__)


def until_stopped(serving: Coroutine[None, None, None]) -> None:
    """SIGINT and SIGTERM stop it cleanly. A set-up that cannot work is one sentence, and exit status 2."""
    try:
        asyncio.run(until_signalled(serving))
    except (SettingsError, StorageError, TableError) as error:
        fail(str(error))


async def serve_discord() -> None:
    settings = load_settings()
    token, address = settings.token(), address_in(settings, DEFAULT_DATABASE)
    start_logging(settings, [token, (isinstance(address, PostgresAddress) and address.password) or ""])
    async with holding(address, settings.shards), _hosting(settings, address) as connection:
        print(f"Hegemon is online, with its games in {address}. Ctrl+C stops it.", flush=True)
        await asyncio.shield(connection)


async def serve_table(port: int, *, browser: bool) -> None:
    """The chat is kept beside the database, because its buttons name that database's campaigns."""
    settings = load_settings()
    start_logging(settings, [])
    path = settings.database_path(user_data_path("hegemon", appauthor=False) / "table.db")
    async with (
        holding(path, [0]),
        LocalTable(port=port, state_dir=path.with_name(f"{path.name}-chat"), starters=STARTERS) as table,
        _hosting(table_settings(table, settings), path) as connection,
    ):
        print(f"Play at {table.page_url}\nGames are kept in {path.absolute()}. Ctrl+C stops the table.", flush=True)
        if browser:
            # Some browsers hold the call until they are closed.
            threading.Thread(target=webbrowser.open, args=[table.page_url], daemon=True).start()
        await asyncio.shield(connection)


def table_settings(table: LocalTable, chosen: Settings | None = None) -> Settings:
    """Nothing in the environment sends the bot elsewhere, opens a port or sets a limit. Backups are as `chosen`."""
    backups = chosen.model_dump(include={"backup_dir", "backup_hours", "backup_days"}) if chosen else {}
    lifted: dict[str, Any] = dict.fromkeys(Ceilings.model_fields.keys() - {"limit_turn_letters"}, 0)
    return Settings(
        **(backups | lifted),
        monitor_port=None,
        discord_token=SecretStr(table.token),
        database_url=None,
        discord_api_url=table.api_url,
        discord_gateway_url=table.gateway_url,
        shard_ids=None,
        shard_count=None,
        allow_uploads=True,
    )


@contextlib.asynccontextmanager
async def _hosting(settings: Settings, address: Address) -> AsyncIterator[asyncio.Task[None]]:
    # Unlike a turn, an event loop leaves cycles behind, and some of them hold pictures.
    gc.set_threshold(20_000)
    auto_backups = AutoBackups(address, settings)
    await auto_backups.before_upgrade()
    with Workers() as workers:
        async with (
            open_database(address) as database,
            auto_backups.regularly(),
            auto_backups.filing(database),
            running(settings, Campaigns(database, workers, allow_uploads=settings.allow_uploads)) as connection,
        ):
            log.info("Hegemon is online, with its games in %s.", address)
            yield connection
