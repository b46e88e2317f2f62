"""Settlers who found no city: they improve land, claim more with outposts, and go home when all is done."""

from collections.abc import Iterator
from itertools import islice

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.settling import (
    can_spare_settler,
    has_lost_site,
    is_invaded,
    settler_type,
    settlers_of,
    workers_wanted,
)
from hegemon_engine.ai.sites import city_sites, outpost_sites, urgent_works
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Automate, Found, Improve, Join
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.improvements import best_works
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

_WORKING_STAGES = range(10, 80)
_CLAIMING_STAGE, _EARLY_CLAIMS = 80, 45
"""From this percentage of the game, more land is worth more than better land. A master sees it sooner."""
_FOUNDING_STAGE = 88
"""From this one, a new city's land counts for more than the trouble of ruling it."""
_REVIEW = 5
"""The turns between two looks at whether the land needs more hands."""


def change_land(counsel: Counsel) -> None:
    """One settler at a time plants or digs for what the nation lacks, before it goes on to found a city."""
    view = counsel.view
    if not counsel.talent.foresight or len(view.cities) < 2 or counsel.stage() >= _CLAIMING_STAGE:
        return
    settlers = settlers_of(view)
    if any(army.task is Task.IMPROVE for army in settlers):
        return
    for army in (each for each in settlers if each.task is Task.HOLD and counsel.commands(each)):
        for tile, key in urgent_works(view, army)[:2]:
            name, title = view.rules.improvements[key].name, f"{army_name(view.rules, army)} has no orders"
            reason = f"{name} at {view.grid.label(tile)} would give what your land lacks most."
            if counsel.propose(Topic.SETTLERS, title, reason, Improve(army.id, tile, key), army=army.id):
                return


def employ_settlers(counsel: Counsel) -> None:
    for army in settlers_of(counsel.view):
        idle = army.task is Task.HOLD and counsel.view.nation.policies.improving == "off"
        spent = army.target is None or _is_claiming(counsel)
        done = army.task is Task.AUTOMATE and spent and counsel.view.turn % 4 == 0
        if counsel.commands(army) and (idle or done or _is_thwarted(counsel.view, army)):
            title = f"{army_name(counsel.view.rules, army)} has no orders"
            for order, reason in _uses(counsel, army):
                if counsel.propose(Topic.SETTLERS, title, reason, order, army=army.id):
                    break


def _is_claiming(counsel: Counsel) -> bool:
    return counsel.stage() >= (_EARLY_CLAIMS if counsel.talent.mastery else _CLAIMING_STAGE)


def _is_thwarted(view: View, army: Army) -> bool:
    if army.task is Task.IMPROVE and army.target is not None:
        return bool(work_obstacle(view.rules, view.land, view.nation, army.target, army.subject))
    return has_lost_site(view, army)


def _uses(counsel: Counsel, army: Army) -> Iterator[tuple[Order, str]]:
    view = counsel.view
    working = sum(each.task in (Task.AUTOMATE, Task.IMPROVE) for each in view.armies.values() if each.id != army.id)
    needed = working <= counsel.talent.workers + counsel.chases(Measure.IMPROVED)
    claiming = _is_claiming(counsel)
    if needed and claiming:
        yield from _claims(counsel, army)
    if needed and best_works(view, army):
        if army.task is Task.AUTOMATE:
            return
        yield Automate(army.id), "Your land can be improved, and it will find the best work by itself."
    if needed and not claiming:
        yield from _claims(counsel, army)
    for city in sorted(view.cities.values(), key=lambda city: city.size + view.grid.distance(army.tile, city.tile))[:3]:
        yield Join(army.id, city.tile), f"It has no better work, and {city.name} has room for its people."
    if army.task is not Task.AUTOMATE:
        yield Automate(army.id), "It can wait for land that needs improving."


def _claims(counsel: Counsel, army: Army) -> Iterator[tuple[Order, str]]:
    """Ways to more land, away from any enemy in sight."""
    view, grid = counsel.view, counsel.view.grid
    foes = [seen.tile for seen in view.foreign_armies if seen.owner in counsel.enemies]

    def is_safe(tile: Tile) -> bool:
        return all(grid.distance(tile, foe) > view.rules.movement.factor for foe in foes)

    for tile, _ in city_sites(view, army)[:2] if counsel.talent.mastery and counsel.stage() >= _FOUNDING_STAGE else ():
        if is_safe(tile) and grid.distance(army.tile, tile) <= 2 * (view.terms.last_turn - view.turn):
            yield Found(army.id, tile), f"A city at {grid.label(tile)} would add to your land before the game ends."
    for tile, key in outpost_sites(view, army)[:2]:
        if is_safe(tile):
            name = view.rules.improvements[key].name
            yield Improve(army.id, tile, key), f"{name} at {grid.label(tile)} would widen your borders."


def raise_workers(counsel: Counsel) -> None:
    view = counsel.view
    key = settler_type(view)
    if not key or view.turn % _REVIEW or counsel.stage() not in _WORKING_STAGES or is_invaded(counsel):
        return
    if (wanted := min(2, workers_wanted(counsel) - counsel.queued().count(key))) > 0:
        able = (city for city in counsel.open_cities() if can_spare_settler(counsel, city, key))
        for city in islice(able, wanted):
            counsel.queue(Topic.QUEUES, city, "A settler could improve the land that your cities work.", key)
