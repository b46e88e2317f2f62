"""What a governor builds when the queue is empty: a guard if there is none, else the best value for the focus."""

from collections.abc import Collection, Mapping
from functools import lru_cache, reduce

from hegemon_engine.core.numbers import UNIT, Milli, divide_up, milli, percent, share
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.city_facts import CityFacts
from hegemon_engine.rules.diplomacy import those_at
from hegemon_engine.rules.growth import calm_room, pollution_of, size_limit
from hegemon_engine.rules.health import thirst
from hegemon_engine.rules.kits import cost_of, recruit_of
from hegemon_engine.rules.output import Output
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.production import lacks_people, materials, obstacle, work_cost
from hegemon_engine.rules.soldiers import Kind, is_soldier, profile_of
from hegemon_engine.ruleset.cities import FOOD, GOLD, SCIENCE, TRADE
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

Stocks = Mapping[str, Milli]

_HEAVY_TAX = 50
"""At this tax rate a governor starts nothing that adds to the bills unless it brings gold, science or clean water."""
_THRIFT = 150
"""A building must repay this percentage of its upkeep, since the taxes for it come out of science."""
_DREAD = 3
"""Once nuclear weapons can be built, what a shield is worth for each thousand people."""
_MARTIAL = (Stat.DEFENCE, Stat.VETERANS, Stat.RECOVERY, Stat.SIGHT)


def best_guard(view: View, city: City, standing: Collection[str], spare: Stocks | None = None) -> str | None:
    """The soldiers that the city can raise, and the store pay for, with the most defence for their work."""
    rules, stocks, learnt = view.rules, spare or view.nation.stocks, {"", *view.nation.technologies}
    known = [
        (*_guards_rank(rules, recruit_of(rules, city, key)), key)
        for key, troop in rules.troops.items()
        if troop.tech in learnt and is_soldier(troop)
    ]
    affordable = (key for *_, key in sorted(known) if can_pay(view, key, stocks, city))
    return next((key for key in affordable if not obstacle(view, city, key, standing)), None)


@lru_cache(maxsize=1024)
def _guards_rank(rules: Ruleset, kind: Kind) -> tuple[int, int]:
    """As the city would train and equip them. The best comes lowest."""
    profile, bulk = profile_of(rules, kind), max(1, sum(cost_of(rules, kind).values()))
    defence = reduce(percent, (factor.amount for factor in profile.factors), profile.defence)
    return -(defence**2) * UNIT // bulk, bulk


def building_worth(facts: CityFacts, output: Output, key: str) -> int:
    """What a building or wonder would do for this city each turn, less upkeep, in thousandths of its focus's liking."""
    rules, likes = facts.view.rules, facts.focus.likes
    building = rules.structures[key]
    worth = sum(_effect_worth(facts, output, effect) for effect in building.effects)
    for source, effect in _woken_by(rules, key):
        if source in facts.bonuses.buildings or (
            effect.nationwide and facts.view.wonders.get(source) == facts.city.owner
        ):
            worth += _effect_worth(facts, output, effect)
    if key in _training_grounds(rules):
        worth += likes.get("defence", 0) * UNIT
    return worth - percent(building.upkeep * likes.get(GOLD, 0) * UNIT, _THRIFT)


@lru_cache(maxsize=512)
def _woken_by(rules: Ruleset, key: str) -> tuple[tuple[str, Effect], ...]:
    """The effects of other buildings and wonders that work only beside this one, as a dam's do beside a factory."""
    structures = rules.structures.items()
    return tuple((source, effect) for source, each in structures for effect in each.effects if effect.building == key)


@lru_cache(maxsize=16)
def _training_grounds(rules: Ruleset) -> frozenset[str]:
    return frozenset(key for troop in rules.troops.values() for key in troop.needs)


def _effect_worth(facts: CityFacts, output: Output, effect: Effect) -> int:
    view, city, likes = facts.view, facts.city, facts.focus.likes
    amount, like = milli(effect.amount), likes.get(effect.of, 0)
    match effect.stat:
        case Stat.YIELD:
            gathered = output.gross.get(effect.of, 0)
            if view.rules.cities.plot == "resource":
                gathered = max(gathered, facts.fields.most[effect.of] // 2)
            return like * (amount + share(gathered, effect.percent * 10 + milli(effect.times) - UNIT, UNIT))
        case Stat.TOWNSFOLK:
            return like * amount * city.size
        case Stat.TILE_YIELD:
            terrains = [view.rules.terrain_keys[view.land.terrain[tile]] for tile in city.land]
            return like * amount * min(city.size, sum(each in (effect.terrains or terrains) for each in terrains)) // 2
        case Stat.CORRUPTION:
            lost = share(output.gross[TRADE], output.corruption.total, 100 * UNIT - output.corruption.total)
            return likes.get(TRADE, 0) * share(lost, UNIT - milli(effect.times), UNIT)
        case Stat.INDUSTRY_POLLUTION | Stat.PEOPLE_POLLUTION:
            return 3 * pollution_of(facts, output).total
        case Stat.NUCLEAR_SHIELD:
            armed = any(troop.wonder in view.wonders for troop in view.rules.troops.values() if troop.strike_range)
            return likes.get("defence", 0) * city.people * _DREAD * armed
        case stat if stat in _MARTIAL:
            # A war counts once it has begun: this turn's declarations are not in the forecast.
            at_war = bool(those_at(view, Stance.WAR) - {FREE})
            return likes.get("defence", 0) * UNIT * (4 if at_war else 1)
    return likes.get("growth", 0) * _room_gained(facts, output, effect)


def _room_gained(facts: CityFacts, output: Output, effect: Effect) -> int:
    """Roughly how much an effect helps the city to grow, in thousandths."""
    room = calm_room(facts, output)
    crowded, full = room is not None and room < UNIT, facts.city.people + UNIT > size_limit(facts)
    match effect.stat:
        case Stat.CONTENT | Stat.HAPPY if crowded and output.gross[FOOD] > facts.appetite:
            return 2 * min(milli(effect.amount), 2 * UNIT) + UNIT
        case Stat.SIZE_LIMIT if full:
            return 4 * UNIT
        case Stat.FOOD_BOX | Stat.GROWTH if not crowded and not full:
            return 2 * UNIT
        case Stat.CLEAN_WATER if thirst(facts):
            return 5 * UNIT
    return 0


def next_project(
    facts: CityFacts, output: Output, standing: Collection[str], people: int, spare: Stocks, *, guarded: bool
) -> str | None:
    """None if nothing is worth building. Governors never start settlers, wonders or a new capital.

    While the store lacks materials for the best building, the governor makes any other that will not delay it.
    """
    view, city = facts.view, facts.city
    if not guarded and (guard := best_guard(view, city, standing, spare)) and not lacks_people(view, people, guard):
        return guard
    values, kept, known = {}, _kept_for_capital(view, city), {"", *view.nation.technologies}
    for key, building in view.rules.buildings.items():
        if key in standing or building.capital or building.tech not in known:
            continue
        if building.upkeep and view.nation.rates.tax >= _HEAVY_TAX and not any(map(_is_vital, building.effects)):
            continue
        if kept and any(
            spare[good] < building.cost[good] * UNIT + amount for good, amount in kept.items() if good in building.cost
        ):
            continue
        if (worth := building_worth(facts, output, key)) > 0:
            effort = max(UNIT, work_cost(view, key)) * (1 + _turns_to_afford(facts, key, spare))
            values[key] = worth * UNIT * UNIT // effort
    ranked = (key for key in sorted(values, key=lambda key: -values[key]) if not obstacle(view, city, key, standing))
    if (best := next(ranked, None)) is None or can_pay(view, best, spare):
        return best
    saved = materials(view, best)
    left = {resource: held - saved.get(resource, 0) for resource, held in spare.items()}
    return next((key for key in ranked if can_pay(view, key, left)), best)


def _kept_for_capital(view: View, city: City) -> Stocks:
    """Other cities leave the capital what it needs to multiply a material, even while it is busy with troops."""
    capital = (
        None
        if view.nation.capital is None or view.nation.capital == city.tile
        else view.cities.get(view.nation.capital)
    )
    return {good: amount for key, good, amount in _seed_costs(view.rules) if capital and key not in capital.buildings}


@lru_cache(maxsize=16)
def _seed_costs(rules: Ruleset) -> tuple[tuple[str, str, Milli], ...]:
    """Each building that costs a material which it then yields more of, with that material and its amount."""
    return tuple(
        (key, effect.of, building.cost[effect.of] * UNIT)
        for key, building in rules.buildings.items()
        for effect in building.effects
        if effect.stat is Stat.YIELD and effect.of in rules.stocks and effect.of in building.cost
    )


def _is_vital(effect: Effect) -> bool:
    return effect.of in (GOLD, SCIENCE) or effect.stat in (Stat.CORRUPTION, Stat.CLEAN_WATER)


def can_pay(view: View, key: str, stocks: Stocks, city: City | None = None) -> bool:
    return all(stocks[each] >= amount for each, amount in materials(view, key, city).items())


def _turns_to_afford(facts: CityFacts, key: str, spare: Stocks) -> int:
    """If the city gathered all it could of whatever the store lacks."""
    turns = 0
    for resource, amount in materials(facts.view, key).items():
        if (lacking := amount - spare[resource]) > 0:
            gathered = facts.bonuses.value(Stat.YIELD, resource, facts.fields.most[resource])
            turns = max(turns, divide_up(lacking, paced(facts.view.terms, max(UNIT, gathered))))
    return turns
