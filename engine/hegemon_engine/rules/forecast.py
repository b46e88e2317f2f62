"""A nation's whole turn of city life, worked out from its view. Resolution applies this very forecast."""

from dataclasses import dataclass
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, divide_up, milli, percent, share
from hegemon_engine.rules.city_facts import CityFacts, facts_of
from hegemon_engine.rules.garrisons import Posting
from hegemon_engine.rules.growth import Growth, growth_of
from hegemon_engine.rules.health import Health, firewood, health_of
from hegemon_engine.rules.jobs import Aims, staff
from hegemon_engine.rules.output import Output, output_of
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.production import materials, work_cost
from hegemon_engine.rules.queues import Making, Purse, run_queue
from hegemon_engine.rules.supply import Upkeep, upkeep_of
from hegemon_engine.ruleset.cities import FOOD, GOLD, SCIENCE, WOOD
from hegemon_engine.view import View

_TURNS_IN_HAND = 3
"""Food is rationed when the store would be down to its reserve in this many turns."""
_RESERVE = 25
"""This percentage of what the largest city eats in a turn is kept against raiders on its fields."""
_FULL_STORE = 200 * UNIT
"""With this much food in store, and some for each city besides, a governor farms little more than is eaten."""


@dataclass(frozen=True, slots=True)
class CityForecast:
    facts: CityFacts
    output: Output
    growth: Growth
    health: Health
    making: Making


@dataclass(frozen=True, slots=True)
class Forecast:
    cities: dict[Tile, CityForecast]
    stocks: dict[str, Breakdown]
    """The change in each stock."""
    tools: Breakdown
    science: Breakdown
    insight: Breakdown
    """The percent chance of a breakthrough, in thousandths."""
    rationed: bool
    sold: list[tuple[Tile, str]]
    """The buildings that must go to pay the bills."""
    upkeep: Upkeep
    unfed: Milli
    """The share of the troops' food that the store lacks."""
    unpaid: Milli


class Harvest(NamedTuple):
    outputs: dict[Tile, Output]
    growths: dict[Tile, Growth]
    stocks: dict[str, Breakdown]
    rationed: bool


def forecast(view: View, postings: dict[Tile, Posting] | None = None, upkeep: Upkeep | None = None) -> Forecast:
    """What the coming deadline brings if nobody interferes.

    Resolution passes the postings and upkeep as they were when orders were given; only cities with a posting work.
    """
    facts, upkeep = facts_of(view, postings), upkeep or upkeep_of(view)
    outputs, growths, stocks, rationed = harvest(view, facts, upkeep)
    drawn = sum(-min(0, each.net[FOOD].total) for each in outputs.values())
    unfed = _go_short(view, stocks, FOOD, upkeep.food.total, drawn)
    healths = _hardships(view, facts, outputs, stocks)
    winter_wood = paced(view.terms, sum(map(firewood, facts.values()))) * (
        view.rules.health.winter if view.rules.health else 0
    )
    purse = Purse({key: _held(view, stocks, key) for key in stocks}, dict(view.nation.parts), {WOOD: winter_wood})
    cities = {}
    for tile in sorted(facts, key=lambda tile: _precedence(facts[tile])):
        people = view.cities[tile].people + growths[tile].births.total - sum(healths[tile].deaths.values())
        making = run_queue(facts[tile], outputs[tile], people, purse)
        _charge(view, tile, making, stocks)
        cities[tile] = CityForecast(facts[tile], outputs[tile], growths[tile], healths[tile], making)
    unpaid = _go_short(view, stocks, GOLD, upkeep.gold.total, 0)
    science, insight = _learning(view, outputs)
    tools = _make_tools(view, stocks, spare=purse.stocks.get(WOOD, 0) - winter_wood)
    return Forecast(
        dict(sorted(cities.items())),
        stocks,
        tools,
        science,
        insight,
        rationed,
        _sell_up(view, facts, stocks),
        upkeep,
        unfed,
        unpaid,
    )


def harvest(view: View, facts: dict[Tile, CityFacts], upkeep: Upkeep) -> Harvest:
    """The first part of a forecast, before wants and queues."""
    reserve = percent(paced(view.terms, max((each.appetite for each in facts.values()), default=0)), _RESERVE)
    for rationed in (False, True):
        outputs = {tile: _governed(each, rationed=rationed) for tile, each in facts.items()}
        growths = {tile: growth_of(facts[tile], output, rationed=rationed) for tile, output in outputs.items()}
        stocks = _income(view, outputs, growths, upkeep)
        if stocks[FOOD].total >= 0 or view.nation.stocks[FOOD] + _TURNS_IN_HAND * stocks[FOOD].total >= reserve:
            break
    return Harvest(outputs, growths, stocks, rationed)


def _held(view: View, stocks: dict[str, Breakdown], resource: str) -> Milli:
    return view.nation.stocks[resource] + stocks[resource].total


def _precedence(facts: CityFacts) -> tuple[bool, bool, int, Tile]:
    """Who draws on the store first: the player's choices, then the capital, then the larger city."""
    city = facts.city
    return city.governors_choice or not city.queue, city.tile != facts.view.nation.capital, -city.people, city.tile


def _governed(facts: CityFacts, *, rationed: bool) -> Output:
    """The governor tries the focus, and thinks again if that would riot, waste food or lose troops."""
    view, aims = facts.view, Aims(100 if rationed else facts.focus.surplus, rationed=rationed)
    output = output_of(facts, staff(facts, aims))
    full = view.nation.stocks[FOOD] > _FULL_STORE + 10 * UNIT * len(view.cities)
    wasteful = not rationed and full and not growth_of(facts, output, rationed=False).food
    second = Aims(
        surplus=0 if output.unsupported else min(aims.surplus, 5) if wasteful else aims.surplus,
        order=-output.mood.balance - UNIT // 2 if output.mood and output.disorder else 0,
        rationed=rationed,
    )
    jobs = output.jobs if second == aims else staff(facts, second)
    return output if jobs == output.jobs else output_of(facts, jobs)


def _income(
    view: View, outputs: dict[Tile, Output], growths: dict[Tile, Growth], upkeep: Upkeep
) -> dict[str, Breakdown]:
    stocks = {resource: Breakdown() for resource in view.rules.stocks}
    for tile, output in outputs.items():
        for resource, change in stocks.items():
            change.add(view.cities[tile].name, output.net[resource].total)
    stocks[FOOD].add("Became people", -sum(growth.food for growth in growths.values()))
    for resource, due in ((FOOD, upkeep.food), (GOLD, upkeep.gold)):
        for label, amount in due.lines:
            stocks[resource].add(label, -amount)
    return stocks


def _go_short(view: View, stocks: dict[str, Breakdown], resource: str, due: Milli, others: Milli) -> Milli:
    """The share of their due that the troops go without. They bear a shortfall alike with `others` who draw on it."""
    if due <= 0 or (short := -_held(view, stocks, resource)) <= 0:
        return 0
    lacking = min(due, divide_up(short * due, due + others))
    stocks[resource].add("Troops go without", lacking)
    return divide_up(lacking * UNIT, due)


def _hardships(
    view: View, facts: dict[Tile, CityFacts], outputs: dict[Tile, Output], stocks: dict[str, Breakdown]
) -> dict[Tile, Health]:
    """What the store cannot cover falls on the cities that draw on it, in proportion."""
    lacks: dict[str, dict[Tile, Milli]] = {FOOD: {}, WOOD: {}}
    for resource, lack in lacks.items():
        if resource in stocks and (short := -_held(view, stocks, resource)) > 0:
            stocks[resource].add("Gone without", short)
            draws = {
                tile: -output.net[resource].total for tile, output in outputs.items() if output.net[resource].total < 0
            }
            drawn = sum(draws.values())
            for tile, draw in draws.items():
                need = paced(view.terms, facts[tile].appetite if resource == FOOD else firewood(facts[tile]))
                lack[tile] = min(UNIT, share(draw, min(short, drawn), drawn) * UNIT // max(1, need))
    return {tile: health_of(each, lacks[FOOD].get(tile, 0), lacks[WOOD].get(tile, 0)) for tile, each in facts.items()}


def _charge(view: View, tile: Tile, making: Making, stocks: dict[str, Breakdown]) -> None:
    name = view.cities[tile].name
    for key, _ in making.finished:
        for resource, amount in materials(view, key, view.cities[tile]).items():
            stocks[resource].add(f"{view.rules.items[key].name} in {name}", -amount)
    stocks[GOLD].add(f"Spare work in {name}", making.idle * milli(view.rules.cities.idle_gold) // UNIT)


def _learning(view: View, outputs: dict[Tile, Output]) -> tuple[Breakdown, Breakdown]:
    science, insight, jobs = Breakdown(), Breakdown(), view.rules.jobs
    for tile, output in outputs.items():
        city = view.cities[tile]
        science.add(city.name, output.net[SCIENCE].total)
        if not city.revolt and not output.disorder:
            thought = sum(people * milli(jobs[key].insight) for key, people in output.jobs.items() if people)
            insight.add(city.name, paced(view.terms, thought // UNIT))
    return science, insight


def _make_tools(view: View, stocks: dict[str, Breakdown], spare: Milli) -> Breakdown:
    law, nation = view.rules.tools, view.nation
    if not law:
        return Breakdown()
    tools = Breakdown("Worn out", -percent(nation.tools, law.wear))
    if nation.policies.toolmaking == "on":
        wanted = sum(city.people for city in view.cities.values()) - nation.tools - tools.total
        made = max(0, min(wanted, spare * UNIT // milli(law.wood)))
        tools.add("Made", made)
        stocks[WOOD].add("Tools", -divide_up(made * milli(law.wood), UNIT))
    return tools


def _sell_up(view: View, facts: dict[Tile, CityFacts], stocks: dict[str, Breakdown]) -> list[tuple[Tile, str]]:
    """An empty treasury sells the buildings that cost the most to keep, each for its work in gold."""
    sold: list[tuple[Tile, str]] = []
    if _held(view, stocks, GOLD) >= 0:
        return sold
    buildings = view.rules.structures
    burdens = [(-buildings[key].upkeep, tile, key) for tile in facts for key in view.cities[tile].buildings]
    for upkeep, tile, key in sorted(burdens):
        if upkeep and key not in view.rules.wonders and _held(view, stocks, GOLD) < 0:
            stocks[GOLD].add(f"{buildings[key].name} sold in {view.cities[tile].name}", work_cost(view, key))
            sold.append((tile, key))
    stocks[GOLD].add("Left unpaid", max(0, -_held(view, stocks, GOLD)))
    return sold
