"""Cities without queues: each building takes one action a turn, and it is paid for and done at once."""

from dataclasses import replace as replace_change

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.cities import City
from hegemon_engine.model.production import Built
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.changes import Change, RefusedError, afford, entry, own_city
from hegemon_engine.rules.production import completion, obstacle, standing_in
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def _workplaces(rules: Ruleset, key: str) -> set[str]:
    """The buildings whose action an item takes."""
    if key in rules.troops:
        return set(rules.troops[key].needs)
    return {key, rules.structures[key].upgrades} - {""}


def _busy(view: View, city: City, key: str) -> str:
    rules, limit = view.rules, view.rules.actions.recruits if view.rules.actions else 0
    done = [earlier for earlier in city.acted if _workplaces(rules, earlier) & _workplaces(rules, key)]
    if not done or (key in rules.troops and done[-1] in rules.troops and len(done) < limit):
        return ""
    place = rules.structures[done[-1] if done[-1] in rules.structures else rules.troops[done[-1]].needs[0]].name
    if key in rules.troops and done[-1] in rules.troops:
        return f"{place} in {city.name} raises {limit} units a turn, and has done so."
    return f"{place} in {city.name} has had its one action this turn. Try again next turn."


def commission(view: View, order: Commission) -> Change:
    rules, city, key = view.rules, own_city(view, order.city), order.item
    if not rules.actions:
        raise RefusedError(f"Cities in {rules.name} work through a queue. Build it, or buy it.")
    item = entry(rules.items, key, "troop or building")
    if reason := obstacle(view, city, key, standing_in(view, city)) or _busy(view, city, key):
        raise RefusedError(reason)
    if city.siege:
        raise RefusedError(f"{city.name} is besieged, and neither recruits nor builds.")
    cost = afford(view, {resource: amount * UNIT for resource, amount in item.cost.items()}, item.name)
    done = completion(view, replace(city, acted=(*city.acted, key)), key)
    told = Built(city.tile, city.name, key, bought=True, to=(city.owner,))
    return replace_change(done, cost=cost, events=(told,))
