"""/campaign join, leave and status, and the lobby card's buttons that do the same."""

from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.options import biomes_of
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.forms import Answers, form, text_field
from hegemon_bot.chat.hosting import campaign_list, creation  # noqa: F401 - they add their commands to the group
from hegemon_bot.chat.hosting.card import card
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here, campaign_pressed
from hegemon_bot.chat.hosting.lobby_card import (
    ANOTHER,
    BIOME,
    BY_LOT,
    CIVILIZATION,
    JOIN,
    LEAVE,
    NAME,
    TEAM,
    choices_of,
)
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS
from hegemon_bot.chat.replies import ask, reply
from hegemon_bot.chat.routes import Route, chosen
from hegemon_bot.chat.seats.joining import ask_to_join, ask_to_leave
from hegemon_bot.storage.rows.seats import Place
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.cities import LONGEST_NAME as LONGEST_NATION_NAME
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.entrants import MOST_TEAMS

NAMED = Route[int]("lobby-named")
NATION_NAME = "What your people are called, as in Sea Kings"


@campaign_group.command()
@app_commands.describe(
    civilization="First come, first served",
    biome="The kind of land you start in",
    name=NATION_NAME,
    team="Its number, if the campaign has teams",
)
async def join(
    interaction: Interaction,
    civilization: str | None = None,
    biome: str | None = None,
    name: Range[str, 1, LONGEST_NATION_NAME] | None = None,
    team: Range[int, 1, MOST_TEAMS] | None = None,
) -> None:
    """Take a seat in this channel's campaign, change your choices, or ask for a seat once it has started."""
    campaign = await campaign_here(interaction)
    rules = await interaction.client.campaigns.archive.rules(campaign)
    civilization = civilization and _key_of(civilization, "civilization", rules)
    biome = biome and _key_of(biome, "biome", rules)
    await _take_seat(interaction, campaign.id, civilization=civilization, biome=biome, name=name, team=team)


@join.autocomplete("civilization")
async def _free_civilizations(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, "civilization")


@join.autocomplete("biome")
async def _biomes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, "biome")


@campaign_group.command()
async def leave(interaction: Interaction) -> None:
    """Give up your seat, or stop watching or waiting. Once started, a rival takes your nation over."""
    await _leave(interaction, (await campaign_here(interaction)).id)


@campaign_group.command()
async def status(interaction: Interaction) -> None:
    """Show the turn, the deadline and who is ready."""
    await reply(interaction, await card(interaction.client.campaigns, await campaign_here(interaction)))


@JOIN.handler
async def _join_as_anyone(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id)


@ANOTHER.handler
async def _join_again(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id, another=True)


@CIVILIZATION.handler
async def _choose_civilization(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id, civilization=chosen(interaction)[0].removeprefix(BY_LOT))


@BIOME.handler
async def _choose_biome(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id, biome=chosen(interaction)[0].removeprefix(BY_LOT))


@TEAM.handler
async def _choose_team(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id, team=int(chosen(interaction)[0]))


@NAME.handler
async def _ask_name(interaction: Interaction, campaign_id: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    guards.require_lobby(campaign)
    seat, hint = campaign.seat_of(interaction.user.id), f"{NATION_NAME}. Leave it empty for your civilization's name."
    name = text_field("Name", "name", seat.name if seat else "", hint=hint, longest=LONGEST_NATION_NAME, required=False)
    await ask(interaction, form("Name your nation", NAMED.id(campaign_id), name))


@NAMED.handler
async def _name(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id, name=Answers(interaction).text("name"))


@LEAVE.handler
async def _leave(interaction: Interaction, campaign_id: int) -> None:
    if (campaign := await campaign_pressed(interaction, campaign_id)).under_way:
        await ask_to_leave(interaction, campaign)
        return
    campaign = await interaction.client.campaigns.lobby.leave(campaign_id, person(interaction))
    name, kept = f"**{escape(campaign.name)}**", len(campaign.held_by(interaction.user.id))
    await reply(interaction, f"You have left a seat in {name}, and keep {kept}." if kept else f"You have left {name}.")


async def _take_seat(interaction: Interaction, campaign_id: int, **wishes: Any) -> None:
    campaigns, user_id = interaction.client.campaigns, interaction.user.id
    campaign = await campaign_pressed(interaction, campaign_id)
    if campaign.under_way:
        await ask_to_join(interaction, campaign, **{key: wishes.get(key) for key in ("civilization", "biome", "name")})
        return
    campaign = await campaigns.lobby.join(campaign_id, person(interaction), **wishes)
    name = f"**{escape(campaign.name)}**"
    if seat := campaign.seat_of(user_id):
        choices, held = choices_of(seat, await campaigns.archive.rules(campaign)), len(campaign.held_by(user_id))
        text = (
            f"You have a seat in {name}" if held == 1 else f"You have {held} seats in {name}, and choose for the last"
        )
        text += f"{choices and ': '}{choices}.\n-# What you do not choose on the card is drawn by lot."
    else:
        place = [each.user_id for each in campaign.following(Place.WAITING)].index(user_id) + 1
        text = (
            f"{name} is full, so you are number {place} on its waiting list.\n-# If a seat comes free you are called, "
            "and can make your choices then. Otherwise you become a substitute at the start."
        )
    await reply(interaction, text)


def _names(kind: str, rules: Ruleset) -> dict[str, str]:
    table: dict[str, Any] = rules.playable if kind == "civilization" else biomes_of(rules)
    return {key: entry.name for key, entry in table.items()}


def _key_of(typed: str, kind: str, rules: Ruleset) -> str:
    """By key, by name, or by the start of only one name."""
    names, wanted = _names(kind, rules), typed.strip().casefold()
    if not names:
        raise CampaignError(f"Nobody chooses a {kind} in this campaign, whose map has its own starts. Leave it out.")
    exact = [key for key, name in names.items() if wanted in (key, name.casefold())]
    found = exact or [key for key, name in names.items() if name.casefold().startswith(wanted)]
    if len(found) != 1:
        raise CampaignError(f"There is no {kind} called “{typed[:40]}”. Choose {listing(names.values(), 'or')}.")
    return found[0]


async def _suggest(interaction: Interaction, typed: str, kind: str) -> list[Choice[str]]:
    try:
        campaign = await campaign_here(interaction)
    except CampaignError:
        return []
    names = _names(kind, await interaction.client.campaigns.archive.rules(campaign))
    taken = {seat.civilization for seat in campaign.seats if seat.user_id != interaction.user.id}
    fitting = (key for key, name in names.items() if typed.casefold() in name.casefold() and key not in taken)
    return [Choice(name=names[key], value=key) for key in fitting][:MOST_OPTIONS]
