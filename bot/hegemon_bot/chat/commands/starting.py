"""/solo and /help, which need no game."""

import asyncio
from collections.abc import Mapping
from typing import Literal

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns import guided as first_steps
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.options import BY_LOT, GREAT_MAP, Options
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.commands.common import Autocomplete, Typed
from hegemon_bot.chat.commands.start_choice import BEGIN, OFFER, is_drawn, offer_starts
from hegemon_bot.chat.council.guide.pages import FULL_GAME, GUIDED
from hegemon_bot.chat.council.presses import take
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME
from hegemon_bot.chat.hosting.campaign import NATION_NAME
from hegemon_bot.chat.hosting.groups import campaign_group, host_group
from hegemon_bot.chat.hosting.lands import land_called, suggest_lands
from hegemon_bot.chat.pages import MOST_OPTIONS, button, divider, page, row
from hegemon_bot.chat.replies import acknowledge, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.game import Entrant, Fog, Skill
from hegemon_engine.notation.names import Named, bare, entry
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.nations import LONGEST_GAME, SHORTEST_GAME
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.entrants import MOST_TEAMS

SOLO = Route[()]("solo")
HELP = Route[str]("help")
DEFAULTS = Options()

INTRODUCTION = """## Hegemon
Lead a nation: found cities, learn, bargain and fight. Everyone gives orders in secret, and they all happen at once \
when the turn resolves. Conquer the rest, win the space race, or have the best score at the end.
### A turn
1. Open your **council** with `/play`. Only you can see it.
2. Under **Needs you**, accept what your advisors propose, or decide yourself.
3. Press **Ready**, or **End turn** when alone. Orders stand until they are done."""
COMMANDS = """### Commands
**Begin** `/solo` alone, at once · `/campaign new` with friends · `/campaign join` · `/import` from a file \
· `/mods` with your own rules
**See** `/map` `/look` `/report` `/scores` `/odds` `/rules`
**Order** `/army` `/settler` `/city` `/research` `/nation` `/diplomacy` `/court` `/decide`
**In writing** `/orders write` takes many at once · `/orders list` `/orders cancel` `/orders ready`
-# The council's buttons can do all of this too.
**Yourself** `/settings` for reminders and quiet hours · `/profile` for your record and your data · `/leaderboard`
**Together** `/campaign` and `/host`, which these explain:"""
TOPICS = {
    "campaign": (
        "Taking part",
        "A campaign posts a gazette in its channel at each deadline. If you miss a turn a caretaker minds your nation, "
        "and after three in a row your seat is offered to others.",
        campaign_group,
    ),
    "host": (
        "Hosting",
        "`/campaign new` makes a campaign, and **Set up** on its card changes it until the start. From then on it runs "
        "by itself. These are for its host and anybody with Manage Server, and whatever they change is announced.",
        host_group,
    ),
}


def _table(kind: str, ruleset: str) -> Mapping[str, Named]:
    if kind == "ruleset":
        return {key: load_ruleset(key) for key in ruleset_names()}
    rules = load_ruleset(ruleset)
    return rules.playable if kind == "civilization" else rules.biomes


def _key_of(typed: str | None, kind: str, ruleset: str = "") -> str:
    try:
        return entry(typed, kind, _table(kind, ruleset)) if typed else ""
    except RefusedError as refused:
        raise CampaignError(str(refused).replace("/rules lists what this game has", "Choose from the list")) from None


def _suggesting(kind: str) -> Autocomplete:
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        chosen = interaction.namespace.ruleset
        table = _table(kind, chosen if chosen in ruleset_names() else DEFAULTS.ruleset)
        fitting = [Choice(name=each.name, value=key) for key, each in table.items() if bare(typed) in bare(each.name)]
        return fitting[:MOST_OPTIONS]

    return autocomplete


@app_commands.command()
@app_commands.describe(
    new="Start another even if one is under way, as any other option does too",
    guided="True: the guided game of 12 turns, as your first is. False: a full game instead",
    ruleset="Which game to play. One with drawn maps asks where you start",
    civilization="Drawn by lot if not given",
    biome="The kind of land you start in",
    nations=f"Yours included; {DEFAULTS.nations} if not given",
    turns=f"{DEFAULTS.turns} if not given",
    difficulty="How well the rivals play, and how often barbarians rise",
    land="A kind of coast to make anew, or a ready-made landmass",
    size="Of the map. It is fitted to the nations if not given",
    teams="How many teams to divide the nations into. You are on the first",
    name=NATION_NAME,
    seats="How many of the nations you play, one after another: hot seat",
    fog="Dark hides all you have not explored; rumour shows coasts and borders; open hides nothing",
)
@app_commands.autocomplete(
    ruleset=_suggesting("ruleset"),
    civilization=_suggesting("civilization"),
    biome=_suggesting("biome"),
    land=suggest_lands,
)
async def solo(
    interaction: Interaction,
    *,
    new: bool = False,
    guided: bool | None = None,
    ruleset: Typed | None = None,
    civilization: Typed | None = None,
    biome: Typed | None = None,
    nations: Range[int, 2, 64] | None = None,
    turns: Range[int, SHORTEST_GAME, LONGEST_GAME] | None = None,
    difficulty: Literal["easy", "normal", "hard"] | None = None,
    fog: Literal["dark", "rumour", "open"] | None = None,
    land: Typed | None = None,
    size: Literal["fitted", "100x100"] | None = None,
    teams: Range[int, 2, MOST_TEAMS] | None = None,
    name: Range[str, 1, LONGEST_NAME] | None = None,
    seats: Range[int, 1, 64] | None = None,
) -> None:
    """Play a private game against rivals: resume yours, or start one at once."""
    chosen = any((ruleset, civilization, biome, nations, turns, difficulty, fog, land, size, teams, name, seats))
    if guided:
        if chosen:
            raise CampaignError("The guided game has its own map and rivals. Leave out every other option but new.")
        await (_start_guided if new else _guide)(interaction)
        return
    if not (chosen or new or guided is False):
        await _resume_or_start(interaction)
        return
    key = _key_of(ruleset, "ruleset") or DEFAULTS.ruleset
    if is_drawn(rules := load_ruleset(key)):
        idle = {"civilization": civilization, "biome": biome, "nations": nations, "difficulty": difficulty, "fog": fog}
        idle |= {"land": land, "size": size, "teams": teams, "name": name, "seats": seats}
        if given := [option for option, value in idle.items() if value]:
            raise CampaignError(f"In {rules.name} you choose a map and a city. Leave out {listing(given)}.")
        await offer_starts(interaction, key, turns or 0)
        return
    options = Options(
        ruleset=key,
        nations=nations or max(_usual_nations(rules), seats or 0),
        turns=turns or DEFAULTS.turns,
        skill=Skill(difficulty or DEFAULTS.skill),
        fog=Fog(fog or DEFAULTS.fog),
        land=land_called(land),
        side=GREAT_MAP if size == "100x100" else 0,
        teams=teams or 0,
    )
    choices = _key_of(civilization, "civilization", options.ruleset), _key_of(biome, "biome", options.ruleset)
    await _start(interaction, options, Entrant(*choices, name=" ".join((name or "").split())), seats or 1)


@app_commands.command(name="help")
async def show_help(interaction: Interaction) -> None:
    """Learn how to play, and where to begin."""
    await _help(interaction, "")


@HELP.handler
async def _help(interaction: Interaction, topic: str) -> None:
    if topic in TOPICS:
        title, about, group = TOPICS[topic]
        commands = sorted(group.commands, key=lambda command: command.name)
        lines = "\n".join(f"`/{command.qualified_name}`\n-# {command.description}" for command in commands)
        await show(interaction, page(f"## {title}\n{about}", lines, row(button("Back", HELP.id("")))))
        return
    drawn = {key: rules for key in ruleset_names() if is_drawn(rules := load_ruleset(key))}
    others = [button(f"Play {rules.name}", OFFER.id(key)) for key, rules in drawn.items()]
    begin = row(button("Play solo", SOLO.id(), ButtonStyle.success), button("Guided game", GUIDED.id()), *others[:3])
    topics = row(*(button(title, HELP.id(key)) for key, (title, *_) in TOPICS.items()))
    await show(interaction, page(INTRODUCTION, begin, divider(), COMMANDS, topics))


@SOLO.handler
async def _resume_or_start(interaction: Interaction) -> None:
    """A player's first is the guided game. Once they have left that for another, it is resumed only if asked for."""
    games = [game for game in await interaction.client.campaigns.ledger.of_user(interaction.user.id) if game.solo]
    for game in games:
        if game.under_way and (game is games[0] or not await _is_guided(interaction, game)):
            await take(await _council(interaction, game.id), HOME)
            return
    await (_start_full if games else _start_guided)(interaction)


@GUIDED.handler
async def _guide(interaction: Interaction) -> None:
    for game in await _running(interaction):
        if await _is_guided(interaction, game):
            await take(await _council(interaction, game.id), HOME)
            return
    await _start_guided(interaction)


@FULL_GAME.handler
async def _start_full(interaction: Interaction) -> None:
    await _start(interaction, DEFAULTS)


async def _start_guided(interaction: Interaction) -> None:
    await acknowledge(interaction)
    rules = await asyncio.to_thread(first_steps.guided_rules)
    await _start(interaction, first_steps.OPTIONS, first_steps.PUPIL, rules=rules)


async def _is_guided(interaction: Interaction, game: Campaign) -> bool:
    await acknowledge(interaction)
    return first_steps.is_guided(await interaction.client.campaigns.archive.view(game, game.seats[0].nation))


@BEGIN.handler
async def _start_on_map(interaction: Interaction, ruleset: str, turns: int, key: str, city: str) -> None:
    nations = load_ruleset(ruleset).nation_counts[0]
    await _start(interaction, Options(ruleset=ruleset, map=key, nations=nations, turns=turns), Entrant(city=city))


def _usual_nations(rules: Ruleset) -> int:
    return min(rules.nation_counts, key=lambda count: abs(count - DEFAULTS.nations))


async def _start(
    interaction: Interaction, options: Options, entrant: Entrant = BY_LOT, seats: int = 1, rules: Ruleset | None = None
) -> None:
    await acknowledge(interaction)
    earlier = await _running(interaction)
    game = await interaction.client.campaigns.lobby.start_solo(person(interaction), options, entrant, seats, rules)
    council = await _council(interaction, game.id)
    if earlier:
        council.tell("🎲 This is a new game. Your other one is kept: `/play switch:True` leads back to it.")
    await take(council, HOME)


async def _running(interaction: Interaction) -> list[Campaign]:
    """The player's unfinished solo games, the last opened first."""
    games = await interaction.client.campaigns.ledger.of_user(interaction.user.id)
    return [game for game in games if game.solo and game.under_way]


async def _council(interaction: Interaction, campaign_id: int) -> Council:
    return Council(interaction, await interaction.client.campaigns.desk.sit(campaign_id, interaction.user.id))
