"""A duel commanded by hand, one strike a press."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from discord import ButtonStyle, ui
from msgspec.structs import replace

from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.chat.council.by_hand import choices_made, choose, finish, interrupted, plays_alone, require_battle
from hegemon_bot.chat.council.lulls import lull_page
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import HOME, Step, deed, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, fit_lines, row
from hegemon_engine.ai.strikes import ranked_strikes, standing
from hegemon_engine.model.armies import Army, SetPlan
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.rules.duel import Line
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.duels import duel_report, regiment_label, strike_outlook

RUN = 5
"""The suggested strikes that one press can make."""
_SECTION_TEXT = 900


def command_button(council: Council) -> ui.Button[Any] | None:
    """For the home page: one switch for all the armies that are bound for a battle."""
    if not plays_alone(council) or not (armies := _attackers(council.view)):
        return None
    if all(army.plan.by_hand for army in armies):
        return council.button("Let battles finish themselves", _command(False), emoji="🎲")
    return council.button("Command battles by hand", _command(True), emoji="👆")


def _attackers(view: View) -> list[Army]:
    return [army for army in view.armies.values() if view.rules.duel and army.target in view.foreign_cities]


@deed("duel-command")
async def _command(council: Council, by_hand: bool) -> None:
    await council.give_from(
        lambda view: [
            SetPlan(army.id, replace(army.plan, by_hand=by_hand))
            for army in _attackers(view)
            if army.plan.by_hand != by_hand
        ]
    )


def battle_page(council: Council, striker: int | None = None) -> Page:
    """What is pressed most is last, where it stays put as the lists above grow shorter."""
    if (need := jobs.battle_in(council.sitting.campaign.battle)) is None:
        return interrupted(council)
    if need.lull:
        return lull_page(council, need, need.lull)
    rules, number, told = council.view.rules, choices_made(council), duel_report(council.view, need)
    ranked = ranked_strikes(rules, need)
    striker = striker if striker is not None and striker in standing(need.ours) else ranked[0][0]
    targets = [target for each, target in ranked if each == striker]
    strikers = (
        Entry(
            f"With {regiment_label(rules, need.ours, at)}",
            _aim(at),
            _at_best(rules, need, ranked, at),
            chosen=at == striker,
        )
        for at in standing(need.ours)
    )
    blows = (
        Entry(
            regiment_label(rules, need.theirs, at),
            _strike(number, striker, at),
            strike_outlook(rules, need, striker, at).capitalize(),
        )
        for at in targets
    )
    suggested = (
        f"{'Suggested' if striker == ranked[0][0] else 'Its best'}: **{escape(_arm(rules, need.ours, striker))}** on "
        f"their **{escape(_arm(rules, need.theirs, targets[0]))}**"
    )
    outlook = strike_outlook(rules, need, striker, targets[0])
    return council.page(
        f"-# Turn {council.view.turn} · every strike is final\n## ⚔️ {escape(told.title)}",
        *(
            fit_lines([f"**{escape(each.heading)}**", *(f"-# {markdown(line)}" for line in each.lines)], _SECTION_TEXT)
            for each in told.sections
        ),
        divider(),
        council.menu("Strike with…", strikers),
        council.menu("Strike at…", blows),
        suggested,
        row(
            council.button(f"Strike: {outlook}", _strike(number, striker, targets[0]), ButtonStyle.success, emoji="⚔️"),
            council.button(f"×{RUN}", _run(number)) if striker == ranked[0][0] else None,
            council.button("Finish…", _leaving()),
        ),
        back=None,
    )


def _arm(rules: Ruleset, line: Line, at: int) -> str:
    return regiment_label(rules, line, at).rpartition(" (")[0]


def _at_best(rules: Ruleset, need: NeedsChoice, ranked: list[tuple[int, int]], striker: int) -> str:
    target = next(target for each, target in ranked if each == striker)
    return f"{strike_outlook(rules, need, striker, target).capitalize()} in {_arm(rules, need.theirs, target)}"


@screen("duel-aim")
async def _aim(council: Council, striker: int) -> Page:
    require_battle(council)
    return battle_page(council, striker)


@screen("duel-leaving")
async def _leaving(council: Council) -> Page:
    require_battle(council)
    return council.page(
        "### Finish the battle?\nYour regiments can make the suggested strike every time, "
        "or strike at random, as the enemy's do.",
        row(
            council.button("As suggested", _run_out(choices_made(council)), ButtonStyle.success),
            council.button("At random", finish(choices_made(council)), ButtonStyle.danger),
            council.button("Keep command", HOME),
        ),
        back=None,
    )


@deed("duel-strike")
async def _strike(council: Council, number: int, striker: int, target: int) -> Step:
    await choose(council, number, Choice(striker, target))
    return HOME


@deed("duel-run")
async def _run(council: Council, first: int) -> Step:
    return await _strike_as_suggested(council, range(first, first + RUN))


@deed("duel-run-out")
async def _run_out(council: Council, first: int) -> Step:
    return await _strike_as_suggested(council, count(first))


async def _strike_as_suggested(council: Council, numbers: Iterable[int]) -> Step:
    """Each is stored before the next is chosen. It stops with the battle, or if another press gets in between."""
    for number in numbers:
        need = jobs.battle_in(council.sitting.campaign.battle)
        choice = Choice(*ranked_strikes(council.view.rules, need)[0]) if need and not need.lull else Choice()
        if not await choose(council, number, choice):
            break
    return HOME
