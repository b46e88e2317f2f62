"""The few sensible things for one army to do, for a player to pick from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from hegemon_engine.ai.sites import city_sites, outpost_sites, quality
from hegemon_engine.ai.strength import dangers, garrison_of, is_soldiers
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Explore, Fortify, March, Pillage, Pursue, Strike
from hegemon_engine.model.base import NOBODY, Refusal
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Found, Improve, Join
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Disembark, Sortie
from hegemon_engine.rules.air import range_of
from hegemon_engine.rules.armies import enemies_at, frontier, is_settler, strike_range
from hegemon_engine.rules.diplomacy import force_name, stance
from hegemon_engine.rules.draft import add, draft_of
from hegemon_engine.rules.improvements import best_works
from hegemon_engine.rules.marching import pillage_obstacle, spoil_at
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.routes import domain_of, footing_of
from hegemon_engine.rules.sieges import is_camped
from hegemon_engine.rules.transport import berths, cargo_of
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

MOST_TARGETS = 8
_TRIES = 16
"""The most candidates whose routes are searched for."""
_RAIDING_RANGE = 6
_LANDING_RANGE = 12


@dataclass(frozen=True, slots=True)
class Target:
    tile: Tile
    order: Order
    label: str
    """Plain text, such as "Defend Rome"."""


def targets(view: View, army: Army) -> list[Target]:
    """Orders that the army can be given now, best first, on up to eight tiles. Only a siege shares its tile."""
    draft, found, tiles = draft_of(view), list[Target](), set[Tile]()
    wanted = _source(view, army)(view, army)
    fresh = (each for each in wanted if (each.tile in tiles) == isinstance(each.order, Besiege) and each not in found)
    for target in islice(fresh, _TRIES):
        if len(tiles | {target.tile}) > MOST_TARGETS:
            break
        if not isinstance(add(draft, target.order), Refusal):
            found.append(target)
            tiles.add(target.tile)
    return found


def _source(view: View, army: Army) -> Callable[[View, Army], Iterator[Target]]:
    if is_settler(view.rules, army):
        return _for_settlers
    if strike_range(view.rules, army):
        return _for_missiles
    return _for_aircraft if domain_of(view.rules, army) is Domain.AIR else _for_troops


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
    armies = {seen.tile: (seen.owner, f"the {force_name(view, seen.owner, seen.tile)}") for seen in view.foreign_armies}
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


def _for_aircraft(view: View, army: Army) -> Iterator[Target]:
    """Enemies in range, those with troops in sight first, and then other bases."""
    names, reach, grid = _enemy_names(view), range_of(view.rules, army), view.grid
    manned = {seen.tile for seen in view.foreign_armies}
    near = [tile for tile in names if grid.distance(army.tile, tile) <= reach]
    for tile in sorted(near, key=lambda tile: (tile not in manned, grid.distance(army.tile, tile), tile))[:5]:
        yield Target(tile, Sortie(army.id, tile), f"Sortie against {names[tile]}")
    for fleet in view.armies.values():
        if berths(view.rules, fleet, Domain.AIR) and fleet.tile not in view.cities:
            yield Target(fleet.tile, March(army.id, fleet.tile), f"Fly to Fleet {fleet.id}")
    yield from _homeward(view, army, _nearest_cities(view, army), "Fly to")


def _for_troops(view: View, army: Army) -> Iterator[Target]:
    likely, unlikely = _attacks(view, army)
    cities, soldiers = _nearest_cities(view, army), is_soldiers(view, army)
    yield from landings(view, army)
    yield from _with_sieges(view, army, [each for each in likely + unlikely if _lies_before(view, army, each.tile)])
    if soldiers:
        danger = dangers(view)
        yield from _homeward(view, army, [tile for tile in cities if tile in danger][:2], "Defend")
    yield from _with_sieges(view, army, likely[:4])
    if soldiers:
        empty = [tile for tile in cities if all(other.id == army.id for other in garrison_of(view, tile))]
        yield from _homeward(view, army, empty[:2], "Guard")
    if (edge := frontier(view, army)) is not None:
        yield Target(edge, Explore(army.id), "Explore")
    yield from _with_sieges(view, army, unlikely[:2])
    if soldiers:
        yield from islice(spoils(view, army), 2)
        yield Target(army.tile, Fortify(army.id), "Fortify here")
    yield from _homeward(view, army, cities, "March to" if soldiers else "Sail to")


def _lies_before(view: View, army: Army, tile: Tile) -> bool:
    return tile == army.target and is_camped(view, army)


def _with_sieges(view: View, army: Army, attacks: list[Target]) -> Iterator[Target]:
    """Each assault on a city that may be manned is followed by its siege."""
    for attack in attacks:
        yield attack
        tile, city = attack.tile, view.foreign_cities.get(attack.tile)
        manned = not view.visible[tile] or any(seen.tile == tile for seen in view.foreign_armies)
        if view.rules.siege and city and manned and not _lies_before(view, army, tile):
            yield Target(tile, Besiege(army.id, tile), f"Besiege {city.name}")


def spoils(view: View, army: Army) -> Iterator[Target]:
    """The nearest of an enemy's improvements that nobody is seen to guard."""
    land, grid = view.land, view.grid
    claimed = (tile for tile in grid.within(army.tile, _RAIDING_RANGE) if land.owner[tile] != NOBODY)
    for tile in sorted(claimed, key=lambda tile: (grid.distance(army.tile, tile), tile)):
        key = spoil_at(view.rules, land.works[tile])
        if key and not pillage_obstacle(view, tile) and not enemies_at(view, tile):
            yield Target(tile, Pillage(army.id, tile), f"Pillage {view.rules.improvements[key].name}")


def landings(view: View, fleet: Army) -> Iterator[Target]:
    """For a fleet with troops aboard: the beach nearest to each enemy city nearby, its ports, and the nearest shore."""
    if not any(domain_of(view.rules, each) is Domain.LAND for each in cargo_of(view.armies.values(), fleet)):
        return
    land, grid = view.land, view.grid

    def wet(tile: Tile) -> bool:
        return land.explored(tile) and view.rules.terrain_list[land.terrain[tile]].is_water

    def is_shore(tile: Tile) -> bool:
        return land.explored(tile) and not wet(tile) and any(map(wet, grid.neighbours[tile]))

    def beach(around: Tile, reach: int) -> Tile | None:
        free = (tile for tile in grid.within(around, reach) if tile not in names and tile not in view.foreign_cities)
        ranked = sorted((grid.distance(around, at), grid.distance(fleet.tile, at), at) for at in free if is_shore(at))
        return ranked[0][-1] if ranked else None

    names = _enemy_names(view)
    prizes = sorted(names.keys() & view.foreign_cities, key=lambda tile: (grid.distance(fleet.tile, tile), tile))
    sites = [(beach(tile, 3), f"Land near {names[tile]}") for tile in prizes[:3]]
    ports = [tile for tile in _nearest_cities(view, fleet) if is_shore(tile)]
    sites += [(tile, f"Land in {view.cities[tile].name}") for tile in ports[:2]]
    sites.append((beach(fleet.tile, _LANDING_RANGE), "Land on the nearest shore"))
    yield from (Target(tile, Disembark(fleet.id, tile), label) for tile, label in sites if tile is not None)


def _attacks(view: View, army: Army) -> tuple[list[Target], list[Target]]:
    """Those that are likely to be won and the rest, each with the near and the easy first."""
    footing, afloat, ranked = footing_of(view, army), domain_of(view.rules, army) is Domain.SEA, []
    for tile, name in _enemy_names(view).items():
        city = tile in view.foreign_cities
        if footing.can_enter(tile) and not (afloat and city):
            chance = odds(view, army, tile)
            order = March(army.id, tile) if city else Pursue(army.id, tile)
            toil = 10 * view.grid.distance(army.tile, tile) - (chance or 0) - 20 * city
            ranked.append(
                (toil, tile, (chance or 0) >= 50, Target(tile, order, f"{'Assault' if city else 'Attack'} {name}"))
            )
    ranked.sort(key=lambda each: each[:2])
    return [each for *_, likely, each in ranked if likely], [each for *_, likely, each in ranked if not likely]


def _homeward(view: View, army: Army, cities: list[Tile], verb: str) -> Iterator[Target]:
    for tile in cities:
        if tile != army.tile:
            yield Target(tile, March(army.id, tile), f"{verb} {view.cities[tile].name}")
        elif is_soldiers(view, army):
            yield Target(tile, Fortify(army.id), f"{verb} {view.cities[tile].name}")
