"""/odds: one of the player's armies against a target, or two imagined forces."""

import asyncio
import re
from collections.abc import Callable, Iterable

from discord import app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat import pages
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Autocomplete, Typed, open_screen
from hegemon_bot.chat.commands.suggestions import PLACE, arm, armies_that, army_named, enemy_places
from hegemon_bot.chat.council.domestic.rules import game_to_read, rules_of
from hegemon_bot.chat.council.military import attack_odds
from hegemon_bot.chat.council.steps import Step
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.replies import acknowledge, show
from hegemon_engine.notation import names
from hegemon_engine.notation.forces import read_force, read_ground
from hegemon_engine.rules.assaults import enemy_tiles
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.what_if import Trials, try_battle
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

_TRIALS = 1000
_LAST_REGIMENT = re.compile(r"(.*,\s*|)(\d+)?\s*(.*)", re.DOTALL)
_EITHER = "Name one of your armies, or imagine a battle by giving both attacker and defender."

_fighters = armies_that(lambda view, army: arm(view, army) not in ("Settlers", "Missiles"))


async def _rules(interaction: Interaction) -> Ruleset:
    campaign_id, _ = await game_to_read(interaction)
    return await rules_of(interaction, campaign_id)


def _completing(complete: Callable[[Ruleset, str], Iterable[str]]) -> Autocomplete:
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            offered = [each for each in complete(await _rules(interaction), typed) if len(each) <= 100]
        except CampaignError:
            return []
        return [Choice(name=each, value=each) for each in offered[: pages.MOST_OPTIONS]]

    return autocomplete


@_completing
def _forces(rules: Ruleset, typed: str) -> Iterable[str]:
    """It finishes the name of the last regiment."""
    earlier, count, begun = match.groups() if (match := _LAST_REGIMENT.fullmatch(typed.strip())) else ("", "", "")
    fitting = (troop for troop in rules.troops.values() if names.bare(begun) in names.bare(troop.name))
    return (
        f"{earlier} {count or troop.size} {troop.name}".replace("  ", " ").strip()
        for troop in fitting
        if not troop.settles
    )


@_completing
def _terrains(rules: Ruleset, typed: str) -> Iterable[str]:
    return (each.name for each in rules.terrain_list if names.bare(typed) in names.bare(each.name))


@_completing
def _works(rules: Ruleset, typed: str) -> Iterable[str]:
    earlier, _, begun = typed.rpartition(",")
    known = [each.name for key, each in rules.structures.items() if key in rules.defences]
    known += [each.name for each in rules.improvements.values() if each.defence]
    return (f"{earlier}, {name}".strip(", ") for name in known if names.bare(begun) in names.bare(name))


@app_commands.command()
@app_commands.describe(
    army="One of yours",
    target=f"{PLACE}. Leave it out for the nearest enemy",
    attacker="Or imagine a battle: a force such as 200 legion veteran, 100 ram",
    defender="The imagined defenders, such as 100 phalanx fortified",
    terrain="Where the imagined defenders stand",
    works="What shelters them, such as City Walls",
    siege="The turns for which they have been besieged",
)
@app_commands.autocomplete(
    army=_fighters, target=enemy_places, attacker=_forces, defender=_forces, terrain=_terrains, works=_works
)
async def odds(
    interaction: Interaction,
    *,
    army: Typed | None = None,
    target: Typed | None = None,
    attacker: Range[str, 1, 400] | None = None,
    defender: Range[str, 1, 400] | None = None,
    terrain: Typed | None = None,
    works: Typed | None = None,
    siege: Range[int, 0, 99] | None = None,
) -> None:
    """See the chance of winning a battle, real or imagined, and where each side's rating comes from."""
    if not (attacker or defender or terrain or works or siege):
        await open_screen(interaction, lambda view: _real(view, army, target))
        return
    rules = await _rules(interaction)
    try:
        if army or target or not (attacker and defender):
            raise RefusedError(_EITHER)
        forces = read_force(rules, attacker), read_force(rules, defender)
        ground = read_ground(rules, terrain or "", [works] if works else [], siege or 0)
        await acknowledge(interaction)
        page = _imagined(
            rules, attacker, defender, await asyncio.to_thread(try_battle, rules, *forces, ground, _TRIALS)
        )
    except RefusedError as refused:
        page = pages.page(f"⛔ {escape(pages.clip(str(refused), 1000))}", colour=RED)
    await show(interaction, page)


def _real(view: View, army: str | None, target: str | None) -> Step:
    """Whichever is left out is the nearest to the other."""
    tile = names.tile(view, target) if target else None
    troops = [each for each in view.armies.values() if arm(view, each) == "Soldiers"]
    pairs = [
        (view.grid.distance(each.tile, at), -each.soldiers, each.id, at)
        for each in ([army_named(view, army)] if army else troops)
        for at in (enemy_tiles(view, each)[:1] if tile is None else [tile])
    ]
    if not pairs:
        lack = "You know of no enemy" if army or troops else "You have no soldiers"
        raise RefusedError(f"{lack}. To imagine a battle, give /odds an attacker and a defender.")
    *_, number, at = min(pairs)
    return attack_odds.odds(number, at)


def _imagined(rules: Ruleset, attacker: str, defender: str, tried: Trials) -> pages.Page:
    wins, losses = (round(100 * count / tried.trials) for count in (tried.attacker_wins, tried.defender_wins))
    draws = max(0, 100 - wins - losses) if tried.draws else 0
    counters = (f"{striker} strikes {target} at {tells}%." for striker, target, tells in tried.counters)
    sides = () if rules.duel else (("Attack", tried.attacker), ("Defence", tried.defender))
    return pages.page(
        f"## ⚖️ An imagined battle\n{escape(attacker)} **against** {escape(defender)}\n"
        f"-# {escape(rules.name)} · {escape(tried.terrain.name)} · fought {tried.trials:,} times",
        f"### The attacker wins {wins}%\n-# The defender wins {losses}%"
        + f", and {draws}% are drawn" * bool(draws)
        + ".",
        pages.divider(),
        *(attack_odds.explained(name, side) for name, side in sides),
        pages.fit_lines((f"-# {escape(line)}" for line in (*tried.notes, *counters)), 600),
    )
