"""Checks on drawn maps and ready-made coasts."""

from itertools import pairwise

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.ruleset.checks.common import Faults, known, unless
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.maps import SIGNS, DrawnMap
from hegemon_engine.ruleset.nations import LONGEST_GAME, SHORTEST_GAME
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.shapes import Fault, Key
from hegemon_engine.ruleset.warfare import Domain

_MOST_UNITS = 200
_GENERATED = ("mainland", "continents", "islands")
_TURNS = range(SHORTEST_GAME, LONGEST_GAME + 1)


def _maps(rules: Ruleset) -> Faults:
    for name, drawn in rules.maps.items():
        key = ("maps", name)
        yield from unless(drawn.turns in _TURNS, (*key, "turns"), f"It must be from {_TURNS[0]} to {_TURNS[-1]}.")
        least = max(2, rules.contest.nations[0])
        yield from unless(len(drawn.cities) >= least, (*key, "cities"), f"A game takes at least {least}. Add more.")
        for each, city in drawn.cities.items():
            at = (*key, "cities", each)
            yield from known((*at, "civilization"), [city.civilization], "civilization", rules.civilizations)
            yield from known((*at, "garrison"), city.garrison, "troop", rules.troops)
            if sum(city.garrison.values()) > _MOST_UNITS:
                yield Fault((*at, "garrison"), f"It takes at most {_MOST_UNITS} units. Count units here, not soldiers.")
            for field in ("name", "civilization"):
                first = next(
                    other for other in drawn.cities if getattr(drawn.cities[other], field) == getattr(city, field)
                )
                yield from unless(first == each, (*at, field), f"{first} has it too. Give each city its own.")
        if flaw := _misdrawn(rules, drawn.rows):
            yield Fault((*key, "land"), flaw)
            continue
        grid = drawn.grid(rules.map.shape)
        dry = {tile for tile, sign in enumerate("".join(drawn.rows)) if SIGNS[sign] is not Landscape.SEA}
        yield from _sites(rules, key, drawn, grid, dry)
        for number, river in enumerate(drawn.rivers):
            if flaw := _miscoursed(grid, dry, river.split()):
                yield Fault((*key, "rivers", number), flaw)


def _landmasses(rules: Ruleset) -> Faults:
    for name, landmass in rules.landmasses.items():
        key, rows = ("landmasses", name), landmass.rows
        yield from unless(name not in _GENERATED, key, "That is a kind of generated land. Choose another key.")
        if odd := [number for number, row in enumerate(rows, start=1) if len(row) != len(rows[0])]:
            yield Fault((*key, "sketch"), f"Row {odd[0]} is not as long as the first. Make them alike.")
        elif not rows or not 0.1 <= landmass.sketch.count("~") / len("".join(rows)) <= 0.8:
            yield Fault((*key, "sketch"), 'From a tenth to four fifths of it must be sea, "~".')


def _misdrawn(rules: Ruleset, rows: list[str]) -> str:
    if not rows:
        return "It is empty. Draw a line for each row."
    for number, row in enumerate(rows, start=1):
        if stray := next((sign for sign in row if sign not in SIGNS), ""):
            return f'Row {number} has "{stray}", which stands for nothing. Use only {" ".join(SIGNS)}'
        if len(row) != len(rows[0]):
            return f"Row {number} has {len(row)} tiles, and the first has {len(rows[0])}. Make them alike."
    if max(len(rows), len(rows[0])) > rules.map.largest:
        return f"A map has sides of at most {rules.map.largest} tiles."
    return ""


def _off_the_map(grid: Grid, label: str) -> str:
    return f'"{label}" is not on the map, which runs from A1 to {grid.label(grid.size - 1)}.'


def _sites(rules: Ruleset, key: Key, drawn: DrawnMap, grid: Grid, dry: set[Tile]) -> Faults:
    placed: dict[Tile, str] = {}
    ships = any(troop.carries and troop.cargo is Domain.LAND for troop in rules.troops.values())
    mainland = dry
    for name, city in drawn.cities.items():
        at, spacing = (*key, "cities", name, "at"), rules.cities.spacing
        if (tile := grid.find(city.at)) is None:
            yield Fault(at, _off_the_map(grid, city.at))
        elif tile not in dry:
            yield Fault(at, f"{city.at} is sea. Move the city ashore.")
        elif near := [other for site, other in placed.items() if grid.distance(site, tile) < spacing]:
            yield Fault(at, f"It is too near {near[0]}. Cities lie at least {spacing} tiles apart.")
        elif tile not in mainland:
            yield Fault(at, f"No land joins it to {next(iter(placed.values()))}, and no troop can ship an army.")
        else:
            mainland = mainland if placed or ships else _joined(grid, dry, tile)
            placed[tile] = name


def _joined(grid: Grid, dry: set[Tile], start: Tile) -> set[Tile]:
    joined, frontier = {start}, [start]
    while frontier:
        fresh = dry.intersection(grid.neighbours[frontier.pop()]) - joined
        joined |= fresh
        frontier += fresh
    return joined


def _miscoursed(grid: Grid, dry: set[Tile], labels: list[str]) -> str:
    tiles = []
    for label in labels:
        if (tile := grid.find(label)) is None:
            return _off_the_map(grid, label)
        tiles.append(tile)
    for above, below in pairwise(tiles):
        if above not in dry:
            return f"It runs on from {grid.label(above)}, which is sea. End it there."
        if below not in grid.neighbours[above]:
            return f"{grid.label(above)} and {grid.label(below)} are not neighbours. List every tile of its course."
    return ""


CHECKS = (_maps, _landmasses)
