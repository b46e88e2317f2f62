"""Orders stand until they are done: each turn, armies that need a new route or a new piece of work are given one."""

from contextlib import suppress

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.armies import army_name, at_rest, enemies_at, frontier, is_settler, sent
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.improvements import best_works
from hegemon_engine.rules.marching import pillage_obstacle
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.routes import footing_of
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.rules.sieges import to_siege
from hegemon_engine.rules.transport import to_shore
from hegemon_engine.view import View

_TRIES = 3
"""How many pieces of work an automated settler tries to find a way to."""
_BEAT, _SURE = 2, 80
"""A patrol falls on enemies within this many tiles, at these odds or better."""


def renew_orders(view: View) -> tuple[View, list[str]]:
    """The view with standing orders carried on, and the reasons why any had to be given up."""
    failures = []
    for army in view.armies.values():
        try:
            renewed = _renewed(view, army)
        except RefusedError as refused:
            renewed = at_rest(army)
            failures.append(str(refused))
        if renewed is not army:
            view = Change(armies=(renewed,)).applied_to(view)
    return view, failures


def _renewed(view: View, army: Army) -> Army:
    idle = army.task is Task.HOLD and view.nation.policies.improving == "on" and is_settler(view.rules, army)
    if (idle and army.aboard is None) or army.task is Task.AUTOMATE:
        return _next_work(view, army)
    if army.task is Task.EXPLORE:
        if army.route and army.target is not None and not view.land.explored(army.target) and not _barred(view, army):
            return army
        if (goal := frontier(view, army)) is None:
            raise RefusedError(f"{army_name(view.rules, army)} has explored all it can reach, and awaits orders.")
        return sent(view, army, Task.EXPLORE, goal)
    return army if army.target is None else _carried_on(view, army, army.target)


def _carried_on(view: View, army: Army, target: Tile) -> Army:
    match army.task:
        case Task.STRIKE | Task.SORTIE | Task.FLY | Task.STORM:
            return army
        case Task.BESIEGE:
            return to_siege(view, army, target)
        case Task.LAND if army.post is not None and _barred(view, army):
            return to_shore(view, army, army.post)
        case Task.PATROL if army.post is not None:
            return _on_patrol(view, army, target, army.post)
        case Task.PILLAGE if reason := pillage_obstacle(view, target):
            raise RefusedError(f"{army_name(view.rules, army)} has stopped pillaging. {reason}")
    return sent(view, army, army.task, target, army.subject) if _barred(view, army) else army


def _on_patrol(view: View, army: Army, target: Tile, post: Tile) -> Army:
    near = (tile for tile in view.grid.within(army.tile, _BEAT) if tile not in view.foreign_cities)
    for tile in near:
        if enemies_at(view, tile) and (odds(view, army, tile) or 0) >= _SURE:
            with suppress(RefusedError):
                return replace(sent(view, army, Task.PATROL, tile), target=target)
    strangers = (seen for seen in view.foreign_armies if stance(view, seen.owner) is Stance.PEACE)
    halted = view.grid.distance(army.tile, target) == 1 and any(seen.tile == target for seen in strangers)
    if army.tile == target or halted:
        target, post = post, target
    return replace(sent(view, army, Task.PATROL, target), post=post)


def _barred(view: View, army: Army) -> bool:
    """Whether the army was halted short of its target, or has since learnt that its route is impassable."""
    if not army.route:
        return army.target != army.tile
    return not all(map(footing_of(view, army).can_enter, army.route))


def _next_work(view: View, army: Army) -> Army:
    under_way = None if _barred(view, army) else army.target
    if under_way is not None and not work_obstacle(view.rules, view.land, view.nation, under_way, army.subject):
        return army
    for tile, improvement in best_works(view, army)[:_TRIES]:
        try:
            return sent(view, army, Task.AUTOMATE, tile, improvement)
        except RefusedError:
            continue
    return at_rest(army, Task.AUTOMATE)
