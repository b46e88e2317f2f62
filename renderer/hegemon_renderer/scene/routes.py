"""The viewer's orders that have a place, and their rally points."""

from collections.abc import Iterator

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.routes import arrival
from hegemon_engine.view import View
from hegemon_renderer.scene.model import Purpose, Route

_FLIGHTS: dict[Task, Purpose] = {Task.STRIKE: "strike", Task.SORTIE: "sortie", Task.FLY: "flight"}
_ON_THE_SPOT: dict[Task, Purpose] = {
    Task.FOUND: "found",
    Task.IMPROVE: "work",
    Task.AUTOMATE: "work",
    Task.PILLAGE: "pillage",
}
_PURPOSES: dict[Task, Purpose] = {
    **_ON_THE_SPOT,
    Task.BESIEGE: "siege",
    Task.STORM: "attack",
    Task.PURSUE: "attack",
    Task.PATROL: "patrol",
    Task.BOARD: "board",
    Task.LAND: "land",
}


def routes_of(view: View) -> Iterator[Route]:
    """Armies with the very same order share one."""
    return iter(dict.fromkeys(route for army in view.armies.values() for route in _routes(view, army)))


def rallies_of(view: View) -> list[Tile]:
    return sorted(tile for tile in {view.nation.rally, *(c.rally for c in view.cities.values())} if tile is not None)


def _routes(view: View, army: Army) -> Iterator[Route]:
    if army.task in _FLIGHTS and army.target is not None:
        yield Route((army.tile, army.target), _FLIGHTS[army.task], None)
    elif len(tiles := _way(view, army)) > 1:
        yield Route(tiles, _purpose(view, army), arrival(view, army) if army.route else None)
    elif army.task in _ON_THE_SPOT and army.target == army.tile:
        yield Route(tiles, _ON_THE_SPOT[army.task], None)
    if army.task is Task.PATROL and army.post is not None:
        ends = (end for end in (army.post, army.target) if end is not None and end not in army.route[-1:])
        yield from (Route((end,), "patrol", None) for end in ends)


def _way(view: View, army: Army) -> tuple[Tile, ...]:
    """Its route, and on to the city that it will camp beside or the shore that it will land on."""
    tiles = (army.tile, *army.route)
    beyond = {Task.BESIEGE: army.target, Task.STORM: army.target, Task.LAND: army.post}.get(army.task)
    if beyond is not None and beyond not in tiles and view.grid.distance(tiles[-1], beyond) == 1:
        return *tiles, beyond
    return tiles


def _purpose(view: View, army: Army) -> Purpose:
    if army.task in _PURPOSES:
        return _PURPOSES[army.task]
    met = {other.owner for other in view.foreign_armies if other.tile in army.route}
    met |= {view.foreign_cities[tile].owner for tile in army.route if tile in view.foreign_cities}
    return "attack" if any(stance(view, nation) is Stance.WAR for nation in met) else "march"
