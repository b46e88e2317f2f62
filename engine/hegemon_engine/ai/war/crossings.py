"""The way by sea from one of the nation's ports to a beach beside a foreign city."""

from typing import NamedTuple

from hegemon_engine.ai.sites import dry_terrains
from hegemon_engine.ai.war.troops import best_troop, known_troops
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.model.land import UNKNOWN
from hegemon_engine.rules.diplomacy import closed_borders
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_engine.view import View

VOYAGE = 20
_INLAND = 2
"""The farthest from a city that troops are landed."""


class Crossing(NamedTuple):
    port: Tile
    beach: Tile


def berths_of(troop: Troop) -> int:
    return troop.carries if troop.domain is Domain.SEA and troop.cargo is Domain.LAND else 0


def best_ferry(view: View, city: City) -> str | None:
    return best_troop(view, city, berths_of)


def crossing_to(view: View, city: CitySighting) -> Crossing | None:
    """From the nearest port that has ferries or can build them. Ships that may sink cross only in a single turn."""
    if not known_troops(view, berths_of):
        return None
    land, grid, dry = view.land, view.grid, dry_terrains(view)
    closed, held = closed_borders(view) - {city.owner}, {seen.tile for seen in view.foreign_armies}
    near = (tile for tile in grid.within(city.tile, _INLAND) if tile not in view.foreign_cities and tile not in held)
    shores = [tile for tile in near if land.terrain[tile] in dry and land.owner[tile] not in closed]
    beaches = {tile: tile for tile in sorted(shores, key=lambda tile: grid.distance(tile, city.tile))}
    edge = list(beaches)
    for step in range(VOYAGE):
        ahead = []
        for tile, to in [(start, end) for start in edge for end in grid.neighbours[start]]:
            if to in beaches or land.owner[to] in closed:
                continue
            if step and to in view.cities and step <= longest_voyage(view, best_ferry(view, view.cities[to])):
                return Crossing(to, beaches[tile])
            if land.terrain[to] not in dry and land.terrain[to] != UNKNOWN:
                beaches[to] = beaches[tile]
                ahead.append(to)
        edge = ahead
    return None


def longest_voyage(view: View, ferry: str | None) -> int:
    """Of the ferries afloat, or if there are none, of this type."""
    troops = view.rules.troops
    afloat = (each.troop for army in view.armies.values() for each in army.regiments if berths_of(troops[each.troop]))
    if not (key := next(afloat, None) or ferry):
        return 0
    return troops[key].move * view.rules.movement.factor if troops[key].sea_risk else VOYAGE


def ports_of(view: View) -> list[Tile]:
    dry, terrain = dry_terrains(view) | {UNKNOWN}, view.land.terrain
    return [own for own in view.cities if any(terrain[to] not in dry for to in view.grid.neighbours[own])]


def ports_near(view: View, tile: Tile) -> list[Tile]:
    """The nation's two nearest cities on a coast."""
    return sorted(ports_of(view), key=lambda port: view.grid.distance(tile, port))[:2]
