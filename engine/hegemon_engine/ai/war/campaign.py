"""An offensive: raise troops, gather them in one place, declare war, and attack only when they are enough."""

from typing import NamedTuple

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.courting import spared_cities
from hegemon_engine.ai.forces import Force, forces_of, go_home, move, stay
from hegemon_engine.ai.sites import walk
from hegemon_engine.ai.statecraft.opinions import common_danger
from hegemon_engine.ai.strength import aim_of, dangers, is_soldiers, march_of, menace, soldiers_of
from hegemon_engine.ai.war.ferrying import ready_ferries, sail
from hegemon_engine.ai.war.objectives import Objective, objective_among, victims
from hegemon_engine.ai.war.pillaging import pillage_around
from hegemon_engine.ai.war.recruiting import recruit, stand_down_rallies
from hegemon_engine.ai.war.sieges import assail, is_being_stormed, join_siege, lay_siege
from hegemon_engine.ai.war.troops import known_troops
from hegemon_engine.ai.war.upkeep import demobilize
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.rules.diplomacy import nation_name, stance
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.rules.subjects import subjects_of

_CLOSE = 3
"""An army this near to a city that it cannot take camps there and waits for more."""
_ATTACKS = (Task.MARCH, Task.PURSUE, Task.BESIEGE, Task.STORM, Task.BOARD)
_LEVIED = 12
"""More cities than this raise no greater army."""
_FIRST_BLOW = 2
"""A war is begun with this many times what its first city takes."""


class _Front(NamedTuple):
    objective: Objective
    rally: Tile
    """Where reinforcements make for, unless an attack is under way."""


def wage_war(counsel: Counsel) -> None:
    view, foes, spared = counsel.view, _foes(counsel), spared_cities(counsel)
    if not counsel.enemies and not any(c.owner in foes and c.tile not in spared for c in view.foreign_cities.values()):
        stand_down_rallies(counsel, None)
        demobilize(counsel)
        return
    if not counsel.ruling and _is_hard_pressed(counsel):
        return
    forces = forces_of(counsel)
    troops = [each for army in (*_attacking(counsel), *(force.army for force in forces)) for each in army.regiments]
    fronts = _open_fronts(counsel, forces, foes, spared)
    # An offer of peace may be refused, so it stops the attack but not the arming.
    if not fronts and (objective := objective_among(view, counsel.enemies - foes)):
        fronts = [_Front(objective, objective.base)]
    stand_down_rallies(counsel, fronts[0].objective if fronts else None)
    if fronts:
        recruit(counsel, troops, _wanted(counsel, fronts[0].objective), fronts[0].objective)
        _reinforce(counsel, fronts)
    elif not counsel.enemies:
        demobilize(counsel)


def _is_hard_pressed(counsel: Counsel) -> bool:
    """A player whose own cities are in danger from greater numbers is not urged to take others."""
    view = counsel.view
    return bool(dangers(view)) and sum(soldiers_of(view, each) for each in counsel.enemies) > soldiers_of(
        view, view.nation.id
    )


def _open_fronts(counsel: Counsel, forces: list[Force], foes: set[NationId], spared: set[Tile]) -> list[_Front]:
    """The greatest army chooses first. In war, each of the next that is fit to lead an attack chooses for itself."""
    view, fronts = counsel.view, dict[Tile, _Front]()
    busy = [army for army in _attacking(counsel) if aim_of(view, army) is not None]
    hosts = sorted(
        [*busy, *(force.army for force in forces)], key=lambda army: -attack_rating(view.rules, army.regiments)
    )
    leaders: list[Army | None] = [*hosts[: counsel.talent.fronts if counsel.enemies else 1]]
    for host in leaders or [None]:
        full = {tile for tile, front in fronts.items() if _is_provided_for(counsel, front.objective)}
        if not (objective := objective_among(view, foes, host, spared | full)):
            break
        free = [force for force in forces if counsel.engaged.isdisjoint(army.id for army, _ in force.parts)]
        free.sort(key=lambda force: force.army is not host)
        leads = bool(free) and free[0].army is host
        needed, tile = _needed(counsel, objective), objective.city.tile
        if tile in fronts or (fronts and leads and (free[0].rating < needed or objective.beach is not None)):
            continue
        go = _by_land if objective.beach is None else _by_sea
        fronts[tile] = _Front(objective, go(counsel, free, objective, needed) if leads else objective.base)
    return list(fronts.values())


def _foes(counsel: Counsel) -> set[NationId]:
    if counsel.enemies:
        return counsel.foes()
    prey = victims(counsel)
    urgent = prey and (subjects_of(counsel.view) or common_danger(counsel.view) in prey)
    return prey if urgent else prey | {FREE}


def _attacking(counsel: Counsel) -> list[Army]:
    view = counsel.view
    busy = (army for army in view.armies.values() if army.id in counsel.engaged and army.task in _ATTACKS)
    return [army for army in busy if is_soldiers(view, army)]


def _needed(counsel: Counsel, objective: Objective) -> int:
    return max(100, percent(objective.defence, counsel.talent.margin))


def _is_provided_for(counsel: Counsel, objective: Objective) -> bool:
    """Whether those sent against the city could take it twice over, and beat the enemies about it too."""
    view, tile = counsel.view, objective.city.tile
    sent = (each for army in _attacking(counsel) if aim_of(view, army) == tile for each in army.regiments)
    return attack_rating(view.rules, sent) >= _FIRST_BLOW * _needed(counsel, objective) + menace(view, tile)


def _levy(counsel: Counsel, objective: Objective) -> int:
    """The soldiers that it wants in the field against a nation, whatever its first city takes."""
    if objective.city.owner == FREE:
        return 0
    return percent(min(_LEVIED, len(counsel.view.cities)) * counsel.talent.levy, 50 + counsel.temper.aggression)


def _wanted(counsel: Counsel, objective: Objective) -> int:
    """In war, the fiercer the leader the more it raises for the cities beyond."""
    view, needed = counsel.view, _needed(counsel, objective)
    punch = max((view.rules.troops[key].attack for key in known_troops(view, is_soldier)), default=0)
    theirs = soldiers_of(view, objective.city.owner) if objective.city.owner != FREE else 0
    beyond = percent(needed, counsel.temper.aggression * bool(counsel.enemies))
    return max(_FIRST_BLOW * needed + beyond, punch * max(_levy(counsel, objective), theirs))


def _is_ready(counsel: Counsel, forces: list[Force], objective: Objective, needed: int) -> bool:
    """Whether enough has gathered within a short march of the base, or nearer to the city."""
    view, grid, tile = counsel.view, counsel.view.grid, objective.city.tile
    near = [each for each in forces if grid.distance(each.tile, tile) <= grid.distance(objective.base, tile) + _CLOSE]
    massed = 3 * sum(force.army.soldiers for force in near) >= _levy(counsel, objective)
    superior = soldiers_of(view, view.nation.id) > soldiers_of(view, objective.city.owner)
    return massed and superior and any(2 * force.rating >= 3 * needed for force in near)


def _by_land(counsel: Counsel, forces: list[Force], objective: Objective, needed: int) -> Tile:
    """Gives the tile that reinforcements should make for."""
    if stance(counsel.view, objective.city.owner) is Stance.WAR:
        return _advance(counsel, forces, objective, needed)
    if _is_ready(counsel, forces, objective, needed):
        _declare(counsel, objective)
    return objective.base


def _by_sea(counsel: Counsel, forces: list[Force], objective: Objective, needed: int) -> Tile:
    view, tile = counsel.view, objective.city.tile
    at_war = stance(view, objective.city.owner) is Stance.WAR
    ashore = walk(view, [tile], _CLOSE, trespass=objective.city.owner)
    if at_war and (landed := [force for force in forces if force.tile in ashore and force.tile not in view.cities]):
        _advance(counsel, landed, objective, needed)
    host = next((force for force in forces if force.tile == objective.base), None)
    if ready_ferries(counsel, objective, host or forces[0], needed) and host:
        if at_war and host.rating >= needed:
            sail(counsel, objective, host)
        elif not at_war and _is_ready(counsel, forces, objective, needed):
            _declare(counsel, objective)
    return objective.base


def _reinforce(counsel: Counsel, fronts: list[_Front]) -> None:
    """Each force that is left goes to the nearest front."""
    view, grid = counsel.view, counsel.view.grid
    attacked = {aim_of(view, army) for army in _attacking(counsel) if counsel.ruling or army.task is Task.BESIEGE}
    for force in forces_of(counsel) if counsel.is_mustering() else ():
        objective, rally = min(fronts, key=lambda front: grid.distance(force.tile, front.objective.city.tile))
        city, far = objective.city, grid.distance(force.tile, objective.city.tile)
        near = far <= 2 * march_of(view, force.army.regiments) or far < grid.distance(rally, city.tile)
        fit = objective.beach is None and city.tile in attacked and (near or force.rating >= objective.defence)
        if fit and join_siege(counsel, force, city.tile, f"The siege of {city.name} could use them."):
            continue
        if force.tile != rally and _can_wait(counsel, force):
            stay(counsel, force)
            continue
        place = view.cities[rally].name if rally in view.cities else view.grid.label(rally)
        reason = f"Troops should gather at {place} before attacking {city.name}."
        move(counsel, Topic.WAR, force, rally, reason)


def _can_wait(counsel: Counsel, force: Force) -> bool:
    """A rival's reinforcements set out, and change course, only every other turn, so they go in fewer parties."""
    settled = force.army.task is Task.FORTIFY if force.tile in counsel.view.cities else bool(force.parts[0][0].route)
    return counsel.ruling and settled and (counsel.view.turn + force.tile) % 2 == 0


def _declare(counsel: Counsel, objective: Objective) -> None:
    title = f"War on the {nation_name(counsel.view, objective.city.owner)}"
    counsel.propose(Topic.WAR, title, f"{objective.city.name} can be taken.", DeclareWar(objective.city.owner))


def _advance(counsel: Counsel, forces: list[Force], objective: Objective, needed: int) -> Tile:
    """The strongest force attacks, besieges, pillages, camps or falls back."""
    view, city, host = counsel.view, objective.city, forces[0]
    if is_being_stormed(view, city.tile) and not counsel.ruling:
        return objective.base
    chance = odds(view, host.army, city.tile)
    if chance is None and host.rating >= needed:
        # A siege halts it before the walls, where it can see what it is up against.
        reason = f"{city.name} is out of sight, but looks weak enough to take."
        if join_siege(counsel, host, city.tile, reason) or move(counsel, Topic.WAR, host, city.tile, reason):
            return objective.base
    elif chance is not None:
        reason = f"{city.name} can be taken. The odds are {chance}%."
        if (chance >= counsel.talent.odds and assail(counsel, host, city.tile, reason)) or lay_siege(
            counsel, forces, city.tile
        ):
            return objective.base
    if host.tile in view.cities or view.grid.distance(host.tile, city.tile) > _CLOSE:
        return objective.base
    if menace(view, host.tile) > defence_rating(view.rules, host.army.regiments):
        go_home(counsel, Topic.WAR, host, "It is outmatched in the field, and would be safe in {}.")
        return objective.base
    if not pillage_around(counsel, host, city):
        move(counsel, Topic.WAR, host, host.tile, f"{city.name} is too strong to storm until more troops come.")
    return host.tile
