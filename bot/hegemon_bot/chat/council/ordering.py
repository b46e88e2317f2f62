"""Steps that give one order or take one back."""

from collections.abc import Iterable
from typing import get_args
from zlib import crc32

import msgspec
from msgspec.structs import astuple

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import OUTDATED, Step, deed, go
from hegemon_bot.chat.markdown import markdown
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.saves.encoding import pack
from hegemon_renderer.words.armies import naming_view
from hegemon_renderer.words.orders import describe

_FIELDS = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in get_args(Order)}


def ordering(order: Order) -> Step:
    """Gives an order whose fields are numbers, keys or enums. Any other takes a deed of its own."""
    return go("do", order.__struct_config__.tag, *astuple(order))


def undoing(order: Order) -> Step:
    return _undo(fingerprint([order]))


def fingerprint(orders: Iterable[Order]) -> int:
    """Tells these orders from any others, in few enough characters for a button."""
    return crc32(pack(tuple(orders)))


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
async def _give(council: Council, kind: str, first: str = "", second: str = "", third: str = "") -> None:
    await council.give(order_of(kind, first, second, third))


@deed("undo")
async def _undo(council: Council, mark: int) -> None:
    meant = [order for order in council.draft.orders if fingerprint([order]) == mark]
    if not meant:
        raise RefusedError("That order has already been cancelled or replaced.")
    await cancel(council, meant[-1:])
