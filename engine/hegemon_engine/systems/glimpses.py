"""Enemies who pass in sight of each other on the march, and are out of it again when the turn ends."""

from collections import Counter

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Glimpsed
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.armies import sight_of
from hegemon_engine.systems.field import Column, Field
from hegemon_engine.systems.fog import is_hidden, sight

Glimpses = dict[tuple[NationId, Column], tuple[Tile, int]]
"""Where a nation last saw an enemy column, and its soldiers then."""


def look_out(field: Field, steppers: list[Column], glimpses: Glimpses) -> None:
    if field.world.terms.fog is Fog.OPEN:
        return
    for column in steppers:
        near = field.grid.within(column.army.tile, field.rules.movement.sight) if not column.gone else ()
        for other in (other for tile in near for other in field.on(tile)):
            if other.army.owner != column.army.owner and field.at_war(column.army.owner, other.army.owner):
                _note(field, column, other, glimpses)
                _note(field, other, column, glimpses)


def _note(field: Field, watcher: Column, seen: Column, glimpses: Glimpses) -> None:
    reach = 1 if is_hidden(field.rules, seen.army) else sight_of(field.rules, watcher.army)
    if watcher.army.owner != FREE and field.grid.distance(watcher.army.tile, seen.army.tile) <= reach:
        glimpses[watcher.army.owner, seen] = seen.army.tile, seen.army.soldiers


def tell_glimpses(field: Field, glimpses: Glimpses) -> None:
    """An army destroyed out of sight is reported like any other: its fate is not known."""
    sights = {nation: sight(field.world, nation, field.rules) for nation in {nation for nation, _ in glimpses}}
    lost: Counter[tuple[Tile, NationId, NationId]] = Counter()
    for (nation, column), (tile, soldiers) in glimpses.items():
        if not sights[nation][column.army.tile] and nation not in column.fought:
            lost[tile, column.army.owner, nation] += soldiers
    for tile, enemy, nation in sorted(lost, key=lambda key: (key[0], field.banner(key[1]), field.banner(key[2]))):
        field.turn.tell(Glimpsed(tile, enemy, lost[tile, enemy, nation], to=(nation,)))
