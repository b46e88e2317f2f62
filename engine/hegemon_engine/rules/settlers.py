"""Where settlers may found, what they may improve, and how they carry people."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, divide_up, listing
from hegemon_engine.model.armies import Army, ArmyId, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Terms
from hegemon_engine.model.land import POLLUTED, Land
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import army_name, at_rest, check_load, heads, is_settler, sent
from hegemon_engine.rules.changes import Change, RefusedError, check_city_name, entry, on_map, own_army, own_city
from hegemon_engine.rules.pace import paced
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.land import Improvement
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

OUTPOST_REACH = 2
"""An outpost stands within this many tiles of its nation's border."""


def _settlers(view: View, number: ArmyId) -> Army:
    army = own_army(view, number)
    if not is_settler(view.rules, army):
        raise RefusedError(f"{army_name(view.rules, army)} has no settlers. Build a settler for that.")
    return army


def site_obstacle(
    rules: Ruleset,
    land: Land,
    nation: Nation,
    tile: Tile,
    cities: Iterable[Tile],
    names: Mapping[Tile, str] | None = None,
) -> str:
    """Why no city can be founded on a tile of this map, with these cities on it; empty if one can."""
    grid, where = land.grid, land.grid.label(tile)
    if not land.explored(tile):
        return f"You have not seen {where}. Explore it first."
    if rules.terrain_list[land.terrain[tile]].is_water:
        return f"{where} is water."
    if land.owner[tile] not in (NOBODY, nation.id):
        return f"{where} is another nation's land."
    for city in cities:
        if grid.distance(tile, city) < rules.cities.spacing:
            name = names[city] if names else "another city"
            fault = (
                f"{name} is already at {where}"
                if city == tile
                else f"{where} is too near {grid.label(city)}, where {name} stands"
            )
            return f"Cities stand at least {rules.cities.spacing} tiles apart, and {fault}."
    return ""


def too_few(rules: Ruleset, army: Army) -> str:
    """Why these settlers cannot make a city; empty if they can."""
    if (people := heads(army.regiments)) < rules.cities.smallest:
        return f"A new city takes {rules.cities.smallest:,} people, and there are {people:,}. Gather more in a city."
    return ""


def found(view: View, order: Found) -> Change:
    army, tile = _settlers(view, order.army), on_map(view, order.tile)
    names = {at: city.name for known in (view.cities, view.foreign_cities) for at, city in known.items()}
    if reason := too_few(view.rules, army) or site_obstacle(view.rules, view.land, view.nation, tile, names, names):
        raise RefusedError(reason)
    for other in view.armies.values():
        site = other.target if other.id != army.id and other.task is Task.FOUND else None
        if site is not None and view.grid.distance(tile, site) < view.rules.cities.spacing:
            name, where = army_name(view.rules, other), view.grid.label(site)
            raise RefusedError(f"{name} is to found a city at {where}, which is too near.")
    if order.name:
        check_city_name(view, order.name)
    return Change(armies=(sent(view, army, Task.FOUND, tile, order.name),))


def work_obstacle(rules: Ruleset, land: Land, nation: Nation, tile: Tile, key: str) -> str:
    """Why an improvement cannot be made on a tile of this map; empty if it can."""
    work, where, bits = rules.improvements[key], land.grid.label(tile), rules.improvement_bits
    if not land.explored(tile):
        return f"You have not seen {where}. Explore it first."
    if rules.terrain_keys[land.terrain[tile]] not in work.turns:
        suited = listing((rules.terrains[terrain].name for terrain in work.turns), "or")
        return f"{work.name} needs {suited}, and {where} is {rules.terrain_list[land.terrain[tile]].name}."
    for tech in (work.tech, work.river_tech if land.river[tile] else ""):
        if tech and tech not in nation.technologies:
            return f"{work.name} at {where} needs {rules.technologies[tech].name}. Research that first."
    if land.works[tile] & bits.get(key, 0):
        return f"{where} already has {work.name}."
    if work.needs and not land.works[tile] & bits[work.needs]:
        return f"{work.name} needs {rules.improvements[work.needs].name} at {where} first."
    if land.owner[tile] not in (NOBODY, nation.id):
        return f"{where} is another nation's land."
    return _unsuited(rules, land, nation, tile, key, work)


def _unsuited(rules: Ruleset, land: Land, nation: Nation, tile: Tile, key: str, work: Improvement) -> str:
    grid, where = land.grid, land.grid.label(tile)

    def waters(near: Tile) -> bool:
        wet = land.explored(near) and rules.terrain_list[land.terrain[near]].is_water
        return bool(wet or land.river[near] or land.works[near] & rules.improvement_bits.get(key, 0))

    if work.needs_water and not any(map(waters, grid.within(tile, 1))):
        return f"{work.name} needs water, a river or more {work.name} beside {where}."
    if work.cleans and not land.works[tile] & POLLUTED:
        return f"{where} is not polluted."
    if work.claims and (
        land.owner[tile] or all(land.owner[near] != nation.id for near in grid.within(tile, OUTPOST_REACH))
    ):
        return f"{work.name} goes on nobody's land, within {OUTPOST_REACH} tiles of your border."
    return ""


def labour_needed(rules: Ruleset, land: Land, tile: Tile, key: str) -> Milli:
    return rules.improvements[key].turns[rules.terrain_keys[land.terrain[tile]]] * UNIT


def labour_a_turn(terms: Terms, army: Army) -> Milli:
    return max(1, paced(terms, army.soldiers))


def turns_of_work(view: View, army: Army, tile: Tile, key: str) -> int:
    """Counting the turn of arrival."""
    done = army.labour if (army.target, army.subject) == (tile, key) else 0
    return max(1, divide_up(labour_needed(view.rules, view.land, tile, key) - done, labour_a_turn(view.terms, army)))


def improve(view: View, order: Improve) -> Change:
    army, tile = _settlers(view, order.army), on_map(view, order.tile)
    entry(view.rules.improvements, order.improvement, "improvement")
    if reason := work_obstacle(view.rules, view.land, view.nation, tile, order.improvement):
        raise RefusedError(reason)
    return Change(armies=(sent(view, army, Task.IMPROVE, tile, order.improvement),))


def automate(view: View, order: Automate) -> Change:
    army = _settlers(view, order.army)
    return Change(armies=(army if army.task is Task.AUTOMATE else at_rest(army, Task.AUTOMATE),))


def too_many(army: Army, city: City, limit: int) -> str:
    """Why these settlers cannot join a city with this size limit; empty if they can."""
    if city.people + heads(army.regiments) > limit:
        return f"{city.name} holds at most {limit:,} people and has {city.people:,}. Choose a smaller city."
    return ""


def join(view: View, order: Join) -> Change:
    army, city = _settlers(view, order.army), own_city(view, order.city)
    if reason := too_many(army, city, bonuses_in(view, city).value(Stat.SIZE_LIMIT)):
        raise RefusedError(reason)
    return Change(armies=(sent(view, army, Task.JOIN, city.tile),))


def gather(view: View, order: Gather) -> Change:
    army = _settlers(view, order.army)
    if not (city := view.cities.get(army.tile)):
        raise RefusedError(f"{army_name(view.rules, army)} must stand in one of your cities to take on people.")
    if city.revolt:
        raise RefusedError(f"{city.name} is in revolt, and nobody will leave it on your word.")
    spare = city.people - view.rules.cities.smallest
    if not 0 < order.people <= spare:
        raise RefusedError(f"{city.name} can spare up to {max(0, spare):,} people, not {order.people:,}.")
    check_load(view, heads(army.regiments) + order.people)
    first, *rest = army.regiments
    grown = replace(army, regiments=(replace(first, soldiers=first.soldiers + order.people), *rest))
    return Change(cities=(replace(city, people=city.people - order.people),), armies=(grown,))
