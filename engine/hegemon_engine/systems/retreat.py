"""Retreats. All of a tick's are made together, none starts a battle, and an army with nowhere to go surrenders."""

from collections import defaultdict
from dataclasses import dataclass

from hegemon_engine.core.grid import Tile
from hegemon_engine.systems.battle_parties import Clash, Party
from hegemon_engine.systems.field import Column, Field
from hegemon_engine.systems.transport import embark


@dataclass(slots=True, eq=False)
class _Flight:
    column: Column
    party: Party
    choices: list[Tile]
    """The best first."""


def giving_ground(clash: Clash) -> list[Party]:
    """The beaten, and the attackers of a drawn battle. After a draw on an edge, all are still where they began."""
    return [
        party
        for party in clash.parties
        if party.fate == "retreated" or (party.fate == "stood" and party.attacking and not clash.on_edge)
    ]


def lift_losers(field: Field, clashes: list[Clash]) -> None:
    """Take those who must give ground off the map, so that they fight no more and fill no tile."""
    for clash in clashes:
        for party in giving_ground(clash):
            for column in party.survivors():
                field.lift(column)


def retreat(field: Field, clashes: list[Clash]) -> None:
    """Place those whom `lift_losers` took up. Strangers who make for one tile are all barred from it."""
    flights = _flights(field, clashes)
    while flights:
        wanted: defaultdict[Tile, list[_Flight]] = defaultdict(list)
        for flight in flights:
            flight.choices = [tile for tile in flight.choices if field.welcomes(flight.column, tile)]
            if flight.choices:
                wanted[flight.choices.pop(0)].append(flight)
            else:
                _surrender(field, flight)
        flights = []
        for tile, rivals in wanted.items():
            nations = {flight.party.nation for flight in rivals}
            if all(field.allied(a, b) for a in nations for b in nations):
                for flight in rivals:
                    field.put(flight.column, tile)
            else:
                flights += rivals


def _flights(field: Field, clashes: list[Clash]) -> list[_Flight]:
    """A landing that fails goes back to its ships, if they are still there."""
    battlefields = {clash.tile for clash in clashes if not clash.on_edge}
    flights = []
    for clash in clashes:
        for party in giving_ground(clash):
            enemies = (column for other in clash.parties if other.nation in party.foes for column in other.columns)
            behind_enemy = {enemy.army.tile if enemy.origin is None else enemy.origin for enemy in enemies}
            for column in party.survivors():
                afloat = column.ship and column.ship.id in field.world.nations[party.nation].armies
                if afloat and embark(field, column, column.ship):
                    continue
                flights.append(_Flight(column, party, _choices(field, column, battlefields, behind_enemy)))
    return flights


def _choices(field: Field, column: Column, battlefields: set[Tile], behind_enemy: set[Tile]) -> list[Tile]:
    """The tile it came from, then its own land, then the nearest to one of its cities, then the lot."""
    army, grid, owners = column.army, field.grid, field.world.land.owner
    crossed = {owners[army.tile], owners[army.tile if column.origin is None else column.origin]}

    def rank(tile: Tile) -> tuple[bool, bool, int, int]:
        nearness = min((grid.distance(tile, city) for city in field.cities[army.owner]), default=0)
        lot = field.turn.dice.lot("retreat", field.tick, army.tile, tile)
        return tile != column.origin, owners[tile] != army.owner, nearness, lot

    ways = (
        tile
        for tile in grid.neighbours[army.tile]
        if tile not in battlefields and tile not in behind_enemy
        if owners[tile] in crossed or not field.closed(army.owner, tile)
    )
    return sorted(ways, key=rank)


def _surrender(field: Field, flight: _Flight) -> None:
    """Its wounded are lost with it: those of this battle, and those that it was already carrying."""
    party, army = flight.party, flight.column.army
    invalids = sum(regiment.wounded for regiment in army.regiments)
    field.remove(flight.column)
    fresh = min(invalids, max(0, party.wounded - party.invalids()))
    party.killed += army.soldiers + fresh
    party.wounded -= fresh
    party.abandoned += invalids - fresh
    if not party.survivors():
        party.fate = "surrendered"
