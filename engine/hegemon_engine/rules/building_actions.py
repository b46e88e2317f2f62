"""Cities without queues: each building takes one action a turn, and it is paid for and done at once."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, figure, milli
from hegemon_engine.model.cities import City
from hegemon_engine.model.production import Built
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.changes import Change, RefusedError, afford, entry, own_city
from hegemon_engine.rules.production import completion, obstacle, standing_in
from hegemon_engine.rules.supply import upkeep_of
from hegemon_engine.ruleset.buildings import Building
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def levels_to(rules: Ruleset, key: str) -> list[str]:
    """A building's levels, from the first up to this one."""
    levels = [key]
    while below := rules.structures[levels[0]].upgrades:
        levels.insert(0, below)
    return levels


def level_in(rules: Ruleset, city: City, key: str) -> str:
    """Whichever level of a building the city has; empty if none."""
    first = levels_to(rules, key)[0]
    return next((built for built in city.buildings if levels_to(rules, built)[0] == first), "")


def yield_of(building: Building, resource: str) -> Milli:
    """What it gives by itself in a turn, at pace 1."""
    return sum(milli(each.amount) for each in building.effects if (each.stat, each.of) == (Stat.YIELD, resource))


def _workplaces(rules: Ruleset, key: str) -> set[str]:
    """The buildings whose action an item takes, each by its first level."""
    return {levels_to(rules, place)[0] for place in ([key] if key in rules.structures else rules.items[key].needs)}


def _busy(rules: Ruleset, city: City, key: str) -> str:
    limit, places = rules.actions.recruits if rules.actions else 0, _workplaces(rules, key)
    if not (done := [earlier for earlier in city.acted if _workplaces(rules, earlier) & places]):
        return ""
    place = rules.structures[level_in(rules, city, min(_workplaces(rules, done[-1]) & places))].name
    if key not in rules.troops or done[-1] not in rules.troops:
        return f"{place} in {city.name} has had its one action this turn. Try again next turn."
    return f"{place} in {city.name} raises {limit} units a turn, and has done so." if len(done) >= limit else ""


def _wrong_level(rules: Ruleset, city: City, key: str, standing: set[str]) -> str:
    item = rules.items[key]
    if key in standing:
        return f"{city.name} already has {item.name}."
    for need in (need for need in item.needs if need not in standing):
        had = level_in(rules, city, need)
        raised = [troop.name for troop in rules.troops.values() if had in troop.needs]
        if raised and need in levels_to(rules, had):
            return f"{rules.structures[had].name} in {city.name} raises {raised[0]}. Recruit that instead."
        return f"{item.name} needs {rules.structures[need].name} in {city.name}. Build that first."
    return ""


def hindrance(view: View, city: City, key: str) -> str:
    """Why the city cannot have an item this turn, whatever the store holds; empty if it can."""
    if city.siege:
        return f"{city.name} is besieged, and neither recruits nor builds."
    rules, standing = view.rules, standing_in(view, city)
    return _wrong_level(rules, city, key, standing) or obstacle(view, city, key, standing) or _busy(rules, city, key)


def commission(view: View, order: Commission) -> Change:
    rules, city, key = view.rules, own_city(view, order.city), order.item
    if not rules.actions:
        raise RefusedError(f"Cities in {rules.name} work through a queue. Build it, or buy it.")
    item = entry(rules.items, key, "troop or building")
    if reason := hindrance(view, city, key):
        raise RefusedError(reason)
    cost = afford(view, {resource: amount * UNIT for resource, amount in item.cost.items()}, item.name)
    done = completion(view, replace(city, acted=(*city.acted, key)), key)
    told = Built(city.tile, city.name, key, bought=True, to=(city.owner,))
    return replace(done, cost=cost, events=(told,))


def ruin(view: View) -> str:
    """Where only buildings give gold: a warning, if the nation has none and this turn leaves too little for one."""
    rules = view.rules
    harvests = [each.yields.get(GOLD) for each in rules.terrain_list]
    if not rules.actions or any(harvests) or any(job.yields.get(GOLD) for job in rules.jobs.values()):
        return ""
    earners = {key: each for key, each in rules.buildings.items() if yield_of(each, GOLD) > 0}
    if not earners or any(key in earners for city in view.cities.values() for key in city.buildings):
        return ""
    cheapest = min(earners.values(), key=lambda each: (bool(each.upgrades), each.cost.get(GOLD, 0)))
    price = cheapest.cost.get(GOLD, 0) * UNIT
    if view.nation.stocks[GOLD] - upkeep_of(view).gold.total >= price:
        return ""
    return (
        f"You have no income, and will be left without the {figure(price)} gold for a {cheapest.name}. "
        "Without one you never earn again."
    )
