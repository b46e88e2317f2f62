"""The Discord client, and the type of the interactions that it hands to every handler."""

from typing import Any, TypeAlias

import discord

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.channels import Channels
from hegemon_bot.chat.pulse import Pulse
from hegemon_bot.chat.taps import Taps


class Bot(discord.Client):
    """It needs no privileged intent, and pings nobody unless a message says whom."""

    def __init__(self, campaigns: Campaigns, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.1,
            **options,
        )
        self.campaigns = campaigns
        self.taps = Taps()
        self.channels = Channels()
        self.pulse = Pulse(self.http, campaigns.alarm.ring)

    @property
    def connected(self) -> bool:
        """Whether every gateway of this process is."""
        return self.is_ready() and self.ws is not None and self.ws.open

    def hears(self, guild: discord.Guild) -> bool:
        """Whether this guild's commands reach the bot, and can be answered."""
        return self.pulse.beats and self._has_gateway(guild)

    def _has_gateway(self, guild: discord.Guild) -> bool:
        return self.ws is not None and self.ws.open

    async def on_ready(self, *_: discord.Guild) -> None:
        """The gateway or a guild has come or gone, so campaigns must wait or may go on."""
        self.campaigns.alarm.ring()

    on_resumed = on_disconnect = on_ready
    on_guild_available = on_guild_unavailable = on_guild_join = on_guild_remove = on_ready


class ShardedBot(Bot, discord.AutoShardedClient):
    @property
    def connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def _has_gateway(self, guild: discord.Guild) -> bool:
        shard = self.get_shard(guild.shard_id)
        return shard is not None and not shard.is_closed()


Interaction: TypeAlias = discord.Interaction[Bot]


def person(interaction: Interaction) -> Person:
    """Whoever typed or pressed, with the permissions they hold at this moment."""
    user = interaction.user
    return Person(user.id, user.display_name, interaction.permissions.manage_guild)
