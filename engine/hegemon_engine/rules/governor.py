"""What a governor builds when the queue is empty: a guard if there is none, else the best value for the focus."""

from collections.abc import Collection

from hegemon_engine.core.numbers import UNIT, milli, share
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.armies import arm_of
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.facts import CityFacts
from hegemon_engine.rules.growth import calm_room, pollution_of, size_limit
from hegemon_engine.rules.health import thirst
from hegemon_engine.rules.output import Output
from hegemon_engine.rules.production import lacks_people, obstacle
from hegemon_engine.ruleset.building import Item
from hegemon_engine.ruleset.cities import FOOD, GOLD, TRADE
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.view import View

_HEAVY_TAX = 70
"""At this tax rate a governor starts nothing that adds to the bills unless it pays for itself."""
_MARTIAL = (Stat.DEFENCE, Stat.VETERANS, Stat.RECOVERY, Stat.SIGHT, Stat.NUCLEAR_SHIELD)


def best_guard(view: View, city: City, standing: Collection[str]) -> str | None:
    """The soldiers that the city can raise with the most defence for their work."""
    rules = view.rules
    known = [
        (
            -((troop.defence + troop.attack * rules.battle.defence_adds_attack) ** 2) * UNIT // _bulk(troop),
            _bulk(troop),
            key,
        )
        for key, troop in rules.troops.items()
        if arm_of(troop) == "Soldiers" and (not troop.tech or troop.tech in view.nation.technologies)
    ]
    return next((key for *_, key in sorted(known) if not obstacle(view, city, key, standing)), None)


def _bulk(item: Item) -> int:
    return max(1, sum(item.cost.values()))


def building_worth(facts: CityFacts, output: Output, key: str) -> int:
    """What a building or wonder would do for this city each turn, less upkeep, in thousandths of its focus's liking."""
    rules, likes = facts.view.rules, facts.focus.likes
    building = rules.structures[key]
    worth = sum(_effect_worth(facts, output, effect) for effect in building.effects)
    if any(key in troop.needs for troop in rules.troops.values()):
        worth += likes.get("defence", 0) * UNIT
    return worth - building.upkeep * likes.get(GOLD, 0) * UNIT


def _effect_worth(facts: CityFacts, output: Output, effect: Effect) -> int:
    view, city, likes = facts.view, facts.city, facts.focus.likes
    amount, like = milli(effect.amount), likes.get(effect.of, 0)
    match effect.stat:
        case Stat.YIELD:
            gathered = output.gross.get(effect.of, 0)
            if view.rules.cities.plot == "resource":
                gathered = max(gathered, sum(plot.yields.get(effect.of, 0) for plot in facts.fields.plots) // 2)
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
        case stat if stat in _MARTIAL:
            # A war counts once it has begun: this turn's declarations are not in the forecast.
            at_war = any(stance(view, other) is Stance.WAR for other in view.standings)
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
            return 3 * UNIT
    return 0


def next_project(
    facts: CityFacts, output: Output, standing: Collection[str], people: int, *, guarded: bool
) -> str | None:
    """None if nothing is worth building. Governors never start settlers, wonders or a new capital."""
    view, city = facts.view, facts.city
    if not guarded and (guard := best_guard(view, city, standing)) and not lacks_people(view, people, guard):
        return guard
    best, best_value = None, 0
    for key, building in view.rules.buildings.items():
        if key in standing or building.capital or (building.tech and building.tech not in view.nation.technologies):
            continue
        if building.upkeep and view.nation.rates.tax >= _HEAVY_TAX and all(e.of != GOLD for e in building.effects):
            continue
        value = building_worth(facts, output, key) * UNIT // _bulk(building)
        if value > best_value and not obstacle(view, city, key, standing):
            best, best_value = key, value
    return best
