"""The steps of making a map, in order."""

from collections.abc import Sequence

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile, grid_of
from hegemon_engine.model.game import SetupError
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.checks.maps import has_ships
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas
from hegemon_engine.worldgen.climate import shape_country
from hegemon_engine.worldgen.coast import Coast, draw_mainland
from hegemon_engine.worldgen.homelands import even_out, oasis_for
from hegemon_engine.worldgen.landmasses import draw_landmass
from hegemon_engine.worldgen.lands import CONTINENTS, ISLANDS
from hegemon_engine.worldgen.passes import open_passes
from hegemon_engine.worldgen.resources import scatter_specials
from hegemon_engine.worldgen.rivers import river_layer, run_rivers
from hegemon_engine.worldgen.seas import draw_continents, draw_islands
from hegemon_engine.worldgen.sites import Site, Wish, choose_sites, dig_lakes
from hegemon_engine.worldgen.sizes import land_area, land_due
from hegemon_engine.worldgen.terrains import terrain_for

_MOST_DRAFTS, _FEWEST_DRAFTS = 40, 8
_PATIENCE = 200
"""Drafts times nations, between those limits."""


def make_map(
    rules: Ruleset, kind: str, size: tuple[int, int], wishes: Sequence[Wish], dice: Dice
) -> tuple[Land, list[Tile]]:
    """The land, and a capital's tile for each wish. The order of the wishes changes nothing on the map.

    A draft that cannot give everybody a fair start is thrown away, and the next has a little more land.
    """
    canvas, nations = Canvas(grid_of(rules.map.shape, *size), dice.lot("map")), len(wishes)
    area, drafts = land_area(rules, kind, size, nations), min(max(_PATIENCE // nations, _FEWEST_DRAFTS), _MOST_DRAFTS)
    for draft in range(drafts):
        coast = _draw_coast(canvas, rules, kind, area + area * draft // (3 * drafts), nations)
        sites = choose_sites(canvas, coast, rules, sorted(wishes))
        if not sites:
            continue
        coast = dig_lakes(canvas, coast, rules, sites)
        land = _paint(canvas, coast, rules, sites)
        ways = open_passes(land, rules, [site.tile for site in sites])
        scatter_specials(canvas, land, rules, coast.land)
        if even_out(canvas, land, rules, sites, ways):
            return land, _deal(sites, wishes, dice)
    raise SetupError(
        f"No map of {size[0]} × {size[1]} gave {nations} nations fair starts. Choose a larger one, or other biomes."
    )


def _draw_coast(canvas: Canvas, rules: Ruleset, kind: str, area: int, nations: int) -> Coast:
    if landmass := rules.landmasses.get(kind):
        return draw_landmass(canvas, landmass, area, nations, ships=has_ships(rules))
    if kind == CONTINENTS:
        return draw_continents(canvas, area, nations)
    if kind == ISLANDS:
        return draw_islands(canvas, area, nations, land_due(rules, kind) * 4 // 3)
    return draw_mainland(canvas, area, nations)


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


def _deal(sites: Sequence[Site], wishes: Sequence[Wish], dice: Dice) -> list[Tile]:
    """Nations with the same wish draw lots for its sites."""
    drawn = sorted(sites, key=lambda site: dice.lot("site", site.tile))
    piles = {wish: [site.tile for site in drawn if (site.biome, site.team) == wish] for wish in wishes}
    return [piles[wish].pop() for wish in wishes]
