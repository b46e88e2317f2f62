"""A city's work in words: its queue and its dates, what it could build or buy, its governor, and its revolt."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec import structs

from hegemon_engine.core.numbers import Milli, divide_up, figure, listing, percent
from hegemon_engine.model.cities import City
from hegemon_engine.model.production import Buy
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.cities import Status, status_of
from hegemon_engine.rules.forecast import CityForecast, Forecast
from hegemon_engine.rules.jobs import Aims, staff
from hegemon_engine.rules.output import Output, output_of
from hegemon_engine.rules.production import buy, lacks_people, materials, price
from hegemon_engine.rules.queues import work_needed
from hegemon_engine.rules.revolts import quell, soldiers_needed
from hegemon_engine.ruleset.buildings import Building
from hegemon_engine.ruleset.cities import FOOD, GOLD, RevoltRules
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Troop
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import THIS_TURN, change, when
from hegemon_renderer.words.encyclopedia import summary
from hegemon_renderer.words.encyclopedia.page import amounts
from hegemon_renderer.words.names import counted, goods, persons
from hegemon_renderer.words.spans import Text, strong, text


class Project(NamedTuple):
    """Something that a city will finish, or go on with, if nobody interferes."""

    item: str
    due: str
    """As in "turn 7" or "waits for 40 more stone"."""
    governors: bool


def projects(outlook: Forecast, city: CityForecast) -> list[Project]:
    """The player's queue, and then whatever the governor adds to it this turn."""
    view, making, queued = city.facts.view, city.making, city.facts.city
    dues = [(key, THIS_TURN) for key, _ in making.finished]
    for position, key in enumerate(making.queue):
        if making.waiting:
            due = "after that" if position else f"waits for {making.waiting}"
        else:
            due = _due(outlook, city, city.output, making.queue[: position + 1], making.progress, view.turn + 1)
        dues.append((key, due))
    own = 0 if queued.governors_choice else len(queued.queue) - len(making.dropped)
    return [Project(key, due, position >= own) for position, (key, due) in enumerate(dues)]


def project_line(view: View, project: Project) -> Text:
    return text(strong(view.rules.items[project.item].name), f", {project.due}")


def idleness(city: CityForecast) -> str:
    """Why a city builds nothing."""
    if city.facts.city.revolt or city.output.disorder:
        return "Nothing is built until order returns."
    governed = city.facts.view.nation.policies.building == "on"
    why = "The governor finds no building worth its cost" if governed else "Nothing is queued"
    yours = " Settlers, armies and wonders are yours to choose." * governed
    return f"{why}, so the city's {city.facts.view.rules.cities.work} is sold.{yours}"


def progress(city: CityForecast) -> str:
    """The work in hand and to come, as in "20 production in hand, +15 this turn"."""
    work = city.facts.view.rules.cities.work
    return f"{figure(city.facts.city.progress)} {work} in hand, {change(city.output.net[work].total)} this turn"


def doing(outlook: Forecast, city: CityForecast) -> str:
    """For a list: its worst status if it is not well, what it is building and when that will be done."""
    status, items = status_of(city), city.facts.view.rules.items
    facts = [] if status is Status.WELL else [status.value]
    if status is Status.IDLE:
        facts = [f"idle, so its {city.facts.view.rules.cities.work} is sold"]
    facts += [f"{items[each.item].name}, {each.due}" for each in projects(outlook, city)[:1]]
    line = " · ".join(facts)
    return line[:1].upper() + line[1:]


def shelved(rules: Ruleset, keys: Sequence[str]) -> dict[str, list[str]]:
    """Items by kind, the cheapest first. Kinds with nothing are left out."""
    kinds: dict[str, Container[str]] = {
        "troops": rules.troops,
        "buildings": rules.buildings,
        "wonders": rules.wonders,
        "spaceship parts": rules.space.parts if rules.space else {},
    }
    ranked = sorted(keys, key=lambda key: sum(rules.items[key].cost.values()))
    return {kind: found for kind, table in kinds.items() if (found := [key for key in ranked if key in table])}


def estimate(outlook: Forecast, city: CityForecast, queue: Sequence[str]) -> str:
    """When the last of these items would be done if they were the city's queue."""
    facts, output, view = city.facts, city.output, city.facts.view
    if any(view.rules.cities.work in job.yields for job in view.rules.jobs.values()):
        # Where work is a job of its own, the governor hires for whatever is queued.
        facts = structs.replace(facts, city=structs.replace(facts.city, queue=tuple(queue)))
        output = output_of(facts, staff(facts, Aims(100 if outlook.rationed else facts.focus.surplus)))
    return _due(outlook, city, output, queue, facts.city.progress, view.turn)


def purpose(view: View, key: str) -> str:
    """What an item costs and what it does."""
    item = view.rules.items[key]
    costs = [amounts(item.cost)]
    if isinstance(item, Troop):
        costs.append(persons(item.size))
    elif isinstance(item, Building) and item.upkeep:
        costs.append(f"upkeep {item.upkeep}")
    return f"{', '.join(costs)} · {summary(view.rules, key)}"


def _due(
    outlook: Forecast, city: CityForecast, output: Output, queue: Sequence[str], in_hand: Milli, first: int
) -> str:
    """At today's rates, with work from the turn `first` on. Dates that rest on the store are rough."""
    view, people = city.facts.view, city.facts.city.people + city.growth.births.total
    if city.facts.city.revolt or output.disorder:
        return "stopped by unrest"
    if lacks_people(view, people, queue[-1]):
        return "needs more people"
    work = view.rules.cities.work
    missing, rate = sum(work_needed(city.facts, output, key) for key in queue) - in_hand, output.net[work].total
    if missing > 0 and rate <= 0:
        return f"no {work} to spare"
    by_work = by_store = first + max(0, divide_up(missing, max(1, rate)) - 1)
    for resource in materials(view, queue[-1]):
        short = sum(materials(view, key).get(resource, 0) for key in queue) - view.nation.stocks[resource]
        if short > 0 and (income := _income(outlook, resource)) <= 0:
            return f"needs more {resource}"
        by_store = max(by_store, view.turn + divide_up(short, income) - 1) if short > 0 else by_store
    rough = by_work < by_store <= view.terms.last_turn
    return f"about turn {by_store}" if rough else when(view, by_store)


def _income(outlook: Forecast, resource: str) -> Milli:
    """Before anything is built. Food has more mouths than the cities'."""
    gathered = sum(city.output.net[resource].total for city in outlook.cities.values())
    return min(gathered, outlook.stocks[FOOD].total) if resource == FOOD else gathered


def race(view: View, key: str) -> str:
    """What everybody knows of the race for a wonder: queues are secret, but each nation's era is not."""
    rules, eras = view.rules, list(view.rules.eras)
    rivals = [each for number, each in view.standings.items() if number != view.nation.id and not each.fallen]
    if tech := rules.wonders[key].tech:
        early = eras[: eras.index(rules.technologies[tech].era)]
        rivals = [each for each in rivals if each.era not in early]
    if not rivals:
        return "No rival has reached its era yet."
    return f"{counted(len(rivals), 'rival')} may be building it too. If you lose the race, the work is kept."


def price_tag(view: View, city: City, key: str) -> str:
    """As in "Granary · 120 gold"."""
    cost = materials(view, key)
    cost[GOLD] = cost.get(GOLD, 0) + (price(view, city, key) or 0)
    return f"{view.rules.items[key].name} · {goods(cost)}"


def buying_obstacle(view: View, city: City, key: str) -> str:
    """Why an item cannot be bought; empty if it can."""
    try:
        buy(view, Buy(city.tile, key))
    except RefusedError as refused:
        return str(refused)
    return ""


def job_summary(rules: Ruleset, key: str) -> str:
    """What 1,000 people in a job do, before pace."""
    job = rules.jobs[key]
    facts = [f"work the best plots for {job.harvests}"] if job.harvests else []
    facts += [f"{amounts(job.yields, signed=True)} per 1,000"] if job.yields else []
    facts += [f"more {resource}" for resource in job.boosts]
    others = {"keep order": job.order, "raise troops faster": job.drill, "may bring breakthroughs": job.insight}
    facts += [words for words, amount in others.items() if amount] + ["paid in gold"] * bool(job.wage)
    return ", ".join(facts).capitalize()


def focus_summary(rules: Ruleset, key: str) -> str:
    focus = rules.focuses[key]
    liked = sorted(focus.likes, key=lambda name: -focus.likes[name])[:2]
    facts = [f"Farms for {focus.surplus}% of the surplus it could have", f"builds for {listing(liked)}"]
    facts += [f"{share}% {rules.jobs[job].name.lower()}" for job, share in focus.shares.items()]
    return "; ".join(facts)


def remedy_terms(view: View, law: RevoltRules, city: City, remedy: Remedy) -> str:
    """What ending a city's revolt that way would cost."""
    if remedy is Remedy.FORCE:
        return (
            f"It takes {soldiers_needed(view, law, city):,} soldiers in the city and kills "
            f"{persons(percent(city.people, law.deaths))}. The city is cowed for {counted(law.cowed, 'turn')}."
        )
    return (
        f"For {counted(law.concessions, 'turn')} the city is calm, and keeps back {law.conceded}% of its "
        f"{listing([view.rules.cities.work, 'gold', *['science'] * bool(view.rules.technologies)])}. "
        f"It trusts no other promise for {counted(law.trust, 'turn')}."
    )


def remedy_obstacle(view: View, city: City, remedy: Remedy) -> str:
    """Why a revolt cannot be ended that way; empty if it can."""
    try:
        quell(view, Quell(city.tile, remedy))
    except RefusedError as refused:
        return str(refused)
    return ""


def truce(view: View, city: City) -> str:
    """What is left of its last revolt; empty if nothing is."""
    law = view.rules.revolt
    if law and city.agreed and view.turn < city.agreed + law.concessions:
        return f"Concessions cost it {law.conceded}% of its output until turn {city.calm_until}."
    return f"It is cowed until turn {city.calm_until}." if view.turn <= city.calm_until else ""
