"""Natural resources, each plentiful in some regions and missing from others."""

import numpy as np

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Special
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas, Mask, rank, tiles_in


def scatter_specials(canvas: Canvas, land: Land, rules: Ruleset, dry: Mask) -> None:
    """No two touch, and those of the sea lie off a shore."""
    within_reach = canvas.beside(dry)
    for number, special in enumerate(rules.special_list, start=1):
        region = rank(canvas.noise(12), within_reach)
        chance = special.frequency / 100 * np.maximum(0, 4.5 * region - 1)
        for tile in canvas.shuffled(tiles_in(within_reach & (canvas.scatter() < chance))):
            crowded = any(land.special[other] for other in (tile, *canvas.grid.neighbours[tile]))
            if not crowded and suits(special, rules.terrain_keys[land.terrain[tile]], land, tile):
                land.special[tile] = number


def suits(special: Special, terrain: str, land: Land, tile: Tile) -> bool:
    """Whether a special could lie on a tile if it had this terrain. An oasis is never on a river."""
    return (
        terrain in special.terrains
        and (not special.climates or land.climate[tile] in special.climates)
        and not (special.fresh_water and land.river[tile])
    )
