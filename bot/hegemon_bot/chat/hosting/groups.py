"""/campaign and /host, to which the other modules here add commands. Who is the host is checked as each one runs."""

from discord import app_commands

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.storage.rows.campaigns import Campaign

MOST_NAMED = 3

campaign_group = app_commands.Group(
    name="campaign", description="Take part in this channel's campaign", guild_only=True
)
host_group = app_commands.Group(name="host", description="Run this channel's campaign", guild_only=True)


def channel_of(interaction: Interaction) -> int:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise CampaignError("A campaign belongs to a server's channel. Here, /solo starts a game of your own.")
    return interaction.channel_id


async def campaign_here(interaction: Interaction) -> Campaign:
    channel_id = channel_of(interaction)
    try:
        return await interaction.client.campaigns.ledger.in_channel(channel_id)
    except CampaignError:
        if elsewhere := await _elsewhere(interaction):
            raise CampaignError(f"There is no campaign in this channel. {elsewhere}") from None
        raise


async def _elsewhere(interaction: Interaction) -> str:
    """Where the user's own campaigns of this server are."""
    user_id, guild = interaction.user.id, interaction.guild
    local = await interaction.client.campaigns.lobby.in_server(interaction.guild_id or 0)
    theirs = [each for each in local if each.seat_of(user_id) or each.host_id == user_id][:MOST_NAMED]
    told = []
    for campaign in theirs:
        channel = guild and guild.get_channel_or_thread(campaign.channel_id or 0)
        where = f"is in #{channel.name}" if channel else "is in a channel that is deleted or archived"
        told.append(f"{campaign.name} {where}.")
    if any(each.host_id == user_id for each in theirs):
        told.append("/host move brings a campaign of yours here.")
    elif theirs:
        told.append("/play works from anywhere, and the host can bring a campaign here with /host move.")
    return " ".join(told)


async def campaign_pressed(interaction: Interaction, campaign_id: int) -> Campaign:
    """The campaign that a button names, which only its own server may act on."""
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    if campaign.solo or campaign.guild_id != interaction.guild_id:
        raise CampaignError("That campaign is not in this server. /campaign list shows those that are.")
    return campaign
