"""/host handover and /host rename."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.groups import campaign_here, host_group
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, clip
from hegemon_bot.chat.replies import reply
from hegemon_engine.rules.changes import bare


@host_group.command()
@app_commands.describe(to="The new host, who need not play")
async def handover(interaction: Interaction, to: discord.User) -> None:
    """Make somebody else the host."""
    if to.bot or not isinstance(to, discord.Member):
        raise CampaignError("The host must be a person in this server. Name somebody else.")
    campaign, heir = await campaign_here(interaction), Person(to.id, to.display_name)
    await interaction.client.campaigns.hosting.hand_over(campaign.id, person(interaction), heir)
    await reply(interaction, f"**{escape(heir.name)}** now hosts **{escape(campaign.name)}**.")


async def _known_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    try:
        known = await interaction.client.campaigns.renaming.names(await campaign_here(interaction), person(interaction))
    except CampaignError:
        return []
    fitting = [each for each in known if bare(typed) in bare(each.label)]
    return [Choice(name=clip(each.label, 100), value=each.key) for each in fitting[:MOST_OPTIONS]]


@host_group.command()
@app_commands.describe(what="The campaign, a player, a nation or a city", to="Its new name")
@app_commands.autocomplete(what=_known_names)
async def rename(interaction: Interaction, what: Range[str, 1, 100], to: Range[str, 1, 100]) -> None:
    """Replace an offensive name. The announcement does not repeat it."""
    campaign = await campaign_here(interaction)
    renamed = await interaction.client.campaigns.renaming.rename(campaign.id, person(interaction), what, to)
    await reply(interaction, f"The {renamed.kind} is now called **{escape(to.strip())}**.")
