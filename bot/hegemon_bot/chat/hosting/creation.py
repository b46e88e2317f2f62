"""The form behind /campaign new."""

from dataclasses import replace
from itertools import islice
from typing import Any

from cachetools import LRUCache
from discord import ButtonStyle, SelectOption, ui
from discord.utils import format_dt

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby import LONGEST_NAME, Options, is_played_alone
from hegemon_bot.campaigns.schedule_reading import MAX_LENGTH, read_schedule
from hegemon_bot.campaigns.schedules import LONGEST_WAIT, WhenReady
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.errors import RED, REFUSALS
from hegemon_bot.chat.forms import Answers, choice_field, form, text_field
from hegemon_bot.chat.hosting.arranging import DIFFICULTIES, menus
from hegemon_bot.chat.hosting.groups import channel_of
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, option, page, row
from hegemon_bot.chat.replies import ask, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names

CREATE = Route[str, int]("create")
"""With the land and the number of teams, for which the form has no field."""
CORRECT = Route[int]("create-again")

DEFAULTS = Options(schedule="daily at 20:00 UTC")
LENGTHS = {30: "a month of daily turns, or one evening", 60: "two months of daily turns", 120: "a season, or more"}
NATIONS = (*range(2, 17), 18, 20, 24, 28, 32, 40, 48, 56, 64)
VARIANTS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "early": ("Resolve early", "A turn resolves as soon as every player is ready", {"early": True}),
    "dark": ("Dark fog", "Unexplored land is black, and the gazette has no map", {"fog": Fog.DARK}),
    "open": ("No fog", "Nothing is hidden but orders", {"fog": Fog.OPEN}),
    "easy": ("Easy", DIFFICULTIES[Skill.EASY], {"skill": Skill.EASY}),
    "hard": ("Hard", DIFFICULTIES[Skill.HARD], {"skill": Skill.HARD}),
}

# What was entered in forms that were refused, so that one slip does not cost the rest.
_refused: LRUCache[int, Options] = LRUCache(256)


async def open_form(interaction: Interaction, options: Options) -> None:
    """Says first whatever would make filling it in a waste."""
    require_permissions(interaction)
    await interaction.client.campaigns.lobby.require_free(channel_of(interaction))
    await ask(interaction, _form(options))


@CREATE.handler
async def create(interaction: Interaction, land: str, teams: int) -> None:
    campaigns, answers = interaction.client.campaigns, Answers(interaction)
    options = replace(_options(answers), land=land, teams=teams)
    try:
        _require_no_contradiction(answers.choices("variants"))
        require_permissions(interaction)
        channel_id = channel_of(interaction)
        assert interaction.guild_id
        campaign = await campaigns.lobby.create(person(interaction), interaction.guild_id, channel_id, options)
    except REFUSALS as error:
        _refused[interaction.id] = options
        again = button("Back to the form", CORRECT.id(interaction.id), ButtonStyle.primary)
        await show(interaction, page(escape(str(error)), row(again), colour=RED))
        return
    rules = await campaigns.archive.rules(campaign)
    opened = f"**{escape(campaign.name)}** is open. Press **Join** on its card to play, and **Start** when all are in."
    await show(interaction, page(opened, _first_deadlines(campaigns, campaign), *menus(campaign, rules)))


@CORRECT.handler
async def correct(interaction: Interaction, attempt: int) -> None:
    await open_form(interaction, _refused.get(attempt, DEFAULTS))


def _form(options: Options) -> ui.Modal:
    most = max(load_ruleset(name).nation_counts[-1] for name in ruleset_names())
    counts = sorted({options.nations, *(count for count in NATIONS if count <= most)})
    nations = [option(f"{count} nations", str(count), default=count == options.nations) for count in counts]
    variants = [
        option(label, key, description, default=replace(options, **change) == options)
        for key, (label, description, change) in VARIANTS.items()
    ]
    schedules = "Like: daily at 8pm Berlin · mon,thu at 20:00 New York · every 5m · when ready"
    alone = listing(rules.name for rules in map(load_ruleset, ruleset_names()) if is_played_alone(rules))
    games = "For another length, use the turns option." + f" {alone} is for one player: see /solo." * bool(alone)
    return form(
        "New campaign",
        CREATE.id(options.land, options.teams),
        text_field("Name", "name", options.name, longest=LONGEST_NAME, required=False),
        choice_field("Game", "game", _games(options), hint=games),
        choice_field("Nations", "nations", nations, hint="Rivals take the seats that nobody joins."),
        text_field("Schedule", "schedule", options.schedule, hint=schedules, longest=MAX_LENGTH),
        choice_field("Variants", "variants", variants, hint="Optional. The land and teams come next.", several=True),
    )


def _games(options: Options) -> list[SelectOption]:
    games = []
    for key in ruleset_names():
        if is_played_alone(rules := load_ruleset(key)):
            continue
        for turns in sorted({*LENGTHS, options.turns}):
            about = LENGTHS[turns].capitalize() if turns in LENGTHS else ""
            chosen = (key, turns) == (options.ruleset, options.turns)
            about = rules.summary if turns == DEFAULTS.turns else about
            games.append(option(f"{rules.name}, {turns} turns", f"{key} {turns}", about, default=chosen))
    return games


def _options(answers: Answers) -> Options:
    ruleset, turns = answers.text("game").split()
    options = Options(
        name=answers.text("name"),
        ruleset=ruleset,
        turns=int(turns),
        nations=int(answers.text("nations")),
        schedule=answers.text("schedule"),
    )
    for key in answers.choices("variants"):
        options = replace(options, **VARIANTS[key][2])
    return options


def _require_no_contradiction(variants: list[str]) -> None:
    settled: dict[str, str] = {}
    for label, _, change in map(VARIANTS.__getitem__, variants):
        for setting in change:
            if settled.setdefault(setting, label) != label:
                raise CampaignError(f"“{settled[setting]}” and “{label}” rule each other out. Choose one of them.")


def _first_deadlines(campaigns: Campaigns, campaign: Campaign) -> str:
    schedule, now = read_schedule(campaign.schedule), campaigns.clock()
    if isinstance(schedule, WhenReady):
        hours = round(LONGEST_WAIT.total_seconds() / 3600)
        return f"Each turn resolves when every player is ready, or after {hours} hours if there are several."
    first = schedule.next_deadline(now, now)
    lines = [f"- {format_dt(each, 'F')}" for each in (first, *islice(schedule.deadlines(first, now), 2))]
    return "\n".join([f"Turns resolve **{escape(str(schedule))}**. Started now, that would be, in your time:", *lines])
