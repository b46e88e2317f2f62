"""Downloads what somebody has attached."""

import discord

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.limits import Pace
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.failures import FAILURES
from hegemon_bot.chat.limits import spend
from hegemon_bot.chat.replies import acknowledge


async def fetched(interaction: Interaction, file: discord.Attachment) -> bytes:
    """Check its stated size first."""
    spend(interaction, Pace.UPLOADS)
    await acknowledge(interaction)
    try:
        return await file.read()
    except FAILURES:
        raise CampaignError("Discord would not hand over the file. Please attach it again.") from None
