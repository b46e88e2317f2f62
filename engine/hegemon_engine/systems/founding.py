"""New cities, and the land they claim."""

from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.cities import City
from hegemon_engine.model.nations import Nation, Policies, Rates
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.world import World


def next_city_name(world: World, rules: Ruleset, nation: Nation) -> str:
    """The first of its civilization's names that none of its cities bears, nor any that it has lost."""
    names = rules.civilizations[nation.civilization].cities
    memory = world.memories.get(nation.id)
    taken = {city.name.casefold() for city in world.cities_of(nation.id).values()}
    taken |= {city.name.casefold() for city in memory.cities.values()} if memory else set()
    rounds = ["{}", "New {}", "Upper {}", "Lower {}", *(f"{{}} {number}" for number in range(2, len(taken) + 2))]
    return next(name for form in rounds for base in names if (name := form.format(base)).casefold() not in taken)


def raise_city(world: World, rules: Ruleset, owner: NationId, tile: Tile, name: str, people: int) -> City:
    """Put a city on the map, with streets that count as the plainest road. It has no land until it claims some."""
    city = City(tile, name, owner, people, (), housed=people // 2)
    world.add_city(city)
    for key, way in rules.improvements.items():
        if way.move_cost is not None and not way.tech:
            world.land.works[tile] |= rules.improvement_bits[key]
    return city


def claim_land(world: World, rules: Ruleset, founded: Iterable[City], dice: Dice) -> None:
    """Standing claims hold. Between new ones the nearer city wins, then the larger, then the lot."""
    grid, owner = world.grid, world.land.owner
    held = {tile for city in world.cities.values() for tile in city.land}
    claims = sorted(
        (grid.distance(city.tile, tile), -city.people, dice.lot("claim", city.tile, tile), tile, city.tile)
        for city in founded
        for tile in grid.within(city.tile, rules.cities.radius)
    )
    for *_, tile, claimant in claims:
        city = world.cities[claimant]
        if tile not in held and owner[tile] in (NOBODY, city.owner):
            held.add(tile)
            owner[tile] = city.owner
            city.land = tuple(sorted((*city.land, tile)))


def hand_over(world: World, city: City, to: NationId) -> None:
    """Give a city and its land to a new owner, who inherits none of the old one's plans or promises."""
    city.owner, city.queue, city.progress, city.posts, city.focus = to, (), 0, (), ""
    city.governors_choice, city.revolt, city.agreed, city.calm_until = False, 0, 0, 0
    city.armoury, city.rally, city.siege, city.militia, city.taken = Kit(), None, 0, 0, world.turn
    for tile in city.land:
        world.land.owner[tile] = to


def establish(world: World, rules: Ruleset, nation: Nation, tile: Tile) -> None:
    """Give a nation its start: a working capital, its first armies, stocks and tools."""
    start = rules.start
    name = next_city_name(world, rules, nation)
    capital = raise_city(world, rules, nation.id, tile, name, start.people)
    capital.buildings = start.buildings
    claim_land(world, rules, [capital], Dice(world.secret, world.turn))
    gifts = rules.biomes[nation.biome].stocks if nation.biome else {}
    nation.capital, nation.government, nation.next_government = tile, start.government, ""
    nation.stocks = {key: (start.stocks.get(key, 0) + gifts.get(key, 0)) * UNIT for key in rules.stocks}
    nation.tools = start.people if rules.tools else 0
    nation.policies, nation.rates = Policies(focus=start.focus, doctrine=start.doctrine), Rates()
    for key, soldiers in start.troops.items():
        for unit in range(0, soldiers, size := rules.troops[key].size):
            guards = not nation.armies and not rules.troops[key].settles
            regiment = Regiment(key, min(size, soldiers - unit), home=tile)
            if rules.duel:
                regiment = replace(regiment, number=nation.next_regiment)
                nation.next_regiment += 1
            task = Task.FORTIFY if guards else Task.HOLD
            nation.armies[nation.next_army] = Army(
                nation.next_army, nation.id, tile, (regiment,), task, fortified=guards
            )
            nation.next_army += 1
