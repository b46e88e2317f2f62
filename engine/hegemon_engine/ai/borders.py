"""Whoever stands in land that has closed round it leaves before it is put out."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.model.armies import March, Task
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.diplomacy import closed_borders, nation_name
from hegemon_engine.rules.routes import reachable

_ERRANDS = (Task.FOUND, Task.JOIN, Task.IMPROVE, Task.LAND)


def leave_closed_land(counsel: Counsel) -> None:
    """By the quickest way out, unless it is already on one."""
    view, owner = counsel.view, counsel.view.land.owner
    closed = closed_borders(view)
    for army in view.armies.values():
        if owner[army.tile] not in closed or army.id in counsel.engaged or army.aboard is not None:
            continue
        if army.route and owner[army.route[-1]] not in closed and army.task in (Task.MARCH, *_ERRANDS):
            counsel.engaged.add(army.id)
            continue
        ways = (tile for tile, _ in reachable(view, army) if owner[tile] not in closed and view.land.explored(tile))
        if (way := next((tile for tile in ways if tile not in view.foreign_cities), None)) is not None:
            title = f"{army_name(view.rules, army)} must leave the land of the {nation_name(view, owner[army.tile])}"
            reason = f"Their borders are closed to you, and {view.grid.label(way)} is the nearest way out."
            counsel.propose(Topic.TRESPASS, title, reason, March(army.id, way), army=army.id)
