"""A nation as the forecast leaves it, so that trouble can be seen a turn before it comes."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.rules.armies import at_rest
from hegemon_engine.rules.forecast import CityForecast, Forecast
from hegemon_engine.rules.growth import housed_after
from hegemon_engine.rules.nations import stewards_rates
from hegemon_engine.rules.production import completion
from hegemon_engine.rules.routes import nights
from hegemon_engine.ruleset.cities import FOOD, GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View


def is_precarious(view: View, outlook: Forecast) -> bool:
    """Whether next turn is worth forecasting: a riot, a revolt or want among the troops is within a turn's reach."""
    if view.nation.next_government or outlook.sold or any(map(_is_near_unrest, outlook.cities.values())):
        return True
    dues = {FOOD: outlook.upkeep.food.total, GOLD: outlook.upkeep.gold.total}
    return any(view.nation.stocks[key] + 3 * outlook.stocks[key].total < due for key, due in dues.items() if due)


def _is_near_unrest(city: CityForecast) -> bool:
    law, mood = city.facts.view.rules.health, city.output.mood
    if law and city.health.after - law.step <= law.revolt:
        return True
    posting = city.facts.posting
    weary = (posting.supported - posting.abroad) * max(0, city.facts.bonuses.value(Stat.WAR_WEARINESS)) // UNIT
    return mood is not None and mood.unrest.total + city.growth.births.total + weary >= UNIT


def _marched(view: View, army: Army) -> Army:
    if not army.route or not (stops := nights(view, army)):
        return army
    army = replace(army, tile=stops[0], route=army.route[army.route.index(stops[0]) + 1 :])
    return at_rest(army) if army.task is Task.MARCH and not army.route else army


def a_turn_later(view: View, outlook: Forecast) -> View:
    """If nobody interferes, and no battle is fought."""
    nation, cities = view.nation, {}
    steered = view.rules.trades and nation.policies.steward == "on"
    nation = replace(
        nation,
        stocks={key: held + outlook.stocks[key].total for key, held in nation.stocks.items()},
        armies={number: _marched(view, army) for number, army in nation.armies.items()},
        tools=nation.tools + outlook.tools.total,
        rates=stewards_rates(view, outlook) if steered else nation.rates,
        government=nation.next_government or nation.government,
    )
    for tile, each in outlook.cities.items():
        city = view.cities[tile]
        cities[tile] = replace(
            city,
            people=city.people + each.growth.births.total - sum(each.health.deaths.values()),
            buildings=tuple(key for key in city.buildings if (tile, key) not in outlook.sold),
            queue=tuple(each.making.queue),
            progress=each.making.progress,
            governors_choice=each.making.governors_choice,
            housed=housed_after(each.facts, each.output),
            health=each.health.after,
            revolt=city.revolt or int(each.health.revolts),
        )
    later = replace(view, turn=view.turn + 1, nation=nation, cities=cities)
    for tile, each in outlook.cities.items():
        for key, _ in each.making.finished:
            later = completion(later, later.cities[tile], key).applied_to(later)
    return later
