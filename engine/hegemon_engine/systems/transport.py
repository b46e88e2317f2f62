"""Cargo: going aboard, going ashore, and going down with its ships. It never fights at sea."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, divide_up
from hegemon_engine.model.armies import Army, LostAtSea, Task
from hegemon_engine.model.transport import Boarded
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.transport import bulk, room_on
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.systems.battle_parties import Clash
from hegemon_engine.systems.casualties import likeness, waste
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Column, Field, stand_down

_AT_ONCE = 10**9
"""Movement enough for any step."""


def _room(field: Field, fleet: Army, army: Army) -> int:
    armies = field.world.nations[fleet.owner].armies.values()
    return room_on(field.rules, armies, fleet, domain_of(field.rules, army))


def _ashore(field: Field, tile: Tile) -> bool:
    return not field.rules.terrain_list[field.world.land.terrain[tile]].is_water


def embark(field: Field, column: Column, fleet: Army | None) -> bool:
    """Put an army aboard, if the fleet is alongside and has room."""
    army = column.army
    if fleet is None or field.grid.distance(army.tile, fleet.tile) > (not _ashore(field, fleet.tile)):
        return False
    if _room(field, fleet, army) < bulk(field.rules, army):
        return False
    field.lift(column)
    stand_down(army)
    army.tile, army.aboard, army.fortified = fleet.tile, fleet.id, False
    return True


def load_and_land(field: Field) -> None:
    """As a tick ends: those on the shore board their ships, and fleets that have arrived send their troops in."""
    tasks = Task.BOARD, Task.LAND
    waiting = [each for each in field.columns if each.army.task in tasks and not each.gone and not each.army.route]
    for column in sorted(waiting, key=lambda each: likeness(each.army)):
        army = column.army
        if army.task is Task.LAND:
            _land(field, army)
            continue
        fleet = field.world.nations[army.owner].armies.get(army.boarding or 0)
        if fleet and embark(field, column, fleet):
            field.turn.tell(Boarded(army.id, fleet.id, fleet.tile, to=(army.owner,)))
        elif army.tile == army.target and not (fleet and fleet.route):
            stand_down(army)
            field.report(column, f"could not board: {_no_passage(field, army, fleet)}.")


def _no_passage(field: Field, army: Army, fleet: Army | None) -> str:
    if not fleet:
        return "its fleet is no more"
    name = army_name(field.rules, fleet)
    if _room(field, fleet, army) < bulk(field.rules, army):
        return f"{name} has no room left. Split the army, or send more ships"
    return f"{name} lies at {field.grid.label(fleet.tile)}, and not alongside"


def _land(field: Field, fleet: Army) -> None:
    if fleet.tile != fleet.target or (shore := fleet.post) is None:
        return
    stand_down(fleet)
    for column in field.cargo_of(fleet):
        army = column.army
        if domain_of(field.rules, army) is not Domain.LAND:
            continue
        stand_down(army)
        if _ashore(field, fleet.tile):
            army.aboard = None
            field.put(column, fleet.tile)
        if shore != fleet.tile:
            army.task, army.target, army.route, army.points = Task.MARCH, shore, (shore,), _AT_ONCE


def _adrift(field: Field) -> Iterator[Column]:
    """Cargo whose fleet is gone or overloaded. Each is judged after the one before has been dealt with."""
    cargo = [column for column in field.columns if column.army.aboard is not None and not column.gone]
    for column in sorted(cargo, key=lambda column: likeness(column.army)):
        fleet = field.world.nations[column.army.owner].armies.get(column.army.aboard or 0)
        if not fleet or _room(field, fleet, column.army) < 0:
            yield column


def _best_berth(field: Field, army: Army) -> tuple[Army | None, int]:
    """The nation's fleet on the army's tile with the most room for it, and that room."""

    def room(fleet: Army) -> int:
        return _room(field, fleet, army) + bulk(field.rules, army) * (army.aboard == fleet.id)

    fleets = [each.army for each in field.on(army.tile) if each.army.owner == army.owner]
    best = max(fleets, key=lambda fleet: (room(fleet), likeness(fleet)), default=None)
    return best, max(0, room(best)) if best else 0


def change_ships(field: Field, clashes: Sequence[Clash]) -> None:
    """After a battle, and before the beaten sail off, cargo is picked up by whichever ships have the most room."""
    for column in _adrift(field) if clashes else ():
        fleet, room = _best_berth(field, column.army)
        if fleet and room and (room >= bulk(field.rules, column.army) or not _ashore(field, fleet.tile)):
            column.army.aboard = fleet.id


def stow(field: Field) -> None:
    """Cargo that has lost its berth takes one on another of its nation's ships, goes ashore in port, or drowns."""
    for column in _adrift(field):
        army = column.army
        fleet, room = _best_berth(field, army)
        army.aboard = None
        stand_down(army)
        if room < bulk(field.rules, army) and _ashore(field, army.tile):
            field.put(column, army.tile)
            continue
        _drown(field, column, room)
        army.aboard = fleet.id if fleet and not column.gone else None


def _drown(field: Field, column: Column, room: int) -> None:
    army, before = column.army, _heads_by_troop(column.army)
    while (over := bulk(field.rules, army) - room) > 0:
        waste([army], divide_up(over * UNIT, over + room), round_up=True)
    for troop, drowned in sorted((before - _heads_by_troop(army)).items()):
        field.turn.tell(LostAtSea(army.id, army.tile, troop, drowned, to=(army.owner,)))
    if not army.regiments:
        field.remove(column)


def _heads_by_troop(army: Army) -> Counter[str]:
    counted: Counter[str] = Counter()
    for regiment in army.regiments:
        counted[regiment.troop] += regiment.soldiers + regiment.wounded
    return counted


def stow_cargo(turn: Turn) -> None:
    """For ships lost outside the marching: to hunger, or for want of support."""
    if any(army.aboard is not None for army in turn.world.armies()):
        stow(Field(turn))
