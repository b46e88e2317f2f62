"""The council's first page: the map, the stocks, the news, what needs the player, and Ready."""

import asyncio
import contextlib
from typing import Any

from discord import ButtonStyle, ui
from discord.utils import format_dt

from hegemon_bot.campaigns.errors import InBattleError, SealedError
from hegemon_bot.chat import studies
from hegemon_bot.chat.council import advising, deciding, duelling, hot_seat
from hegemon_bot.chat.council.courting.suits import courting, has_suits
from hegemon_bot.chat.council.domestic.parts import accounts
from hegemon_bot.chat.council.foreign.tidings import tidings
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.pictures import map_picture
from hegemon_bot.chat.council.returning import welcome
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import HOME, Step, deed, go, screen
from hegemon_bot.chat.hosting.card import chronicle_button, dice_line, verdict, which_turn
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.standings import ranking
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import MOST_TEXT, Page, Part, clip, divider, fit_lines, in_leaves, row
from hegemon_bot.chat.replies import acknowledge
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_engine.ai.advice import Advice
from hegemon_engine.core.numbers import figure, listing
from hegemon_engine.model.deals import DealProposed, Decline, Propose
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.rules.commissions import ruin
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import change
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.reports import Severity, report

MOST_NEWS, NEWS_TEXT = 4, 600
MOST_WARNINGS, WARNINGS_TEXT = 2, 280
PLACINGS_TEXT = 1200
MORE_NEWS = "📰 There is news in the report."


@screen("home")
async def home(council: Council) -> Page:
    if (campaign := council.sitting.campaign).solo and campaign.sealed:
        await council.campaigns.turns.settled(campaign)
        await council.refresh()
    await council.mark_seen()
    if council.sitting.campaign.in_battle:
        return duelling.battle_page(council)
    if council.sitting.campaign.phase is Phase.ENDED:
        return await _finished(council)
    if not council.view.cities:
        return await _fallen(council)
    picture, briefing = await asyncio.gather(map_picture(council), council.study(studies.briefing))
    news, abroad, greeting = await _news(council), await tidings(council), await welcome(council)
    masthead = await _masthead(council)
    for fewer in range(advising.MOST_SHOWN):
        page = _briefed(council, masthead, greeting, picture, briefing, news, abroad, fewer)
        if page.view().content_length() <= MOST_TEXT:
            return page
    return _briefed(council, masthead, greeting, picture, briefing, MORE_NEWS, abroad, advising.MOST_SHOWN)


def _is_answer(council: Council, advice: Advice) -> bool:
    """To an offer, which the tidings already show."""
    waiting = council.sitting.mail.received
    return any(isinstance(order, Propose | Decline) and order.nation in waiting for order in advice.orders)


def _briefed(
    council: Council,
    masthead: str,
    greeting: Part,
    picture: Part,
    briefing: studies.Briefing,
    news: str,
    abroad: list[Part],
    fewer: int,
) -> Page:
    """A greeting, an event and tidings take the place of some advice, and `fewer` takes more away."""
    view, calls = council.view, [*abroad, *deciding.dilemma_parts(council, briefing.advice)]
    advice = [each for each in briefing.advice if not deciding.is_decision(each) and not _is_answer(council, each)]
    most = max(1, advising.MOST_SHOWN - len(calls) - (greeting is not None) - fewer)
    undecided = bool(view.nation.dilemma and view.nation.dilemma.option is None)
    warnings = _warnings(briefing, advice[:most])
    return council.page(
        masthead,
        greeting,
        picture,
        _stocks(view, briefing),
        "\n".join(filter(None, (warnings, news))),
        divider(),
        *calls,
        *(
            advising.needs_you(council, advice, most, warned=bool(warnings))
            if advice or not (undecided or abroad)
            else ()
        ),
        row(duelling.command_button(council)),
        row(
            advising.accept_all_button(council, briefing.advice),
            _ready_button(council, due=not advice and not undecided),
        ),
        divider(),
        row(*(council.button(name.title(), go(name)) for name in ("armies", "cities", "map", "report"))),
        _more(council),
        back=None,
    )


@deed("ready")
async def ready(council: Council, done: bool, warned: bool = False) -> Step | Page:
    """The last to be ready is shown the new turn, and so is whoever presses again while it resolves.

    Somebody with several seats is shown none of them, so that the screen can be handed on.
    """
    campaigns, campaign = council.campaigns, council.sitting.campaign
    spent = any(isinstance(order, Commission) for order in council.draft.orders)
    if done and spent and not warned and not campaign.in_battle and (warning := ruin(council.view)):
        return _second_thoughts(council, warning)
    await acknowledge(council.interaction)
    with contextlib.suppress(*[SealedError, InBattleError] * done):
        await campaigns.turns.set_ready(
            campaign.id, council.interaction.user.id, campaign.revision, ready=done, nation=council.sitting.seat.nation
        )
    await council.await_turn()
    return hot_seat.seats() if done and hot_seat.waiting(council) else HOME


def _second_thoughts(council: Council, warning: str) -> Page:
    return council.page(
        f"### ⚠️ End the turn like this?\n{escape(warning)}\n-# Until then, this turn's spending can be taken back.",
        row(
            council.button("Change my orders", go("orders"), ButtonStyle.primary),
            council.button("End turn anyway", ready(True, True), ButtonStyle.danger),
        ),
    )


async def _fallen(council: Council) -> Page:
    if StartOver() in council.draft.orders:
        fate = "Your people will found a new capital on free land when this turn resolves."
        choice = council.button("Stay fallen", undoing(StartOver()))
    else:
        fate = "You can start over with a new capital on free land, or watch how it ends."
        choice = council.button("Start over", ordering(StartOver()), ButtonStyle.primary)
    return council.page(
        await _masthead(council),
        await welcome(council),
        await council.study(studies.political_map),
        await _news(council),
        *await tidings(council),
        f"### 💀 Your nation has fallen\n{fate}",
        row(choice, _ready_button(council, due=bool(council.draft.orders))),
        _records(council),
        back=None,
    )


async def _finished(council: Council) -> Page:
    campaign, view = council.sitting.campaign, council.view
    won = view.victory is not None and view.victory.kind != "draw" and view.nation.id in view.victory.winners
    ending = verdict(campaign, view) if view.victory or not campaign.solo else f"You gave it up in turn {view.turn}."
    lost = view.victory is not None and view.victory.kind == "defeat"
    title = "You have won" if won else "You have lost" if lost else "The game is over"
    (placings,), leaves = council.paged(in_leaves(ranking(campaign, view).values(), PLACINGS_TEXT), 1)
    again = (
        "`/campaign new`"
        if not campaign.solo
        else f"`/solo ruleset:{view.rules.name}`"
        if view.terms.map
        else "`/solo`"
    )
    return council.page(
        f"-# {escape(campaign.name)} · {year_label(view)}\n## {title}\n{ending}",
        await council.study(studies.political_map),
        _reckoning(view) if view.rules.contest.every_city else f"### Final standings\n{placings}",
        leaves,
        row(chronicle_button(campaign)),
        _records(council),
        f"-# {again} starts another." + ("" if view.terms.map else f"\n{dice_line(campaign)}"),
        back=None,
    )


def _reckoning(view: View) -> str:
    """Of a game that is won by holding every city."""
    played, held = view.turn - 1, len(view.cities)
    if view.foreign_cities:
        left = clip(listing(city.name for city in view.foreign_cities.values()), 600)
        return f"You held **{held} of {held + len(view.foreign_cities)} cities**. Never taken: {escape(left)}."
    spare = view.terms.last_turn - played
    margin = f"with {counted(spare, 'turn')} to spare" if spare else "on the very last"
    return f"You held **all {held} cities** after {counted(played, 'turn')}, {margin}."


async def _masthead(council: Council) -> str:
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
        lines.append(deadline_line(campaign))
        if council.sitting.seat.ready:
            waiting = sum(not seat.ready for seat in campaign.active_seats)
            others = f", and {counted(waiting, 'player is', 'players are')} not" if waiting else ""
            lines.append(f"✅ You are ready{others}. Your orders can still be changed.")
        if until := council.sitting.seat.away_until:
            lines.append(f"🌴 Away until {format_dt(until, 'f')}, so nobody waits for this nation.")
    return "\n".join(lines)


def _stocks(view: View, briefing: studies.Briefing) -> str:
    """Each is held together by spaces that do not break, so that a phone wraps the line between them."""
    if view.rules.actions:
        return accounts(view, briefing.changes, briefing.upkeep)
    stocks = [
        f"{escape(resource.capitalize())} **{figure(held)}** ({change(briefing.changes[resource].total)})"
        for resource, held in view.nation.stocks.items()
    ]
    science = [f"Science {change(briefing.science)}"] if view.rules.technologies else []
    return " · ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in stocks + science)


def _warnings(briefing: studies.Briefing, shown: list[Advice]) -> str:
    """Those that no advice already gives as its reason."""
    reasons = " ".join(advice.reason for advice in shown)
    fresh = [warning for warning in briefing.warnings if warning.removesuffix(".") not in reasons]
    return fit_lines((f"⚠️ {escape(warning)}" for warning in fresh[:MOST_WARNINGS]), WARNINGS_TEXT)


async def _news(council: Council) -> str:
    if council.view.turn == 1:
        return "-# Your story begins. Accept your advisors' proposals or give your own orders; `/help` explains."
    events = await council.campaigns.desk.events(council.sitting)
    lines = report(council.view, [each for each in events if not isinstance(each, DealProposed)])
    told = [f"{each.emoji} {markdown(each.text)}" for each in lines if each.severity < Severity.ROUTINE][:MOST_NEWS]
    while len("\n".join(told)) > NEWS_TEXT:
        told.pop()
    if told and len(lines) > len(told):
        told.append(f"-# The report has {len(lines) - len(told)} more.")
    quiet = all(each.severity is Severity.ROUTINE for each in lines)
    return "\n".join(told) or ("-# Last turn was quiet." if quiet else MORE_NEWS)


def _ready_button(council: Council, *, due: bool) -> ui.Button[Any]:
    style = ButtonStyle.success if due else ButtonStyle.primary
    if council.sitting.campaign.solo and not council.seats[1:]:
        return council.button("End turn", ready(True), style)
    if council.sitting.seat.ready:
        return council.button("Not ready", ready(False))
    return council.button("Ready", ready(True), style)


def _records(council: Council) -> Part:
    names = ["map", "report", "scores", "games", *["seats"] * bool(council.seats[1:])]
    return row(*(council.button(name.title(), go(name)) for name in names))


def _more(council: Council) -> Part:
    view = council.view
    offers = len(council.sitting.mail.received)
    goal = view.rules.technologies.get(view.nation.goal)
    research = Entry("Research", go("research"), f"Toward {goal.name}" if goal else "No goal is set", "🔬")
    diplomacy = Entry(
        "Diplomacy",
        go("diplomacy"),
        f"{counted(offers, 'offer')} for you" if offers else "Deals, letters, war and peace",
        "🤝",
    )
    others = len(view.standings) > 1
    means = ["Bribes", "propaganda", *["families"] * bool(view.rules.nobles), *["quests"] * bool(view.rules.quests)]
    return council.menu(
        "Research, diplomacy, orders and more…" if view.rules.technologies and others else "Orders, rules and more…",
        [
            *[Entry("Seats", hot_seat.seats(), "Switch to another of your nations", "🪑")] * bool(council.seats[1:]),
            *[research] * bool(view.rules.technologies),
            Entry(
                "Nation", go("nation"), "Where each number comes from" + "; policies" * (not view.rules.actions), "👑"
            ),
            *[diplomacy] * others,
            *[Entry("Win cities over", courting(), listing(means), "💛")] * has_suits(view),
            Entry("Orders", go("orders"), f"{len(council.draft.orders)} given this turn; cancel or write some", "📜"),
            *[Entry("Scores", go("scores"), "Who leads" + "; ambitions" * bool(view.challenges), "🏆")] * others,
            Entry("Rules", go("rules"), "Look anything up", "📖"),
            Entry(
                "Games",
                go("games"),
                "Switch to another of your games" + ", or save this one" * council.sitting.campaign.solo,
                "🎲",
            ),
        ],
    )
