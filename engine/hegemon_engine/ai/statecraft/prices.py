"""What goods, technologies and cities are worth to a nation, in gold.

Each further unit of a good is worth no more than the last, and costs at least as much to part with as it was worth to
get. So splitting a deal, repeating it or undoing it gains the other side nothing.
"""

from collections.abc import Sequence

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, percent
from hegemon_engine.model.cities import City
from hegemon_engine.rules.research import next_technology, path_to, technology_cost
from hegemon_engine.ruleset.cities import FOOD, GOLD
from hegemon_engine.view import View

Bands = Sequence[tuple[int, int]]
"""Each is the width of a band of stock, in needs, and the percentage of the price that a unit in it is worth."""

_GOODS: Bands = ((1, 150), (2, 70), (3, 20))
_GOLD: Bands = ((6, 100),)
_GLUT, _RICHES = 10, 25
"""Beyond the bands: what goods still cost to give, and what gold is still worth to get."""
_NEED_A_HEAD, _LEAST_NEED = 4, 20 * UNIT
_CITY, _SIZE, _BUILDING = 100 * UNIT, 40 * UNIT, 30 * UNIT
_HOMESICK = 4
"""A city of its own is worth this many of another's."""
_GOVERNABLE = 8


def need_of(view: View) -> Milli:
    """The stock of any good below which the nation feels short."""
    return max(_LEAST_NEED, _NEED_A_HEAD * sum(city.people for city in view.cities.values()))


def _stock_worth(view: View, good: str, held: Milli, bands: Bands, beyond: int) -> Milli:
    worths, need, total = view.rules.map.worth, need_of(view), 0
    for width, rate in bands:
        total += rate * (part := min(held, width * need))
        held -= part
    gold = worths.get(GOLD) or 2 * worths.get(FOOD, 1)
    return (total + beyond * held) * worths.get(good, gold) // (100 * gold)


def gain_from(view: View, good: str, held: Milli, amount: Milli) -> Milli:
    scale = (_GOLD, _RICHES) if good == GOLD else (_GOODS, 0)
    return _stock_worth(view, good, held + amount, *scale) - _stock_worth(view, good, held, *scale)


def loss_from(view: View, good: str, held: Milli, amount: Milli) -> Milli:
    if good == GOLD:
        return amount
    return 1 + _stock_worth(view, good, held, _GOODS, _GLUT) - _stock_worth(view, good, held - amount, _GOODS, _GLUT)


def lesson_worth(view: View, key: str | None = None) -> Milli:
    """The science that being taught a technology saves."""
    study = view.rules.deals.study if view.rules.deals else 0
    return percent(technology_cost(view.terms, view.nation, key), 100 - study)


def technology_gain(view: View, key: str) -> Milli:
    """Nothing while the last lesson is unpaid or the game is ending, and little for one that is nearly known."""
    rules, nation = view.rules, view.nation
    if nation.science < 0 or (rules.deals and view.turn > view.terms.last_turn - rules.deals.last_turns):
        return 0
    if key == next_technology(rules, nation):
        left = technology_cost(view.terms, nation, key) - nation.science
        return max(0, min(lesson_worth(view, key), left - nation.science))
    wanted = nation.goal and key in path_to(rules, nation, nation.goal)
    return percent(lesson_worth(view, key), 100 if wanted else 85)


def city_gain(view: View, tile: Tile) -> Milli:
    """Nothing for one that it has never seen, or that lies too far off to hold."""
    city = view.foreign_cities.get(tile)
    if not city or not city.seen or all(view.grid.distance(tile, own) > _GOVERNABLE for own in view.cities):
        return 0
    return (_CITY + _SIZE * city.size) // (1 if view.visible[tile] else 2)


def city_loss(city: City) -> Milli:
    return _HOMESICK * (_CITY + _SIZE * city.size + _BUILDING * len(city.buildings))
