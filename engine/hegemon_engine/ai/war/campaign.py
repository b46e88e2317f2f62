"""An offensive: raise troops, gather them in one place, declare war, and attack only when they are enough."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.courting import spared_cities
from hegemon_engine.ai.forces import Force, forces_of, go_home, move, stay
from hegemon_engine.ai.sites import walk
from hegemon_engine.ai.strength import march_of, menace
from hegemon_engine.ai.war.ferrying import ready_ferries, sail
from hegemon_engine.ai.war.objectives import Objective, objective_among, victims
from hegemon_engine.ai.war.pillaging import pillage_around
from hegemon_engine.ai.war.recruiting import recruit, stand_down_rallies
from hegemon_engine.ai.war.sieges import is_being_stormed, join_siege, lay_siege
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.rules.battle import defence_rating
from hegemon_engine.rules.diplomacy import nation_name, stance
from hegemon_engine.rules.odds import odds

_CLOSE = 3
"""An army this near to a city that it cannot take camps there and waits for more."""
_ATTACKS = (Task.MARCH, Task.PURSUE, Task.BESIEGE, Task.STORM, Task.BOARD)
_FIRST_BLOW = 2
"""A war is begun with this many times what its first city takes."""


def wage_war(counsel: Counsel) -> None:
    view = counsel.view
    foes = counsel.foes() if counsel.enemies else victims(counsel)
    spared = spared_cities(counsel)
    if (
        counsel.ruling
        and not foes
        and any(city.owner == FREE for city in view.foreign_cities.values() if city.tile not in spared)
    ):
        foes = {FREE}
    elif counsel.ruling and foes and not counsel.enemies:
        foes.add(FREE)
    forces = forces_of(counsel) if foes or counsel.enemies else []
    attacking = [army for army in view.armies.values() if army.id in counsel.engaged and army.task in _ATTACKS]
    largest = max([*attacking, *(force.army for force in forces)], key=lambda army: army.soldiers, default=None)
    pressed = objective_among(view, foes, largest.tile if largest else None, spared)
    # An offer of peace may be refused, so it stops the attack but not the arming.
    objective = pressed or objective_among(view, counsel.enemies - foes)
    stand_down_rallies(counsel, objective)
    if not objective:
        return
    needed = max(100, percent(objective.defence, counsel.talent.margin))
    troops = [each for army in (*attacking, *(force.army for force in forces)) for each in army.regiments]
    if not pressed:
        rally = objective.base
    elif objective.beach is None:
        rally = _by_land(counsel, forces, objective, needed) if forces else objective.base
    else:
        rally = _by_sea(counsel, forces, objective, needed)
    recruit(counsel, troops, _wanted(counsel, needed), objective)
    _reinforce(counsel, objective, rally)


def _wanted(counsel: Counsel, needed: int) -> int:
    """In war, the fiercer the leader the more it raises for the cities beyond."""
    return _FIRST_BLOW * needed + percent(needed, 2 * counsel.temper.aggression * bool(counsel.enemies))


def _is_ready(counsel: Counsel, host: Force, objective: Objective, needed: int) -> bool:
    return host.tile == objective.base and 2 * host.rating >= 3 * needed and not counsel.enemies


def _by_land(counsel: Counsel, forces: list[Force], objective: Objective, needed: int) -> Tile:
    """Gives the tile that reinforcements should make for."""
    if stance(counsel.view, objective.city.owner) is Stance.WAR:
        return _advance(counsel, forces, objective, needed)
    if _is_ready(counsel, forces[0], objective, needed):
        _declare(counsel, objective)
    return objective.base


def _by_sea(counsel: Counsel, forces: list[Force], objective: Objective, needed: int) -> Tile:
    view, tile = counsel.view, objective.city.tile
    at_war = stance(view, objective.city.owner) is Stance.WAR
    ashore = walk(view, [tile], _CLOSE, trespass=objective.city.owner)
    if at_war and (landed := [force for force in forces if force.tile in ashore and force.tile not in view.cities]):
        _advance(counsel, landed, objective, needed)
    host = next((force for force in forces if force.tile == objective.base), None)
    if host and ready_ferries(counsel, objective, host, needed):
        if at_war and host.rating >= needed:
            sail(counsel, objective, host)
        elif not at_war and _is_ready(counsel, host, objective, needed):
            _declare(counsel, objective)
    return objective.base


def _reinforce(counsel: Counsel, objective: Objective, rally: Tile) -> None:
    view, city = counsel.view, objective.city
    besieged = (
        objective.beach is None
        and city.siege
        and any((army.task, army.target) == (Task.BESIEGE, city.tile) for army in view.armies.values())
    )
    for force in forces_of(counsel) if counsel.is_pressing() else ():
        near = view.grid.distance(force.tile, city.tile) <= 2 * march_of(view, force.army.regiments)
        if besieged and near and join_siege(counsel, force, city.tile, f"The siege of {city.name} could use them."):
            continue
        if force.tile != rally and _can_wait(counsel, force):
            stay(counsel, force)
            continue
        reason = f"Troops should gather at {view.grid.label(rally)} before attacking {city.name}."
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
    if is_being_stormed(view, city.tile):
        return objective.base
    chance = odds(view, host.army, city.tile)
    if chance is None and host.rating >= needed:
        # A siege halts it before the walls, where it can see what it is up against.
        reason = f"{city.name} is out of sight, but looks weak enough to take."
        if join_siege(counsel, host, city.tile, reason) or move(counsel, Topic.WAR, host, city.tile, reason):
            return objective.base
    elif chance is not None:
        reason = f"{city.name} can be taken. The odds are {chance}%."
        rushed = chance >= counsel.talent.odds and move(counsel, Topic.WAR, host, city.tile, reason)
        if rushed or lay_siege(counsel, forces, city.tile):
            return objective.base
    if host.tile in view.cities or view.grid.distance(host.tile, city.tile) > _CLOSE:
        return objective.base
    if menace(view, host.tile) > defence_rating(view.rules, host.army.regiments):
        go_home(counsel, Topic.WAR, host, "It is outmatched in the field, and would be safe in {}.")
        return objective.base
    if not pillage_around(counsel, host, city):
        move(counsel, Topic.WAR, host, host.tile, f"{city.name} is too strong to storm until more troops come.")
    return host.tile
