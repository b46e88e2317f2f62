"""What a player is told on coming back: the turns that they missed, and the orders given for them in the last."""

import asyncio

from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.hosting.standings import places
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, clip, divider, in_leaves, section
from hegemon_bot.chat.replies import acknowledge
from hegemon_engine.model.armies import Merge, SetPlan, Split
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.deals import DealProposed
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import add, draft_of
from hegemon_engine.view import View
from hegemon_renderer.words.armies import naming_view
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.news import News, Severity
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.reports import report
from hegemon_renderer.words.spans import plain
from hegemon_renderer.words.standings import ordinal

MOST_SHOWN, ORDER_TEXT, LEAF_TEXT = 2, 80, 1500
MOST_TURNS = 30
"""A longer absence is told only from this many turns back."""


async def welcome(council: Council) -> Part:
    """For the council's first page, until the player is ready. It takes the room of one piece of advice."""
    seat = council.sitting.seat
    if seat.ready or (missed := len(await _unseen(council)) - 1) < 1:
        return None
    greeting = f"{counted(missed, 'turn')} went by without you."
    if seat.missed:
        greeting = f"You missed {counted(seat.missed, 'turn')}, and your nation is yours again."
    lines = [f"👋 **Welcome back.** {greeting}"]
    if seat.stood_in:
        given = sorted(await _given(council), key=lambda each: each[0])
        lines.append(_summary(council, len(given)))
        lines += [f"→ {escape(clip(words, ORDER_TEXT))}" for _, words in given[:MOST_SHOWN]]
    return section("\n".join(lines), council.button("Catch up", digest()))


@screen("digest")
async def digest(council: Council) -> Page:
    """The news of every turn that they did not see, worst first, and then the orders given for them in the last."""
    campaign, archive, seat = council.sitting.campaign, council.campaigns.archive, council.sitting.seat
    if len(unseen := await _unseen(council)) < 2:
        raise RefusedError("You played the last turn yourself. The report tells what happened in it.")
    await acknowledge(council.interaction)
    news: list[tuple[int, News]] = []
    for revision in reversed(unseen[-MOST_TURNS:]):
        view = await archive.view(campaign, seat.nation, revision)
        events = await council.campaigns.desk.events(council.sitting, revision)
        lasting = [each for each in events if not isinstance(each, DealProposed)]
        news += [(view.turn - 1, each) for each in report(view, lasting) if each.severity < Severity.ROUTINE]
    news.sort(key=lambda each: each[1].severity)
    lines = [f"{each.emoji} Turn {turn}: {markdown(each.text)}" for turn, each in news]
    lines = lines or ["Nothing of note befell you."]
    if seat.stood_in:
        given = await _given(council)
        lines += [f"\n**{_summary(council, len(given))}**", *(f"- {escape(words)}" for _, words in given)]
    (leaf,), leaves = council.paged(in_leaves(lines, LEAF_TEXT), 1)
    then = await archive.view(campaign, seat.nation, unseen[-MOST_TURNS:][0])
    played = len(await council.campaigns.ledger.lineage(campaign)) - 1
    first, last = campaign.turn - min(len(unseen), MOST_TURNS, played), campaign.turn - 1
    span = f"Turns {first} to {last}" if first < last else f"Turn {last}"
    return council.page(
        f"## While you were away\n-# {span}, worst first\n{_fortunes(then, council.draft.opening)}",
        divider(),
        leaf,
        leaves,
        beside=[council.button("Reports", go("report"))],
    )


async def _unseen(council: Council) -> list[int]:
    """The revisions since their last visit, the present one among them."""
    campaign, seat = council.sitting.campaign, council.sitting.seat
    last_seen = seat.seen if council.sitting.unseen else seat.seen_before
    if campaign.solo or campaign.revision - last_seen < 2:
        return []
    return [revision for revision in await council.campaigns.ledger.lineage(campaign) if revision > last_seen]


def _fortunes(then: View, now: View) -> str:
    figures = [
        (len(view.cities), f"{view.standings[view.nation.id].score:,}", ordinal(places(view)[view.nation.id]))
        for view in (then, now)
    ]
    return " · ".join(
        f"{name} **{after}**" if before == after else f"{name} {before} → **{after}**"
        for name, before, after in zip(("Cities", "Score", "Place"), *figures, strict=True)
    )


def _summary(council: Council, orders: int) -> str:
    who, turn = "a rival" if council.sitting.seat.rival_played else "the caretaker", council.sitting.campaign.turn - 1
    return f"In turn {turn} {who} " + (f"gave {counted(orders, 'order')}:" if orders else "found nothing to change.")


async def _given(council: Council) -> list[tuple[bool, str]]:
    archive, campaign, nation = council.campaigns.archive, council.sitting.campaign, council.sitting.seat.nation
    view = await archive.view(campaign, nation, (await council.campaigns.ledger.lineage(campaign))[-2])
    return await asyncio.to_thread(_in_words, view, await archive.orders(campaign, nation))


def _in_words(view: View, orders: tuple[Order, ...]) -> list[tuple[bool, str]]:
    """Whether each only makes ready for another, and its words as things stood when it was given."""
    draft, told = draft_of(view), []
    for order in orders:
        before = draft.view
        draft = draft if isinstance(after := add(draft, order), Refusal) else after
        words = plain(describe(naming_view(before, draft.view, order), order))
        told.append((isinstance(order, Split | Merge | SetPlan), words))
    return told
