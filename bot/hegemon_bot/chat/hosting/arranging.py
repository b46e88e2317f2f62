"""The host's choices that the form has no room for: the land, the teams and the difficulty."""

from discord.app_commands import Choice

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.entrants import team_counts
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.lobby_card import SET_UP
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, Part, clip, menu, option, page
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import Route, chosen
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Skill
from hegemon_engine.notation.names import bare, matches
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.lands import LandChoice, lands_of

LAND = Route[int]("lobby-land")
TEAMS = Route[int]("lobby-teams")
DIFFICULTY = Route[int]("lobby-difficulty")

DIFFICULTIES = {
    Skill.EASY: "Gentle rivals and few barbarians, for a first game",
    Skill.NORMAL: "Capable rivals",
    Skill.HARD: "Rivals plan as well as they can, and barbarians are many",
}


def _all_lands() -> dict[str, LandChoice]:
    return {key: land for name in ruleset_names() for key, land in lands_of(load_ruleset(name)).items()}


def land_called(typed: str | None) -> str:
    """Of any ruleset; empty if none was named."""
    lands = _all_lands()
    found = matches(typed or "", [(name, key) for key, land in lands.items() for name in (key, land.name)])
    if typed and not found:
        known = listing((land.name for land in lands.values()), "or")
        raise CampaignError(f"There is no land called “{typed[:40]}”. Choose {known}.")
    return found[0] if found else ""


async def suggest_lands(interaction: Interaction, typed: str) -> list[Choice[str]]:
    ruleset = interaction.namespace.ruleset
    lands = lands_of(load_ruleset(ruleset)) if ruleset in ruleset_names() else _all_lands()
    fitting = {key: land for key, land in lands.items() if bare(typed) in bare(land.name)}
    return [Choice(name=clip(f"{land.name} · {land.summary}", 100), value=key) for key, land in fitting.items()][
        :MOST_OPTIONS
    ]


def menus(campaign: Campaign, rules: Ruleset) -> list[Part]:
    lands = lands_of(rules)
    land = campaign.land or next(iter(lands), "")
    kinds = [option(f"Land: {each.name}", key, each.summary, default=key == land) for key, each in lands.items()]
    levels = [
        option(f"Difficulty: {skill}", skill, about, default=skill is campaign.skill)
        for skill, about in DIFFICULTIES.items()
    ]
    counts = [count for count in team_counts(campaign.nations) if count <= 8 or not campaign.nations % count]
    teams = [
        option(
            f"{count or 'No'} teams",
            str(count),
            "Allied for good, they win together" if count else "Every nation for itself",
            default=count == campaign.teams,
        )
        for count in sorted({0, campaign.teams, *counts})
    ]
    return [
        menu("Land", LAND.id(campaign.id), kinds[:MOST_OPTIONS]),
        menu("Difficulty", DIFFICULTY.id(campaign.id), levels),
        menu("Teams", TEAMS.id(campaign.id), teams) if counts else None,
    ]


async def _page(interaction: Interaction, campaign: Campaign) -> Page:
    rules = await interaction.client.campaigns.archive.rules(campaign)
    head = f"### Set up {escape(campaign.name)}\nEach choice is kept at once, and shown on the card."
    return page(head, *menus(campaign, rules), "-# Press **Start** on the card when all are in.")


@SET_UP.handler
async def _open(interaction: Interaction, campaign_id: int) -> None:
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    guards.require_host(campaign, person(interaction))
    guards.require_lobby(campaign)
    await reply(interaction, await _page(interaction, campaign))


@LAND.handler
async def _choose_land(interaction: Interaction, campaign_id: int) -> None:
    await _arrange(interaction, campaign_id, land=chosen(interaction)[0])


@TEAMS.handler
async def _choose_teams(interaction: Interaction, campaign_id: int) -> None:
    await _arrange(interaction, campaign_id, teams=int(chosen(interaction)[0]))


@DIFFICULTY.handler
async def _choose_difficulty(interaction: Interaction, campaign_id: int) -> None:
    await _arrange(interaction, campaign_id, skill=Skill(chosen(interaction)[0]))


async def _arrange(interaction: Interaction, campaign_id: int, **terms: object) -> None:
    campaign = await interaction.client.campaigns.lobby.arrange(campaign_id, person(interaction), **terms)
    await show(interaction, await _page(interaction, campaign))
