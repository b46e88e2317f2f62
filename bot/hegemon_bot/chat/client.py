"""The Discord client, and the type of the interactions that it hands to every handler."""

from typing import Any, TypeAlias

import discord

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.service import Campaigns


class Bot(discord.Client):
    """It needs no privileged intent, and pings nobody unless a message says whom."""

    def __init__(self, campaigns: Campaigns, **sharding: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.1,
            **sharding,
        )
        self.campaigns = campaigns

    async def on_guild_available(self, _: discord.Guild) -> None:
        """Its campaigns have been waiting."""
        self.campaigns.alarm.ring()

    on_guild_join = on_guild_available


class ShardedBot(Bot, discord.AutoShardedClient):
    pass


Interaction: TypeAlias = discord.Interaction[Bot]


def person(interaction: Interaction) -> Person:
    """Whoever typed or pressed, with the permissions they hold at this moment."""
    user = interaction.user
    return Person(user.id, user.display_name, interaction.permissions.manage_guild)
