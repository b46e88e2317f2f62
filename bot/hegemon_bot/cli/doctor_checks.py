"""What `hegemon doctor` looks at."""

import asyncio
import os
from pathlib import Path

import discord

from hegemon_bot.chat.connection import logged_in
from hegemon_bot.chat.hosting.permissions import INVITED
from hegemon_bot.cli.output import fail
from hegemon_bot.settings import DEFAULT_DATABASE, Settings, SettingsError, load_settings
from hegemon_bot.storage.addresses import Address, address_in
from hegemon_bot.storage.database import StorageError, require_driver, upgrade


def check_up() -> None:
    """Changes nothing, so it is safe while the bot runs. It stops at the first fault, with exit status 2."""
    try:
        settings = load_settings()
        print(f"Database: {_database(address_in(settings, DEFAULT_DATABASE))}")
        application = asyncio.run(_application(settings))
    except (SettingsError, StorageError) as error:
        fail(str(error))
    servers = application.approximate_guild_count
    print(f"Discord:  the token is that of {application.name}, in {servers:,} server{'s' * (servers != 1)}")
    if application.interactions_endpoint_url:
        fail("Discord sends this bot's commands elsewhere: clear Interactions Endpoint URL in the developer portal.")
    if application.bot_require_code_grant:
        fail("No server can add this bot: turn off Requires OAuth2 Code Grant, under Bot in the developer portal.")
    print(f"Invite:   {discord.utils.oauth_url(application.id, permissions=INVITED)}")


def _database(address: Address) -> str:
    if isinstance(address, Path):
        return _file(address)
    require_driver()
    from hegemon_bot.storage.postgres import examine

    return asyncio.run(examine(address))


def _file(path: Path) -> str:
    if path.exists():
        upgrade(path, rehearse=True)
        return f"{path} can be used"
    folder = next(folder for folder in path.parents if folder.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise StorageError(f"{path} cannot be made in {folder}. Set DATABASE_URL to a file that Hegemon may write.")
    return f"{path} will be made at the first start"


async def _application(settings: Settings) -> discord.AppInfo:
    client = discord.Client(intents=discord.Intents(guilds=True))
    async with logged_in(client, settings):
        assert client.application
        return client.application
