"""Notes what each nation chose, so that next turn's advice can keep to it."""

from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.deals import DealDeclined
from hegemon_engine.model.nations import ChangeGovernment, Choices, SetPolicy, SetRates
from hegemon_engine.systems.context import Turn


def note_choices(turn: Turn) -> None:
    refused = [event.proposal for event in turn.events if isinstance(event, DealDeclined)]
    for nation in turn.world.players():
        orders = turn.orders.get(nation.id, ())
        settings = {order.policy for order in orders if isinstance(order, SetPolicy)}
        settings |= {str(order.slot) for order in orders if isinstance(order, SetRates | ChangeGovernment)}
        marched = {order.army for order in orders if isinstance(order, March)}
        marched |= {army.id for army in nation.armies.values() if army.task is Task.MARCH}
        declined = {offer.sender for offer in refused if offer.receiver == nation.id}
        nation.lately = Choices(tuple(sorted(settings)), tuple(sorted(marched)), tuple(sorted(declined)))
