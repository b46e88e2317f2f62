"""What the chronicle, the history and the profiles share."""

from collections.abc import Callable

import discord
from discord import ui

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.pages import Part, button, row
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.records import Part as Played
from hegemon_bot.storage.rows.records import Result

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def can_see(interaction: Interaction, channel_id: int | None) -> bool:
    """A campaign's records are as private as its channel. Those of a channel that is gone are the whole server's."""
    guild, user = interaction.guild, interaction.user
    channel = guild and channel_id and guild.get_channel_or_thread(channel_id)
    if not channel or channel_id == interaction.channel_id or not isinstance(user, discord.Member):
        return True
    held = channel.permissions_for(user)
    return held.manage_threads if isinstance(channel, discord.Thread) and channel.is_private() else held.view_channel


async def campaign_to_read(interaction: Interaction, campaign_id: int) -> Campaign:
    """Its own players may, and whoever can see its channel in its server."""
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    plays = campaign.seat_of(interaction.user.id) is not None
    if campaign.solo or interaction.guild_id is None:
        allowed = plays
    else:
        allowed = campaign.guild_id == interaction.guild_id and (plays or can_see(interaction, campaign.channel_id))
    if not allowed:
        raise CampaignError("That campaign is not one that you can read here. /campaign history lists those that are.")
    return campaign


def leaf_buttons(leaf: int, count: int, to: Callable[[int], str]) -> list[ui.Button[discord.ui.LayoutView]]:
    """Back and forth among so many, counted from 0. `to` gives a leaf's custom id."""
    if count < 2:
        return []
    return [
        button(None, to(leaf - 1), emoji="◀️", disabled=leaf == 0),
        button(f"{leaf + 1} of {count}", to(leaf), disabled=True),
        button(None, to(leaf + 1), emoji="▶️", disabled=leaf == count - 1),
    ]


def leaf_row(leaf: int, count: int, to: Callable[[int], str]) -> Part:
    return row(*leaf_buttons(leaf, count, to))


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def rating_change(result: Result) -> str:
    """As in "1,104 (+104) · came late"."""
    gain = f"{result.gain:+}".replace("-", "−") if result.gain else "±0"
    rating = f"{result.rating.points:,} ({gain})" if result.rating else "unrated"
    return rating + {Played.WHOLE: "", Played.LEFT: " · left early", Played.JOINED: " · came late"}[result.part]
