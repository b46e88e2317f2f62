"""Making a campaign: the form behind /campaign new, and the rematch."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, tzinfo
from typing import Literal, NamedTuple

from discord import app_commands, ui
from discord.app_commands import Range

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.options import LONGEST_NAME, Options, is_played_alone
from hegemon_bot.campaigns.schedules.dates import read_date
from hegemon_bot.campaigns.schedules.reading import MAX_LENGTH, read_schedule
from hegemon_bot.campaigns.schedules.schedule import EVERY_DAY, Weekly
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.errors import REFUSALS
from hegemon_bot.chat.forms import Answers, choice_field, entered_in, form, refused_form, text_field
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_pressed, channel_of
from hegemon_bot.chat.hosting.lands import land_called, suggest_lands
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.hosting.set_up import SCHEDULES, STARTS, set_up_page
from hegemon_bot.chat.pages import option
from hegemon_bot.chat.replies import ask, reply, show
from hegemon_bot.chat.routes import REMATCH, Route
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Skill
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.nations import LONGEST_GAME, SHORTEST_GAME
from hegemon_engine.worldgen.entrants import MOST_TEAMS

CREATE = Route[int, str, int, Skill]("create")
"""With the command's options for which the form has no field: the turns or 0, the land, the teams, the difficulty."""
CORRECT = Route[int, int, str, int, Skill]("create-again")


class Preset(NamedTuple):
    name: str
    turns: int
    schedule: str
    pace: str
    early: bool = False


DAILY = "daily at 20:00 UTC"
PRESETS = {
    "evening": Preset("An evening", 30, "every 5m", "of five minutes, less when all are ready", early=True),
    "month": Preset("A month", 30, DAILY, "at one a day"),
    "season": Preset("A season", 90, DAILY, "at one a day"),
}
DEFAULTS = Options()
NATIONS = (*range(2, 17), 18, 20, 24, 28, 32, 40, 48, 56, 64)


@campaign_group.command()
@app_commands.describe(
    name="What to call it",
    turns="Its length, if not the preset's",
    schedule="Such as: daily at 8pm Berlin",
    start="When it starts by itself, such as: friday 8pm Berlin",
    nations="Rivals take the seats that nobody joins",
    land="A kind of coast to make anew, or a ready-made landmass",
    difficulty="How well the rivals play, and how often barbarians rise",
    teams="How many teams to divide the nations into",
)
@app_commands.autocomplete(land=suggest_lands)
async def new(
    interaction: Interaction,
    *,
    name: Range[str, 1, LONGEST_NAME] = "",
    turns: Range[int, SHORTEST_GAME, LONGEST_GAME] | None = None,
    schedule: Range[str, 1, MAX_LENGTH] = "",
    start: Range[str, 1, MAX_LENGTH] = "",
    nations: Range[int, 2, 64] = DEFAULTS.nations,
    land: Range[str, 1, 100] | None = None,
    difficulty: Literal["easy", "normal", "hard"] = "normal",
    teams: Range[int, 2, MOST_TEAMS] | None = None,
) -> None:
    """Make a campaign in this channel: an evening, a month or a season."""
    entered = {"name": name, "schedule": schedule, "start": start, "nations": str(nations)}
    turns = turns or 0
    await _open(interaction, entered, turns, CREATE.id(turns, land_called(land), teams or 0, Skill(difficulty)))


@CREATE.handler
async def _create(interaction: Interaction, turns: int, land: str, teams: int, skill: Skill) -> None:
    campaigns, answers = interaction.client.campaigns, Answers(interaction)
    try:
        require_permissions(interaction)
        zone = await campaigns.notifier.zone_of(interaction.user.id)
        channel_id, options = channel_of(interaction), _options(answers, campaigns.clock(), zone)
        options = replace(options, turns=turns or options.turns, land=land, teams=teams, skill=skill)
        assert interaction.guild_id
        campaign = await campaigns.lobby.create(person(interaction), interaction.guild_id, channel_id, options)
    except REFUSALS as error:
        await show(interaction, refused_form(answers, error, CORRECT.id(interaction.id, turns, land, teams, skill)))
    else:
        await show(interaction, await set_up_page(campaigns, campaign, new=True))


@CORRECT.handler
async def _correct(interaction: Interaction, attempt: int, turns: int, land: str, teams: int, skill: Skill) -> None:
    await _open(interaction, entered_in(attempt, interaction), turns, CREATE.id(turns, land, teams, skill))


@REMATCH.handler
async def _rematch(interaction: Interaction, campaign_id: int) -> None:
    campaigns, old = interaction.client.campaigns, await campaign_pressed(interaction, campaign_id)
    if old.channel_id != interaction.channel_id:
        raise CampaignError("A rematch is called in the campaign's own channel. Here, /campaign new makes another.")
    require_permissions(interaction)
    campaign = await campaigns.lobby.rematch(campaign_id, person(interaction))
    await reply(interaction, await set_up_page(campaigns, campaign, new=True))


async def _open(interaction: Interaction, entered: Mapping[str, str], turns: int, custom_id: str) -> None:
    """Says first whatever would make filling the form in a waste."""
    require_permissions(interaction)
    await interaction.client.campaigns.lobby.require_free(channel_of(interaction))
    await ask(interaction, _form(entered, turns, custom_id))


def _form(entered: Mapping[str, str], turns: int, custom_id: str) -> ui.Modal:
    installed = {key: load_ruleset(key) for key in sorted(ruleset_names(), key=lambda key: key != DEFAULTS.ruleset)}
    alone = listing(rules.name for rules in installed.values() if is_played_alone(rules))
    game = entered.get("game", f"month {DEFAULTS.ruleset}")
    games = [
        option(
            f"{preset.name} of {rules.name}",
            f"{name} {key}",
            f"{turns or preset.turns} turns {preset.pace}",
            default=f"{name} {key}" == game,
        )
        for key, rules in installed.items()
        if not is_played_alone(rules)
        for name, preset in PRESETS.items()
    ]
    about = "Every option can be changed next." + f" {alone} is for one player: see /solo." * bool(alone)
    size, most = int(entered.get("nations", DEFAULTS.nations)), max(r.nation_counts[-1] for r in installed.values())
    counts = sorted({size, *(count for count in NATIONS if count <= most)})
    nations = [option(f"{count} nations", str(count), default=count == size) for count in counts]

    def optional(label: str, hint: str, longest: int) -> ui.Item[ui.Modal]:
        name = label.lower()
        return text_field(label, name, entered.get(name, ""), hint=hint, longest=longest, required=False)

    return form(
        "New campaign",
        custom_id,
        optional("Name", "", LONGEST_NAME),
        choice_field("Game", "game", games, hint=about),
        choice_field("Nations", "nations", nations, hint="Rivals take the seats that nobody joins."),
        optional("Start", STARTS, MAX_LENGTH),
        optional("Schedule", f"Empty keeps the game's pace. {SCHEDULES}", MAX_LENGTH),
    )


def _options(answers: Answers, now: datetime, zone: tzinfo | None) -> Options:
    """Unless a schedule is given, daily turns fall at the hour of the start, in its zone."""
    name, ruleset = answers.text("game").split()
    preset, typed, start = PRESETS[name], answers.text("schedule").strip(), answers.text("start").strip()
    schedule = read_schedule(typed or preset.schedule, zone)
    starts_at = read_date(start, now, schedule, zone) if start else None
    if starts_at and starts_at.tzinfo and not typed and isinstance(schedule, Weekly):
        schedule = Weekly(EVERY_DAY, (starts_at.time(),), starts_at.tzinfo)
    return Options(
        name=answers.text("name"),
        ruleset=ruleset,
        turns=preset.turns,
        nations=int(answers.text("nations")),
        schedule=str(schedule),
        early=preset.early,
        starts_at=starts_at,
    )
