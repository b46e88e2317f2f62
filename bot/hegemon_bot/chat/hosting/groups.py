"""/campaign and /host, to which the other modules here add commands. Who is the host is checked as each one runs."""

from discord import app_commands

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.channels import name_of
from hegemon_bot.chat.client import Interaction
from hegemon_bot.storage.rows.campaigns import Campaign

MOST_NAMED = 3


def _group(name: str, description: str) -> app_commands.Group:
    """`guild_only` alone sets only a field that Discord has deprecated."""
    servers = app_commands.AppCommandContext(guild=True)
    return app_commands.Group(name=name, description=description, guild_only=True, allowed_contexts=servers)


campaign_group = _group("campaign", "Take part in this channel's campaign")
host_group = _group("host", "Run this channel's campaign")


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
    local = await interaction.client.campaigns.ledger.in_server(interaction.guild_id or 0)
    theirs = [each for each in local if each.seat_of(user_id) or each.host_id == user_id][:MOST_NAMED]
    told = []
    for campaign in theirs:
        channel = name_of(guild, campaign.channel_id)
        where = f"is in #{channel}" if channel else "is in a channel that is deleted, archived or hidden from the bot"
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
