"""Lists the commands, and runs the bot."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Sequence
from typing import Any

import discord
from discord import app_commands

from hegemon_bot.campaigns import metrics
from hegemon_bot.campaigns.background import in_background
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat import endings, notices, privacy, saves, seats, votes  # noqa: F401 - some only add to the groups
from hegemon_bot.chat.client import Bot, Interaction, ShardedBot
from hegemon_bot.chat.commands import PLAYERS_COMMANDS
from hegemon_bot.chat.connection import logged_in, register_commands, stay_connected
from hegemon_bot.chat.errors import explain
from hegemon_bot.chat.failures import FAILURES
from hegemon_bot.chat.hosting import campaign, campaign_log, handover_and_rename, host, moving, timing  # noqa: F401 - they add their commands to the groups
from hegemon_bot.chat.hosting.groups import campaign_group, host_group
from hegemon_bot.chat.modding import attaching, solo  # noqa: F401 - it registers its buttons
from hegemon_bot.chat.monitor import monitoring
from hegemon_bot.chat.notices.courier import DiscordCourier
from hegemon_bot.chat.pacing import Pacer
from hegemon_bot.chat.replies import keep_alive
from hegemon_bot.chat.routes import dispatch
from hegemon_bot.settings import Settings

COMMANDS: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group] = (
    *PLAYERS_COMMANDS,
    campaign_group,
    host_group,
    *saves.COMMANDS,
    attaching.own_mods,
    *notices.COMMANDS,
    *endings.COMMANDS,
)

REGISTERING = 5.0
"""The seconds for which a start waits for Discord to take the commands."""

log = logging.getLogger(__name__)

# Hegemon has no use for voice, so its libraries are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _Tree(app_commands.CommandTree[Bot]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        interaction.client.taps.hold()
        try:
            await privacy.note_names(interaction)
        except Exception as error:
            await explain(interaction, error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await explain(interaction, error)


@contextlib.asynccontextmanager
async def running(settings: Settings, campaigns: Campaigns) -> AsyncIterator[asyncio.Task[None]]:
    """The bot is connected and keeping time inside the block. The task ends only if the connection is lost for good."""
    tree = assemble(settings, campaigns)
    bot = tree.client
    async with monitoring(settings, bot), logged_in(bot, settings), contextlib.AsyncExitStack() as stack:
        if 0 in settings.shards:
            registering = await stack.enter_async_context(in_background(register_commands(tree)))
            await asyncio.wait([registering], timeout=REGISTERING)
        stack.push_async_callback(bot.taps.drop)
        connection = await stack.enter_async_context(in_background(stay_connected(bot, settings)))
        ready = await stack.enter_async_context(in_background(bot.wait_until_ready()))
        await asyncio.wait([connection, ready], return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        async with keeping_time(bot):
            yield connection


def assemble(settings: Settings, campaigns: Campaigns) -> app_commands.CommandTree[Bot]:
    """The commands, whose `client` is a bot that has not logged in."""
    pacing = Pacer(settings).trace
    if count := settings.shard_count:
        bot: Bot = ShardedBot(campaigns, http_trace=pacing, shard_count=count, shard_ids=settings.shard_ids)
    else:
        bot = Bot(campaigns, http_trace=pacing)
    bot.event(on_interaction)
    campaigns.ledger.limits.ceilings = settings
    # A new application can also be added to an account, which would carry its commands to servers that lack the bot.
    tree = _Tree(bot, allowed_installs=app_commands.AppInstallationType(guild=True))
    for command in COMMANDS:
        tree.add_command(command)
    return tree


@contextlib.asynccontextmanager
async def keeping_time(bot: Bot) -> AsyncIterator[None]:
    """Enter once the bot is ready."""
    async with (
        bot.campaigns.presence.watching(privacy.DiscordLookout(bot)),
        in_background(bot.pulse.watch()),
        in_background(bot.campaigns.keep_time(DiscordCourier(bot))),
    ):
        try:
            yield
        finally:
            await bot.taps.finish()


async def on_interaction(interaction: Interaction) -> None:
    """The command tree runs slash commands by itself."""
    interaction.client.taps.hold()
    if interaction.type is discord.InteractionType.application_command:
        await _see_answered(interaction)
    elif interaction.type is not discord.InteractionType.autocomplete:
        await asyncio.gather(_see_answered(interaction), _handle(interaction))


async def _see_answered(interaction: Interaction) -> None:
    with metrics.ACKNOWLEDGING.labels(interaction.type.name).time():
        try:
            await keep_alive(interaction)
        except FAILURES as error:
            log.warning("An interaction could not be acknowledged: %s", error)


async def _handle(interaction: Interaction) -> None:
    try:
        await privacy.note_names(interaction)
        await dispatch(interaction)
    except Exception as error:
        await explain(interaction, error)
