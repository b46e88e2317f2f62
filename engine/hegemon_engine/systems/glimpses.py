"""Enemies who pass in sight of each other on the march, and are out of it again when the turn ends."""

from collections import Counter

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Glimpsed
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.armies import is_hidden
from hegemon_engine.systems.field import Column, Field
from hegemon_engine.systems.fog import sight

Glimpses = dict[tuple[NationId, Column], tuple[Tile, int]]
"""Where a nation last saw an enemy column, and its soldiers then."""


def watchers(field: Field, column: Column) -> set[NationId]:
    """The nations that see an army at this moment with their own eyes, as `fog` has it between turns."""
    army, grid = column.army, field.grid
    if army.aboard is not None:
        return set()
    hidden, owner = is_hidden(field.rules, army), field.world.land.owner[army.tile]
    nations = set() if hidden or owner == NOBODY else {owner}
    for tile in grid.within(army.tile, 1 if hidden else field.longest_sight):
        for other in field.on(tile):
            if other.army.owner not in nations and grid.distance(tile, army.tile) <= other.sight:
                nations.add(other.army.owner)
        if tile in field.city_sights and grid.distance(tile, army.tile) <= field.city_sights[tile]:
            nations.add(field.world.cities[tile].owner)
    return nations


def look_out(field: Field, steppers: list[Column], glimpses: Glimpses) -> None:
    if field.world.terms.fog is Fog.OPEN:
        return
    players = [nation.id for nation in field.world.players()]
    for column in steppers:
        army = column.army
        if column.gone or army.aboard is not None:
            continue
        if foes := {nation for nation in players if field.at_war(nation, army.owner)}:
            for nation in foes & watchers(field, column):
                glimpses[nation, column] = army.tile, army.soldiers
        for tile in field.grid.within(army.tile, column.sight) if army.owner != FREE else ():
            for other in field.on(tile):
                if field.at_war(army.owner, other.army.owner) and army.owner in watchers(field, other):
                    glimpses[army.owner, other] = tile, other.army.soldiers


def _in_view(field: Field, nation: NationId, column: Column, visible: bytearray) -> bool:
    if column.gone:
        return bool(visible[column.army.tile])
    return any(field.allied(nation, watcher) for watcher in watchers(field, column))


def tell_glimpses(field: Field, glimpses: Glimpses) -> None:
    """An army destroyed out of sight is reported like any other: its fate is not known."""
    sights = {nation: sight(field.world, nation, field.rules) for nation in {nation for nation, _ in glimpses}}
    lost: Counter[tuple[Tile, NationId, NationId]] = Counter()
    for (nation, column), (tile, soldiers) in glimpses.items():
        if nation not in column.fought and not _in_view(field, nation, column, sights[nation]):
            lost[tile, column.army.owner, nation] += soldiers
    for tile, enemy, nation in sorted(lost, key=lambda key: (key[0], field.banner(key[1]), field.banner(key[2]))):
        field.turn.tell(Glimpsed(tile, enemy, lost[tile, enemy, nation], to=(nation,)))
