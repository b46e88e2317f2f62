"""A turn's work on a city's queue. Surplus carries on, so a city may finish several things."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, figure, listing
from hegemon_engine.rules.city_facts import CityFacts
from hegemon_engine.rules.governor import next_project
from hegemon_engine.rules.output import Output
from hegemon_engine.rules.production import lacks_people, materials, modern_form, obstacle, work_cost
from hegemon_engine.ruleset.buildings import Building, Part
from hegemon_engine.ruleset.warfare import Troop


class Finished(NamedTuple):
    item: str
    surplus: Milli
    """The work left over, which decides a race for a wonder."""


@dataclass(slots=True)
class Making:
    """A queue as the turn leaves it."""

    queue: list[str]
    progress: Milli
    governors_choice: bool
    finished: list[Finished] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    """Why each item that can no longer be built was taken off."""
    waiting: str = ""
    """What the first item lacks, if it has its work and still cannot be finished."""
    idle: Milli = 0
    """Work that had nothing to go to, and is sold."""


@dataclass(slots=True)
class Purse:
    """What the nation's queues share. A city that waits for materials keeps them from later cities."""

    stocks: dict[str, Milli]
    parts: dict[str, int]
    firewood: dict[str, Milli]
    """What governors leave untouched."""


def work_needed(facts: CityFacts, output: Output, key: str, standing: Collection[str] = ()) -> Milli:
    """An item's work in this city, where militia drill troops faster. A school among `standing` makes them dearer."""
    city = replace(facts.city, buildings=tuple(standing)) if standing else facts.city
    rules, cost = facts.view.rules, work_cost(facts.view, key, city)
    if key not in rules.troops or rules.troops[key].settles:
        return cost
    drill = sum(people * rules.jobs[job].drill for job, people in output.jobs.items()) // UNIT
    return cost * 100 // (100 + drill)


def run_queue(facts: CityFacts, output: Output, people: int, purse: Purse) -> Making:
    """`people` is the head count after this turn's births and deaths. The purse is changed."""
    view, city, rules = facts.view, facts.city, facts.view.rules
    work = output.net[rules.cities.work].total
    making = Making(list(city.queue), city.progress + work, city.governors_choice)
    if city.revolt or output.disorder or rules.actions:
        return making
    if city.governors_choice and city.queue and not work_cost(view, city.queue[0]):
        making.queue.clear()  # Nothing is under way, so the governor thinks again.
    standing, guarded = {*city.buildings, *facts.bonuses.buildings}, facts.posting.garrison > 0
    while key := _next_item(facts, output, making, purse, standing, people, guarded=guarded):
        item, needed = rules.items[key], work_needed(facts, output, key, standing)
        if making.progress < needed:
            return making
        if waiting := _pay(facts, key, people, purse, sparing=making.governors_choice):
            making.waiting, kept = waiting, max(needed, making.progress - work)
            making.progress, making.idle = kept, making.progress - kept
            return making
        making.progress -= needed
        making.finished.append(Finished(making.queue.pop(0), making.progress))
        if isinstance(item, Troop):
            people, guarded = people - item.size, guarded or not item.settles
        elif isinstance(item, Building):
            standing.add(key)
        else:
            purse.parts[key] = purse.parts.get(key, 0) + 1
    making.idle = 0 if making.finished else work
    making.progress -= making.idle
    return making


def _next_item(
    facts: CityFacts, output: Output, making: Making, purse: Purse, standing: set[str], people: int, *, guarded: bool
) -> str | None:
    view = facts.view
    while making.queue:
        key = making.queue[0] = modern_form(view, making.queue[0])
        item, reason = view.rules.items[key], obstacle(view, facts.city, key, standing)
        if isinstance(item, Part) and purse.parts.get(key, 0) >= item.count:
            reason = f"Your spaceship has every {item.name} it needs."
        if not reason:
            return key
        making.queue.pop(0)
        if not making.governors_choice:
            making.dropped.append(reason)
    choice = None
    if view.nation.policies.building == "on":
        spare = {resource: held - purse.firewood.get(resource, 0) for resource, held in purse.stocks.items()}
        choice = next_project(facts, output, standing, people, spare, guarded=guarded)
    making.queue, making.governors_choice = [choice] if choice else [], choice is not None
    return choice


def _pay(facts: CityFacts, key: str, people: int, purse: Purse, *, sparing: bool) -> str:
    """Take an item's materials from the purse, and say what it lacks, if anything."""
    if lacks_people(facts.view, people, key):
        return "more people"
    if facts.city.siege and key in facts.view.rules.troops:
        return "the siege to end"
    lacking = []
    for resource, amount in materials(facts.view, key, facts.city).items():
        spare = max(0, purse.stocks[resource] - (purse.firewood.get(resource, 0) if sparing else 0))
        purse.stocks[resource] -= min(amount, spare)
        if amount > spare:
            lacking.append(f"{figure(amount - spare)} more {resource}")
    return listing(lacking)
