"""Gold first, then food for those under arms, then the troops that each front lacks."""

from bisect import bisect_left

from hegemon_engine.ai.conquest.counsel import Counsel, line, soldiers
from hegemon_engine.ai.conquest.estimates import garrison
from hegemon_engine.ai.conquest.fronts import Front, doubtful_sieges, enough, is_doomed, open_fronts, prospect
from hegemon_engine.core.numbers import UNIT, Milli, divide_up, figure, milli
from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.building_actions import hindrance, level_in, levels_to, yield_of
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.production import options
from hegemon_engine.rules.supply import upkeep_of
from hegemon_engine.ruleset.cities import FOOD, GOLD
from hegemon_engine.view import View

_PAYBACK = 2
"""A building must earn its price this many times before the end."""
_FOOD_AHEAD = 3
_WAGES_AHEAD = 2
_LARGEST_MUSTER = 40
_MAKESHIFT = 2
"""A second arm is raised only if it takes at most this many times the units of the best."""
_PLENTY = 3000 * UNIT
_TURN = 600 * UNIT
"""What it is worth to set out a turn sooner."""


def _price(view: View, key: str) -> Milli:
    return view.rules.items[key].cost.get(GOLD, 0) * UNIT


def _income(view: View, resource: str) -> Milli:
    built = (view.rules.structures[key] for city in view.cities.values() for key in city.buildings)
    return paced(view.terms, sum(yield_of(building, resource) for building in built))


def _gains(view: View, resource: str) -> list[tuple[Milli, City, str]]:
    """What could be built to get more of a resource, with the gain in a turn; the best for its price first."""
    structures, found = view.rules.structures, []
    for city in view.cities.values():
        for key in options(view, city):
            if (building := structures.get(key)) and (gain := yield_of(building, resource)):
                gain -= yield_of(structures[building.upgrades], resource) if building.upgrades else 0
                found.append((paced(view.terms, gain), city, key))
    return sorted((each for each in found if each[0] > 0), key=lambda each: _price(view, each[2]) * UNIT // each[0])


def _earners(counsel: Counsel) -> list[tuple[Milli, City, str]]:
    view = counsel.view
    return [each for each in _gains(view, GOLD) if each[0] * counsel.turns_left >= _PAYBACK * _price(view, each[2])]


def _can_spare(counsel: Counsel, gold: Milli, wages: Milli = 0) -> bool:
    """Whether the troops would still be paid for a while, and next turn's treasury buy the next source of gold."""
    view = counsel.view
    left, net = view.nation.stocks[GOLD] - gold, _income(view, GOLD) - upkeep_of(view).gold.total - wages
    saved = sum(_price(view, key) for *_, key in _earners(counsel)[:1])
    return left + _WAGES_AHEAD * min(0, net) >= 0 and left + net >= saved


def _build(counsel: Counsel, city: City, key: str, reason: str) -> None:
    building, price = counsel.view.rules.structures[key], figure(_price(counsel.view, key))
    title = f"{'Upgrade to' if building.upgrades else 'Build'} {building.name} in {city.name}"
    counsel.propose(title, f"For {price} gold it {reason}.", [Commission(city.tile, key)], city.tile)


def earn(counsel: Counsel) -> None:
    for gain, city, key in _earners(counsel):
        first = "" if _income(counsel.view, GOLD) else ", and nothing else earns any"
        _build(counsel, city, key, f"brings {figure(gain)} more gold a turn{first}")


def feed(counsel: Counsel, mouths: Milli = 0) -> None:
    """Build until the store will last a while, with `mouths` more eaten each turn."""

    def shortfall() -> Milli:
        view = counsel.view
        net = _income(view, FOOD) - upkeep_of(view).food.total - mouths
        return -net if view.nation.stocks[FOOD] + min(_FOOD_AHEAD, counsel.turns_left - 1) * net < 0 else 0

    for gain, city, key in _gains(counsel.view, FOOD):
        if short := shortfall():
            _build(
                counsel, city, key, f"grows {figure(gain)} more food a turn, and your troops would lack {figure(short)}"
            )


def muster(counsel: Counsel) -> None:
    """Each base works for its most pressing target. Only plenty pays for a second arm, or a front that can wait."""
    served = set()
    for front in open_fronts(counsel) or doubtful_sieges(counsel):
        if front.base not in served and (not front.can_wait or _can_spare(counsel, _PLENTY)):
            served.add(front.base)
            for rank, key in enumerate(_arms(counsel, front)):
                if not rank or _can_spare(counsel, _PLENTY):
                    _raise(counsel, front, key)


def _lacking(counsel: Counsel, front: Front, troop: str) -> int:
    """How many units of a troop would make those who gather at the base enough."""
    besiegers = counsel.bound_for(front.target) if is_doomed(counsel, front.target) else []
    ours = line(counsel.resting_at(front.base) + counsel.bound_for(front.base) + besiegers)
    unit = ((troop, counsel.view.rules.troops[troop].size),)
    return bisect_left(
        range(_LARGEST_MUSTER),
        enough(counsel, front.target),
        key=lambda units: prospect(counsel, ours + unit * units, front.target, front.turns),
    )


def _works(view: View, city: City, troop: str) -> list[str] | None:
    """What must be built before the city raises a troop, in order. None if it has outgrown that troop."""
    works = []
    for need in view.rules.troops[troop].needs:
        levels, had = levels_to(view.rules, need), level_in(view.rules, city, need)
        if had and had not in levels:
            return None
        works += levels[levels.index(had) + 1 :] if had else levels
    return works


def _limit(view: View) -> int:
    return view.rules.actions.recruits if view.rules.actions else 1


def _arms(counsel: Counsel, front: Front) -> list[str]:
    """The best troop of each role that could be there in time, the best value first."""
    view, city, plans = counsel.view, counsel.view.cities[front.base], []
    for key in view.rules.troops:
        works = _works(view, city, key)
        if works is not None and len(works) + front.turns <= counsel.turns_left:
            units = _lacking(counsel, front, key)
            turns = len(works) + divide_up(units, _limit(view))
            cost = sum(_price(view, work) for work in works) + units * _price(view, key) + turns * _TURN
            cost += units * _keep(view, key)[1] * (front.turns + turns)
            plans.append((turns + front.turns > counsel.turns_left, cost, key, units))
    best: dict[str, str] = {}
    for *_, key, units in sorted(plans):
        if not best or units <= _MAKESHIFT * min(plans)[-1]:
            best.setdefault(view.rules.troops[key].role, key)
    return list(best.values())


def _raise(counsel: Counsel, front: Front, key: str) -> None:
    view, city, units = counsel.view, counsel.view.cities[front.base], _lacking(counsel, front, key)
    troop, target = view.rules.troops[key], view.foreign_cities[front.target].name
    if not units or (works := _works(view, city, key)) is None:
        return
    if works:
        if _can_spare(counsel, _price(view, works[0])):
            does = "leads to" if works[1:] else "raises"
            _build(counsel, city, works[0], f"{does} {troop.name}, good value against the garrison of {target}")
        return
    if hindrance(view, city, key):
        return
    wanted, (food, wages) = min(units, _limit(view) - city.acted.count(key)), _keep(view, key)
    feed(counsel, wanted * food)
    for count in range(wanted, 0, -1):
        if _can_spare(counsel, count * _price(view, key), count * wages):
            held = soldiers(garrison(view, front.target))
            spare = counsel.bound_for(front.target) and not is_doomed(counsel, front.target)
            who = "Should those on their way fail, a second army needs" if spare else "It takes"
            reason = f"{who} about {units} more unit{'s' * (units > 1)} to be sure of the {held} who hold {target}."
            orders = [Commission(city.tile, key)] * count
            counsel.propose(f"Recruit {count} × {troop.name} in {city.name}", reason, orders, city.tile)
            return


def _keep(view: View, key: str) -> tuple[Milli, Milli]:
    """One unit's food on the march, and its wages."""
    troop, law = view.rules.troops[key], view.rules.supply
    if not law:
        return 0, 0
    food, gold = milli((troop.rations or law.rations)[1]), milli(law.wage)
    return paced(view.terms, troop.size * food // UNIT), paced(view.terms, troop.size * gold // UNIT)
