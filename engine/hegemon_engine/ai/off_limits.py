"""What the planner will not do to a player: overrule their choices, or break their word while they are away."""

from collections.abc import Sequence

from hegemon_engine.ai.advice import Topic
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyOrder, Disband, Task, TaskOrder
from hegemon_engine.model.deals import Propose
from hegemon_engine.model.diplomacy import DeclareWar, Renounce, Stance
from hegemon_engine.model.nations import ChangeGovernment, SetPolicy, SetRates
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Rebel
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.draft import Draft
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.view import View

_DANGERS = (Topic.REVOLT, Topic.HARDSHIP, Topic.RETREAT, Topic.THREAT, Topic.LOYALTY, Topic.DISORDER)


def has_own_queue(view: View, tile: Tile) -> bool:
    city = view.cities[tile]
    return bool(city.queue) and not city.governors_choice


def overrules(draft: Draft, topic: Topic, orders: Sequence[Order], after: View) -> bool:
    """Whether advice goes against a standing queue or last turn's choices, with no city in danger, or a razing."""
    if _meddles_with_razing(draft, orders):
        return True
    if topic in _DANGERS:
        return False
    return any(_undoes(draft, order) for order in orders) or _calls_away(draft.view, orders, after)


def _meddles_with_razing(draft: Draft, orders: Sequence[Order]) -> bool:
    """The soldiers must stay in a city that is to be razed, and nothing is worth spending on it."""
    if not (doomed := {order.city for order in draft.orders if isinstance(order, Raze)}):
        return False
    there = {army.id for army in draft.view.armies.values() if army.tile in doomed}
    return any(
        order.army in there if isinstance(order, ArmyOrder) else getattr(order, "city", None) in doomed
        for order in orders
    )


def _undoes(draft: Draft, order: Order) -> bool:
    lately = draft.view.nation.lately
    match order:
        case Build(city=tile):
            return has_own_queue(draft.view, tile)
        case SetPolicy(policy=policy):
            rated = "rates" in lately.settings or any(isinstance(each, SetRates) for each in draft.orders)
            return policy in lately.settings or (policy == "steward" and rated)
        case ChangeGovernment():
            return "government" in lately.settings
        case Propose(nation=other):
            return other in lately.declined
    return False


def _calls_away(view: View, orders: Sequence[Order], after: View) -> bool:
    """Troops that have just come where they were sent may settle there, or attack from there."""
    if not any(isinstance(order, ArmyOrder) and order.army in view.nation.lately.marched for order in orders):
        return False
    sent = (after.armies.get(order.army) for order in orders if isinstance(order, TaskOrder))
    return any(isinstance(order, Disband) for order in orders) or any(
        army.task is Task.EXPLORE or (army.target not in (None, army.tile) and not _is_hostile(view, army.target))
        for army in sent
        if army
    )


def _is_hostile(view: View, tile: Tile | None) -> bool:
    return tile is not None and (tile in view.foreign_cities or bool(enemies_at(view, tile)))


def breaks_faith(view: View, order: Order) -> bool:
    if isinstance(order, Spy) and order.mission is not Mission.EMBASSY:
        return stance(view, view.foreign_cities[order.city].owner) is not Stance.WAR
    return isinstance(order, DeclareWar | Renounce | Rebel)
