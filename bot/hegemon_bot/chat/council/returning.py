"""What a player is told on coming back: the turns that they missed, and the orders given for them in the last."""

import asyncio

from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, clip, in_leaves, section
from hegemon_engine.model.armies import Merge, SetPlan, Split
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import add, draft_of
from hegemon_engine.view import View
from hegemon_renderer.words.armies import naming_view
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.spans import plain

MOST_SHOWN, ORDER_TEXT, LEAF_TEXT = 2, 80, 1500


async def welcome(council: Council) -> Part:
    """For the council's first page, until the player is ready. It takes the room of one piece of advice."""
    seat = council.sitting.seat
    if not seat.missed or seat.ready:
        return None
    given = await _given(council)
    lines = [
        f"👋 **Welcome back.** You missed {counted(seat.missed, 'turn')}, and your nation is yours again.",
        _summary(council, len(given)),
        *(f"→ {escape(clip(words, ORDER_TEXT))}" for _, words in sorted(given, key=lambda each: each[0])[:MOST_SHOWN]),
    ]
    text = "\n".join(lines)
    return section(text, council.button("See all", absence())) if len(given) > MOST_SHOWN else text


@screen("absence")
async def absence(council: Council) -> Page:
    if not council.sitting.seat.missed:
        raise RefusedError("You played the last turn yourself. The report tells what happened in it.")
    given = await _given(council)
    (leaf,), leaves = council.paged(in_leaves([f"- {escape(words)}" for _, words in given] or [""], LEAF_TEXT), 1)
    return council.page(f"## While you were away\n{_summary(council, len(given))}", leaf, leaves)


def _summary(council: Council, orders: int) -> str:
    who, turn = "a rival" if council.sitting.seat.rival_played else "the caretaker", council.sitting.campaign.turn - 1
    return f"In turn {turn} {who} " + (f"gave {counted(orders, 'order')}:" if orders else "found nothing to change.")


async def _given(council: Council) -> list[tuple[bool, str]]:
    archive, campaign, nation = council.campaigns.archive, council.sitting.campaign, council.sitting.seat.nation
    view = await archive.view(campaign, nation, campaign.revision - 1)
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
