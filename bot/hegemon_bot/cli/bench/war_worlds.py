"""Worlds in the middle of a war, made at any size without playing up to it."""

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.nations import Nation
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.systems.fog import remember
from hegemon_engine.systems.founding import claim_land, next_city_name, raise_city
from hegemon_engine.systems.treaties import relate
from hegemon_engine.world import World

_PEOPLE = 4000
_TECHNOLOGIES = 25
_GUARD, _HOST = "phalanx", "legion"
_HOSTS = 4
"""One city in this many has a field army besides its guard."""


def crowd(world: World, rules: Ruleset, each: int) -> None:
    """Bring a new Epochs world without free cities to mid-game: about `each` cities a nation, and neighbours at war."""
    world.turn = world.terms.last_turn // 2
    capitals = {tile: world.nations[city.owner] for tile, city in world.cities.items()}
    for position, city in enumerate(found_more(world, rules, each * len(capitals))):
        _raise(nation := world.nations[city.owner], city, _GUARD, 100, Task.FORTIFY)
        if position % _HOSTS == 0:
            _raise(nation, city, _HOST, 200, Task.HOLD)
    for tile, nation in capitals.items():
        nation.technologies = tuple(rules.technologies)[:_TECHNOLOGIES]
        nation.stocks = dict.fromkeys(nation.stocks, 20 * UNIT * len(world.cities_of(nation.id)))
        neighbour = min(capitals.keys() - {tile}, key=lambda other: (world.grid.distance(tile, other), other))
        relate(world, (nation.id, capitals[neighbour].id), Stance.WAR, world.turn, aggressor=nation.id)
    publish_standings(world, rules)
    remember(world, rules)


def found_more(world: World, rules: Ruleset, total: int) -> list[City]:
    """Until the world has `total` cities or no room, each for the nation whose capital is nearest."""
    grid, founded = world.grid, []
    capitals = {nation.capital: nation for nation in world.players() if nation.capital is not None}
    for tile in _sites(world, rules, total - len(world.cities)):
        nation = capitals[min(capitals, key=lambda capital: grid.distance(tile, capital))]
        founded.append(raise_city(world, rules, nation.id, tile, next_city_name(world, rules, nation), _PEOPLE))
        nation.loyalty[tile] = 100
    claim_land(world, rules, founded, Dice(world.secret, world.turn))
    return founded


def _sites(world: World, rules: Ruleset, count: int) -> list[Tile]:
    """Spread evenly over the land that nobody holds."""
    land, grid, reach = world.land, world.grid, rules.cities.spacing - 1
    barred = {near for tile in world.cities for near in grid.within(tile, reach)}
    barred |= {army.tile for army in world.armies()}
    sites = []
    for tile in range(grid.size):
        if tile not in barred and not land.owner[tile] and not rules.terrain_list[land.terrain[tile]].is_water:
            sites.append(tile)
            barred.update(grid.within(tile, reach))
    count = min(count, len(sites))
    return [sites[position * len(sites) // count] for position in range(count)]


def _raise(nation: Nation, city: City, troop: str, soldiers: int, task: Task) -> None:
    regiments, number = (Regiment(troop, soldiers, home=city.tile),), nation.next_army
    nation.armies[number] = Army(number, nation.id, city.tile, regiments, task, fortified=task is Task.FORTIFY)
    nation.next_army += 1
