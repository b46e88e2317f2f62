"""A map and the sites of its capitals."""

from collections.abc import Sequence

import numpy as np

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile, grid_of
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.sizes import OCEAN_RIM


def make_map(rules: Ruleset, size: tuple[int, int], biomes: Sequence[str], dice: Dice) -> tuple[Land, list[Tile]]:
    """The land, and a capital's tile for each of the biomes."""
    grid = grid_of(rules.map.shape, *size)
    random = np.random.default_rng(dice.lot("map"))
    index = {kind: at for at, terrain in enumerate(rules.terrain_list) for kind in terrain.landscapes}
    land = Land(grid.shape, grid.width, grid.height, *(bytearray(grid.size) for _ in range(6)))
    land.climate[:] = bytes(tile * 3 // grid.size for tile in range(grid.size))
    kinds = [Landscape.MEADOW, Landscape.MEADOW, Landscape.FOREST, Landscape.HILLS, Landscape.STEPPE]
    capitals: list[Tile] = []
    for tile in range(grid.size):
        x, y = grid.xy(tile)
        inland = min(x, y, grid.width - 1 - x, grid.height - 1 - y) - OCEAN_RIM
        land.terrain[tile] = index[kinds[random.integers(len(kinds))] if inland >= 0 else Landscape.SEA]
        if inland >= 2 and len(capitals) < len(biomes) and all(grid.distance(tile, at) >= 11 for at in capitals):
            capitals.append(tile)
    for capital in capitals:
        for tile, kind in zip(grid.within(capital, 1), [*kinds, Landscape.MOUNTAINS], strict=False):
            land.terrain[tile] = index[kind]
        for tile in (capital, capital - 1, capital - 2):
            land.river[tile] = 1 << grid.directions.index("w") | (tile != capital) << grid.directions.index("e")
    return land, capitals
