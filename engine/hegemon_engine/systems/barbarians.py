"""Barbarians: bands that rise in the wilds, fall on weak troops, sack the nearest city, and are gone."""

from collections import Counter

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, percent, share
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.battle import BarbariansSighted, Battle, BountyPaid
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.model.incidents import Uprising
from hegemon_engine.model.land import UNKNOWN
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.battle import cover_at
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.routes import domain_of, find_route
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.warfare import BarbarianRules, Domain
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.free_cities import troop_of_the_age
from hegemon_engine.systems.survey import Survey
from hegemon_engine.world import World

_DETOUR = 2
"""A band gives up on a city whose way is more than this many times its reach."""


def stir_barbarians(turn: Turn) -> None:
    """After the marching: beaten and aimless bands disperse, new ones rise, and each takes aim for the next turn."""
    world, rules = turn.world, turn.rules.barbarians
    if rules is None:
        return
    chance = rules.chance * rules.difficulty[list(Skill).index(world.terms.difficulty)]
    prey = [
        nation
        for nation in sorted(world.players(), key=lambda nation: nation.civilization)
        if turn.number >= rules.first_turn
        and not nation.sheltered
        and turn.dice.happens(chance, "barbarians", nation.civilization, out_of=10_000)
    ]
    if not prey and not _roaming(world):
        return
    survey = Survey(_under(world, Fog.DARK), turn.rules)
    sights = {nation.id: survey.sight(nation.id) for nation in world.players()}
    for nation in prey:
        _rise(turn, rules, nation, list(sights.values()))
    _take_aim(turn, rules)
    for tile in sorted({band.tile for band in _roaming(world)}):
        if witnesses := tuple(nation for nation, visible in sights.items() if visible[tile]):
            turn.tell(BarbariansSighted(tile, to=witnesses))
            for witness in witnesses:  # A friend's sight may be lost before the turn ends.
                turn.vantages[witness].add((tile, 0))


def turn_back(world: World, nation: NationId) -> None:
    """The bands that were marching on a nation's cities, or hunting its troops, disperse."""
    theirs = {*world.cities_of(nation), *(army.tile for army in world.nations[nation].armies.values())}
    for band in _roaming(world):
        if band.target in theirs:
            del world.nations[FREE].armies[band.id]


def _roaming(world: World) -> list[Army]:
    """Free cities' garrisons stay where they are, and so do the marauders that prey on them."""
    armies = (army for army in world.nations[FREE].armies.values() if army.post is None)
    return [army for army in armies if army.task is not Task.FORTIFY or army.tile not in world.cities]


def pay_bounty(turn: Turn, battle: Battle) -> None:
    """Those who fought barbarians and lived share the bounty evenly."""
    slain = sum(side.killed for side in battle.sides if side.nation == FREE)
    slayers = [side.nation for side in battle.sides if side.nation != FREE and side.fate in ("won", "stood")]
    garrison = (city := turn.world.cities.get(battle.tile)) and city.owner == FREE
    if turn.rules.barbarians and slain and slayers and not garrison:
        gold = share(turn.rules.barbarians.bounty * UNIT, slain, 100 * len(slayers))
        for nation in slayers:
            stocks = turn.world.nations[nation].stocks
            stocks[GOLD] = stocks.get(GOLD, 0) + gold
            turn.tell(BountyPaid(battle.tile, gold, to=(nation,)))


def _under(world: World, fog: Fog) -> World:
    """The same world under another fog. Barbarians know all the land, and rise where nobody is near, in any game."""
    return replace(world, terms=replace(world.terms, fog=fog))


def _rise(turn: Turn, rules: BarbarianRules, prey: Nation, sights: list[bytearray]) -> None:
    world, free = turn.world, turn.world.nations[FREE]
    near = {tile for city in world.cities_of(prey.id) for tile in world.grid.within(city, rules.reach)}
    wilds = [
        tile
        for tile in near
        if world.land.owner[tile] == NOBODY and not turn.rules.terrain_list[world.land.terrain[tile]].is_water
        if not any(visible[tile] for visible in sights)
    ]
    if not wilds:
        return
    chart = world.memories.get(prey.id)
    unexplored = [tile for tile in wilds if chart and chart.terrain[tile] == UNKNOWN]
    lair = min(unexplored or wilds, key=lambda tile: turn.dice.lot("lair", prey.civilization, tile))
    horde = turn.number >= 2 * rules.first_turn and turn.dice.happens(rules.uprising, "uprising", lair)
    tiles = sorted(wilds, key=lambda tile: (world.grid.distance(lair, tile), tile))[: rules.horde if horde else 1]
    if len(tiles) > 1:
        city = min(world.cities_of(prey.id), key=lambda city: world.grid.distance(lair, city))
        turn.tell(Uprising(city, len(tiles), to=(prey.id,)))
    for tile in tiles:
        free.armies[free.next_army] = Army(
            free.next_army, FREE, tile, (band_against(turn, rules, prey, tile),), Task.MARCH
        )
        free.next_army += 1


def band_against(turn: Turn, rules: BarbarianRules, prey: Nation, tile: Tile) -> Regiment:
    """A band is measured against its prey's best defenders, so that one fortified unit usually holds a city."""
    troops = turn.rules.troops
    fielded = {regiment.troop for army in prey.armies.values() for regiment in army.regiments} | {rules.troops[0]}
    guard = max(
        defence_rating(turn.rules, [Regiment(key, troops[key].size)])
        for key in fielded
        if troops[key].domain is Domain.LAND
    )
    least, most = rules.strength
    strength = least + turn.dice.roll(most - least + 1, "band", tile)
    key = troop_of_the_age(turn.world, rules.troops)
    unit = Regiment(key, troops[key].size)
    return Regiment(key, max(1, share(unit.soldiers, guard * strength, 100 * attack_rating(turn.rules, [unit]))))


def _take_aim(turn: Turn, rules: BarbarianRules) -> None:
    world, free = turn.world, turn.world.nations[FREE]
    view = view_for(_under(world, Fog.OPEN), FREE, turn.rules)
    for band in _roaming(world):
        near = [tile for tile in world.grid.within(band.tile, rules.reach) if tile in view.foreign_cities]
        near = [tile for tile in near if not turn.shelter(world.cities[tile].owner)]
        near.sort(key=lambda tile: (world.grid.distance(band.tile, tile), turn.dice.lot("raid", band.tile, tile)))
        within = min(rules.prowl, world.grid.distance(band.tile, near[0]) - 1) if near else 0
        aims = [(Task.PURSUE, tile) for tile in _quarries(turn, band, within)]
        aims += [(Task.MARCH, tile) for tile in near[:1]]
        for task, tile in aims if _is_unbeaten(turn, band) else ():
            if (route := find_route(view, band, tile)) and len(route) <= _DETOUR * rules.reach:
                band.task, band.target, band.route = task, route[-1], route
                break
        else:
            del free.armies[band.id]


def _is_unbeaten(turn: Turn, band: Army) -> bool:
    """A band that is thrown back from anywhere stands down. So does a hunter that has made its kill, but it goes on."""
    if band.task in (Task.MARCH, Task.PURSUE):
        return True
    before, grid = turn.opening.nations[FREE].armies.get(band.id), turn.world.grid
    fights = (each for each in turn.events if isinstance(each, Battle) and grid.distance(each.tile, band.tile) <= 1)
    repulsed = any(side.nation == FREE and side.fate != "won" for fight in fights for side in fight.sides)
    return before is not None and before.task is Task.PURSUE and not repulsed


def _quarries(turn: Turn, band: Army, within: int) -> list[Tile]:
    """The tiles near a band whose troops it outmatches where they stand, the nearest first."""
    world, rules, grid = turn.world, turn.rules, turn.world.grid
    held: Counter[Tile] = Counter()
    spared = set(world.cities)
    for army in world.armies():
        if army.owner != FREE and army.aboard is None and grid.distance(band.tile, army.tile) <= within:
            rating = percent(defence_rating(rules, army.regiments), 100 + rules.battle.fortified * army.fortified)
            for _, rate in cover_at(rules, world.land, army.tile, city=False):
                rating = percent(rating, 100 + rate)
            held[army.tile] += rating
            if turn.shelter(army.owner) or domain_of(rules, army) is not Domain.LAND:
                spared.add(army.tile)
    weak = (tile for tile in held.keys() - spared if held[tile] < attack_rating(rules, band.regiments))
    return sorted(weak, key=lambda tile: (grid.distance(band.tile, tile), turn.dice.lot("quarry", band.tile, tile)))
