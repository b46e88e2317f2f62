"""/campaign and /host, to which the other modules here add commands. Who is the host is checked as each one runs."""

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.storage.rows.campaigns import Campaign

campaign_group = app_commands.Group(
    name="campaign", description="Take part in this channel's campaign", guild_only=True
)
host_group = app_commands.Group(name="host", description="Run this channel's campaign", guild_only=True)


async def campaign_here(interaction: Interaction) -> Campaign:
    assert interaction.channel_id
    return await interaction.client.campaigns.ledger.in_channel(interaction.channel_id)
