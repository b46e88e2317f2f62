"""Settlers who found no city: they improve land, claim more with outposts, and go home when all is done."""

from collections.abc import Iterator

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.settling import can_spare_settler, has_lost_site, settler_type, settlers_of, workers_wanted
from hegemon_engine.ai.sites import outpost_sites
from hegemon_engine.ai.strength import enemies
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Automate, Improve, Join
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.rules.works import best_works
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

_WORKING_STAGES = range(15, 80)
_CLAIMING_STAGE = 80
"""From this percentage of the game, more land is worth more than better land."""


def employ_settlers(counsel: Counsel) -> None:
    for army in settlers_of(counsel.view):
        idle = army.task is Task.HOLD and counsel.view.nation.policies.improving == "off"
        done = army.task is Task.AUTOMATE and army.target is None and counsel.view.turn % 4 == 0
        if counsel.commands(army) and (idle or done or _is_thwarted(counsel.view, army)):
            title = f"{army_name(counsel.view.rules, army)} has no orders"
            for order, reason in _uses(counsel, army):
                if counsel.propose(Topic.SETTLERS, title, reason, order, army=army.id):
                    break


def _is_thwarted(view: View, army: Army) -> bool:
    if army.task is Task.IMPROVE and army.target is not None:
        return bool(work_obstacle(view.rules, view.land, view.nation, army.target, army.subject))
    return has_lost_site(view, army)


def _uses(counsel: Counsel, army: Army) -> Iterator[tuple[Order, str]]:
    view = counsel.view
    working = sum(each.task in (Task.AUTOMATE, Task.IMPROVE) for each in view.armies.values() if each.id != army.id)
    needed = working <= counsel.talent.workers + counsel.chases(Measure.IMPROVED)
    if needed and counsel.stage() < _CLAIMING_STAGE and best_works(view, army):
        if army.task is Task.AUTOMATE:
            return
        yield Automate(army.id), "Your land can be improved, and it will find the best work by itself."
    for tile, key in outpost_sites(view, army)[:2] if needed and not enemies(view) else ():
        name = view.rules.improvements[key].name
        yield Improve(army.id, tile, key), f"{name} at {view.grid.label(tile)} would widen your borders."
    for city in sorted(view.cities.values(), key=lambda city: city.size + view.grid.distance(army.tile, city.tile))[:3]:
        yield Join(army.id, city.tile), f"It has no better work, and {city.name} has room for its people."
    if army.task is not Task.AUTOMATE:
        yield Automate(army.id), "It can wait for land that needs improving."


def raise_workers(counsel: Counsel) -> None:
    view = counsel.view
    key = settler_type(view)
    if not key or view.turn % 5 or counsel.stage() not in _WORKING_STAGES or key in counsel.queued():
        return
    if workers_wanted(counsel) > 0:
        for city in counsel.open_cities():
            if can_spare_settler(counsel, city, key):
                counsel.queue(Topic.QUEUES, city, "A settler could improve the land that your cities work.", key)
                return
