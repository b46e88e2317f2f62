"""Opens a way from every capital to its nearest neighbour by land, so that none is walled in by forest or mountains."""

from collections.abc import Sequence
from heapq import heappop, heappush

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.terrains import terrain_for

_LONGEST_MARCH = 15
"""In steps over open ground."""
_OPEN_GROUND = {Climate.COLD: Landscape.TUNDRA, Climate.TEMPERATE: Landscape.MEADOW, Climate.HOT: Landscape.STEPPE}
_STEP = 4
"""A step counts for more than rough ground when a way is chosen, because rough ground can be cleared."""


def open_passes(land: Land, rules: Ruleset, capitals: Sequence[Tile]) -> set[Tile]:
    """Clear the capitals' own tiles, and no more of each way than it needs. Returns the tiles of the ways."""
    for capital in capitals:
        if _cost(land, rules, capital) > 1:
            _clear(land, rules, capital)
    ways: set[Tile] = set()
    for capital in capitals:
        way = _way_out(land, rules, capital, set(capitals) - {capital})
        ways.update(way)
        # The middle goes first, which leaves the country about each capital as it was.
        rough = sorted(way, key=lambda tile: (-_cost(land, rules, tile), abs(2 * way.index(tile) + 2 - len(way))))
        for tile in rough:
            if sum(_cost(land, rules, step) for step in way) > _LONGEST_MARCH:
                _clear(land, rules, tile)
    return ways


def _way_out(land: Land, rules: Ruleset, start: Tile, goals: set[Tile]) -> list[Tile]:
    """The easiest walk to any of the goals that has few enough steps, without its start. Empty if none has."""
    neighbours = land.grid.neighbours
    front: list[tuple[int, tuple[Tile, ...]]] = [(0, (start,))]
    fewest_steps: dict[Tile, int] = {}
    while front:
        effort, way = heappop(front)
        tile, steps = way[-1], len(way) - 1
        if tile in goals:
            return list(way[1:])
        if steps < fewest_steps.get(tile, _LONGEST_MARCH):
            fewest_steps[tile] = steps
            for other in neighbours[tile]:
                if steps + 1 < fewest_steps.get(other, _LONGEST_MARCH + 1) and not _is_water(land, rules, other):
                    heappush(front, (effort + _STEP + _cost(land, rules, other), (*way, other)))
    return []


def _is_water(land: Land, rules: Ruleset, tile: Tile) -> bool:
    return rules.terrain_list[land.terrain[tile]].is_water


def _cost(land: Land, rules: Ruleset, tile: Tile) -> int:
    return rules.terrain_list[land.terrain[tile]].move_cost


def _clear(land: Land, rules: Ruleset, tile: Tile) -> None:
    land.terrain[tile] = terrain_for(rules, _OPEN_GROUND[Climate(land.climate[tile])])
