"""The few sensible things for one army to do, for a player to pick from."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from hegemon_engine.ai.sites import city_sites, outpost_sites, quality
from hegemon_engine.ai.strength import dangers, garrison_of, is_soldiers
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Explore, Fortify, March, Pursue, Strike
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Found, Improve, Join
from hegemon_engine.rules.armies import frontier, is_settler, strike_range
from hegemon_engine.rules.diplomacy import nation_name, stance
from hegemon_engine.rules.draft import add, draft_of
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.routes import domain_of, footing_of
from hegemon_engine.rules.works import best_works
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

MOST_TARGETS = 8
_TRIES = 16
"""The most candidates whose routes are searched for."""


@dataclass(frozen=True, slots=True)
class Target:
    tile: Tile
    order: Order
    label: str
    """Plain text, such as "Defend Rome"."""


def targets(view: View, army: Army) -> list[Target]:
    """Up to eight orders that the army can be given now, best first and each on a tile of its own."""
    rules, draft, found = view.rules, draft_of(view), dict[Tile, Target]()
    source = _for_settlers if is_settler(rules, army) else _for_missiles if strike_range(rules, army) else _for_troops
    for target in islice((each for each in source(view, army) if each.tile not in found), _TRIES):
        if not isinstance(add(draft, target.order), Refusal):
            found[target.tile] = target
            if len(found) == MOST_TARGETS:
                break
    return list(found.values())


def _nearest_cities(view: View, army: Army) -> list[Tile]:
    return sorted(view.cities, key=lambda tile: view.grid.distance(army.tile, tile))


def _for_settlers(view: View, army: Army) -> Iterator[Target]:
    sites = [
        Target(tile, Found(army.id, tile), f"Found a city on {quality(worth)} land")
        for tile, worth in city_sites(view, army)
    ]
    works, outposts = (
        [Target(work.tile, Improve(army.id, *work), view.rules.improvements[work.improvement].name) for work in each]
        for each in (best_works(view, army), outpost_sites(view, army))
    )
    joins = [
        Target(tile, Join(army.id, tile), f"Join {view.cities[tile].name}") for tile in _nearest_cities(view, army)
    ]
    yield from (*sites[:4], *works[:2], *outposts[:1], *joins[:1], *sites[4:6], *works[2:3], *joins[1:2])


def _enemy_names(view: View) -> dict[Tile, str]:
    """What stands on each tile that an enemy is known to hold."""
    armies = {seen.tile: (seen.owner, f"the {nation_name(view, seen.owner)}") for seen in view.foreign_armies}
    cities = {tile: (city.owner, city.name) for tile, city in view.foreign_cities.items()}
    return {tile: name for tile, (owner, name) in (armies | cities).items() if stance(view, owner) is Stance.WAR}


def _for_missiles(view: View, army: Army) -> Iterator[Target]:
    """The largest cities first, and nothing whose blast would reach the nation's own."""
    names, reach, grid = _enemy_names(view), strike_range(view.rules, army), view.grid
    own = {*view.cities, *(each.tile for each in view.armies.values())}
    sizes = {tile: city.size for tile, city in view.foreign_cities.items()}
    for tile in sorted(names, key=lambda tile: (-sizes.get(tile, -1), tile)):
        if grid.distance(army.tile, tile) <= reach and own.isdisjoint(grid.within(tile, 1)):
            yield Target(tile, Strike(army.id, tile), f"Strike {names[tile]}")
    yield from _homeward(view, army, _nearest_cities(view, army), "Move to")


def _for_troops(view: View, army: Army) -> Iterator[Target]:
    likely, unlikely = _attacks(view, army)
    cities, soldiers = _nearest_cities(view, army), is_soldiers(view, army)
    if soldiers:
        danger = dangers(view)
        yield from _homeward(view, army, [tile for tile in cities if tile in danger][:2], "Defend")
    yield from likely[:4]
    if soldiers:
        empty = [tile for tile in cities if all(other.id == army.id for other in garrison_of(view, tile))]
        yield from _homeward(view, army, empty[:2], "Guard")
    if (edge := frontier(view, army)) is not None:
        yield Target(edge, Explore(army.id), "Explore")
    yield from unlikely[:2]
    if soldiers:
        yield Target(army.tile, Fortify(army.id), "Fortify here")
    yield from _homeward(view, army, cities, "March to" if soldiers else "Sail to")


def _attacks(view: View, army: Army) -> tuple[list[Target], list[Target]]:
    """Those that are likely to be won and the rest, each with the near and the easy first."""
    footing, afloat, ranked = footing_of(view, army), domain_of(view.rules, army) is Domain.SEA, []
    for tile, name in _enemy_names(view).items():
        city = tile in view.foreign_cities
        if footing.can_enter(tile) and not (afloat and city):
            chance = odds(view, army, tile)
            order = March(army.id, tile) if city else Pursue(army.id, tile)
            toil = 10 * view.grid.distance(army.tile, tile) - (chance or 0) - 20 * city
            ranked.append((toil, tile, (chance or 0) >= 50, Target(tile, order, f"Attack {name}")))
    ranked.sort(key=lambda each: each[:2])
    return [each for *_, likely, each in ranked if likely], [each for *_, likely, each in ranked if not likely]


def _homeward(view: View, army: Army, cities: list[Tile], verb: str) -> Iterator[Target]:
    for tile in cities:
        if tile != army.tile:
            yield Target(tile, March(army.id, tile), f"{verb} {view.cities[tile].name}")
        elif is_soldiers(view, army):
            yield Target(tile, Fortify(army.id), f"{verb} {view.cities[tile].name}")
