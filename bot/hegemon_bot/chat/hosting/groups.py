"""/campaign and /host, to which the other modules here add commands. Who is the host is checked as each one runs."""

from discord import app_commands

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.storage.rows.campaigns import Campaign

campaign_group = app_commands.Group(
    name="campaign", description="Take part in this channel's campaign", guild_only=True
)
host_group = app_commands.Group(name="host", description="Run this channel's campaign", guild_only=True)


def channel_of(interaction: Interaction) -> int:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise CampaignError("A campaign belongs to a server's channel. Here, /solo starts a game of your own.")
    return interaction.channel_id


async def campaign_here(interaction: Interaction) -> Campaign:
    return await interaction.client.campaigns.ledger.in_channel(channel_of(interaction))


async def campaign_pressed(interaction: Interaction, campaign_id: int) -> Campaign:
    """The campaign that a button names, which only its own server may act on."""
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    if campaign.solo or campaign.guild_id != interaction.guild_id:
        raise CampaignError("That campaign is not in this server. /campaign list shows those that are.")
    return campaign
