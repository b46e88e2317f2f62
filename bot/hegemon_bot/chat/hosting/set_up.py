"""Set up: the page on which a host changes any option until the start."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, Literal

from discord import ButtonStyle
from discord.utils import format_dt

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError, FileRefusedError
from hegemon_bot.campaigns.lobby.entrants import team_counts
from hegemon_bot.campaigns.lobby.options import FOGS, GREAT_MAP, LONGEST_NAME, Options, is_played_alone, options_of
from hegemon_bot.campaigns.modding.custom_content import bundled_key, piece_in
from hegemon_bot.campaigns.schedules.dates import read_date, write_date
from hegemon_bot.campaigns.schedules.reading import MAX_LENGTH, read_schedule
from hegemon_bot.campaigns.schedules.schedule import LONGEST_WAIT, WhenReady
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.errors import REFUSALS
from hegemon_bot.chat.forms import Answers, entered_in, form, refused_form, text_field
from hegemon_bot.chat.hosting.custom_content import PIECES
from hegemon_bot.chat.hosting.groups import campaign_pressed
from hegemon_bot.chat.hosting.lobby_card import SET_UP, start_line
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.modding.pages import refusal_page
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, Part, button, divider, menu, option, page, row
from hegemon_bot.chat.replies import ask, reply, show
from hegemon_bot.chat.routes import Route, chosen
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.uploads import MAP
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.optional import SYSTEMS, optional_systems
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.lands import lands_of

Menu = Literal["ruleset", "land", "side", "fog", "skill", "teams", "off"]
Switch = Literal["early", "hot_seat"]

CHOOSE = Route[int, Menu]("lobby-choose")
SWITCH = Route[int, Switch, bool]("lobby-switch")
EDIT = Route[int, int]("lobby-edit")
"""With the attempt that was refused, or 0."""
EDITED = Route[int]("lobby-edited")

SCHEDULES = "Or: mon,thu at 8pm Berlin · every 12h · when ready"
STARTS = "Like: friday 8pm Berlin · 9 March 20:00 UTC · in 2h. Empty waits for your Start."
DIFFICULTIES = {
    Skill.EASY: "Gentle rivals and few barbarians, for a first game",
    Skill.NORMAL: "Capable rivals",
    Skill.HARD: "Rivals plan as well as they can, and barbarians are many",
}
SIDES = {
    0: ("Map: fitted to the nations", "Neighbours are a few turns' march apart, with little land to spare"),
    GREAT_MAP: (f"Map: {GREAT_MAP} × {GREAT_MAP}", "With few nations, wide lands to explore and settle"),
}
SIGHTS = {
    Fog.RUMOUR: "Coasts and borders are known to all, and the rest is explored",
    Fog.DARK: "Unexplored land is black, and the gazette has no map",
    Fog.OPEN: "Nothing is hidden but orders",
}


async def set_up_page(campaigns: Campaigns, campaign: Campaign, *, new: bool = False) -> Page:
    rules = await campaigns.archive.rules(campaign)
    options, name = options_of(campaign, rules), escape(campaign.name)

    def switch(label: str, term: Switch) -> Any:
        on = getattr(options, term)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        return button(f"{label}: {'on' if on else 'off'}", SWITCH.id(campaign.id, term, not on), style)

    timed = not isinstance(read_schedule(campaign.schedule), WhenReady)
    return page(
        f"### {name} is open\nPress **Join** on its card to play." if new else f"### Set up {name}",
        f"{start_line(campaign)}\n{_deadlines(campaigns, campaign)}",
        row(
            button("Name, size and times", EDIT.id(campaign.id, 0), ButtonStyle.primary),
            button("Own rules, map, mods", PIECES.id(campaign.id)) if campaigns.file_checker.allowed else None,
        ),
        divider(),
        *_menus(campaign.id, options, rules),
        row(switch("Resolve early", "early") if timed else None, switch("Hot seat", "hot_seat")),
        "-# Resolve early ends a turn once every player is ready. Hot seat lets one person take several seats. "
        "Each change shows on the card, whose **Set up** leads back here.",
    )


def _deadlines(campaigns: Campaigns, campaign: Campaign) -> str:
    schedule, start = read_schedule(campaign.schedule), campaign.starts_at or campaigns.clock()
    turns = f"{campaign.nations} nations play {campaign.last_turn} turns, which resolve"
    if isinstance(schedule, WhenReady):
        hours = round(LONGEST_WAIT.total_seconds() / 3600)
        return f"{turns} when every player is ready, or after {hours} hours if there are several."
    first = schedule.next_deadline(start, start)
    deadlines = [first, *islice(schedule.deadlines(first, start), campaign.last_turn - 1)]
    lines = [f"- {format_dt(each, 'F')}" for each in deadlines[:3]]
    lines += [f"- … the last on {format_dt(each, 'f')}" for each in deadlines[3:][-1:]]
    when = "In your time" if campaign.starts_at else "Started now, that would be, in your time"
    return "\n".join([f"{turns} **{escape(str(schedule))}**. {when}:", *lines])


def _menus(campaign_id: int, options: Options, rules: Ruleset) -> list[Part]:
    def one_of(term: Menu, label: str, choices: Mapping[Any, tuple[str, str]], present: object) -> Part:
        listed = [option(text, str(key), about, default=key == present) for key, (text, about) in choices.items()]
        return menu(label, CHOOSE.id(campaign_id, term), listed[:MOST_OPTIONS]) if len(listed) > 1 else None

    installed = {key: each for key in ruleset_names() if not is_played_alone(each := load_ruleset(key))}
    rulesets = {key: (f"Rules: {each.name}", each.summary) for key, each in installed.items()}
    lands = {key: (f"Land: {each.name}", each.summary) for key, each in lands_of(rules).items()}
    fogs = {fog: (FOGS[fog].capitalize(), about) for fog, about in SIGHTS.items() if rules.contest.fog}
    levels = {skill: (f"Difficulty: {skill}", about) for skill, about in DIFFICULTIES.items()}
    counts = [count for count in team_counts(options.nations) if count <= 8 or not options.nations % count]
    teams = {
        count: (f"{count} teams", "Allied for good, they win together") if count else ("No teams", "Each for itself")
        for count in sorted({0, options.teams, *counts})
    }
    systems = [
        option(f"Without {each.name.lower()}", key, each.summary, default=key in options.off)
        for key, each in SYSTEMS.items()
        if key in options.off or key in optional_systems(rules)
    ]
    if without := menu("Optional systems: all on", CHOOSE.id(campaign_id, "off"), systems, most=len(systems)):
        without.children[0].min_values = 0  # type: ignore[attr-defined]
    return [
        one_of("ruleset", "Rules", rulesets, options.ruleset) if bundled_key(rules) else None,
        one_of("land", "Land", lands, options.land or next(iter(lands), "")) if not piece_in(rules, MAP) else None,
        one_of("side", "Map size", SIDES, options.side) if lands and rules.map.usual not in rules.maps else None,
        one_of("fog", "Fog", fogs, options.fog),
        one_of("skill", "Difficulty", levels, options.skill),
        one_of("teams", "Teams", teams, options.teams),
        without,
    ]


@SET_UP.handler
async def _open(interaction: Interaction, campaign_id: int) -> None:
    await reply(interaction, await set_up_page(interaction.client.campaigns, await _hosted(interaction, campaign_id)))


@CHOOSE.handler
async def _choose(interaction: Interaction, campaign_id: int, term: Menu) -> None:
    values, kinds = chosen(interaction), {"fog": Fog, "skill": Skill, "teams": int, "side": int}
    value = tuple(values) if term == "off" else kinds.get(term, str)(values[0])
    await _arrange(await _hosted(interaction, campaign_id), interaction, {term: value})


@SWITCH.handler
async def _switch(interaction: Interaction, campaign_id: int, term: Switch, on: bool) -> None:
    await _arrange(await _hosted(interaction, campaign_id), interaction, {term: on})


@EDIT.handler
async def _edit(interaction: Interaction, campaign_id: int, attempt: int) -> None:
    said = _written(await _hosted(interaction, campaign_id)) | entered_in(attempt, interaction)
    fields = (
        text_field("Name", "name", said["name"], longest=LONGEST_NAME),
        text_field("Nations", "nations", said["nations"], hint="Rivals take the seats that nobody joins.", longest=3),
        text_field("Turns", "turns", said["turns"], hint="The game's pace is fitted to its length.", longest=4),
        text_field("Start", "start", said["start"], hint=STARTS, longest=MAX_LENGTH, required=False),
        text_field("Schedule", "schedule", said["schedule"], hint=SCHEDULES, longest=MAX_LENGTH),
    )
    await ask(interaction, form("Name, size and times", EDITED.id(campaign_id), *fields))


@EDITED.handler
async def _edited(interaction: Interaction, campaign_id: int) -> None:
    campaign, answers = await _hosted(interaction, campaign_id), Answers(interaction)
    campaigns = interaction.client.campaigns
    zone = await campaigns.notifier.zone_of(interaction.user.id)
    try:
        schedule = read_schedule(answers.text("schedule"), zone)
        terms: dict[str, object] = {"name": answers.text("name"), "schedule": str(schedule)}
        terms |= {name: number_of(answers.text(name), name) for name in ("nations", "turns")}
        if (start := answers.text("start").strip()) != _written(campaign)["start"]:
            terms["starts_at"] = read_date(start, campaigns.clock(), schedule, zone) if start else None
        await _arrange(campaign, interaction, terms)
    except REFUSALS as error:
        await show(interaction, refused_form(answers, error, EDIT.id(campaign_id, interaction.id)))


async def _hosted(interaction: Interaction, campaign_id: int) -> Campaign:
    campaign = await campaign_pressed(interaction, campaign_id)
    guards.require_host(campaign, person(interaction))
    guards.require_lobby(campaign)
    return campaign


async def _arrange(campaign: Campaign, interaction: Interaction, terms: Mapping[Any, object]) -> None:
    campaigns = interaction.client.campaigns
    try:
        campaign = await campaigns.lobby.arrange(campaign.id, person(interaction), **terms)
    except FileRefusedError as error:
        await reply(interaction, refusal_page(campaign.id, error))
        return
    await show(interaction, await set_up_page(campaigns, campaign))


def _written(campaign: Campaign) -> dict[str, str]:
    return {
        "name": campaign.name[:LONGEST_NAME],
        "nations": str(campaign.nations),
        "turns": str(campaign.last_turn),
        "start": write_date(campaign.starts_at, read_schedule(campaign.schedule)) if campaign.starts_at else "",
        "schedule": campaign.schedule,
    }


def number_of(typed: str, name: str) -> int:
    if not typed.strip().isdecimal():
        raise CampaignError(f"“{typed}” is no number of {name}. Write it in digits, such as 12.")
    if not int(typed):
        raise CampaignError(f"A campaign cannot have 0 {name}. Write a larger number, such as 12.")
    return int(typed)
