"""Checks on drawn maps and ready-made coasts."""

from itertools import pairwise

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.ruleset.checks.common import Faults, known, unless
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.maps import LONGEST_SIDE, SIGNS, DrawnMap
from hegemon_engine.ruleset.nations import LONGEST_GAME, SHORTEST_GAME
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key
from hegemon_engine.ruleset.warfare import Domain

_MOST_UNITS, _SHORTEST = 200, 5
GENERATED = ("mainland", "continents", "islands")
_TURNS = range(SHORTEST_GAME, LONGEST_GAME + 1)


def _maps(rules: Ruleset) -> Faults:
    yield from known(("map", "usual"), rules.map.usual, "map or landmass", [*rules.maps, *rules.landmasses])
    for name, drawn in rules.maps.items():
        key = ("maps", name)
        yield from unless(drawn.turns in _TURNS, (*key, "turns"), f"It must be from {_TURNS[0]} to {_TURNS[-1]}.")
        yield from _numbers(rules, key, drawn)
        for each in drawn.cities:
            yield from _city(rules, (*key, "cities", each), drawn, each)
        for number, army in enumerate(drawn.armies):
            yield from known((*key, "armies", number, "owner"), army.owner, "start", drawn.starts)
            yield from _units(rules, (*key, "armies", number, "troops"), army.troops)
            yield from unless(army.troops, (*key, "armies", number, "troops"), "An army needs troops. List some.")
        if flaw := _misdrawn(rules, drawn.rows):
            yield Fault((*key, "land"), flaw)
            continue
        grid = drawn.grid(rules.map.shape)
        dry = {tile for tile, sign in enumerate("".join(drawn.rows)) if SIGNS[sign] is not Landscape.SEA}
        yield from _sites(rules, key, drawn, grid, dry)
        yield from _camps(key, drawn, grid, dry)
        for label, special in drawn.resources.items():
            yield from known((*key, "resources", label), [special], "resource", rules.specials)
            yield from unless(grid.find(label) is not None, (*key, "resources", label), _off_the_map(grid, label))
        for number, river in enumerate(drawn.rivers):
            if flaw := _miscoursed(grid, dry, river.split()):
                yield Fault((*key, "rivers", number), flaw)


def _numbers(rules: Ruleset, key: Key, drawn: DrawnMap) -> Faults:
    fewest = rules.contest.nations[0]
    if rules.contest.every_city and (len(drawn.cities) < 2 or not drawn.starts):
        yield Fault((*key, "cities"), "This game is won by taking cities. Draw at least 2, one of them a start.")
    elif drawn.room < fewest:
        mend = "Add more starts." if drawn.starts else "Draw more land that can be farmed, or mark the starts."
        yield Fault(
            (*key, "cities"), f"A game takes at least {fewest} nations, and it has room for {drawn.room}. {mend}"
        )


def _city(rules: Ruleset, key: Key, drawn: DrawnMap, name: str) -> Faults:
    city = drawn.cities[name]
    yield from known((*key, "civilization"), city.civilization, "civilization", rules.civilizations)
    yield from known((*key, "owner"), city.owner, "start", drawn.starts)
    yield from known((*key, "buildings"), city.buildings, "building", rules.buildings)
    yield from known((*key, "technologies"), city.technologies, "technology", rules.technologies)
    yield from _units(rules, (*key, "garrison"), city.garrison)
    yield from _units(rules, (*key, "troops"), city.troops)
    for field in ("owner",) if city.start else ("civilization", "troops", "technologies"):
        yield from unless(
            not getattr(city, field), (*key, field), f"Only a {'city' if city.start else 'start'} has it."
        )
    if 0 < city.people < rules.cities.smallest:
        yield Fault((*key, "people"), f"A city has at least {rules.cities.smallest:,} people.")
    for built in (each for each in city.buildings if each in rules.buildings):
        if rules.buildings[built].capital and not city.start:
            yield Fault((*key, "buildings"), f"Only a start can have {built}, which makes a capital.")
        elif (lower := rules.buildings[built].upgrades) in city.buildings:
            yield Fault((*key, "buildings"), f"{built} takes the place of {lower}. List only one of them.")
    for field in ("name", "civilization"):
        value = getattr(city, field).casefold()
        first = next(other for other, each in drawn.cities.items() if getattr(each, field).casefold() == value)
        yield from unless(first == name or not value, (*key, field), f"{first} has it too. Give each city its own.")


def _units(rules: Ruleset, key: Key, units: dict[str, int]) -> Faults:
    yield from known(key, units, "troop", rules.troops)
    if sum(units.values()) > _MOST_UNITS:
        yield Fault(key, f"It takes at most {_MOST_UNITS} units. Count units here, not soldiers.")
    for name in units:
        if (troop := rules.troops.get(name)) and troop.domain is not Domain.LAND:
            yield Fault(key, f'"{name}" cannot stand on land. Choose troops that march.')
        elif troop and troop.settles and key[-1] == "garrison":
            yield Fault(key, f'"{name}" cannot guard a city. Choose soldiers.')


def _camps(key: Key, drawn: DrawnMap, grid: Grid, dry: set[Tile]) -> Faults:
    holders = {grid.find(city.at): name if city.start else city.owner for name, city in drawn.cities.items()}
    holders |= dict.fromkeys(map(grid.find, drawn.sites), "a start")
    for number, army in enumerate(drawn.armies):
        at = (*key, "armies", number, "at")
        if (tile := grid.find(army.at)) is None:
            yield Fault(at, _off_the_map(grid, army.at))
        elif tile not in dry:
            yield Fault(at, f"{army.at} is sea. Move the army ashore.")
        elif holders.setdefault(tile, army.owner) != army.owner:
            yield Fault(at, f"Somebody else holds {army.at}. Move the army.")


def _landmasses(rules: Ruleset) -> Faults:
    for name, landmass in rules.landmasses.items():
        key, rows = ("landmasses", name), landmass.rows
        yield from unless(name not in GENERATED, key, "That is a kind of generated land. Choose another key.")
        if odd := [number for number, row in enumerate(rows, start=1) if len(row) != len(rows[0])]:
            yield Fault((*key, "sketch"), f"Row {odd[0]} is not as long as the first. Make them alike.")
        elif not rows or not 0.1 <= landmass.sketch.count("~") / len("".join(rows)) <= 0.8:
            yield Fault((*key, "sketch"), 'From a tenth to four fifths of it must be sea, "~".')
        elif max(len(rows), len(rows[0])) > min(LONGEST_SIDE, 3 * len(rows), 3 * len(rows[0])):
            shape = f"Its sides take at most {LONGEST_SIDE} signs, and neither may be over 3 times the other."
            yield Fault((*key, "sketch"), shape)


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
    return "" if min(len(rows), len(rows[0])) >= _SHORTEST else f"A map has sides of at least {_SHORTEST} tiles."


def _off_the_map(grid: Grid, label: str) -> str:
    return f'"{label[:10]}" is not on the map, which runs from A1 to {grid.label(grid.size - 1)}.'


def _sites(rules: Ruleset, key: Key, drawn: DrawnMap, grid: Grid, dry: set[Tile]) -> Faults:
    placed: dict[Tile, str] = {}
    mainland, spacing, ships = dry, rules.cities.spacing, has_ships(rules)
    places: list[tuple[Key, str, str]] = [
        *(
            ((*key, "cities", name, "at"), name if city.name else city.at, city.at)
            for name, city in drawn.cities.items()
        ),
        *(((*key, "sites", number), label, label) for number, label in enumerate(drawn.sites)),
    ]
    for at, name, label in places:
        if (tile := grid.find(label)) is None:
            yield Fault(at, _off_the_map(grid, label))
        elif tile not in dry:
            yield Fault(at, f"{label} is sea. Move the city ashore.")
        elif near := [other for site, other in placed.items() if grid.distance(site, tile) < spacing]:
            yield Fault(at, f"It is too near {near[0]}. Cities lie at least {spacing} tiles apart.")
        elif tile not in mainland:
            yield Fault(at, f"No land joins it to {next(iter(placed.values()))}, and no troop can ship an army.")
        else:
            mainland = mainland if placed or ships else joined_to(grid, dry, tile)
            placed[tile] = name


def has_ships(rules: Ruleset) -> bool:
    return any(
        troop.domain is Domain.SEA and troop.carries and troop.cargo is Domain.LAND for troop in rules.troops.values()
    )


def joined_to(grid: Grid, dry: set[Tile], start: Tile) -> set[Tile]:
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
    return "" if tiles[1:] else "List every tile of its course, from its spring to its mouth."


CHECKS = (_maps, _landmasses)
