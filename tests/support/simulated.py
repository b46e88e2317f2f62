"""Runs the real bot under simcord, a stand-in for Discord that shares no code with the local table."""

import contextlib

import discord
import simcord
from discord import ui

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.app import assemble, keeping_time
from hegemon_bot.chat.pulse import Pulse
from hegemon_bot.settings import Settings
from hegemon_bot.storage.database import open_database
from tests.support.bot import eventually, seeded_secrets
from tests.support.shortcuts import make_tables


@contextlib.asynccontextmanager
async def simulated(clock, workers, path):
    """simcord waits for whatever a tap starts. The bot's own clock and outbox run beside it, and are polled."""
    make_tables(path)
    async with open_database(path) as database:
        campaigns = Campaigns(database, workers, clock, seeded_secrets())
        tree = assemble(Settings(shard_ids=None, shard_count=None), campaigns)
        # simcord swaps the HTTP client of the bot and its `tree`. The pulse is given the new one here.
        bot = tree.client
        bot.tree = tree
        async with simcord.run(bot, settle_timeout=60) as env:
            bot.pulse = Pulse(bot.http, campaigns.alarm.ring)
            guild = env.create_guild()
            await env.settle()
            await tree.sync()
            async with keeping_time(bot):
                with clock.moving(campaigns.alarm):
                    yield Server(env, guild, campaigns)


class Server:
    def __init__(self, env, guild, campaigns):
        self.env = env
        self.guild = guild
        self.campaigns = campaigns

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def posted(self, channel, containing):
        """The newest public message that holds the text, once there is one."""

        async def newest():
            public = (each for each in reversed(channel.history()) if not each.flags.ephemeral)
            return next((each for each in public if containing in text_of(each)), None)

        return await eventually(newest, f"a message containing {containing!r}")


def text_of(message):
    return "\n".join([message.content, *(each.content for each in items_of(message, ui.TextDisplay))])


def items_of(message, kind):
    whole = message if isinstance(message, discord.Message) else message.message
    return [each for each in ui.LayoutView.from_message(whole).walk_children() if isinstance(each, kind)]
