"""What halts a step without a battle. An army is told only of the tile beside it, which it can see."""

from collections import defaultdict

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import relation_of
from hegemon_engine.systems.field import Column, Field, stand_down

_UNATTENDED = (Task.EXPLORE, Task.AUTOMATE, Task.PATROL)
"""These choose their own way, so a halt is no news."""


def halt(field: Field, column: Column, reason: str) -> None:
    """The army keeps its task, and looks for another way next turn."""
    army, label = column.army, field.grid.label
    if army.task not in _UNATTENDED:
        field.report(column, f"halted at {label(army.tile)}: {label(army.route[0])} {reason}.")
    army.route, army.points, column.spent = (), 0, True


def pass_borders(field: Field, steppers: list[Column]) -> list[Column]:
    """Those whom no border or city stops. An army already in closed land may move on through it."""
    owners, passing = field.world.land.owner, []
    for column in steppers:
        army, to = column.army, column.army.route[0]
        city = field.world.cities.get(to)
        if field.closed(army.owner, to) and (city or owners[to] != owners[army.tile]):
            tell_of_attempt(field, army.owner, owners[to], to)
            halt(field, column, f"belongs to the {field.name(owners[to])}, whose borders are closed to you")
        elif city and field.stance(army.owner, city.owner) is Stance.PEACE:
            halt(field, column, f"is a city of the {field.name(city.owner)}, which opens its gates only to allies")
        elif city and not column.fights and field.at_war(army.owner, city.owner):
            halt(field, column, "is an enemy city")
        else:
            passing.append(column)
    return passing


def pass_armies(field: Field, steppers: list[Column]) -> list[Column]:
    """Those whom no other army stops. One that halts still fills its tile, and may stop others in turn."""
    bound: defaultdict[Tile, list[Column]] = defaultdict(list)
    for column in steppers:
        bound[column.army.route[0]].append(column)
    moving = dict.fromkeys(steppers)
    while True:
        stopped = []
        for column in moving:
            here, to = column.army.tile, column.army.route[0]
            staying = [other for other in field.on(to) if other not in moving or other.army.route[0] == here]
            if (nation := _in_the_way(field, column, staying + bound[to])) is not None:
                stopped.append((column, nation))
        if not stopped:
            return list(moving)
        for column, nation in stopped:
            del moving[column]
            _give_way(field, column, nation)


def _in_the_way(field: Field, column: Column, met: list[Column]) -> NationId | None:
    """An enemy stops those who cannot attack. Armies at peace pass each other, but do not end a march together."""
    army, to = column.army, column.army.route[0]
    others = [other.army for other in met if not field.allied(army.owner, other.army.owner)]
    if enemies := [other.owner for other in others if field.at_war(army.owner, other.owner)]:
        return None if column.fights else min(enemies, key=field.banner)
    if len(army.route) > 1 or to in field.world.cities:
        return None
    resting = [
        other.owner
        for other in others
        # Rival founders share a site, and the founding decides between them.
        if (other.route[-1] if other.route else other.tile) == to and not (army.task is other.task is Task.FOUND)
    ]
    return min(resting, key=field.banner, default=None)


def _give_way(field: Field, column: Column, nation: NationId) -> None:
    army = column.army
    if field.at_war(army.owner, nation):
        halt(field, column, f"is barred by the {field.name(nation)}")
        return
    tell_of_attempt(field, army.owner, nation, army.route[0])
    halt(field, column, f"is claimed by an army of the {field.name(nation)}, who are at peace with you")
    if army.task in (Task.MARCH, Task.PURSUE):
        stand_down(army)


def tell_of_attempt(field: Field, nation: NationId, spared: NationId, tile: Tile) -> None:
    """A nation learns of a march against it that was stopped by a peace signed this very turn."""
    relation = relation_of(field.world.relations, nation, spared)
    if relation and relation.stance is not Stance.WAR and relation.since == field.turn.number:
        news = f"The {field.name(nation)} were marching on {field.grid.label(tile)} when the peace stopped them."
        field.turn.fail(spared, news)
