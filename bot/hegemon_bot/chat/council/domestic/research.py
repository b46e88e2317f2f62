"""Research: what is being learnt, what could be, far goals by era, and breakthroughs."""

from collections.abc import Iterable

from hegemon_bot.chat import picture_jobs
from hegemon_bot.chat.council.domestic import common
from hegemon_bot.chat.council.domestic.nation import why
from hegemon_bot.chat.council.domestic.rules import rules_on
from hegemon_bot.chat.council.ordering import ordering
from hegemon_bot.chat.council.pictures import illustration
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, clip, divider, fit_lines, row
from hegemon_engine.core.numbers import Milli, figure
from hegemon_engine.model.research import Research
from hegemon_engine.rules.changes import entry
from hegemon_engine.rules.forecast import Forecast
from hegemon_engine.rules.research import available, path_to
from hegemon_engine.rules.score import era_of
from hegemon_engine.ruleset.cities import SCIENCE
from hegemon_engine.view import View
from hegemon_renderer.words import research as words
from hegemon_renderer.words.breakdowns import change
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.names import counted

MOST_ON_A_CARD = 20
"""A card of more technologies or breakthroughs would be too tall for Discord to show legibly, so they are listed."""


@screen("research")
async def research(council: Council) -> Page:
    view, outlook = council.view, await common.outlook_of(council)
    if not view.rules.technologies:
        return await _without_a_tree(council, outlook)
    rules, nation, science = view.rules, view.nation, outlook.science.total
    ready = available(rules, nation)
    known = f"{len(nation.technologies)} of {len(rules.technologies)} technologies"
    lines = (f"**{escape(rules.technologies[key].name)}** · {escape(words.opens(rules, key))}" for key in ready)
    tree = await illustration(council, picture_jobs.tree)
    return council.page(
        "## Research" if tree else f"## Research\n-# {escape(rules.eras[era_of(rules, nation)])} era · {known}",
        f"🔬 Learning {markdown(words.learning(view, science))}\n"
        f"-# {words.gathered(view)}, {change(science)} this turn",
        _goal(view, science),
        tree or (divider() if ready else None),
        None if tree else fit_lines(lines, 1800),
        council.menu("Research next", (_choice(view, key, words.opens(rules, key)) for key in ready)),
        council.menu("Aim further, by era", _eras(view)),
        beside=(
            council.button("Science", why(SCIENCE)),
            council.button("Breakthroughs", _breakthroughs()) if rules.breakthroughs else None,
        ),
    )


@screen("era")
async def _era(council: Council, era: str) -> Page:
    view, science = council.view, (await common.outlook_of(council)).science.total
    rules, name = view.rules, entry(view.rules.eras, era, "era")
    lines, goals = [], []
    for key, technology in rules.technologies.items():
        if technology.era == era and key in view.nation.technologies:
            lines.append(f"✅ {escape(technology.name)}")
        elif technology.era == era:
            way = f"{counted(len(path_to(rules, view.nation, key)), 'step')}, {words.due(view, science, key)}"
            mark, opens = "🎯 " * (key == view.nation.goal), words.opens(rules, key)
            lines.append(f"{mark}**{escape(technology.name)}** · {way}\n-# {escape(opens)}")
            goals.append(_choice(view, key, f"{way} · {opens}"))
    card = await illustration(council, picture_jobs.era, era, science) if 0 < len(lines) <= MOST_ON_A_CARD else None
    return council.page(
        f"## {escape(name)} era\n-# What a goal needs is learnt on the way. Dates are at today's science.",
        card or fit_lines(lines, 2900),
        council.menu("Set a goal", goals),
        council.menu("Another era", _eras(view)),
        back=research(),
    )


@screen("breakthroughs")
async def _breakthroughs(council: Council) -> Page:
    outlook = await common.outlook_of(council)
    return council.page("## Breakthroughs", *await _insight(council, outlook), back=research())


async def _without_a_tree(council: Council, outlook: Forecast) -> Page:
    rules = council.view.rules
    head = f"## Research\n{escape(rules.name)} has no technologies"
    if not rules.breakthroughs:
        return council.page(f"{head}: whatever there is to build is known from the start.")
    return council.page(f"{head} to choose. Knowledge comes by breakthroughs.", *await _insight(council, outlook))


async def _insight(council: Council, outlook: Forecast) -> list[Part]:
    rules, found = council.view.rules, council.view.nation.breakthroughs
    lines = [
        f"{'✅' if key in found else '▫️'} **{escape(each.name)}** · {escape(effects_text(rules, each.effects))}"
        for key, each in sorted(rules.breakthroughs.items(), key=lambda pair: pair[0] not in found)
    ]
    chance = f"💡 **{figure(outlook.insight.total)}%** chance of one this turn\n-# {escape(words.finders(rules))}"
    card = await illustration(council, picture_jobs.breakthroughs) if len(lines) <= MOST_ON_A_CARD else None
    return [
        chance if len(found) < len(rules.breakthroughs) else "You have found them all.",
        card or divider(),
        None if card else fit_lines(lines, 2600),
        row(
            council.button("The chance", why("insight"), emoji="💡"),
            council.button("Cities", go("cities"), emoji="🏠"),
            council.button("Rules", rules_on("concept:breakthroughs"), emoji="📖"),
        ),
    ]


def _goal(view: View, science: Milli) -> str:
    if not (path := words.path(view)):
        return "-# With no goal, the earliest technology is learnt." if available(view.rules, view.nation) else ""
    way = f"\n-# By way of {escape(clip(', '.join(path[:-1]), 400))}" if path[:-1] else ""
    return f"🎯 Goal: **{escape(path[-1])}**, {words.due(view, science, view.nation.goal)}{way}"


def _choice(view: View, key: str, description: str) -> Entry:
    return Entry(view.rules.technologies[key].name, ordering(Research(key)), description)


def _eras(view: View) -> Iterable[Entry]:
    """Those with something left to learn."""
    unknown = [each for key, each in view.rules.technologies.items() if key not in view.nation.technologies]
    for era, name in view.rules.eras.items():
        if left := [each.name for each in unknown if each.era == era]:
            yield Entry(f"{name} era", _era(era), ", ".join(left))
