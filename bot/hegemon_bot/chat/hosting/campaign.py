"""/campaign, and the lobby card's buttons that do the same."""

from dataclasses import replace
from typing import Any, Literal

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby import LONGEST_NAME
from hegemon_bot.campaigns.schedule_reading import MAX_LENGTH
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.forms import Answers, form, text_field
from hegemon_bot.chat.hosting.arranging import land_called, suggest_lands
from hegemon_bot.chat.hosting.card import card
from hegemon_bot.chat.hosting.creation import DEFAULTS, open_form
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here
from hegemon_bot.chat.hosting.lobby_card import BIOME, BY_LOT, CIVILIZATION, JOIN, LEAVE, NAME, TEAM, choices_of
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, button, page, row
from hegemon_bot.chat.replies import ask, reply, show
from hegemon_bot.chat.routes import Route, chosen
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.cities import LONGEST_NAME as LONGEST_NATION_NAME
from hegemon_engine.model.game import Skill
from hegemon_engine.ruleset.nations import LONGEST_GAME, SHORTEST_GAME
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.entrants import MOST_TEAMS

LEAVE_FOR_GOOD = Route[int]("leave-for-good")
NAMED = Route[int]("lobby-named")
NATION_NAME = "What your people are called, as in Sea Kings"


@campaign_group.command()
@app_commands.describe(
    name="What to call it",
    turns="Its length, if not 30, 60 or 120 turns",
    schedule="Such as: daily at 8pm Berlin",
    nations="Rivals take the seats that nobody joins",
    land="A kind of coast to make anew, or a ready-made landmass",
    difficulty="How well the rivals play, and how often barbarians rise",
    teams="How many teams to divide the nations into",
)
@app_commands.autocomplete(land=suggest_lands)
async def new(
    interaction: Interaction,
    *,
    name: Range[str, 1, LONGEST_NAME] = DEFAULTS.name,
    turns: Range[int, SHORTEST_GAME, LONGEST_GAME] = DEFAULTS.turns,
    schedule: Range[str, 1, MAX_LENGTH] = DEFAULTS.schedule,
    nations: Range[int, 2, 64] = DEFAULTS.nations,
    land: Range[str, 1, 100] | None = None,
    difficulty: Literal["easy", "normal", "hard"] = "normal",
    teams: Range[int, 2, MOST_TEAMS] | None = None,
) -> None:
    """Make a campaign in this channel."""
    options = replace(DEFAULTS, name=name, turns=turns, schedule=schedule, nations=nations, skill=Skill(difficulty))
    await open_form(interaction, replace(options, land=land_called(land), teams=teams or 0))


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
    """Take a seat in this channel's campaign, or change your choices."""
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
    """Give up your seat. Once the campaign has started, a rival takes your nation over."""
    await _leave(interaction, (await campaign_here(interaction)).id)


@campaign_group.command()
async def status(interaction: Interaction) -> None:
    """Show the turn, the deadline and who is ready."""
    await reply(interaction, await card(interaction.client.campaigns, await campaign_here(interaction)))


@JOIN.handler
async def _join_as_anyone(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id)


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
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    guards.require_lobby(campaign)
    seat, hint = campaign.seat_of(interaction.user.id), f"{NATION_NAME}. Leave it empty for your civilization's name."
    name = text_field("Name", "name", seat.name if seat else "", hint=hint, longest=LONGEST_NATION_NAME, required=False)
    await ask(interaction, form("Name your nation", NAMED.id(campaign_id), name))


@NAMED.handler
async def _name(interaction: Interaction, campaign_id: int) -> None:
    await _take_seat(interaction, campaign_id, name=Answers(interaction).text("name"))


@LEAVE.handler
async def _leave(interaction: Interaction, campaign_id: int) -> None:
    campaigns = interaction.client.campaigns
    campaign = await campaigns.ledger.get(campaign_id)
    if campaign.under_way:
        guards.require_seat(campaign, interaction.user.id)
        warning = f"Leave **{escape(campaign.name)}**? A rival takes your nation over, and you cannot come back."
        confirm = button("Leave for good", LEAVE_FOR_GOOD.id(campaign_id), ButtonStyle.danger)
        await reply(interaction, page(warning, row(confirm), colour=RED))
    else:
        await campaigns.lobby.leave(campaign_id, person(interaction), for_good=False)
        await reply(interaction, f"You have left **{escape(campaign.name)}**.")


@LEAVE_FOR_GOOD.handler
async def _leave_for_good(interaction: Interaction, campaign_id: int) -> None:
    campaign = await interaction.client.campaigns.lobby.leave(campaign_id, person(interaction), for_good=True)
    await show(interaction, f"You have left **{escape(campaign.name)}**.")


async def _take_seat(interaction: Interaction, campaign_id: int, **wishes: Any) -> None:
    campaigns = interaction.client.campaigns
    campaign = await campaigns.lobby.join(campaign_id, person(interaction), **wishes)
    choices = choices_of(guards.require_seat(campaign, interaction.user.id), await campaigns.archive.rules(campaign))
    seat = f"You have a seat in **{escape(campaign.name)}**{choices and ': '}{choices}."
    await reply(interaction, f"{seat}\n-# What you do not choose on the card is drawn by lot.")


def _names(kind: str, rules: Ruleset) -> dict[str, str]:
    table: dict[str, Any] = rules.playable if kind == "civilization" else rules.biomes
    return {key: entry.name for key, entry in table.items()}


def _key_of(typed: str, kind: str, rules: Ruleset) -> str:
    """By key, by name, or by the start of only one name."""
    names, wanted = _names(kind, rules), typed.strip().casefold()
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
