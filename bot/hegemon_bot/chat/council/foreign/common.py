"""What the foreign pages share."""

from collections.abc import Iterable
from typing import Any

from discord import ui

from hegemon_bot.campaigns.orders.desk import Reading
from hegemon_bot.chat.council.ordering import undoing
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step, go
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Part, clip, row, section
from hegemon_engine.core.player_text import one_line
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Decline, Propose
from hegemon_engine.model.diplomacy import DiplomaticOrder, Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.consequences import overpromise, shortfalls
from hegemon_engine.rules.diplomacy import nation_name, treaty_with
from hegemon_engine.rules.draft import refusal_of
from hegemon_engine.rules.order_previews import preview
from hegemon_engine.view import View
from hegemon_renderer.words.deals import deal_sections
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.spans import series

SIGNS = {Stance.WAR: "⚔️", Stance.CEASE_FIRE: "🏳️", Stance.ALLIANCE: "🤝", Stance.PEACE: "🕊️"}
RELATIONS = go("diplomacy")
_ON_A_ROW = 3


def page_of(nation: NationId) -> Step:
    return go("dealings", nation)


def others(view: View) -> list[NationId]:
    """Enemies first, then allies."""
    standing = (number for number, each in view.standings.items() if number != view.nation.id and not each.fallen)
    return sorted(standing, key=lambda each: (list(SIGNS).index(treaty_with(view, each)), view.standings[each].name))


def the(view: View, nation: NationId) -> str:
    """In Markdown: "the Greeks"."""
    return f"the {escape(nation_name(view, nation))}"


def player_of(council: Council, nation: NationId) -> str | None:
    """Plain text. None for a rival."""
    return next((one_line(seat.player) for seat in council.sitting.campaign.seats if seat.nation == nation), None)


def obstacle(view: View, order: Order) -> str:
    refusal = refusal_of(view, order)
    return refusal.reason if refusal else ""


def remarks(view: View, order: Order) -> str:
    """What an order that can be given brings with it."""
    seen = preview(view, view, order)
    return "\n".join(filter(None, (seen.warning and f"⚠️ {escape(seen.warning)}", seen.note and escape(seen.note))))


def terms(view: View, deal: Deal) -> str:
    """The treaty and each side, a line each."""
    return "\n".join(f"**{each.heading}:** {markdown(series(each.lines, ', '))}" for each in deal_sections(view, deal))


def orders_toward(council: Council, nation: NationId) -> list[Order]:
    return [order for order in council.draft.orders if isinstance(order, DiplomaticOrder) and order.nation == nation]


def given(council: Council, orders: Iterable[Order]) -> list[Part]:
    """Each with a button that takes it back."""
    return [
        section(f"📜 {markdown(describe(council.view, order))}.", council.button("Take it back", undoing(order)))
        for order in orders
    ]


async def dispatch(council: Council, nation: NationId, read: Reading, note: str = "") -> bool:
    """Gives an offer or an answer, whose terms the pages show. Of the usual answer it keeps what they would not."""
    before = [order for order in orders_toward(council, nation) if not isinstance(order, Propose | Decline)]
    short = shortfalls(council.view, council.draft.orders)
    if await council.give_from(read) is None:
        return False
    gone = (order for order in before if order not in council.draft.orders)
    spent = overpromise(short, shortfalls(council.view, council.draft.orders))
    cancelled = (f"↩️ Cancelled. {markdown(describe(council.view, order))}." for order in gone)
    council.notes[:] = filter(None, (note, *cancelled, spent and f"⚠️ {escape(spent)}"))
    return True


def rows(*buttons: ui.Button[Any] | None) -> list[Part]:
    """As many to a row as a phone has room for."""
    present = [each for each in buttons if each]
    return [row(*present[at : at + _ON_A_ROW]) for at in range(0, len(present), _ON_A_ROW)]


def aside(reason: str) -> str:
    """Plain text, in small print."""
    return reason and f"-# {escape(clip(reason, 300))}"
