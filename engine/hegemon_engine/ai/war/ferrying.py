"""Taking an army over the sea: ferries gather in its port, and it sails when they can carry enough."""

from functools import partial

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, send, trimmed
from hegemon_engine.ai.war.crossings import berths_of, best_ferry, ports_near
from hegemon_engine.ai.war.objectives import Objective
from hegemon_engine.ai.war.recruiting import room_for
from hegemon_engine.core.numbers import divide_up
from hegemon_engine.model.armies import Army, March, Merge, Task
from hegemon_engine.model.transport import Board, Disembark
from hegemon_engine.rules.armies import army_name, enemies_at
from hegemon_engine.rules.transport import berths, cargo_of
from hegemon_engine.ruleset.warfare import Domain

_MOST_BERTHS = 2400
_BATCH = 3


def empty_ferries(counsel: Counsel) -> list[Army]:
    view = counsel.view
    ferries = (army for army in view.armies.values() if berths(view.rules, army, Domain.LAND))
    return [fleet for fleet in ferries if not cargo_of(view.armies.values(), fleet)]


def ready_ferries(counsel: Counsel, objective: Objective, host: Force, needed: int) -> bool:
    """Build and call in berths for enough of the host. True once they lie in its port."""
    view, rules, port = counsel.view, counsel.view.rules, counsel.view.cities[objective.base]
    ferries = empty_ferries(counsel)
    least = min(_MOST_BERTHS, host.army.soldiers, divide_up(host.army.soldiers * needed, max(1, host.rating)))
    wanted = max(least, min(_MOST_BERTHS, host.army.soldiers)) if counsel.ruling else least
    reason = f"{objective.city.name} is best reached by sea, from {port.name}."
    for fleet in filter(counsel.commands, ferries):
        if port.tile not in (fleet.tile, fleet.target):
            title = f"{army_name(rules, fleet)} is needed as a ferry"
            counsel.propose(Topic.WAR, title, reason, March(fleet.id, port.tile), army=fleet.id)
    building = any(berths_of(rules.troops[key]) for key in counsel.queued() if key in rules.troops)
    free = counsel.ruling or (counsel.is_pressing() and port in counsel.open_cities())
    lacking = wanted - sum(berths(rules, fleet, Domain.LAND) for fleet in ferries)
    if free and not building and lacking > 0 and not port.siege and (key := best_ferry(view, port)):
        count = min(_BATCH, divide_up(lacking, 100 * berths_of(rules.troops[key])), room_for(counsel, port, key))
        if count > 0:
            counsel.queue(Topic.LEVIES, port, reason, *[key] * count)
    return sum(berths(rules, fleet, Domain.LAND) for fleet in ferries if fleet.tile == port.tile) >= least


def sail(counsel: Counsel, objective: Objective, host: Force) -> bool:
    """With as much of the host as there is room for."""
    view = counsel.view
    ferries = [fleet for fleet in empty_ferries(counsel) if fleet.tile == host.tile and counsel.commands(fleet)]
    if not ferries or objective.beach is None:
        return False
    flagship, room = ferries[0].id, sum(berths(view.rules, fleet, Domain.LAND) for fleet in ferries)
    return send(
        counsel,
        Topic.WAR,
        trimmed(view, host, room),
        partial(Board, fleet=flagship),
        f"Your ships can land them at {view.grid.label(objective.beach)}, near {objective.city.name}.",
        before=[Merge(fleet.id, flagship) for fleet in ferries[1:]],
        after=[Disembark(flagship, objective.beach)],
    )


def land_cargo(counsel: Counsel) -> None:
    """Troops whose landing failed go ashore wherever a friendly port or the enemy's coast is nearest."""
    view, grid = counsel.view, counsel.view.grid
    for fleet in (view.armies[each] for each in sorted({army.aboard or 0 for army in view.armies.values()} - {0})):
        if fleet.task is not Task.HOLD or not counsel.commands(fleet) or not counsel.is_timely():
            continue
        hostile = (tile for tile in grid.neighbours[fleet.tile] if view.land.owner[tile] in counsel.enemies)
        beaches = [tile for tile in hostile if not enemies_at(view, tile)]
        for tile in [*beaches, *ports_near(view, fleet.tile)]:
            title, reason = f"{army_name(view.rules, fleet)} has troops aboard", f"They can land at {grid.label(tile)}."
            if counsel.propose(Topic.ARMIES, title, reason, Disembark(fleet.id, tile), army=fleet.id):
                break
