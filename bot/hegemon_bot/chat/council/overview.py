"""How the nation stands, as the council's first page words it: its masthead, stocks, warnings and news."""

from discord.utils import format_dt

from hegemon_bot.campaigns.guided import is_guided
from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.council.domestic.common import accounts
from hegemon_bot.chat.council.proposals import lines_in
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.hosting.card import which_turn
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import fit_lines
from hegemon_engine.ai.advice import Advice
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.armies import TaskOrder
from hegemon_engine.model.deals import DealProposed
from hegemon_engine.model.incidents import IncidentArose
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import change
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.reports import Severity, report

NEWS_LINES, CROWDED_NEWS_LINES = 4, 2
"""Of a phone. It has the fewer beside an event, tidings or a lesson."""
MOST_WARNINGS, WARNINGS_TEXT = 2, 280
WIDTH = 44
"""The characters in a line of a phone."""
MORE_NEWS = "📰 There is news in the report."


async def masthead(council: Council) -> str:
    campaign, view = council.sitting.campaign, council.view
    title = f"## {escape(view.standings[view.nation.id].name)} · {year_label(view)}"
    lines = [f"-# {escape(campaign.name)} · {await which_turn(council.campaigns, campaign)}", title]
    if view.rules.contest.every_city:
        left, held = campaign.last_turn - view.turn + 1, len(view.cities)
        time = f"**{counted(left, 'turn')}** left" if left > 1 else "**This is the last turn**"
        lines.append(f"You hold **{held} of {held + len(view.foreign_cities)}** cities · {time}")
    if campaign.sealed:
        lines.append("⏳ The turn is being resolved. In a moment `/play` shows the next.")
    elif campaign.solo and campaign.pause:
        lines.append("The turn could not be resolved, but every order is kept. **End turn** tries again.")
    elif not campaign.solo:
        lines.append(deadline_line(campaign, dated=False))
        if council.sitting.seat.ready:
            waiting = sum(not seat.ready for seat in campaign.active_seats)
            others = f", and {counted(waiting, 'player is', 'players are')} not" if waiting else ""
            lines.append(f"✅ You are ready{others}. Your orders can still be changed.")
        if until := council.sitting.seat.away_until:
            lines.append(f"🌴 Away until {format_dt(until, 'f')}, so nobody waits for this nation.")
    return "\n".join(lines)


def stock_line(view: View, briefing: worker_jobs.Briefing) -> str:
    """Each is held together by spaces that do not break, so that a phone wraps the line between them."""
    if view.rules.actions:
        return accounts(view, briefing.changes, briefing.upkeep)
    stocks = [
        f"{escape(resource.capitalize())} **{figure(held)}** ({change(round(briefing.changes[resource].total, -2))})"
        for resource, held in view.nation.stocks.items()
    ]
    science = [f"Science {change(briefing.science)}"] if view.rules.technologies else []
    return "\N{EN SPACE} ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in stocks + science)


def warning_lines(briefing: worker_jobs.Briefing, shown: list[Advice]) -> str:
    """Those that no advice already gives as its reason, or answers with new tasks for the armies concerned."""
    reasons = " ".join(advice.reason for advice in shown)
    recalled = {order.army for advice in shown for order in advice.orders if isinstance(order, TaskOrder)}
    fresh = [
        warning
        for warning, armies in briefing.warnings.items()
        if warning.removesuffix(".") not in reasons and not (armies and recalled.issuperset(armies))
    ]
    return fit_lines((f"⚠️ {escape(warning)}" for warning in fresh[:MOST_WARNINGS]), WARNINGS_TEXT)


async def news_lines(council: Council, room: int) -> str:
    """The worst, and as much more as fits in about `room` lines."""
    if council.view.turn == 1:
        return (
            ""
            if is_guided(council.view) or council.draft.orders
            else "-# Accept your advisors' proposals or give your own orders. `/help` explains."
        )
    events = await council.campaigns.desk.events(council.sitting)
    lines = report(council.view, [each for each in events if not isinstance(each, DealProposed | IncidentArose)])
    notable = [each for each in lines if each.severity < Severity.ROUTINE]
    told = [f"{each.emoji} {markdown(each.gist or each.text)}" for each in notable[:room]]
    while told and lines_in("\n".join(told).replace("*", ""), WIDTH) > (room if told[1:] else NEWS_LINES):
        told.pop()
    if told and len(notable) > len(told):
        told.append(f"-# The report has {len(notable) - len(told)} more.")
    return "\n".join(told) or (MORE_NEWS if notable else "-# Last turn was quiet.")
