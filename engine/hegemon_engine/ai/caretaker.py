"""Who plays a nation while its player is away: first a caretaker, and later a rival that keeps its treaties."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.ai import borders, guarding, hardship, keeping_cities
from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.off_limits import has_own_queue
from hegemon_engine.ai.planner import plan
from hegemon_engine.ai.skill_levels import TALENTS
from hegemon_engine.ai.war import relief, sieges, skirmish
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli, percent
from hegemon_engine.model.armies import Fortify, March, Merge, Pursue, Split
from hegemon_engine.model.game import Skill
from hegemon_engine.model.loyalty import Bribe, Propaganda
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.view import View

_MARGIN = 130
"""The percentage of the soldiers needed that a wavering city gets, since no saved gold will make up for losses."""


class StandIn(NamedTuple):
    rival: Skill | None = None
    """The skill of the rival who plays the nation. None leaves it to the caretaker."""


class _Caretaker(Counsel):
    """It hears a player's advisers, and takes only what keeps the nation as it was left."""

    @cached_property
    def restless(self) -> dict[Tile, int]:
        cities, needs = self.view.cities, super().restless
        return {tile: need if cities[tile].leaning is None else percent(need, _MARGIN) for tile, need in needs.items()}

    @cached_property
    def _savings(self) -> dict[str, Milli]:
        """What must stay in store, so that only the turn's own surplus is spent."""
        view = self.draft.opening
        changes = forecast(view).stocks
        return {good: held - max(0, changes[good].total) for good, held in view.nation.stocks.items()}

    def is_timely(self) -> bool:
        return True

    def permits(self, topic: Topic, orders: Sequence[Order], after: View) -> bool:
        spent = (good for good, held in after.nation.stocks.items() if held < self.view.nation.stocks[good])
        thrifty = all(after.nation.stocks[good] >= self._savings[good] for good in spent)
        return thrifty and all(self._is_upkeep(topic, order) for order in orders)

    def _is_upkeep(self, topic: Topic, order: Order) -> bool:
        view = self.view
        match order:
            case Build(city=tile):
                return not has_own_queue(view, tile)
            case Buy(city=tile):
                return not has_own_queue(view, tile) or view.cities[tile].queue[0] == order.item
            case March(tile=tile):
                return tile not in view.foreign_cities
            case Pursue(tile=tile):
                return topic is Topic.THREAT or view.land.owner[tile] == view.nation.id
            case Quell(remedy=remedy):
                return view.nation.policies.revolts in (Remedy.AGREEMENT, remedy)
        return isinstance(order, Fortify | Split | Merge | Bribe | Propaganda)


def _fill_queues(counsel: Counsel) -> None:
    """With what the governors would choose, where they have been told to leave that to the player."""
    view, nation = counsel.view, counsel.view.nation
    idle = [city for city in counsel.open_cities() if not city.queue]
    if idle and nation.policies.building != "on":
        governed = forecast(replace(view, nation=replace(nation, policies=replace(nation.policies, building="on"))))
        for city in idle:
            making = governed.cities[city.tile].making
            if items := [*(each.item for each in making.finished), *making.queue]:
                counsel.queue(Topic.QUEUES, city, "Its queue is empty.", *items)


_DUTIES = (
    hardship.quell_revolts,
    hardship.avert_troubles,
    borders.leave_closed_land,
    sieges.press_sieges,
    sieges.break_sieges,
    relief.save_cities,
    keeping_cities.hold_cities,
    skirmish.strike_at_enemies,
    guarding.post_armies,
    _fill_queues,
)


def take_care(view: View, given: Sequence[Order] = ()) -> tuple[Order, ...]:
    """The caretaker's orders for the turn, after any that are `given` already."""
    counsel = _Caretaker(draft_of(view, given), TALENTS[Skill.NORMAL], ruling=False)
    for duty in _DUTIES if view.cities else ():
        duty(counsel)
    return counsel.draft.orders


def stand_in(view: View, who: StandIn, given: Sequence[Order] = ()) -> tuple[Order, ...]:
    return plan(view, who.rival, given, faithful=True) if who.rival else take_care(view, given)
