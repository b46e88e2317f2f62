"""What the Undo beside a confirmation does: it takes back all that one press or command gave.

Its button holds only how many orders those were, and their fingerprint. The orders that they replaced are kept in
memory, so after a restart it still takes back the new ones, but cannot restore the old.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias
from zlib import crc32

from cachetools import LRUCache

from hegemon_bot.campaigns.orders.desk import Sitting
from hegemon_bot.storage.games import OrdersKey
from hegemon_engine.model.deals import Propose
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.saves.encoding import pack

Orders: TypeAlias = tuple[Order, ...]

GONE = "That order has already been cancelled or replaced."

_earlier: LRUCache[tuple[OrdersKey, int], Orders] = LRUCache(1024)
"""A seat's orders before a change that replaced some, by the fingerprint of its orders after it."""


def fingerprint(orders: Iterable[Order]) -> int:
    """Tells these orders from any others, in few enough characters for a button."""
    return crc32(pack(tuple(orders)))


def is_locked(sitting: Sitting, order: Order) -> bool:
    return isinstance(order, Propose) and order.nation in sitting.mail.agreed


def note_change(before: Sitting, after: Sitting, given: Sequence[Order]) -> Orders:
    """Returns those of the given orders that can be taken back, as they stand at the end of the draft."""
    old, new = before.draft.orders, after.draft.orders
    first = len(new)
    for order in reversed(given):
        if first and new[first - 1] == order:
            first -= 1
    key = after.key, fingerprint(new)
    if old != new[:first] and set(new[:first]) <= set(old):
        _earlier[key] = old
    else:
        _earlier.pop(key, None)
    return () if old == new else tuple(order for order in new[first:] if not is_locked(after, order))


def taken_back(sitting: Sitting, count: int, mark: int, draft: Draft) -> Draft:
    """Orders given since then stay, unless they rested on these."""
    orders = draft.orders
    loose = [at for at, order in enumerate(orders) if not is_locked(sitting, order)]
    runs = (loose[start : start + count] for start in range(len(loose) - count, -1, -1)) if count > 0 else ()
    run = next((each for each in runs if fingerprint(orders[at] for at in each) == mark), None)
    if run is None:
        raise RefusedError(GONE if count == 1 else "Some of those orders have changed since. Orders lists them all.")
    earlier = _earlier.get((sitting.key, fingerprint(orders)))
    if earlier is not None and run[-1] == len(orders) - 1 and len(orders) - run[0] == count:
        return draft_of(draft.opening, earlier)
    return draft_of(draft.opening, [order for at, order in enumerate(orders) if at not in run])
