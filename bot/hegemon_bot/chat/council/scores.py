"""The scores, and the charts of score, people and power."""

from typing import Any

from discord import ui

from hegemon_bot.chat import picture_jobs
from hegemon_bot.chat.council.pictures import illustration
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.hosting.standings import ambition_lines, places, ranking
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, divider, fit_lines, in_leaves, row
from hegemon_bot.chat.replies import acknowledge, wishes_of
from hegemon_engine.rules.pace import year_label
from hegemon_engine.rules.score import score_of
from hegemon_renderer.pictures import Picture
from hegemon_renderer.scene.cards.trends import TITLES, Census, Trend, caveat, latest
from hegemon_renderer.words.standings import ordinal

RANKING_TEXT = 700
FEW = 6
_TABS = {Trend.PEOPLE: "👥", Trend.POWER: "⚔️"}


@screen("scores")
async def scores(council: Council) -> Page:
    """The chart ranks the leaders, so in a large game only the players are listed under it."""
    campaign, view = council.sitting.campaign, council.draft.opening
    text_only = (await wishes_of(council.interaction)).text_only
    chart = None if text_only else await _chart(council, await _past(council, Trend.SCORES), Trend.SCORES)
    whole = not chart or len(view.standings) <= FEW
    listed = (line for nation, line in ranking(campaign, view).items() if whole or nation in campaign.played)
    leaf, leaves = council.paged(in_leaves(listed, RANKING_TEXT), 1)
    ambitions = fit_lines(ambition_lines(view), 1100)
    place = f"{ordinal(places(view)[view.nation.id])} of {len(view.standings)}"
    own = score_of(view.rules, view.land, view.nation, view.cities.values())
    points = " · ".join(f"{escape(line.label)}: {line.amount:,}" for line in own.lines)
    ending = f"-# Unless somebody wins sooner, the best score after turn {campaign.last_turn} wins."
    if view.rules.contest.every_city:
        ending = f"-# Only taking every city by turn {campaign.last_turn} wins."
    return council.page(
        f"## Scores · {year_label(view)}",
        chart,
        row(council.button("Standings", _standings()) if not whole else None, *_tabs(council, Trend.SCORES)),
        *leaf,
        leaves,
        divider(),
        f"**Your {own.total:,} points**" + f" · {place}" * bool(leaves or chart) + f"\n-# {points}" * bool(points),
        ambitions
        and f"### Ambitions\n{ambitions}\n-# Honours go to the leaders when the age ends, and count as points.",
        ending if campaign.under_way else None,
    )


@screen("standings")
async def _standings(council: Council) -> Page:
    view = council.draft.opening
    (leaf,), leaves = council.paged(in_leaves(ranking(council.sitting.campaign, view).values(), 2 * RANKING_TEXT), 1)
    return council.page(f"## Standings · {year_label(view)}", leaf, leaves, back=scores())


@screen("trend")
async def trend(council: Council, shown: Trend) -> Page:
    """Without its chart it lists the latest counts, each with an earlier one."""
    view, past = council.draft.opening, await _past(council, shown)
    head = f"## {shown.capitalize()} · {year_label(view)}"
    if chart := await _chart(council, past, shown):
        return council.page(head, chart, back=scores(), beside=_tabs(council, shown))
    before, lines = past[len(past) // 2 - 1], []
    for nation, (turn, amount) in latest(past, shown).items():
        earlier = before.counts[shown].get(nation) if before.turn < turn else None
        stale = f" when last known, in turn {turn}" * (turn < view.turn)
        since = "" if earlier is None else f" · {earlier:,} in turn {before.turn}"
        lines.append(f"**{escape(view.standings[nation].name)}** · {amount:,}{stale}{since}")
    leaf, leaves = council.paged(in_leaves(lines, 2400), 1)
    note = " · ".join(filter(None, (TITLES[shown], caveat(view, past, shown))))
    return council.page(f"{head}\n-# {note}", *leaf, leaves, back=scores(), beside=_tabs(council, shown))


async def _past(council: Council, shown: Trend) -> list[Census]:
    await acknowledge(council.interaction)
    return await council.campaigns.censuses.past(council.sitting.campaign, council.view.nation.id, shown)


async def _chart(council: Council, past: list[Census], shown: Trend) -> Picture | None:
    """It takes two turns to make a line."""
    played = sorted(council.sitting.campaign.played)
    return await illustration(council, picture_jobs.trend, past, shown, played) if past[1:] else None


def _tabs(council: Council, here: Trend) -> list[ui.Button[Any]]:
    others = ((each, emoji) for each, emoji in _TABS.items() if each is not here)
    return [council.button(each.capitalize(), trend(each), emoji=emoji) for each, emoji in others]
