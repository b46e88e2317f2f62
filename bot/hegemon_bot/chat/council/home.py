"""The council's first page: the map, the stocks, the news, what needs the player, and Ready."""

import asyncio
import contextlib
from typing import Any, NamedTuple

from discord import ButtonStyle, ui
from discord.utils import format_dt

from hegemon_bot.campaigns.errors import InBattleError, SealedError
from hegemon_bot.campaigns.guided import is_guided
from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.council import advising, duelling, hot_seat, incidents, replays
from hegemon_bot.chat.council.catching_up import welcome
from hegemon_bot.chat.council.courting.foreign_cities import courting, has_suits
from hegemon_bot.chat.council.domestic.common import accounts
from hegemon_bot.chat.council.fanfares import last_fanfare
from hegemon_bot.chat.council.finished import finished, records_row
from hegemon_bot.chat.council.fitting import fits
from hegemon_bot.chat.council.foreign.inbox import tidings
from hegemon_bot.chat.council.guide.pages import Guidance, guidance
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.pictures import map_picture, world_picture
from hegemon_bot.chat.council.proposals import lines_in
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import HOME, Step, deed, go, screen
from hegemon_bot.chat.hosting.card import which_turn
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, fit_lines, row, section
from hegemon_bot.chat.replies import acknowledge
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_engine.ai.advice import Advice
from hegemon_engine.core.numbers import figure, listing
from hegemon_engine.model.deals import DealProposed, Decline, Propose
from hegemon_engine.model.incidents import IncidentArose
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.rules.building_actions import ruin
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.pictures import Picture
from hegemon_renderer.words.breakdowns import change
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.reports import Severity, report

NEWS_LINES, CROWDED_NEWS_LINES = 4, 2
"""Of a phone. It has the fewer beside an event, tidings or a lesson."""
MOST_WARNINGS, WARNINGS_TEXT = 2, 280
GUIDED_ADVICE = 2
BUSINESS_LINES = 15
"""The lines of a phone that advice shares with an event and tidings."""
_WIDTH, _ROW_LINES, _ROW_BUTTONS = 44, 2, 4
"""The characters in a line, the lines that a row of buttons is as tall as, and the buttons that fit in one."""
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
        return await finished(council)
    if not council.view.cities:
        return await _fallen(council)
    picture, briefing = await asyncio.gather(map_picture(council), council.study(worker_jobs.briefing))
    abroad, guide = await tidings(council), await guidance(council)
    crowded = abroad or guide or _is_undecided(council.view)
    news = await _news(council, CROWDED_NEWS_LINES if crowded else NEWS_LINES)
    if guide and guide.alone:
        briefing = briefing._replace(advice=[])
    masthead, greeting, fanfare = await _masthead(council), await welcome(council), await last_fanfare(council)
    replay = isinstance(picture, Picture) and len(await council.campaigns.ledger.lineage(council.sitting.campaign)) > 1
    dossier = _Dossier(masthead, guide, greeting, picture, replay, briefing, news, fanfare, abroad)
    for most in range(GUIDED_ADVICE if guide else advising.MOST_SHOWN, 0, -1):
        for each in (dossier, dossier._replace(replay=False)):
            if fits(page := _briefed(council, each, most)):
                return page
    return _briefed(council, dossier._replace(replay=False, news=MORE_NEWS * bool(news), fanfare=None), 0)


class _Dossier(NamedTuple):
    masthead: str
    guide: Guidance | None
    greeting: Part
    picture: Part
    replay: bool
    briefing: worker_jobs.Briefing
    news: str
    fanfare: Part
    abroad: list[Part]


def _is_undecided(view: View) -> bool:
    return bool(view.nation.dilemma and view.nation.dilemma.option is None)


def _is_answer(council: Council, advice: Advice) -> bool:
    """To an offer, which the tidings already show."""
    waiting = council.sitting.mail.received
    return any(isinstance(order, Propose | Decline) and order.nation in waiting for order in advice.orders)


def _briefed(council: Council, dossier: _Dossier, most: int) -> Page:
    """With at most `most` of the advice, of which an event and tidings take some places."""
    view, briefing, guide = council.view, dossier.briefing, dossier.guide
    calls = [*dossier.abroad, *incidents.dilemma_parts(council, briefing.advice)]
    advice = [each for each in briefing.advice if not incidents.is_decision(each) and not _is_answer(council, each)]
    lines = BUSINESS_LINES - sum(lines_in(part, _WIDTH) if isinstance(part, str) else _ROW_LINES for part in calls)
    most = min(most, max(1, lines // advising.ITEM_LINES))
    undecided = _is_undecided(view)
    warnings = _warnings(briefing, advice[:most])
    quiet = undecided or dossier.abroad or guide
    state: list[Part] = [_stocks(view, briefing), warnings, dossier.news]
    if dossier.replay:
        narrow = -1 if view.rules.actions else 0
        state[narrow] = section(str(state[narrow]), council.button("Replay", replays.replay(view.turn - 1)))
    needs, ways = advising.needs_you(council, advice, most, lines, warned=bool(warnings))
    endings = [
        advising.rest_button(council, advice, most, lines),
        advising.accept_all_button(council, briefing.advice),
        None if guide and guide.ends_turn else _ready_button(council, due=not (advice or undecided or guide)),
    ]
    together = len(ways) + sum(map(bool, endings)) <= _ROW_BUTTONS
    return council.page(
        dossier.masthead,
        *(guide.parts if guide else ()),
        dossier.greeting,
        dossier.picture,
        *_joined([*state, dossier.fanfare, *calls, *(needs if advice or not quiet else ())]),
        None if together else row(*ways),
        row(duelling.command_button(council)),
        row(*ways * together, *endings),
        row(*(council.button(name.title(), go(name)) for name in ("armies", "cities", "map", "report"))),
        _more(council),
        back=None,
    )


def _joined(parts: list[Part]) -> list[Part]:
    """Texts that follow one another become one, since a message has few components to spare."""
    joined: list[Part] = []
    for part in filter(None, parts):
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += f"\n{part}"
        else:
            joined.append(part)
    return joined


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
        await world_picture(council),
        await _news(council, NEWS_LINES),
        *await tidings(council),
        f"### 💀 Your nation has fallen\n{fate}",
        row(choice, _ready_button(council, due=bool(council.draft.orders))),
        records_row(council),
        back=None,
    )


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
        lines.append(deadline_line(campaign, dated=False))
        if council.sitting.seat.ready:
            waiting = sum(not seat.ready for seat in campaign.active_seats)
            others = f", and {counted(waiting, 'player is', 'players are')} not" if waiting else ""
            lines.append(f"✅ You are ready{others}. Your orders can still be changed.")
        if until := council.sitting.seat.away_until:
            lines.append(f"🌴 Away until {format_dt(until, 'f')}, so nobody waits for this nation.")
    return "\n".join(lines)


def _stocks(view: View, briefing: worker_jobs.Briefing) -> str:
    """Each is held together by spaces that do not break, so that a phone wraps the line between them."""
    if view.rules.actions:
        return accounts(view, briefing.changes, briefing.upkeep)
    stocks = [
        f"{escape(resource.capitalize())} **{figure(held)}** ({change(round(briefing.changes[resource].total, -2))})"
        for resource, held in view.nation.stocks.items()
    ]
    science = [f"Science {change(briefing.science)}"] if view.rules.technologies else []
    return "\N{EN SPACE} ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in stocks + science)


def _warnings(briefing: worker_jobs.Briefing, shown: list[Advice]) -> str:
    """Those that no advice already gives as its reason."""
    reasons = " ".join(advice.reason for advice in shown)
    fresh = [warning for warning in briefing.warnings if warning.removesuffix(".") not in reasons]
    return fit_lines((f"⚠️ {escape(warning)}" for warning in fresh[:MOST_WARNINGS]), WARNINGS_TEXT)


async def _news(council: Council, room: int) -> str:
    """The worst, and as much more as fits in about `room` lines."""
    if council.view.turn == 1:
        return (
            ""
            if is_guided(council.view)
            else "-# Accept your advisors' proposals or give your own orders. `/help` explains."
        )
    events = await council.campaigns.desk.events(council.sitting)
    lines = report(council.view, [each for each in events if not isinstance(each, DealProposed | IncidentArose)])
    notable = [each for each in lines if each.severity < Severity.ROUTINE]
    told = [f"{each.emoji} {markdown(each.gist or each.text)}" for each in notable[:room]]
    while told and lines_in("\n".join(told).replace("*", ""), _WIDTH) > (room if told[1:] else NEWS_LINES):
        told.pop()
    if told and len(notable) > len(told):
        told.append(f"-# The report has {len(notable) - len(told)} more.")
    return "\n".join(told) or (MORE_NEWS if notable else "-# Last turn was quiet.")


def _ready_button(council: Council, *, due: bool) -> ui.Button[Any]:
    style = ButtonStyle.success if due else ButtonStyle.primary
    if council.sitting.campaign.solo and not council.seats[1:]:
        return council.button("End turn", ready(True), style)
    if council.sitting.seat.ready:
        return council.button("Not ready", ready(False))
    return council.button("Ready", ready(True), style)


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
    chief = [*["research"] * bool(view.rules.technologies), *["diplomacy"] * others, "orders", "rules"]
    means = ["Bribes", "propaganda", *["families"] * bool(view.rules.nobles), *["quests"] * bool(view.rules.quests)]
    return council.menu(
        f"{', '.join(chief[:3])} and more…".capitalize(),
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
