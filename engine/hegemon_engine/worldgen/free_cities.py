"""Free cities: many and small in forests, middling on plains and coasts, and in deserts only by water, but large."""

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.loyalty import FreeCityRules, Setting, Settlement
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.founding import claim_land, culture_at, raise_city
from hegemon_engine.systems.free_cities import post_garrison
from hegemon_engine.world import World


def found_free_cities(world: World, rules: Ruleset, dice: Dice) -> None:
    if not (law := rules.free_cities):
        return
    grid, founded = world.grid, []
    barred = {near for tile in world.cities for near in grid.within(tile, law.clearance - 1)}
    for tile in sorted(range(grid.size), key=lambda tile: dice.lot("free city", tile)):
        kind = None if tile in barred or world.land.owner[tile] != NOBODY else _settlement(world, rules, law, tile)
        if kind and dice.happens(kind.density, "settled", tile, out_of=1000):
            least, most = kind.people
            people = least + dice.roll(most - least + 1, "free people", tile)
            founded.append(raise_city(world, rules, FREE, tile, _name(world, rules, dice, tile), people))
            barred.update(grid.within(tile, rules.cities.spacing - 1))
    claim_land(world, rules, founded, dice)
    for city in founded:
        post_garrison(world, law, city)


def _settlement(world: World, rules: Ruleset, law: FreeCityRules, tile: Tile) -> Settlement | None:
    setting = setting_of(world, rules, tile)
    return law.settlements.get(setting) if setting else None


def setting_of(world: World, rules: Ruleset, tile: Tile) -> Setting | None:
    land = world.land
    landscapes = rules.terrain_list[land.terrain[tile]].landscapes
    if Landscape.SEA in landscapes or Landscape.MOUNTAINS in landscapes:
        return None
    if Landscape.FOREST in landscapes:
        return "forest"
    if landscapes == (Landscape.DESERT,):
        return "oasis" if land.river[tile] or land.special[tile] else None
    return "plain"


def _name(world: World, rules: Ruleset, dice: Dice, tile: Tile) -> str:
    names, taken = rules.cultures[culture_at(rules, world.grid, tile)].cities, {c.name for c in world.cities.values()}
    shuffled = sorted(names, key=lambda name: dice.lot("free name", tile, name))
    forms = ["{}", "Old {}", "Little {}", *(f"{{}} {number}" for number in range(2, len(taken) + 2))]
    return next(name for form in forms for base in shuffled if (name := form.format(base)) not in taken)
