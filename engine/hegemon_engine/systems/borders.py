"""Armies that may not stay where they are: in a stranger's city, beside a new enemy, or too long in closed land."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.systems.field import Column, Field, stand_down


def part_strangers(field: Field) -> None:
    """Put armies out of cities that are not their friends', and part enemies who share a tile: the later one goes."""
    dice, cities = field.turn.dice, field.world.cities
    for column in field.columns:
        army = column.army
        if (
            not column.gone
            and army.aboard is None
            and (city := cities.get(army.tile))
            and not field.allied(army.owner, city.owner)
        ):
            _send_away(field, column, f"is no longer welcome in {city.name}")
    shared = {column.army.tile for column in field.columns if len(field.on(column.army.tile)) > 1}
    for tile in sorted(shared):
        if len(nations := {column.army.owner for column in field.on(tile)}) == 1:
            continue
        since = {each: min(c.army.arrived for c in field.on(tile) if c.army.owner == each) for each in nations}
        staying: list[int] = []
        for nation in sorted(nations, key=lambda each: (since[each], dice.lot("parting", tile, field.banner(each)))):
            if not any(field.at_war(nation, other) for other in staying):
                staying.append(nation)
        for column in [column for column in field.on(tile) if column.army.owner not in staying]:
            _send_away(field, column, f"shared {field.grid.label(tile)} with a new enemy")


def expel_trespassers(field: Field) -> None:
    """An army that finds itself in closed land is warned, and escorted out when its time is up."""
    allowed = field.rules.diplomacy.withdrawal
    for column in field.columns:
        army = column.army
        army.trespass = army.trespass + 1 if field.closed(army.owner, army.tile) else 0
        if column.gone or army.aboard is not None or not army.trespass:
            continue
        host = field.name(field.world.land.owner[army.tile])
        if army.trespass > allowed:
            _send_away(field, column, f"stayed too long in the land of the {host}")
        elif army.trespass == 1:
            field.report(column, f"is in the land of the {host}, and must leave by turn {field.turn.number + allowed}.")


def _send_away(field: Field, column: Column, cause: str) -> None:
    if (tile := _nearest_open(field, column)) is not None:
        field.put(column, tile)
        stand_down(column.army)
        column.army.trespass = 0
        field.report(column, f"{cause}, and was moved to {field.grid.label(tile)}.")


def _nearest_open(field: Field, column: Column) -> Tile | None:
    """Of those equally near, the army's own land comes first, and then the lot."""
    army, grid, owners = column.army, field.grid, field.world.land.owner
    ring, seen = {army.tile}, {army.tile}
    while ring := {to for tile in ring for to in grid.neighbours[tile]} - seen:
        seen |= ring
        if tiles := [tile for tile in ring if field.welcomes(column, tile) and not field.closed(army.owner, tile)]:
            return min(tiles, key=lambda to: (owners[to] != army.owner, field.turn.dice.lot("escort", army.tile, to)))
    return None
