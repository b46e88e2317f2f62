"""Which cities to go for next, and from where."""

from typing import NamedTuple

from hegemon_engine.ai.conquest.counsel import Counsel, line
from hegemon_engine.ai.conquest.estimates import NO_WAY, edge, garrison, march_turns
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.duel import Line
from hegemon_engine.rules.routes import arrival
from hegemon_engine.view import View

_ENOUGH = 170
"""The edge that an army sets out with. It leaves room for bad luck, and survivors for the next city."""
_CRUSHING = 300
"""The edge at which more siege would save too few soldiers to be worth its turns."""
_SAFE = 150
"""In place of both, where no survivors are needed."""
FAIR = 115
"""The edge at which an attack that is under way is left to go on."""


class Front(NamedTuple):
    can_wait: bool
    """The target lies nearer to a city that is about to fall, or should fall to those already sent."""
    turns: int
    """The march from the base to the target."""
    base: Tile
    target: Tile


def targets(view: View) -> list[Tile]:
    return [tile for tile, city in view.foreign_cities.items() if stance(view, city.owner) is Stance.WAR]


def siege_turns(counsel: Counsel, target: Tile, march: int) -> int:
    """The turns of siege that there is time for, after a march of so many turns."""
    view = counsel.view
    law = view.rules.siege
    return max(0, min(law.turns - view.foreign_cities[target].siege, counsel.turns_left - max(1, march))) if law else 0


def prospect(counsel: Counsel, ours: Line, target: Tile, march: int) -> int:
    """The edge that these troops would have after the march and the siege."""
    return edge(counsel.view.rules, ours, garrison(counsel.view, target, siege_turns(counsel, target, march)))


def is_doomed(counsel: Counsel, target: Tile) -> bool:
    """Whether those already sent against a city should take it."""
    return prospect(counsel, line(counsel.bound_for(target)), target, 0) >= FAIR


def _is_last(counsel: Counsel, target: Tile) -> bool:
    return all(is_doomed(counsel, other) for other in targets(counsel.view) if other != target)


def enough(counsel: Counsel, target: Tile) -> int:
    """The edge to set out with, or to bring a siege up to."""
    if is_doomed(counsel, target):
        return _CRUSHING
    return _SAFE if _is_last(counsel, target) else _ENOUGH


def needs_no_siege(counsel: Counsel, ours: Line, target: Tile) -> bool:
    return edge(counsel.view.rules, ours, garrison(counsel.view, target)) >= (
        _SAFE if _is_last(counsel, target) else _CRUSHING
    )


def open_fronts(counsel: Counsel) -> list[Front]:
    """Each city that nobody is taking yet, with the nation's nearest; the most pressing first."""
    view, fronts = counsel.view, []
    doomed = [target for target in targets(view) if is_doomed(counsel, target)]
    for target in (each for each in targets(view) if each not in doomed):
        turns, base = min((march_turns(view, base, target), base) for base in view.cities)
        if turns <= min(counsel.turns_left, NO_WAY - 1):
            fronts.append(Front(any(march_turns(view, each, target) < turns for each in doomed), turns, base, target))
    return sorted(fronts)


def time_to_join(counsel: Counsel, target: Tile) -> range:
    """The lengths of march that, begun now, end while a city's siege lasts. An earlier army would start its clock."""
    view, law, sent = counsel.view, counsel.view.rules.siege, counsel.bound_for(target)
    if not law or not sent or any(army.task is not Task.BESIEGE for army in sent):
        return range(0)
    first = min(arrival(view, army) for army in sent) - view.turn + 1
    return range(first, min(counsel.turns_left, first + law.turns - view.foreign_cities[target].siege) + 1)


def doubtful_sieges(counsel: Counsel) -> list[Front]:
    """Those that could still be lost and can still be joined, each with the nation's nearest city."""
    view, fronts = counsel.view, []
    for target in targets(view):
        turns, base = min((march_turns(view, base, target), base) for base in view.cities)
        if (
            turns < time_to_join(counsel, target).stop
            and prospect(counsel, line(counsel.bound_for(target)), target, 0) < _CRUSHING
        ):
            fronts.append(Front(True, turns, base, target))
    return sorted(fronts)
