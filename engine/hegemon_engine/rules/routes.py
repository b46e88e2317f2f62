"""What a step costs, the quickest known way to a tile, and when an army will get there."""

import sys
from collections.abc import Collection, Hashable, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.memo import by_identity
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, ArmySighting, Regiment
from hegemon_engine.model.base import NationId
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.land import RUMOURED_LAND, RUMOURED_WATER, UNKNOWN, Land
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.diplomacy import closed_borders, those_at
from hegemon_engine.rules.soldiers import kind_of, profile_of
from hegemon_engine.ruleset.bonuses import Bonuses
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

Route = tuple[Tile, ...]

SEARCH_LIMIT = 4000
"""The most tiles that one search looks at."""
_MOST_ROUTES = 512
"""Of those remembered for one map."""
_NEVER, _DONE = sys.maxsize, -1
_UNTRIED: Route = (-1,)
_FINE = 100
"""Points are this fine so that a kit's weight can take a few percent off a march."""


def domain_of(rules: Ruleset, army: Army) -> Domain:
    """An army's troops all share one domain."""
    return rules.troops[army.regiments[0].troop].domain


@lru_cache(maxsize=32)
def _terrain_costs(rules: Ruleset, domain: Domain) -> bytes:
    """A translation table from terrain to move cost, 0 where impassable. The unexplored is hoped to be easy."""
    table = bytearray(256)
    if domain is Domain.AIR:
        return bytes(table)
    for position, terrain in enumerate(rules.terrain_list):
        table[position] = terrain.move_cost if terrain.is_water == (domain is Domain.SEA) else 0
    table[UNKNOWN] = table[RUMOURED_WATER if domain is Domain.SEA else RUMOURED_LAND] = 1
    return bytes(table)


@lru_cache(maxsize=16)
def _ways(rules: Ruleset) -> tuple[tuple[int, int], ...]:
    """The points for a step along each kind of way, with its bit, quickest first."""
    ways = (
        (round(way.move_cost * rules.movement.ticks) * _FINE, rules.improvement_bits[key])
        for key, way in rules.improvements.items()
        if way.move_cost is not None
    )
    return tuple(sorted(ways))


@lru_cache(maxsize=4096)
def _speed(rules: Ruleset, bonuses: Bonuses, regiments: tuple[Regiment, ...]) -> int:
    domain = rules.troops[regiments[0].troop].domain
    move = min([profile_of(rules, kind_of(regiment)).move for regiment in regiments])
    return max(1, bonuses.value(Stat.MOVE, domain, move) * rules.movement.factor * _FINE // UNIT)


class Footing:
    """How one army moves over one map, the true one or a nation's. Costs and speed are in movement points."""

    def __init__(self, rules: Ruleset, land: Land, army: Army, bonuses: Bonuses, ports: Collection[Tile]) -> None:
        domain = domain_of(rules, army)
        self.speed = _speed(rules, bonuses, army.regiments)
        """The points gained each tick."""
        self.ticks = rules.movement.ticks
        self.step = self.ticks * _FINE
        """The points for a step on open ground."""
        self._land, self._costs = land, _terrain_costs(rules, domain)
        walks = domain is Domain.LAND
        self._ports = () if walks else ports
        self._boats = walks and bonuses.has(Stat.RIVER_BOATS)
        self._ways = _ways(rules) if walks else ()

    @property
    def gait(self) -> Hashable:
        """All that its costs and speed depend on, but for the map."""
        return self.speed, self.step, self._costs, self._boats, self._ways, tuple(self._ports)

    def can_enter(self, tile: Tile) -> bool:
        return bool(self._costs[self._land.terrain[tile]]) or tile in self._ports

    def cost(self, start: Tile, to: Tile) -> int | None:
        """The points for a step to a neighbour, or None if the army cannot stand there."""
        land = self._land
        if not (cost := self._costs[land.terrain[to]]):
            return self.step if to in self._ports else None
        if shared := land.works[start] & land.works[to]:
            for points, bit in self._ways:
                if shared & bit:
                    return points
        if self._boats and land.river[start] and land.river[to]:
            return self.step // 3
        return cost * self.step

    def left_after(self, points: int, cost: int) -> int:
        """The points kept after a step. An army takes one step a tick at most, and saves up none by waiting."""
        return min(points - cost, self.speed - 1)


def footing_of(view: View, army: Army) -> Footing:
    return Footing(view.rules, view.land, army, bonuses_in(view), view.cities)


def _obstacles(view: View) -> frozenset[Tile]:
    """Tiles that a route ends on or goes round, but never passes through. Armies at peace pass each other."""
    return _held(view.foreign_cities, view.foreign_armies, those_at(view, Stance.ALLIANCE), those_at(view, Stance.WAR))


@by_identity
def _held(
    cities: dict[Tile, CitySighting],
    armies: tuple[ArmySighting, ...],
    allies: frozenset[NationId],
    enemies: frozenset[NationId],
) -> frozenset[Tile]:
    strongholds = [city.tile for city in cities.values() if city.owner not in allies]
    return frozenset(strongholds + [army.tile for army in armies if army.owner in enemies])


def _search(
    view: View, footing: Footing, start: Tile, goal: Tile | None, came_from: dict[Tile, Tile]
) -> Iterator[tuple[Tile, int]]:
    """The goal, or else every tile, cheapest first, with the ticks it takes. An army may leave closed land it is in."""
    grid, owner, closed, obstacles = view.grid, view.land.owner, closed_borders(view), _obstacles(view)
    neighbours, size, distance, cost_of, speed = grid.neighbours, grid.size, grid.distance, footing.cost, footing.speed
    # Two thirds of a plain step: low enough to find nearby roads, high enough to keep the search narrow.
    hope = footing.step * 2 // 3
    # The frontier holds each tile and its promise as one number, which sorts faster than a pair.
    spent, frontier, looks = {start: 0}, [start], SEARCH_LIMIT
    while frontier and looks:
        if (so_far := spent[tile := heappop(frontier) % size]) == _DONE:
            continue
        spent[tile], looks = _DONE, looks - 1
        if goal is None or tile == goal:
            yield tile, -(-so_far // speed)
        if tile in obstacles and tile != start:
            continue
        soonest = so_far + speed  # No step takes less than a tick.
        for to in neighbours[tile]:
            if (known := spent.get(to, _NEVER)) <= soonest:
                continue
            if (owner[to] in closed and owner[to] != owner[tile]) or (cost := cost_of(tile, to)) is None:
                continue
            if (total := so_far + cost if cost > speed else soonest) < known:
                spent[to], came_from[to] = total, tile
                heappush(frontier, (total if goal is None else total + hope * distance(to, goal)) * size + to)


def find_route(view: View, army: Army, goal: Tile, footing: Footing | None = None) -> Route | None:
    """A quick way by what the nation knows; empty if the army is there, None if no way is known."""
    footing = footing or footing_of(view, army)
    journey = footing.gait, army.tile, goal
    routes = _routes_over(view.grid, _layers(view.land), closed_borders(view), _obstacles(view))
    if (known := routes.get(journey, _UNTRIED)) is not _UNTRIED:
        return known
    if len(routes) >= _MOST_ROUTES:
        routes.clear()
    route = routes[journey] = _route(view, footing, army.tile, goal)
    return route


@by_identity
def _layers(land: Land) -> tuple[bytes, ...]:
    return bytes(land.terrain), bytes(land.works), bytes(land.river), bytes(land.owner)


@lru_cache(maxsize=128)
def _routes_over(
    grid: Grid, layers: tuple[bytes, ...], closed: frozenset[NationId], obstacles: frozenset[Tile]
) -> dict[Hashable, Route | None]:
    """Those found so far, by all that a search reads. A route is asked for again whenever its order is checked."""
    return {}


def _route(view: View, footing: Footing, start: Tile, goal: Tile) -> Route | None:
    came_from: dict[Tile, Tile] = {}
    if not next(_search(view, footing, start, goal, came_from), None):
        return None
    steps = []
    while goal != start:
        steps.append(goal)
        goal = came_from[goal]
    return tuple(reversed(steps))


def reachable(view: View, army: Army) -> Iterator[tuple[Tile, int]]:
    """Every tile that the army can reach, its own first, with the ticks it takes. Lazy: stop when you have enough."""
    return _search(view, footing_of(view, army), army.tile, None, {})


def _timetable(view: View, army: Army) -> Iterator[tuple[Tile, int]]:
    """Each step of the army's route, with the tick from now in which it is taken."""
    footing = footing_of(view, army)
    ticks, points, at = 0, army.points, army.tile
    for step in army.route:
        cost = footing.cost(at, step) or 0
        wait = max(1, -(-(cost - points) // footing.speed))
        ticks, points, at = ticks + wait, footing.left_after(points + wait * footing.speed, cost), step
        yield step, ticks


def ticks_needed(view: View, army: Army) -> int:
    return max((ticks for _, ticks in _timetable(view, army)), default=0)


def arrival(view: View, army: Army) -> int:
    """The turn in which the army ends its route, if nothing gets in its way."""
    return view.turn + max(0, ticks_needed(view, army) - 1) // view.rules.movement.ticks


def nights(view: View, army: Army) -> list[Tile]:
    """Where the army ends each turn in which it moves."""
    return list({(ticks - 1) // view.rules.movement.ticks: step for step, ticks in _timetable(view, army)}.values())
