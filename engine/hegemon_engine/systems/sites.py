"""Where a nation can begin in a game that is under way."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import NOBODY
from hegemon_engine.rules.plots import ground_at, yield_table
from hegemon_engine.ruleset.cities import FOOD
from hegemon_engine.ruleset.land import Landscape, Terrain
from hegemon_engine.systems.context import Turn


def free_site(turn: Turn, room: int = 1, liking: Landscape | None = None) -> Tile | None:
    """The richest unclaimed site at a proper distance from every city, with no army on it.

    It has `room` unclaimed tiles of land in reach. One counts half again if a third of its tiles are to the `liking`.
    """
    world, rules, land = turn.world, turn.rules, turn.world.land
    grid, table = world.grid, yield_table(rules)
    barred = {near for tile in world.cities for near in grid.within(tile, rules.cities.spacing)}
    barred |= {near for army in world.armies() for near in grid.within(army.tile, 1)}

    def worth(site: Tile) -> tuple[int, int]:
        free = [table[ground_at(land, t)] for t in grid.within(site, rules.cities.radius) if land.owner[t] == NOBODY]
        variety = sum(any(yields.get(key) for yields in free) for key in rules.map.essential)
        richness = sum(sum(yields.values()) + yields.get(FOOD, 0) for yields in free)
        liked = 3 * sum(liking in terrain.landscapes for terrain in unclaimed_about(turn, site)) >= len(free)
        return variety * richness * (3 if liked else 2), turn.dice.lot("new start", site)

    sites = (
        tile
        for tile in range(grid.size)
        if tile not in barred and land.owner[tile] == NOBODY and not rules.terrain_list[land.terrain[tile]].is_water
        if sum(not terrain.is_water for terrain in unclaimed_about(turn, tile)) >= room
    )
    return max(sites, key=worth, default=None)


def unclaimed_about(turn: Turn, site: Tile) -> list[Terrain]:
    land, rules = turn.world.land, turn.rules
    reach = land.grid.within(site, rules.cities.radius)
    return [rules.terrain_list[land.terrain[tile]] for tile in reach if land.owner[tile] == NOBODY]
