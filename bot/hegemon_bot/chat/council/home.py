"""The council's first page: the map, the stocks, the news, what needs the player, and Ready."""

import asyncio
from typing import NamedTuple

from discord import ButtonStyle

from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.council import advising, duelling, hot_seat, incidents, overview, replays
from hegemon_bot.chat.council.catching_up import welcome
from hegemon_bot.chat.council.courting.foreign_cities import courting, has_suits
from hegemon_bot.chat.council.fanfares import last_fanfare
from hegemon_bot.chat.council.finished import finished, records_row
from hegemon_bot.chat.council.fitting import fits
from hegemon_bot.chat.council.foreign.inbox import tidings
from hegemon_bot.chat.council.guide.pages import Guidance, guidance
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.pictures import map_picture, world_picture
from hegemon_bot.chat.council.proposals import lines_in
from hegemon_bot.chat.council.ready import ready_button
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.pages import Page, Part, row, section
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_engine.ai.advice import Advice
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.view import View
from hegemon_renderer.pictures import Picture
from hegemon_renderer.words.names import counted

GUIDED_ADVICE = 2
BUSINESS_LINES = 15
"""The lines of a phone that advice shares with an event, tidings and warnings."""
_ROW_LINES, _ROW_BUTTONS = 2, 4
"""The lines that a row of buttons is as tall as, and the buttons that fit in one."""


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
    news = await overview.news_lines(council, overview.CROWDED_NEWS_LINES if crowded else overview.NEWS_LINES)
    if guide and guide.alone:
        briefing = briefing._replace(advice=[])
    masthead, greeting, fanfare = await overview.masthead(council), await welcome(council), await last_fanfare(council)
    replay = isinstance(picture, Picture) and len(await council.campaigns.ledger.lineage(council.sitting.campaign)) > 1
    dossier = _Dossier(masthead, guide, greeting, picture, replay, briefing, news, fanfare, abroad)
    for most in range(GUIDED_ADVICE if guide else advising.MOST_SHOWN, 0, -1):
        for each in (dossier, dossier._replace(replay=False)):
            if fits(page := _briefed(council, each, most)):
                return page
    return _briefed(council, dossier._replace(replay=False, news=overview.MORE_NEWS * bool(news), fanfare=None), 0)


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
    """With at most `most` of the advice, of which an event and tidings take some places. Warnings make it briefer."""
    view, briefing, guide = council.view, dossier.briefing, dossier.guide
    calls = [*dossier.abroad, *incidents.dilemma_parts(council, briefing.advice)]
    advice = [each for each in briefing.advice if not incidents.is_decision(each) and not _is_answer(council, each)]
    lines = BUSINESS_LINES - sum(
        lines_in(part, overview.WIDTH) if isinstance(part, str) else _ROW_LINES for part in calls
    )
    most = min(most, max(1, lines // advising.ITEM_LINES))
    undecided = _is_undecided(view)
    warnings = overview.warning_lines(briefing, advice[:most])
    lines -= lines_in(warnings, overview.WIDTH)
    quiet = undecided or dossier.abroad or guide
    state: list[Part] = [overview.stock_line(view, briefing), warnings, dossier.news]
    if dossier.replay:
        narrow = -1 if view.rules.actions else 0
        state[narrow] = section(str(state[narrow]), council.button("Replay", replays.replay(view.turn - 1)))
    needs, ways = advising.needs_you(council, advice, most, lines, warned=bool(warnings))
    endings = [
        advising.rest_button(council, advice, most, lines),
        advising.accept_all_button(council, briefing.advice),
        None if guide and guide.ends_turn else ready_button(council, due=not (advice or undecided or guide)),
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


async def _fallen(council: Council) -> Page:
    if StartOver() in council.draft.orders:
        fate = "Your people will found a new capital on free land when this turn resolves."
        choice = council.button("Stay fallen", undoing(StartOver()))
    else:
        fate = "You can start over with a new capital on free land, or watch how it ends."
        choice = council.button("Start over", ordering(StartOver()), ButtonStyle.primary)
    return council.page(
        await overview.masthead(council),
        await welcome(council),
        await world_picture(council),
        await overview.news_lines(council, overview.NEWS_LINES),
        *await tidings(council),
        f"### 💀 Your nation has fallen\n{fate}",
        row(choice, ready_button(council, due=bool(council.draft.orders))),
        records_row(council),
        back=None,
    )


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
