"""What a city may build, what buying costs, and what a finished item does."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, divide_up, figure, listing
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.production import LONGEST_QUEUE, Build, Built, Buy
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import combined, fits_in_one
from hegemon_engine.rules.changes import Change, RefusedError, entry, own_city
from hegemon_engine.rules.kits import cost_of, recruit_of, unlearnt
from hegemon_engine.rules.soldiers import is_soldier, tiers_of
from hegemon_engine.ruleset.buildings import Building, Item, Part, Wonder
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.warfare import Troop
from hegemon_engine.view import View


def full_cost(view: View, key: str, city: City | None = None) -> dict[str, Milli]:
    """As printed; or in a city, whose training and armoury change what troops cost."""
    rules = view.rules
    if city and key in rules.troops:
        return cost_of(rules, recruit_of(rules, city, key))
    return {
        resource: amount * UNIT for resource, amount in (rules.items.get(key) or rules.structures[key]).cost.items()
    }


def work_cost(view: View, key: str, city: City | None = None) -> Milli:
    return full_cost(view, key, city).get(view.rules.cities.work, 0)


def materials(view: View, key: str, city: City | None = None) -> dict[str, Milli]:
    """What an item takes from the national store."""
    return {
        resource: amount
        for resource, amount in full_cost(view, key, city).items()
        if resource != view.rules.cities.work
    }


def modern_form(view: View, key: str) -> str:
    """The newest troop that has replaced this one, of those the nation knows. Any other item is its own."""
    newest = key
    while isinstance(troop := view.rules.items[key], Troop) and (key := troop.replaced_by):
        if view.rules.troops[key].tech in view.nation.technologies:
            newest = key
    return newest


def _has_site(view: View, city: City, site: str) -> bool:
    land, around = view.land, view.grid.within(city.tile, 1)
    if site == "river":
        return any(land.river[tile] for tile in around)
    return any(land.explored(tile) and view.rules.terrain_list[land.terrain[tile]].is_water for tile in around)


def _met(view: View, need: str, standing: Collection[str]) -> bool:
    """Any school of a tier of training does for another, so a commander's fort serves as barracks."""
    alike = (school for tier in view.rules.tiers if need in tier.schools for school in tier.schools)
    return need in standing or any(school in standing for school in alike)


def missing_needs(view: View, item: Item, standing: Collection[str]) -> list[str]:
    """The names of the buildings that an item needs, and a city lacks."""
    return [view.rules.structures[need].name for need in item.needs if not _met(view, need, standing)]


def obstacle(view: View, city: City, key: str, standing: Collection[str]) -> str:
    """Why a city with the `standing` buildings cannot build an item; empty if it can."""
    rules, item = view.rules, view.rules.items[key]
    if item.tech and item.tech not in view.nation.technologies:
        return f"{item.name} needs {rules.technologies[item.tech].name}. Research that first."
    if item.breakthroughs and (reason := unlearnt(view, item.name, item.breakthroughs)):
        return reason
    if item.needs and (missing := missing_needs(view, item, standing)):
        return f"{item.name} needs {listing(missing)} in {city.name}. Queue that first."
    if item.wonder and item.wonder not in view.wonders:
        return f"{item.name} cannot be built until somebody completes the {rules.wonders[item.wonder].name}."
    if item.site and not _has_site(view, city, item.site):
        return f"{item.name} needs a {item.site}, and {city.name} has none."
    return _already_had(view, city, key, item, standing)


def _already_had(view: View, city: City, key: str, item: Item, standing: Collection[str]) -> str:
    rules = view.rules
    if isinstance(item, Troop) and (newer := modern_form(view, key)) != key:
        return f"{item.name} is outdated. Build {rules.troops[newer].name} instead."
    if isinstance(item, Part) and view.nation.parts.get(key, 0) >= item.count:
        return f"Your spaceship has every {item.name} it needs."
    if key in view.wonders:
        return f"The world has only one {item.name}, and it is built."
    if key in standing:
        return f"{city.name} already has {item.name}, or has it queued."
    if key in rules.structures and (higher := [other for other in standing if key in _levels_below(view, other)]):
        return f"{city.name} already has {rules.structures[higher[0]].name}."
    if isinstance(item, Building) and item.upgrades and item.upgrades not in standing:
        return f"{item.name} needs {rules.structures[item.upgrades].name} in {city.name}. Build that first."
    if isinstance(item, Building) and item.group:
        for other in sorted(standing):
            if rules.structures[other].group == item.group:
                return f"{city.name} has {rules.structures[other].name}, and can use only one {item.group}."
    return ""


def _levels_below(view: View, key: str) -> list[str]:
    below = []
    while key := view.rules.structures[key].upgrades:
        below.append(key)
    return below


def standing_in(view: View, city: City) -> set[str]:
    """Its buildings, with those that a wonder grants."""
    return {*city.buildings, *bonuses_in(view, city).buildings}


def options(view: View, city: City, *, after_queue: bool = False) -> list[str]:
    """What the city can start now, or what can be added to the end of its queue."""
    standing = standing_in(view, city)
    if after_queue:
        standing |= {key for key in city.queue if key in view.rules.structures}
    claimed = {key for other in view.cities.values() if other.tile != city.tile for key in other.queue}
    return [
        key
        for key, item in view.rules.items.items()
        if (not item.tech or item.tech in view.nation.technologies)
        and not (key in claimed and isinstance(item, Wonder))
        and not obstacle(view, city, key, standing)
    ]


def workable(view: View, city: City, items: Iterable[str]) -> tuple[str, ...]:
    """The items as a queue that can be ordered: troops brought up to date, and whatever cannot be built left out."""
    standing, kept = standing_in(view, city), []
    for key in (modern_form(view, item) for item in items):
        if not obstacle(view, city, key, standing):
            kept.append(key)
            standing |= {key} & view.rules.structures.keys()
    return tuple(kept)


def own_queue(view: View, city: City) -> tuple[str, ...]:
    """What the player has queued. The governor's choice gives way to any order, so it does not count."""
    return () if city.governors_choice else workable(view, city, city.queue)


def _check_item(view: View, city: City, key: str, standing: Collection[str]) -> Item:
    item = entry(view.rules.items, key, "troop, building or wonder")
    if reason := obstacle(view, city, key, standing):
        raise RefusedError(reason)
    for other in view.cities.values() if isinstance(item, Wonder) else ():
        if other.tile != city.tile and key in other.queue:
            raise RefusedError(f"{other.name} is already building {item.name}. Take it off that queue first.")
    return item


def build(view: View, order: Build) -> Change:
    city = own_city(view, order.city)
    if view.rules.actions:
        raise RefusedError(f"Cities in {view.rules.name} have no queues. Commission it, and it is done at once.")
    if len(order.items) > LONGEST_QUEUE:
        raise RefusedError(f"A queue holds {LONGEST_QUEUE} items, and that one has {len(order.items)}.")
    standing = standing_in(view, city)
    for key in order.items:
        if isinstance(_check_item(view, city, key, standing), Building):
            standing.add(key)
    started = city.started if order.items[:1] == city.queue[:1] else view.turn
    return Change(cities=(replace(city, queue=order.items, governors_choice=False, started=started),))


def lacks_people(view: View, people: int, key: str) -> bool:
    item = view.rules.items[key]
    return isinstance(item, Troop) and view.rules.cities.levies and people - item.size < view.rules.cities.smallest


def price(view: View, city: City, key: str) -> Milli | None:
    """The gold for the work that an item still lacks; None if this game has no buying."""
    if not (prices := view.rules.buying):
        return None
    item, missing = view.rules.items[key], max(0, work_cost(view, key, city) - city.progress)
    rate = (
        prices.troop
        if isinstance(item, Troop)
        else prices.wonder
        if isinstance(item, Wonder | Part)
        else prices.building
    )
    gold = missing * rate.linear + (missing * missing // (rate.square * UNIT) if rate.square else 0)
    return divide_up(gold, UNIT) * UNIT


def buy(view: View, order: Buy) -> Change:
    city, key = own_city(view, order.city), order.item
    item = _check_item(view, city, key, standing_in(view, city))
    if (gold := price(view, city, key)) is None:
        raise RefusedError(f"Nothing can be bought in {view.rules.name}. Queue it, and put more people to work.")
    if city.revolt or city.bought == view.turn:
        raise RefusedError(f"{city.name} {'is in revolt' if city.revolt else 'can buy only one thing a turn'}.")
    if city.siege:
        raise RefusedError(f"{city.name} is besieged, and can buy nothing.")
    if not gold:
        raise RefusedError(f"{city.name} already has the work for {item.name}. Put it first in the queue.")
    if lacks_people(view, city.people, key):
        raise RefusedError(f"{city.name} has too few people to raise {item.name}. Let it grow first.")
    cost = {} if isinstance(item, Wonder) else materials(view, key, city)
    cost[GOLD] = cost.get(GOLD, 0) + gold
    for resource, amount in cost.items():
        if amount > (held := view.nation.stocks[resource]):
            raise RefusedError(
                f"{item.name} costs {figure(amount)} {resource} in {city.name}, and you have {figure(held)}."
            )
    queue = list(city.queue)
    if key in queue:
        queue.remove(key)
    paid = replace(city, bought=view.turn, queue=tuple(queue), progress=0, started=view.turn)
    if isinstance(item, Wonder):
        ready = replace(paid, queue=(key, *queue), progress=work_cost(view, key), governors_choice=False)
        ready.started = city.started if city.queue[:1] == (key,) else view.turn
        return Change(cities=(ready,), cost=cost)
    done = completion(view, paid, key)
    told = Built(city.tile, city.name, key, bought=True, to=(city.owner,))
    return Change(done.nation, done.cities, done.armies, cost=cost, events=(told,))


def completion(view: View, city: City, key: str) -> Change:
    """The item, made. Paying for it is the caller's business."""
    item, nation = view.rules.items[key], view.nation
    if isinstance(item, Troop):
        return _raise(view, city, key, item)
    if isinstance(item, Part):
        return Change(replace(nation, parts=nation.parts | {key: nation.parts.get(key, 0) + 1}), (city,))
    city = city.with_building(key, view.rules.structures[key].upgrades)
    if isinstance(item, Building) and item.capital:
        former = [
            replace(other, buildings=tuple(built for built in other.buildings if built != key))
            for other in view.cities.values()
            if key in other.buildings
        ]
        return Change(replace(nation, capital=city.tile), (*former, city))
    return Change(cities=(city,))


def _raise(view: View, city: City, key: str, troop: Troop) -> Change:
    """Soldiers come out of the population and join the garrison, or if there is one make for the rally point.

    Anything else forms up on its own.
    """
    rules, nation, soldiers = view.rules, view.nation, is_soldier(troop)
    veteran, kind = soldiers and bonuses_in(view, city).has(Stat.VETERANS), recruit_of(rules, city, key)
    regiment = Regiment(key, troop.size, city.tile, veteran, tier=kind.tier, kit=kind.kit)
    if rules.duel:
        regiment = replace(regiment, number=nation.next_regiment)
        nation = replace(nation, next_regiment=regiment.number + 1)
    if rules.loyalty and (tiers := tiers_of(rules, troop)) and not max(kind.tier, tiers[0]):
        city = replace(city, levied=city.levied + 1)
    city = replace(city, people=city.people - troop.size * rules.cities.levies)
    here = [army for army in nation.armies.values() if army.tile == city.tile]
    goal = nation.rally if city.rally is None else city.rally
    rallies = soldiers and goal not in (None, city.tile) and any(army.task is Task.FORTIFY for army in here)
    task, target = (Task.RALLY, goal) if rallies else (Task.FORTIFY if soldiers else Task.HOLD, None)
    for army in here if soldiers else ():
        if (army.task, army.target) == (task, target) and fits_in_one(rules, (*army.regiments, regiment)):
            return Change(nation, (city,), (replace(army, regiments=combined((*army.regiments, regiment))),))
    army = Army(nation.next_army, nation.id, city.tile, (regiment,), task, target)
    return Change(replace(nation, next_army=army.id + 1), (city,), (army,))
