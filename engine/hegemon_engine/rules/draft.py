"""A nation's orders for a turn, and its own affairs as they leave them.

The council, the planner and resolution all put orders through `add`, so what was promised is what is done.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from hegemon_engine.core.numbers import Milli
from hegemon_engine.model import armies as army
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.diplomacy import DeclareWar, Propose
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.rules import armies, diplomacy
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.view import View

MOST_ORDERS = 500

CHECKS: dict[type[Order], Callable[[View, Any], Change]] = {
    army.March: armies.march,
    army.Pursue: armies.pursue,
    army.Strike: armies.strike,
    army.Fortify: armies.fortify,
    army.Halt: armies.halt,
    army.Explore: armies.explore,
    army.Split: armies.split,
    army.Merge: armies.merge,
    army.Disband: armies.disband,
    DeclareWar: diplomacy.declare_war,
    Propose: diplomacy.propose,
}


@dataclass(frozen=True, slots=True)
class Draft:
    opening: View
    """The view as the turn began."""
    view: View
    """The same, with the orders applied to the nation's own cities, armies and store."""
    orders: tuple[Order, ...] = ()
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    """What an order will cost and when it will be done, if nobody interferes."""

    cost: dict[str, Milli]
    done: int | None
    """The turn at whose end it is done. None if it never ends, or nothing is being done toward it."""
    warning: str = ""


def add(draft: Draft, order: Order) -> Draft | Refusal:
    """The draft with one more order. An earlier one for the same slot is dropped, unless later ones rest on it."""
    slot = order.slot
    kept = [earlier for earlier in draft.orders if slot is None or earlier.slot != slot]
    if len(kept) < len(draft.orders) and len((rebuilt := draft_of(draft.opening, kept)).orders) == len(kept):
        draft = rebuilt
    return _append(draft, order)


def _append(draft: Draft, order: Order) -> Draft | Refusal:
    view = draft.view
    if view.victory:
        return Refusal("The game is over.")
    if len(draft.orders) >= MOST_ORDERS:
        return Refusal(f"A nation gives at most {MOST_ORDERS} orders a turn. Cancel some first.")
    if not view.cities and not isinstance(order, StartOver):
        return Refusal("Your nation has fallen. All it can do is start over.")
    try:
        change = CHECKS[type(order)](view, order)
    except RefusedError as refused:
        return Refusal(str(refused))
    return Draft(draft.opening, change.applied_to(view), (*draft.orders, order), draft.events + change.events)


def replay(view: View, orders: Iterable[Order]) -> tuple[Draft, list[Refusal]]:
    """Apply orders just as they are listed, passing over any that is refused."""
    draft, refusals = Draft(view, view), []
    for order in orders:
        if isinstance(outcome := _append(draft, order), Refusal):
            refusals.append(outcome)
        else:
            draft = outcome
    return draft, refusals


def draft_of(view: View, orders: Iterable[Order] = ()) -> Draft:
    return replay(view, orders)[0]


def without(draft: Draft, index: int) -> Draft:
    """The draft less one order, and less any later one that rested on it."""
    return draft_of(draft.opening, draft.orders[:index] + draft.orders[index + 1 :])


def check(draft: Draft, order: Order) -> tuple[Preview, Draft] | Refusal:
    """`add`, with a preview for the player."""
    if isinstance(after := add(draft, order), Refusal):
        return after
    return Preview({}, None), after
