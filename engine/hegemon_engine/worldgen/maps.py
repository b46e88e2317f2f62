"""The steps of making a map, in order."""

from collections.abc import Sequence

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile, grid_of
from hegemon_engine.model.game import SetupError
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas
from hegemon_engine.worldgen.coast import Coast, draw_coast
from hegemon_engine.worldgen.country import shape_country
from hegemon_engine.worldgen.homelands import even_out, oasis_for
from hegemon_engine.worldgen.passes import open_passes
from hegemon_engine.worldgen.rivers import river_layer, run_rivers
from hegemon_engine.worldgen.sites import Site, choose_sites
from hegemon_engine.worldgen.sizes import mainland_area
from hegemon_engine.worldgen.specials import scatter_specials
from hegemon_engine.worldgen.terrains import terrain_for

_DRAFTS = 40


def make_map(rules: Ruleset, size: tuple[int, int], biomes: Sequence[str], dice: Dice) -> tuple[Land, list[Tile]]:
    """The land, and a capital's tile for each of the biomes. The order of the biomes changes nothing on the map.

    A draft that cannot give everybody a fair start is thrown away, and the next has a little more land.
    """
    canvas = Canvas(grid_of(rules.map.shape, *size), dice.lot("map"))
    for draft in range(_DRAFTS):
        coast = draw_coast(canvas, mainland_area(rules.map, size, len(biomes), extra_percent=draft))
        sites = choose_sites(canvas, coast, rules, sorted(biomes))
        if not sites:
            continue
        land = _paint(canvas, coast, rules, sites)
        ways = open_passes(land, rules, [site.tile for site in sites])
        scatter_specials(canvas, land, rules, coast.land)
        if even_out(canvas, land, rules, sites, ways):
            return land, _deal(sites, biomes, dice)
    raise SetupError(
        f"No map of {size[0]} × {size[1]} gave {len(biomes)} nations fair starts. Choose a larger one, or other biomes."
    )


def _paint(canvas: Canvas, coast: Coast, rules: Ruleset, sites: Sequence[Site]) -> Land:
    grid = canvas.grid
    country = shape_country(canvas, coast, rules, sites)
    on_rivers = [site.tile for site in sites if not oasis_for(rules, rules.biomes[site.biome])]
    rivers = run_rivers(canvas, coast, country, through=on_rivers)
    terrains = {landscape: terrain_for(rules, landscape) for landscape in Landscape}
    return Land(
        shape=grid.shape,
        width=grid.width,
        height=grid.height,
        terrain=bytearray(terrains[landscape] for landscape in country.landscapes(coast.land, canvas.mask(rivers))),
        river=river_layer(grid, rivers),
        special=bytearray(grid.size),
        climate=bytearray(country.climates()),
        works=bytearray(grid.size),
        owner=bytearray(grid.size),
    )


def _deal(sites: Sequence[Site], biomes: Sequence[str], dice: Dice) -> list[Tile]:
    """Nations of one biome draw lots for its sites."""
    drawn = sorted(sites, key=lambda site: dice.lot("site", site.tile))
    piles = {biome: [site.tile for site in drawn if site.biome == biome] for biome in biomes}
    return [piles[biome].pop() for biome in biomes]
