"""Raising settlers, and founding cities with them."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.sites import RANGE, city_sites, quality
from hegemon_engine.ai.strength import is_exposed
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Found, Gather
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import army_name, is_settler
from hegemon_engine.rules.growth import growth_of
from hegemon_engine.rules.jobs import Aims, staff
from hegemon_engine.rules.output import output_of
from hegemon_engine.rules.production import materials, work_cost
from hegemon_engine.rules.settlers import site_obstacle
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

LAST_STAGE = 75
"""Past this percentage of the game, a new city would not repay its settler."""
_LONGEST_WAIT = 8
"""The most turns that a city spends on a settler."""
_PEOPLE_A_WORKER = 5_000
_CROWDED = 5
"""A smaller city sends nobody with a settler."""
_OVERREACH = 3
"""This many cities beyond what a government keeps content still give more than they cost."""
_TRIES = 3


def settlers_of(view: View) -> list[Army]:
    return [army for army in view.armies.values() if is_settler(view.rules, army)]


def settler_type(view: View) -> str | None:
    known = ("", *view.nation.technologies)
    return next((key for key, troop in view.rules.troops.items() if troop.settles and troop.tech in known), None)


def cities_wanted(counsel: Counsel) -> int:
    """How many more, besides those that settlers are on their way to found."""
    view = counsel.view
    aim = counsel.talent.cities * (100 + counsel.temper.expansion) // 150
    aim += counsel.chases(Measure.FOUNDED) + counsel.chases(Measure.LAND) + counsel.chases(Measure.PEOPLE)
    if limit := bonuses_in(view).value(Stat.SPRAWL) // UNIT:
        aim = min(aim, limit + _OVERREACH * counsel.talent.mastery)
    return aim - len(view.cities) - sum(army.task is Task.FOUND for army in view.armies.values())


def workers_wanted(counsel: Counsel) -> int:
    """How many more settlers should be improving land."""
    view = counsel.view
    most = counsel.talent.workers + counsel.chases(Measure.IMPROVED)
    aim = min(most, sum(city.people for city in view.cities.values()) // _PEOPLE_A_WORKER)
    return aim - sum(army.task in (Task.AUTOMATE, Task.IMPROVE) for army in view.armies.values())


def found_cities(counsel: Counsel) -> None:
    for army in settlers_of(counsel.view):
        view = counsel.view
        if counsel.commands(army) and (
            has_lost_site(view, army) or (army.task is Task.HOLD and _may_found(counsel, army))
        ):
            for tile, worth in city_sites(view, army)[:_TRIES]:
                if counsel.enemies and is_exposed(view, tile):
                    continue
                title = f"{army_name(view.rules, army)} has no orders"
                reason = f"{view.grid.label(tile)} has {quality(worth)} land for a city"
                reason += ", but nothing better is at hand." if quality(worth) == "poor" else "."
                orders: list[Order] = [*_emigrants(counsel, army), Found(army.id, tile)]
                if counsel.propose(Topic.SETTLERS, title, reason, *orders, army=army.id):
                    break


def _emigrants(counsel: Counsel, army: Army) -> list[Gather]:
    """A city that has stopped growing, or has hands that its land cannot use, gives a new one a better start."""
    view, city = counsel.view, counsel.view.cities.get(army.tile)
    if not (city and counsel.ruling and counsel.talent.foresight) or city.revolt or city.size < _CROWDED:
        return []
    if view.rules.growth.food_box:
        facts = counsel.facts(city)
        if growth_of(facts, output_of(facts, staff(facts, Aims(100))), rationed=False).births.total:
            return []
    return [Gather(army.id, UNIT)] if army.soldiers <= view.rules.troops[army.regiments[0].troop].size else []


def _may_found(counsel: Counsel, army: Army) -> bool:
    """A player who raised a settler is shown a site however many cities they have, unless the land needs it more."""
    if counsel.ruling and all(counsel.view.grid.distance(army.tile, own) > RANGE // 2 for own in counsel.view.cities):
        return True
    return cities_wanted(counsel) > 0 or not (counsel.ruling or workers_wanted(counsel) > 0)


def has_lost_site(view: View, army: Army) -> bool:
    if army.task is not Task.FOUND or army.target is None:
        return False
    camped = any(seen.tile == army.target for seen in view.foreign_armies)
    cities = [*view.cities, *view.foreign_cities]
    return camped or bool(site_obstacle(view.rules, view.land, view.nation, army.target, cities))


def is_invaded(counsel: Counsel) -> bool:
    return bool(counsel.enemies) and any(is_exposed(counsel.view, tile) for tile in counsel.view.cities)


def raise_settlers(counsel: Counsel) -> None:
    view = counsel.view
    if not (key := settler_type(view)) or counsel.stage() > LAST_STAGE:
        return
    if is_invaded(counsel) and not (counsel.ruling and counsel.talent.mastery):
        return
    building, walking = counsel.queued().count(key), sum(army.task is Task.FOUND for army in view.armies.values())
    wanted = min(cities_wanted(counsel), counsel.talent.settlers - walking) - building
    if wanted <= 0 or (counsel.stage() > LAST_STAGE // 2 and view.turn % 3):
        return
    safe = (city for city in counsel.open_cities() if not (counsel.enemies and is_exposed(view, city.tile)))
    if not (cities := [city for city in safe if can_spare_settler(counsel, city, key)]):
        return
    for city, site in zip(cities[:wanted], city_sites(view)[building:], strict=False):
        reason = f"There is {quality(site.worth)} land for a new city at {view.grid.label(site.tile)}."
        counsel.queue(Topic.QUEUES, city, reason, key)


def can_spare_settler(counsel: Counsel, city: City, key: str) -> bool:
    """Where people grow by a percentage and not from food, a city is slow to make up the loss, and keeps more back."""
    view = counsel.view
    least = 2 if view.rules.growth.food_box else counsel.talent.hoard + 2 * (city.tile == view.nation.capital)
    return (
        city.size >= least
        and counsel.postings[city.tile].garrison > 0
        and all(view.nation.stocks[resource] >= amount for resource, amount in materials(view, key).items())
        and city.progress + _LONGEST_WAIT * counsel.work_rate(city) >= work_cost(view, key)
    )
