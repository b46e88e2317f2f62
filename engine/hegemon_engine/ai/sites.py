"""Where cities and outposts are worth putting."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.land import RUMOURED_LAND
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.diplomacy import closed_borders
from hegemon_engine.rules.improvements import Work
from hegemon_engine.rules.plots import Ground, ground_at, yield_table
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.ruleset.cities import FOOD
from hegemon_engine.view import View

RANGE = 8
"""The most steps from the nation's cities at which sites are looked for."""
_WORKED = {"tile": 9, "resource": 3}
"""A site is judged mostly by this many of its best tiles, by the kind of plot."""
_HOPE = 75
"""An unexplored tile is guessed at this percentage of the nation's average, or a first site would count half blank."""
_FERTILITY = 4
"""Where food sets a city's size, its worth counts this many more times."""
_POOREST = 45
"""No city goes where the land is worth less than this percentage of the capital's."""
_TOWN = 3
"""A smaller city lacks the hands for the land that it has."""
_FEW = 3
"""A town keeps this many tiles of a terrain, and needs no more of another."""
_NEARBY = 3


class Site(NamedTuple):
    tile: Tile
    worth: int
    """As a percentage of the capital's land."""


def quality(worth: int) -> str:
    return "rich" if worth >= 100 else "good" if worth >= 80 else "fair" if worth >= 60 else "poor"


def dry_terrains(view: View) -> set[int]:
    return {RUMOURED_LAND, *(kind for kind, terrain in enumerate(view.rules.terrain_list) if not terrain.is_water)}


def walk(view: View, starts: list[Tile], limit: int, *, trespass: int = NOBODY) -> dict[Tile, int]:
    """The steps to all land within `limit` of the starts. Closed borders stop it, but for those of `trespass`."""
    land, neighbours, dry, barred = view.land, view.grid.neighbours, bytearray(256), closed_borders(view) - {trespass}
    for kind in dry_terrains(view):
        dry[kind] = 1
    untried, owner = land.terrain.translate(dry), land.owner
    steps, edge = dict.fromkeys(starts, 0), starts
    for tile in starts:
        untried[tile] = 0
    for step in range(1, limit + 1):
        behind, edge = edge, []
        for tile in behind:
            for to in neighbours[tile]:
                if untried[to]:
                    untried[to] = 0
                    if owner[to] not in barred:
                        edge.append(to)
        edge.sort()
        steps.update(dict.fromkeys(edge, step))
    return steps


def is_alone(view: View) -> bool:
    """Whether no other nation's land is known to be within a long march."""
    owners, near = view.land.owner, view.grid.neighbours
    land = walk(view, list(view.cities), 2 * RANGE)
    return {owners[to] for tile in land for to in near[tile]} <= {NOBODY, FREE, view.nation.id}


class _Survey(dict[Tile, int]):
    """What each tile would be worth to a new city. What the nation's land lacks counts for more."""

    def __init__(self, view: View) -> None:
        rules = view.rules
        self.view, self.table = view, yield_table(rules, bonuses_in(view).tile_effects)
        self.claimed = {tile for city in view.cities.values() for tile in city.land}
        self.prices = {key: 2 * price for key, price in rules.map.worth.items()}
        if rules.cities.plot == "resource":
            held = [self.table[ground_at(view.land, tile)] for tile in self.claimed]
            for key in self.prices:
                wanted = sum(building.cost.get(key, 0) for building in rules.buildings.values())
                self.prices[key] += 100 * wanted // (1000 + sum(each.get(key, 0) for each in held) * 100 // UNIT) // 4
        else:
            self.prices[FOOD] += _FERTILITY * rules.map.worth.get(FOOD, 0)
        known = [self.yields(tile) for tile in self.claimed if view.land.explored(tile)]
        self.unseen = sum(known) * _HOPE // (100 * len(known) or 1)

    def __missing__(self, tile: Tile) -> int:
        land = self.view.land
        free = tile not in self.claimed and land.owner[tile] in (NOBODY, self.view.nation.id)
        worth = self[tile] = 0 if not free else self.yields(tile) if land.explored(tile) else self.unseen
        return worth

    def yields(self, tile: Tile) -> int:
        return self.priced(ground_at(self.view.land, tile)._replace(works=0))

    def priced(self, ground: Ground) -> int:
        return sum(self.prices.get(key, 0) * amount for key, amount in self.table[ground].items())

    def together(self, worths: list[int]) -> int:
        worked = _WORKED[self.view.rules.cities.plot]
        worths.sort(reverse=True)
        return sum(worths[:worked]) + sum(worths[worked:]) // 4


def city_sites(view: View, settler: Army | None = None, *, landings: dict[Tile, int] | None = None) -> list[Site]:
    """Sites that leave each other room, best first. A settler keeps to those it can reach, and prefers the near.

    They are looked for on foot, or else among `landings`, each with the length of its voyage.
    """
    grid, law, survey = view.grid, view.rules.cities, _Survey(view)
    bound = (army for army in view.armies.values() if army.task is Task.FOUND and army is not settler)
    taken = [*view.cities, *view.foreign_cities, *(army.target for army in bound if army.target is not None)]
    barred = {near for tile in taken for near in grid.within(tile, law.spacing - 1)}
    barred.update(seen.tile for seen in view.foreign_armies)
    home = max(view.cities.values(), key=lambda city: (city.tile == view.nation.capital, city.people), default=None)
    if home is None:
        return []
    standard = max(1, survey.together([survey.yields(tile) for tile in home.land if view.land.explored(tile)]))
    steps = walk(view, list(view.cities), RANGE) if landings is None else landings
    if settler and settler.tile not in steps:
        steps = steps | walk(view, [settler.tile], RANGE // 2)
    marches = walk(view, [settler.tile], 2 * RANGE) if settler else steps
    ranked = []
    for tile, step in steps.items():
        open_land = view.land.explored(tile) and view.land.owner[tile] in (NOBODY, view.nation.id)
        if open_land and tile not in barred and tile in marches:
            worth = 100 * survey.together([survey[near] for near in grid.within(tile, law.radius)]) // standard
            if worth >= _POOREST:
                toil = 3 * step + 2 * marches[tile] + grid.distance(tile, home.tile)
                ranked.append((toil - worth - 5 * bool(view.land.river[tile]), tile, worth))
    sites = []
    for _, tile, worth in sorted(ranked):
        if tile not in barred:
            sites.append(Site(tile, worth))
            barred.update(grid.within(tile, law.spacing - 1))
    return sites


def urgent_works(view: View, settler: Army) -> list[Work]:
    """Works for a nearby town that add about a whole tile's worth of what the nation lacks, the best first."""
    rules, land = view.rules, view.land
    towns = [city for city in view.cities.values() if city.size >= _TOWN]
    if rules.cities.plot != "resource" or not towns:
        return []
    survey, ranked = _Survey(view), []
    for city in towns:
        counts = Counter(rules.terrain_keys[land.terrain[tile]] for tile in city.land)
        near = [tile for tile in city.land if view.grid.distance(settler.tile, tile) <= _NEARBY]
        for tile, (key, work) in product(near, rules.improvements.items()):
            now = ground_at(land, tile)
            if (terrain := rules.terrain_keys[now.terrain]) not in work.turns or now.works:
                continue
            if not work.becomes:
                after = now._replace(works=rules.improvement_bits.get(key, 0))
            elif counts[terrain] > _FEW > counts[work.becomes]:
                after = now._replace(terrain=rules.terrain_keys.index(work.becomes))
            else:
                continue
            if (gain := survey.priced(after) - survey.priced(now)) >= survey.unseen:
                ranked.append((-gain, view.grid.distance(settler.tile, tile), Work(tile, key)))
    return [work for *_, work in sorted(ranked)]


def outpost_sites(view: View, settler: Army) -> list[Work]:
    """Outposts near a settler that would claim at least five tiles, the most land for the least walk first."""
    land, grid = view.land, view.grid
    busy = [army.target for army in view.armies.values() if army.task is Task.IMPROVE and army is not settler]
    ranked = []
    for key, work in view.rules.improvements.items():
        for tile, steps in walk(view, [settler.tile], RANGE).items() if work.claims else ():
            claims = 0 if land.owner[tile] else sum(not land.owner[near] for near in grid.within(tile, work.claims))
            alone = claims >= 5 and all(other is None or grid.distance(tile, other) > 2 for other in busy)
            if alone and not work_obstacle(view.rules, land, view.nation, tile, key):
                ranked.append((steps - 2 * claims, Work(tile, key)))
    return [work for _, work in sorted(ranked)]
