"""The orders so far, the advice given, and where the nation's armies stand."""

from collections.abc import Iterable

from hegemon_engine.ai.advice import Advice
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import AT_REST, Army, ArmyOrder, TaskOrder
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.draft import Draft, add
from hegemon_engine.rules.duel import Line, line_of
from hegemon_engine.view import View

_MOST_URGENT = 90


class Counsel:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.advice: list[Advice] = []

    @property
    def view(self) -> View:
        return self.draft.view

    @property
    def turns_left(self) -> int:
        """Counting this one."""
        return self.view.terms.last_turn - self.view.turn + 1

    def propose(self, title: str, reason: str, orders: Iterable[Order], city: Tile | None = None) -> bool:
        """Put a matter forward, unless any of its orders is refused. Earlier matters are the more urgent."""
        draft, orders = self.draft, tuple(orders)
        for order in orders:
            if isinstance(after := add(draft, order), Refusal):
                return False
            draft = after
        if orders:
            armies = {order.army for order in orders if isinstance(order, ArmyOrder)}
            urgency, army = max(0, _MOST_URGENT - len(self.advice)), armies.pop() if len(armies) == 1 else None
            self.draft = draft
            self.advice.append(Advice(title, reason, orders, urgency, city, army))
        return bool(orders)

    def unordered(self, armies: Iterable[Army]) -> list[Army]:
        """Whatever an army has been told this turn stands."""
        told = {order.army for order in self.draft.orders if isinstance(order, TaskOrder)}
        return [army for army in armies if army.id not in told]

    def resting_at(self, tile: Tile) -> list[Army]:
        return [army for army in self.view.armies.values() if army.tile == tile and army.task in AT_REST]

    def bound_for(self, tile: Tile) -> list[Army]:
        return [army for army in self.view.armies.values() if army.target == tile]


def line(armies: Iterable[Army]) -> Line:
    return line_of(regiment for army in armies for regiment in army.regiments)


def soldiers(side: Line) -> str:
    return f"{sum(count for _, count in side):,}"
