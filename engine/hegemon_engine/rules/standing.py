"""Orders stand until they are done: each turn, armies that need a new route or a new piece of work are given one."""

from hegemon_engine.model.armies import Army, Task
from hegemon_engine.rules.armies import army_name, at_rest, frontier, is_settler, sent
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.rules.routes import footing_of
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.rules.works import best_works
from hegemon_engine.view import View

_TRIES = 3
"""How many pieces of work an automated settler tries to find a way to."""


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
    if idle or army.task is Task.AUTOMATE:
        return _next_work(view, army)
    if army.task is Task.EXPLORE:
        if army.route and army.target is not None and not view.land.explored(army.target) and not _barred(view, army):
            return army
        if (goal := frontier(view, army)) is None:
            raise RefusedError(f"{army_name(view.rules, army)} has explored all it can reach, and awaits orders.")
        return sent(view, army, Task.EXPLORE, goal)
    if army.target is not None and army.task is not Task.STRIKE and _barred(view, army):
        return sent(view, army, army.task, army.target, army.subject)
    return army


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
