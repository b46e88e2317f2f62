"""Cities that fall to an army: who gets them, what is plundered, and what the loser loses besides."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli, share
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.battle import CityCaptured, CitySacked
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Fog
from hegemon_engine.model.nations import Nation, ShipLost
from hegemon_engine.rules.armies import combined
from hegemon_engine.rules.changes import same_name
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.systems.captives import take_captives
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Column, Field
from hegemon_engine.systems.founding import hand_over, next_city_name, seat_families

Hoards = dict[Tile, Milli]


def hoards_of(field: Field) -> Hoards:
    """The gold to be plundered in each city, once: its people's share of the treasury before anything is captured."""
    hoards: Hoards = {}
    for nation, cities in field.cities.items():
        gold, people = field.world.nations[nation].stocks.get(GOLD, 0), sum(city.people for city in cities.values())
        hoards |= {tile: share(gold, city.people, people) for tile, city in cities.items()}
    return hoards


def take_cities(field: Field, entered: Iterable[Tile], hoards: Hoards) -> None:
    """A city falls to the enemies left standing in it once a tick's battles and retreats are over."""
    lost = []
    for city in [field.world.cities[tile] for tile in entered if tile in field.world.cities]:
        stormers = [each for each in field.on(city.tile) if each.fights and field.at_war(each.army.owner, city.owner)]
        if not stormers:
            continue
        loser, taker = field.world.nations[city.owner], _taker(field, city, stormers)
        if plunder := hoards.pop(city.tile, 0):
            loser.stocks[GOLD] -= plunder
        if taker == FREE:
            public = field.world.terms.fog is not Fog.DARK
            field.turn.tell(CitySacked(city.tile, city.name, plunder, to=(loser.id,), public=public))
            for band in stormers:
                field.remove(band)
            continue
        for column in stormers:
            column.spent = True
        _capture(field, city, field.world.nations[taker], plunder)
        lost.append((loser, city.tile))
    for loser, tile in lost:
        rehome(field, loser, tile)


def _taker(field: Field, city: City, stormers: list[Column]) -> NationId:
    """Of the nations ordered to take it, or else of any that did: the strongest, the longest besieger, the lot."""
    ordered = [column for column in stormers if column.army.target == city.tile] or stormers
    forces: defaultdict[NationId, list[Regiment]] = defaultdict(list)
    for column in ordered:
        forces[column.army.owner] += column.army.regiments

    def claim(nation: NationId) -> tuple[int, int, int]:
        lot = field.turn.dice.lot("capture", field.tick, city.tile, field.banner(nation))
        siege = max(column.camped for column in ordered if column.army.owner == nation)
        return attack_rating(field.rules, forces[nation]), siege, lot

    return max(forces, key=claim)


def _capture(field: Field, city: City, taker: Nation, plunder: Milli) -> None:
    turn, world, rules, loser = field.turn, field.world, field.rules, field.world.nations[city.owner]
    told = tuple(nation.id for nation in (taker, loser) if nation.id != FREE)
    public = world.terms.fog is not Fog.DARK
    turn.tell(CityCaptured(city.tile, city.name, taker.id, loser.id, plunder, to=told, public=public))
    taker.stocks[GOLD] = taker.stocks.get(GOLD, 0) + plunder
    take_captives(turn, city, taker)
    take_over(turn, city, taker)
    if rules.loyalty:
        taker.loyalty[city.tile], city.occupied = max(0, taker.loyalty[city.tile]), True
    seat_families(world, rules, city, NOBODY)
    if loser.id != FREE:
        loser.lost = tuple(sorted({*loser.lost, city.tile}))
    turn.stormed.setdefault(city.tile, loser.id)
    field.cities[taker.id][city.tile] = field.cities[loser.id].pop(city.tile)
    turn.vantages[loser.id].add((city.tile, rules.movement.sight))
    turn.captured.add(city.tile)
    if loser.capital == city.tile:
        if loser.launched:
            turn.tell(ShipLost(loser.id, public=True))
        loser.parts, loser.launched = {}, 0


def take_over(turn: Turn, city: City, taker: Nation) -> None:
    """However it came by the city, a nation never has two of one name, nor a second palace."""
    world, rules = turn.world, turn.rules
    if taker.id != FREE and any(same_name(city.name, each.name) for each in world.cities_of(taker.id).values()):
        city.name = next_city_name(world, rules, taker)
    city.buildings = tuple(key for key in city.buildings if not rules.structures[key].capital)
    hand_over(world, rules, city, taker.id)


def rehome(field: Field, nation: Nation, lost: Tile) -> None:
    """The lost city's regiments pass to the nearest that the nation has left."""
    home = min(
        field.cities[nation.id],
        key=lambda tile: (field.grid.distance(lost, tile), field.turn.dice.lot("home", lost, tile)),
        default=None,
    )
    for army in nation.armies.values():
        army.regiments = combined(replace(each, home=home) if each.home == lost else each for each in army.regiments)
