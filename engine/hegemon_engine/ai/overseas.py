"""When the land at home has run out: a ship to find more, and settlers ferried to it."""

from typing import NamedTuple

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.settling import LAST_STAGE, can_spare_settler, cities_wanted, settler_type, settlers_of
from hegemon_engine.ai.sites import RANGE, Site, city_sites, dry_terrains, is_alone, quality, walk
from hegemon_engine.ai.war.crossings import berths_of, best_ferry, longest_voyage, ports_of
from hegemon_engine.ai.war.ferrying import empty_ferries
from hegemon_engine.ai.war.recruiting import raise_one
from hegemon_engine.ai.war.troops import known_troops
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Explore, March, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.land import UNKNOWN
from hegemon_engine.model.orders import Order
from hegemon_engine.model.transport import Board, Disembark
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.diplomacy import closed_borders
from hegemon_engine.rules.production import obstacle, standing_in
from hegemon_engine.view import View

_REVIEW = 3
"""The turns between two looks at the sea, while no settler waits."""
_PROMISING = 4
"""The unexplored tiles of shore or sea that are worth a ship."""


class Shore(NamedTuple):
    port: Tile
    steps: int


def go_overseas(counsel: Counsel) -> None:
    view = counsel.view
    ferries = [fleet for fleet in empty_ferries(counsel) if counsel.commands(fleet) or fleet.task is Task.EXPLORE]
    idle = (army for army in settlers_of(view) if counsel.commands(army) and army.task in (Task.HOLD, Task.MARCH))
    settlers = [army for army in idle if view.land.owner[army.tile] == view.nation.id]
    due = view.turn % _REVIEW == 0 if counsel.ruling else counsel.is_timely()
    if counsel.enemies or not (due or settlers) or not (kinds := known_troops(view, berths_of)):
        return
    wanted = counsel.stage() <= LAST_STAGE + 10 * bool(settlers) and cities_wanted(counsel) > 0
    if not (wanted or (not ferries and is_alone(view))) or not (shores := _shores(view, kinds[0])):
        return
    if wanted and city_sites(view):
        return
    sites = city_sites(view, landings={tile: each.steps for tile, each in shores.items()}) if wanted else []
    unknown = sum(not view.land.explored(tile) for tile in shores)
    if not ferries:
        if sites or unknown >= _PROMISING or not wanted:
            _build_ferry(counsel, shores[sites[0].tile if sites else min(shores, key=shores.__getitem__)].port, kinds)
    elif sites:
        _colonize(counsel, ferries[0], settlers, sites[0], shores[sites[0].tile].port)
    elif ferries[0].task is Task.HOLD and unknown >= _PROMISING:
        title, reason = f"{army_name(view.rules, ferries[0])} could explore", "There may be room for cities overseas."
        counsel.propose(Topic.ARMIES, title, reason, Explore(ferries[0].id), army=ferries[0].id)


def _shores(view: View, ferry: str) -> dict[Tile, Shore]:
    """The land that nobody on foot can reach, and the unknown, within a voyage of a port."""
    land, neighbours, ashore = view.land, view.grid.neighbours, dry_terrains(view) | {UNKNOWN}
    closed, ports, shores = closed_borders(view), {tile: tile for tile in ports_of(view)}, dict[Tile, Shore]()
    edge, home = list(ports), walk(view, list(view.cities), RANGE) if ports else {}
    for step in range(longest_voyage(view, ferry) + 1):
        ahead = []
        for tile, to in [(start, end) for start in edge for end in neighbours[start]]:
            if to in ports or to in home or land.owner[to] in closed:
                continue
            if land.terrain[to] in ashore:
                shores.setdefault(to, Shore(ports[tile], step))
            else:
                ports[to] = ports[tile]
                ahead.append(to)
        edge = ahead
    return {tile: shore for tile, shore in shores.items() if land.owner[tile] == NOBODY}


def _build_ferry(counsel: Counsel, tile: Tile, kinds: list[str]) -> None:
    """Or the first building that the port lacks for one."""
    view, port, reason = counsel.view, counsel.view.cities[tile], "A ship would open the way to land overseas."
    afloat = any(berths_of(view.rules.troops[each.troop]) for army in view.armies.values() for each in army.regiments)
    if afloat or not set(kinds).isdisjoint(counsel.queued()) or port not in counsel.open_cities():
        return
    if not raise_one(counsel, port, best_ferry(view, port), reason):
        standing = standing_in(view, port)
        yards = (key for key in view.rules.troops[kinds[0]].needs if not obstacle(view, port, key, standing))
        if key := next(yards, None):
            counsel.queue(Topic.QUEUES, port, f"{port.name} needs it to build a ship for the land overseas.", key)


def _colonize(counsel: Counsel, ferry: Army, settlers: list[Army], site: Site, port: Tile) -> None:
    view, grid = counsel.view, counsel.view.grid
    reason = f"There is {quality(site.worth)} land for a city overseas, at {grid.label(site.tile)}."
    hinterland = walk(view, [port], RANGE)
    settler = min(
        (army for army in settlers if army.tile in hinterland), key=lambda a: hinterland[a.tile], default=None
    )
    party = [ferry, settler] if settler else [ferry]
    orders: list[Order] = [March(army.id, port) for army in party if port not in (army.tile, army.target)]
    if settler and ferry.tile == settler.tile == port:
        orders = [Board(settler.id, ferry.id), Disembark(ferry.id, site.tile)]
    title = f"Settlers could sail from {view.cities[port].name}"
    if not orders or counsel.propose(Topic.SETTLERS, title, reason, *orders, army=party[-1].id):
        counsel.engaged.update(army.id for army in party)
    if not settler and (key := settler_type(view)) and key not in counsel.queued():
        able = (
            city for city in counsel.open_cities() if city.tile in hinterland and can_spare_settler(counsel, city, key)
        )
        if city := min(able, key=lambda city: hinterland[city.tile], default=None):
            counsel.queue(Topic.QUEUES, city, reason, key)
