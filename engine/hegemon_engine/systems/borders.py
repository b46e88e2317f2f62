"""Armies that may not stay where they are: in a stranger's city, beside a new enemy, or too long in closed land."""

from collections.abc import Callable, Iterable, Iterator

from hegemon_engine.core.grid import Grid, Tile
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
            _send_away(field, column, f"shared {field.grid.label(tile)} with a new enemy", escorted=False)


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


def _send_away(field: Field, column: Column, cause: str, *, escorted: bool = True) -> None:
    """An army that is escorted out is left where it has a way home."""
    tile = _nearest_open(field, column, _homeward(field, column).__contains__) if escorted else None
    if tile is not None or (tile := _nearest_open(field, column, lambda _: True)) is not None:
        field.put(column, tile)
        stand_down(column.army)
        column.army.trespass = 0
        field.report(column, f"{cause}, and was moved to {field.grid.label(tile)}.")


def _rings(grid: Grid, start: Iterable[Tile], passable: Callable[[Tile], bool]) -> Iterator[set[Tile]]:
    """The tiles one step from the start, then two steps, and so on."""
    ring = set(start)
    seen = set(ring)
    while ring := set(filter(passable, {to for tile in ring for to in grid.neighbours[tile]} - seen)):
        seen |= ring
        yield ring


def _homeward(field: Field, column: Column) -> set[Tile]:
    """Tiles with an open way to one of the nation's cities or, overseas, to a shore that its ships may come to."""
    army, grid, can_enter = column.army, field.grid, field.footing(column).can_enter
    ground, homes = {army.tile}.union(*_rings(grid, [army.tile], can_enter)), set(field.cities[army.owner])

    def is_open(tile: Tile) -> bool:
        return not field.closed(army.owner, tile)

    def is_shore(tile: Tile) -> bool:
        return is_open(tile) and any(is_open(to) and not can_enter(to) for to in grid.neighbours[tile])

    ends = homes & ground or set(filter(is_shore, ground)) or homes
    return ends.union(*_rings(grid, ends, lambda tile: can_enter(tile) and is_open(tile)))


def _nearest_open(field: Field, column: Column, wanted: Callable[[Tile], bool]) -> Tile | None:
    """Of those equally near, the army's own land comes first, and then the lot."""
    army, owners = column.army, field.world.land.owner
    for ring in _rings(field.grid, [army.tile], lambda _: True):
        if tiles := [
            to for to in ring if wanted(to) and field.welcomes(column, to) and not field.closed(army.owner, to)
        ]:
            return min(tiles, key=lambda to: (owners[to] != army.owner, field.turn.dice.lot("escort", army.tile, to)))
    return None
