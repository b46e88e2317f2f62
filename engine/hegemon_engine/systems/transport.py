"""Cargo: going aboard, going ashore, and going down with its ships. It never fights at sea."""

from collections import Counter

from hegemon_engine.core.numbers import UNIT, divide_up
from hegemon_engine.model.armies import Army, LostAtSea, Task
from hegemon_engine.model.transport import Boarded
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.transport import bulk, room_on
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.systems.casualties import likeness, waste
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Column, Field, stand_down

_AT_ONCE = 10**9
"""Movement enough for any step."""


def _room(field: Field, fleet: Army, army: Army) -> int:
    armies = field.world.nations[fleet.owner].armies.values()
    return room_on(field.rules, armies, fleet, domain_of(field.rules, army))


def _ashore(field: Field, tile: int) -> bool:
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
    waiting = (each for each in field.columns if each.army.task in (Task.BOARD, Task.LAND) and not each.gone)
    for column in sorted((each for each in waiting if not each.army.route), key=lambda each: likeness(each.army)):
        army = column.army
        if army.task is Task.LAND:
            _land(field, army)
            continue
        fleet = field.world.nations[army.owner].armies.get(army.boarding or 0)
        if fleet and embark(field, column, fleet):
            field.turn.tell(Boarded(army.id, fleet.id, fleet.tile, to=(army.owner,)))
        elif army.tile == army.target and not (fleet and fleet.route):
            stand_down(army)
            field.report(column, "could not board: its fleet is not alongside, or has no room.")


def _land(field: Field, fleet: Army) -> None:
    if fleet.tile != fleet.target or (shore := fleet.post) is None:
        return
    stand_down(fleet)
    for column in field.cargo_of(fleet):
        army = column.army
        if domain_of(field.rules, army) is not Domain.LAND:
            continue
        stand_down(army)
        if shore == fleet.tile:
            army.aboard = None
            field.put(column, shore)
        else:
            army.task, army.target, army.route, army.points = Task.MARCH, shore, (shore,), _AT_ONCE


def stow(field: Field) -> None:
    """Cargo that has lost its berth takes one on another of its nation's ships, goes ashore in port, or drowns."""
    cargo = [column for column in field.columns if column.army.aboard is not None and not column.gone]
    for column in sorted(cargo, key=lambda column: likeness(column.army)):
        army = column.army
        fleet = field.world.nations[army.owner].armies.get(army.aboard or 0)
        if fleet and _room(field, fleet, army) >= 0:
            continue
        army.aboard = None
        stand_down(army)
        fleets = [each.army for each in field.on(army.tile) if each.army.owner == army.owner]
        best = max(fleets, key=lambda each: (_room(field, each, army), likeness(each)), default=None)
        room = max(0, _room(field, best, army)) if best else 0
        if room < bulk(field.rules, army) and _ashore(field, army.tile):
            field.put(column, army.tile)
            continue
        _drown(field, column, room)
        army.aboard = best.id if best and not column.gone else None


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
