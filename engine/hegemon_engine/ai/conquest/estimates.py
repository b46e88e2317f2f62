"""Quick measures of a fight and of a march. Trying each out would be too slow."""

from collections import Counter
from functools import lru_cache
from heapq import heappop, heappush

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.numbers import divide_up, percent
from hegemon_engine.rules.duel import Line, line_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

UNOPPOSED = 10_000
NO_WAY = 1000


def _weight(rules: Ruleset, side: Line, foes: Line) -> int:
    """One regiment strikes at a time, so a side is worth its soldiers times what its average regiment kills."""
    roles = Counter(rules.troops[troop].role for troop, _ in foes).items()
    rates = {key: sum(n * max(1, rules.troops[key].kills.get(role, 0)) for role, n in roles) for key in dict(side)}
    strikes = sum(soldiers * rates[troop] for troop, soldiers in side)
    return sum(soldiers for _, soldiers in side) * strikes // (len(side) * len(foes))


@lru_cache(maxsize=1024)
def edge(rules: Ruleset, ours: Line, theirs: Line) -> int:
    """Our strength as a percentage of theirs. At 100 a duel is about even."""
    if not ours or not theirs:
        return UNOPPOSED if ours else 0
    return 100 * _weight(rules, ours, theirs) // max(1, _weight(rules, theirs, ours))


def garrison(view: View, city: Tile, starved: int = 0) -> Line:
    """Those seen in a city, as so many more turns of siege would leave them."""
    line = line_of(regiment for seen in view.foreign_armies if seen.tile == city for regiment in seen.regiments)
    return _thinned(line, view.rules.siege.starvation, starved) if view.rules.siege else line


@lru_cache(maxsize=256)
def _thinned(line: Line, rate: int, turns: int) -> Line:
    for _ in range(turns):
        line = tuple((troop, left - percent(left, rate)) for troop, left in line)
    return line


def march_turns(view: View, start: Tile, city: Tile) -> int:
    """For the slowest troops, if no enemy bars the way; `NO_WAY` if the sea does."""
    rules = view.rules
    cost = _costs(rules, view.grid, bytes(view.land.terrain), city).get(start)
    speed = rules.movement.factor * min(troop.move for troop in rules.troops.values())
    return NO_WAY if cost is None else divide_up(cost, speed)


@lru_cache(maxsize=128)
def _costs(rules: Ruleset, grid: Grid, terrain: bytes, city: Tile) -> dict[Tile, int]:
    """The movement that it takes to reach the city, from each tile that has a way. The unexplored counts as open."""
    steps = {at: 0 if kind.is_water else kind.move_cost for at, kind in enumerate(rules.terrain_list)}
    costs: dict[Tile, int] = {}
    frontier = [(0, city)]
    while frontier:
        cost, tile = heappop(frontier)
        if tile not in costs and (step := steps.get(terrain[tile], 1)):
            costs[tile] = cost
            for other in grid.neighbours[tile]:
                heappush(frontier, (cost + step, other))
    return costs
