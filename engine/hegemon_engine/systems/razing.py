"""Cities are razed, and all that pointed to them is put right."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Fog
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.razing import CityRazed, Raze
from hegemon_engine.rules.loyalty import soldiers_in
from hegemon_engine.rules.razing import hindrance, loot_of
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.warfare import RazingRules
from hegemon_engine.systems.capture import rehome
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Field, stand_down
from hegemon_engine.systems.reputation import record_deed

_NEEDING_A_CITY = (Task.JOIN, Task.BESIEGE, Task.STORM)


def raze_cities(turn: Turn) -> None:
    """After the city has worked its last turn, and after anybody who could has taken it back."""
    if not (law := turn.rules.razing):
        return
    world = turn.world
    doomed = {(each.city, number) for number, orders in turn.orders.items() for each in orders if type(each) is Raze}
    for tile, number in sorted(doomed):
        nation, city = world.nations[number], world.cities[tile]
        if reason := _reprieve(turn, law, nation, city):
            turn.fail(number, f"{city.name} was not razed. {reason}")
            continue
        loot = loot_of(law, city)
        nation.stocks[GOLD] += loot
        _tell(turn, CityRazed(tile, city.name, number, city.people, loot, to=(number,)))
        record_deed(turn, number, "razing")
        _level(turn, nation, city)


def _reprieve(turn: Turn, law: RazingRules, nation: Nation, city: City) -> str:
    if city.owner != nation.id or city.tile in turn.captured:
        return "It changed hands this turn."
    if len(turn.world.cities_of(nation.id)) == 1:
        return "It is the last city that you have."
    present = [army for army in turn.world.armies() if army.tile == city.tile]
    soldiers = sum(soldiers_in(turn.rules, army) for army in present if army.owner == nation.id)
    return hindrance(turn.rules, law, city, soldiers, present)


def _tell(turn: Turn, razed: CityRazed) -> None:
    """Even in the dark, word reaches all who knew of the city. So no map shows one that is gone."""
    world = turn.world
    if world.terms.fog is not Fog.DARK:
        turn.tell(replace(razed, public=True))
        return
    turn.tell(razed)
    if others := tuple(
        each.id for each in world.players() if each.id != razed.nation and _knew(turn, each, razed.city)
    ):
        turn.tell(replace(razed.as_rumour(), to=others))


def _knew(turn: Turn, nation: Nation, tile: Tile) -> bool:
    memory = turn.world.memories.get(nation.id)
    return tile in nation.lost or tile in nation.loyalty or bool(memory and tile in memory.cities)


def _level(turn: Turn, owner: Nation, city: City) -> None:
    """Its land is nobody's again, and keeps its roads and fields."""
    world, tile = turn.world, city.tile
    del world.cities[tile]
    for plot in city.land:
        world.land.owner[plot] = NOBODY
    for memory in world.memories.values():
        memory.cities.pop(tile, None)
    for nation in world.players():
        nation.loyalty.pop(tile, None)
        nation.propaganda.pop(tile, None)
        nation.lost = tuple(each for each in nation.lost if each != tile)
    void = [offer for offer in world.proposals if tile in (*offer.deal.give.cities, *offer.deal.take.cities)]
    world.proposals = tuple(offer for offer in world.proposals if offer not in void)
    for offer in void:
        for party, other in ((offer.sender, offer.receiver), (offer.receiver, offer.sender)):
            turn.fail(party, f"An offer between you and the {turn.people(other)} is void: {city.name} is no more.")
    rehome(field := Field(turn), owner, tile)
    for column in field.columns:
        if column.army.target == tile and column.army.task in _NEEDING_A_CITY:
            stand_down(column.army)
            field.report(column, f"has halted: {city.name} is no more.")
