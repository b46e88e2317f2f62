"""Steps that give one order or take one back."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

import msgspec
from msgspec.structs import astuple

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import OUTDATED, Step, deed, go
from hegemon_bot.chat.council.undo import GONE, fingerprint, taken_back
from hegemon_bot.chat.markdown import markdown
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft
from hegemon_renderer.words.armies import naming_view
from hegemon_renderer.words.orders import describe

MOST_TOLD = 3
"""More orders than this, given or taken back at one press, are only counted."""

_FIELDS = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in get_args(Order)}


def ordering(order: Order) -> Step:
    """Gives an order whose fields are numbers, keys or enums. Any other takes a deed of its own."""
    return go("do", order.__struct_config__.tag, *astuple(order))


def undoing(order: Order) -> Step:
    return _undo(fingerprint([order]))


async def cancel(council: Council, orders: Iterable[Order]) -> None:
    """Notes each order that goes, with any that rested on it."""
    before = council.view
    gone, council.sitting = await council.campaigns.desk.cancel(council.sitting, list(orders))
    for order in gone:
        view = naming_view(before, council.view, order)
        council.tell(f"↩️ Cancelled. {markdown(describe(view, order))}.")


def order_of(kind: str, *written: str) -> Order:
    """The order that `ordering` made a step's arguments of."""
    fields = dict(zip(_FIELDS.get(kind, ()), written, strict=False))
    try:
        order: Order = msgspec.convert({"kind": kind, **fields}, Order, strict=False)
    except msgspec.ValidationError:
        raise CampaignError(OUTDATED) from None
    return order


@deed("do")
async def _give(council: Council, kind: str, *written: str) -> None:
    await council.give(order_of(kind, *written))


@deed("undo")
async def _undo(council: Council, mark: int) -> None:
    meant = [order for order in council.draft.orders if fingerprint([order]) == mark]
    if not meant:
        raise RefusedError(GONE)
    await cancel(council, meant[-1:])


@deed("take-back")
async def _take_back(council: Council, count: int, mark: int) -> None:
    def edit(draft: Draft) -> tuple[Draft, Draft]:
        return draft, taken_back(council.sitting, count, mark, draft)

    before, council.sitting = await council.campaigns.desk.amend(council.sitting, edit)
    old, new = Counter(before.orders), Counter(council.draft.orders)
    for verb, orders in (("Cancelled", old - new), ("Restored", new - old)):
        if orders.total() > MOST_TOLD:
            council.tell(f"↩️ {verb} {orders.total()} orders.")
            continue
        for order in orders.elements():
            council.tell(f"↩️ {verb}. {markdown(describe(naming_view(before.view, council.view, order), order))}.")
