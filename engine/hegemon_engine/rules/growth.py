"""How a city grows, what holds it back, and how its infrastructure and pollution keep up."""

from bisect import bisect_left

from msgspec import Struct

from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, milli, percent, share
from hegemon_engine.rules.city_facts import CityFacts
from hegemon_engine.rules.output import Output
from hegemon_engine.rules.pace import paced
from hegemon_engine.ruleset.cities import FOOD
from hegemon_engine.ruleset.effects import Stat

_GRUMBLING = UNIT // 2
"""A governor stops taking people in when the unhappy lead by this many, half-way to disorder."""


class Growth(Struct, frozen=True):
    births: Breakdown
    food: Milli
    """The part of the surplus that became people."""


def size_limit(facts: CityFacts) -> int:
    """In people."""
    return facts.bonuses.value(Stat.SIZE_LIMIT)


def calm_room(facts: CityFacts, output: Output) -> int | None:
    """How many more people the governor will take in; None if mood sets no limit, as where the player sets the jobs."""
    if not output.mood or facts.city.posts:
        return None
    jobs = facts.view.rules.jobs
    policed = sum([people * milli(jobs[key].order) // UNIT for key, people in output.jobs.items() if people])
    return max(0, output.mood.balance + _GRUMBLING - (0 if facts.focus.shares else policed))


def growth_of(facts: CityFacts, output: Output, *, rationed: bool) -> Growth:
    """While food is rationed, no surplus becomes people, and a city that lives on the store does not grow."""
    view, city, law = facts.view, facts.city, facts.view.rules.growth
    surplus = output.net[FOOD].total
    if law.food_box:
        food = 0 if rationed else percent(max(0, surplus), law.kept)
        box = max(1, facts.bonuses.value(Stat.FOOD_BOX, base=law.food_box * (city.size + 1) * UNIT))
        births = Breakdown("Food surplus", food * UNIT // box)
    else:
        food, fed = 0, not (rationed and surplus < 0) and not city.revolt
        births = Breakdown("Fed", paced(view.terms, city.people * milli(law.rate)) // (100 * UNIT) if fed else 0)
    facts.bonuses.apply(Stat.GROWTH, births)
    if infrastructure := view.rules.infrastructure:
        births.add("Infrastructure", share(births.total, infrastructure.growth * provided(facts), 100 * 100))
    possible = births.total
    births.add("Size limit", min(0, max(0, size_limit(facts) - city.people) - births.total))
    if (room := calm_room(facts, output)) is not None:
        births.add("Held back to keep order", min(0, room - births.total))
    if law.food_box and births.total and not city.posts:
        births.add("Held back to what the land feeds", _fed(facts, births.total) - births.total)
    return Growth(births, share(food, births.total, possible) if possible else 0)


def _fed(facts: CityFacts, births: int) -> int:
    """How many of these the land could feed if all farmed. Tools wear out, so a governor does not count on them."""
    rules = facts.view.rules

    def too_many(born: int) -> bool:
        people = facts.city.people + born
        farmers = {key: people for key, job in rules.jobs.items() if job.harvests == FOOD}
        harvest = facts.bonuses.value(Stat.YIELD, FOOD, facts.fields.gathered(farmers, FOOD))
        return harvest < people * milli(rules.cities.appetite) // UNIT

    if not too_many(births):
        return births
    return 0 if too_many(1) else bisect_left(range(1, births), True, key=too_many)


def provided(facts: CityFacts) -> int:
    """The percentage of the city that its infrastructure provides for."""
    return min(100, facts.city.housed * 100 // facts.city.people)


def housed_after(facts: CityFacts, output: Output) -> int:
    rules, city = facts.view.rules, facts.city
    rate = milli(rules.infrastructure.housed_per_work) if rules.infrastructure else 0
    return max(city.housed, min(city.people, city.housed + output.net[rules.cities.work].total * rate // UNIT**2))


def pollution_of(facts: CityFacts, output: Output) -> Breakdown:
    """The percent chance, in thousandths, that the city fouls a tile this turn."""
    rules, bonuses, chance = facts.view.rules, facts.bonuses, Breakdown()
    if rules.pollution:
        chance.add("Industry", output.gross[rules.cities.work] * bonuses.value(Stat.INDUSTRY_POLLUTION) // UNIT)
        chance.add("People", facts.city.people * bonuses.value(Stat.PEOPLE_POLLUTION) // UNIT)
        chance.add("The land's tolerance", -min(chance.total, rules.pollution.tolerance * UNIT))
    return chance
