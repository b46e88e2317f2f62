"""Who may command battles by hand. The engine lets anybody, but only a player alone has a turn that can wait."""

from collections.abc import Sequence

from hegemon_engine.model.armies import SetPlan
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.orders import Order
from hegemon_engine.view import View

_NOT_ALONE = (
    "Battles can be commanded by hand only in a solo game with one seat, since this turn cannot stop for them. "
    "Set whom the army strikes first and when it withdraws instead."
)


def command_refusal(view: View, orders: Sequence[Order]) -> Refusal | None:
    """For a turn that does not stop. `view` lacks the orders. An imported army may keep the plan that it came with."""
    kept = {army.id for army in view.armies.values() if army.plan.by_hand}
    asked = {order.army for order in orders if isinstance(order, SetPlan) and order.plan.by_hand}
    return Refusal(_NOT_ALONE) if asked - kept else None
