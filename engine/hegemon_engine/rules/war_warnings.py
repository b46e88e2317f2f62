"""What is unwise about an order of war that is nevertheless allowed."""

from hegemon_engine.model.armies import March, Patrol, Pillage, Pursue, SetPlan
from hegemon_engine.model.orders import Order
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Disembark, Sortie
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.melee import nerve_of
from hegemon_engine.rules.odds import POOR_ODDS, ratings
from hegemon_engine.rules.order_previews import Preview
from hegemon_engine.view import View

POOR_SIEGE = "The siege ends in an assault at poor odds. Bring more troops, or march away in good time."


def caution(view: View, order: Order, seen: Preview) -> str:
    """Given the nation's affairs just after the order. A siege that cannot be laid has its own warning."""
    if isinstance(order, SetPlan):
        return _idle_plan(view, order)
    if seen.odds is None or seen.odds >= POOR_ODDS:
        return ""
    match order:
        case Besiege() if not seen.warning:
            return POOR_SIEGE
        case Sortie():
            return "The odds are poor: your aircraft will probably come off worse."
        case March() | Pursue() | Disembark() | Pillage() | Patrol():
            verdict = "The odds are poor: this attack will probably fail." if seen.odds else "This attack is hopeless."
            siege = view.rules.siege and isinstance(order, March) and order.tile in view.foreign_cities
            fresh = siege and not view.foreign_cities[order.tile].siege
            return f"{verdict} Bring more troops{', or besiege the city first' if fresh else ''}."
    return ""


def _idle_plan(view: View, order: SetPlan) -> str:
    if not order.plan.withdraw:
        return ""
    army = view.armies[order.army]
    if order.plan.withdraw < (nerve := max(map(nerve_of, ratings(view, army)))):
        return ""
    return (
        f"{army_name(view.rules, army)} breaks at {nerve}% lost, so withdrawing at {order.plan.withdraw}% changes "
        "nothing. Choose a smaller share."
    )
