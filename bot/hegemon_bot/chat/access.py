"""Who may know of a campaign at all. What they may do in it is for `campaigns.guards` to say."""

import discord

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.storage.rows.campaigns import Campaign


async def can_see(interaction: Interaction, channel_id: int | None) -> bool:
    """A campaign's records are as private as its channel. Those of a channel that is gone are the whole server's."""
    user = interaction.user
    if not channel_id or channel_id == interaction.channel_id or not isinstance(user, discord.Member):
        return True
    return await interaction.client.channels.is_open_to(user, channel_id)


async def require_reach(interaction: Interaction, campaign: Campaign) -> None:
    """Its players may from anywhere, and in its server whoever can see its channel. The refusal tells nothing of it."""
    local = not campaign.solo and campaign.guild_id == interaction.guild_id
    if not (campaign.seat_of(interaction.user.id) or (local and await can_see(interaction, campaign.channel_id))):
        raise CampaignError("That game is not one that you can open here. /play opens your own.")
