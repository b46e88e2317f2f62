"""/host replace."""

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.seats import newcomers
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.groups import campaign_here, campaign_pressed, host_group
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, button, clip, page, row
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import Route
from hegemon_bot.chat.seats.covering import member
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.notation.names import bare

REPLACE = Route[int, int, int, int]("replace")
"""The campaign, the nation, its holder when the host was asked, and the successor. A rival is user 0."""


async def _labels(interaction: Interaction, campaign: Campaign) -> dict[NationId, tuple[str, str]]:
    """Each nation's name and its player's, the players' first."""
    guards.require_started(campaign)
    standings = (await interaction.client.campaigns.archive.view(campaign, NOBODY)).standings
    players = {seat.nation: seat.player for seat in campaign.seats}
    return {nation: (standings[nation].name, players.get(nation, "rival")) for nation in [*players, *standings]}


async def _seats(interaction: Interaction, typed: str) -> list[Choice[str]]:
    try:
        labels = await _labels(interaction, await campaign_here(interaction))
    except CampaignError:
        return []
    choices = [Choice(name=clip(f"{name} ({player})", 100), value=name) for name, player in labels.values()]
    return [each for each in choices if bare(typed) in bare(each.name)][:MOST_OPTIONS]


@host_group.command()
@app_commands.describe(seat="A nation, or its player", player="Who takes it. Without one, a rival does")
@app_commands.autocomplete(seat=_seats)
async def replace(interaction: Interaction, seat: Range[str, 1, 100], player: discord.User | None = None) -> None:
    """Put somebody else, or a rival, in a seat."""
    campaign, host = await campaign_here(interaction), person(interaction)
    guards.require_host(campaign, host)
    guards.require_unfinished(campaign)
    labels = await _labels(interaction, campaign)
    by_name, by_player = ([each for each in labels if bare(labels[each][part]) == bare(seat)] for part in (0, 1))
    if len(named := by_name or by_player) != 1:
        raise CampaignError(f"“{seat}” is not the name of one nation or its player. Choose one of those suggested.")
    nation, successor = named[0], member(player) if player else None
    if not newcomers.is_defended(campaign, host.id, nation):
        await _replace(interaction, campaign, nation, successor)
        return
    newcomers.refuse_usurper(host, successor)
    name, holder = map(escape, labels[nation])
    price = (
        "You play in this campaign, so a majority of the other players must agree."
        if campaign.seat_of(host.id)
        else "It is announced, and you can take no seat in this campaign afterwards."
    )
    heir, route = (
        escape(successor.name) if successor else "a rival",
        (campaign.id, nation, campaign.users_of(nation)[0]),
    )
    await show(
        interaction,
        page(
            f"### Give the {name} to {heir}?\n{holder} still plays them, and could not take the seat back. {price}",
            row(button("Replace", REPLACE.id(*route, successor.id if successor else 0), ButtonStyle.danger)),
        ),
    )


@REPLACE.handler
async def _confirm(interaction: Interaction, campaign_id: int, nation: int, holder_id: int, user_id: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    guards.require_host(campaign, person(interaction))
    if campaign.users_of(nation)[:1] != [holder_id] or interaction.guild is None:
        raise CampaignError("That seat has changed hands since, so nothing was done. /host replace asks again.")
    try:
        successor = member(await interaction.guild.fetch_member(user_id)) if user_id else None
    except discord.NotFound:
        raise CampaignError("They have left the server. Choose somebody else with /host replace.") from None
    await _replace(interaction, campaign, nation, successor)


async def _replace(interaction: Interaction, campaign: Campaign, nation: NationId, successor: Person | None) -> None:
    done = await interaction.client.campaigns.seating.replace(campaign.id, person(interaction), nation, successor)
    await show(interaction, "The seat has changed hands." if done else "The players have been asked to vote on it.")
