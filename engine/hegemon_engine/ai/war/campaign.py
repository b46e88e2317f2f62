"""An offensive: raise troops, gather them in one place, declare war, and attack only when they are enough."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, forces_of, go_home, move, stay
from hegemon_engine.ai.strength import enemies, menace
from hegemon_engine.ai.war.objectives import Objective, objective_among, victims
from hegemon_engine.ai.war.recruiting import recruit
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
_FIRST_BLOW = 2
"""A war is begun with this many times what its first city takes."""


def wage_war(counsel: Counsel) -> None:
    view = counsel.view
    foes = counsel.foes() if enemies(view) else victims(counsel)
    if not (objective := objective_among(view, foes | {FREE} if counsel.ruling else foes)):
        return
    forces = forces_of(counsel)
    needed = max(100, percent(objective.defence, counsel.talent.margin))
    recruit(counsel, _FIRST_BLOW * needed - sum(force.rating for force in forces), objective)
    if not forces:
        return
    host, *others = forces
    if stance(view, objective.city.owner) is Stance.WAR:
        rally = _advance(counsel, host, objective, needed)
    else:
        rally = objective.base
        if host.tile == rally and 2 * host.rating >= 3 * needed and not enemies(view):
            _declare(counsel, objective)
        others = forces
    for force in others if counsel.is_timely() else ():
        if force.tile != rally and _can_wait(counsel, force):
            stay(counsel, force)
            continue
        reason = f"Troops should gather at {view.grid.label(rally)} before attacking {objective.city.name}."
        move(counsel, Topic.WAR, force, rally, reason)


def _can_wait(counsel: Counsel, force: Force) -> bool:
    """A rival's reinforcements set out, and change course, only every other turn, so they go in fewer parties."""
    settled = force.army.task is Task.FORTIFY if force.tile in counsel.view.cities else bool(force.parts[0][0].route)
    return counsel.ruling and settled and (counsel.view.turn + force.tile) % 2 == 0


def _declare(counsel: Counsel, objective: Objective) -> None:
    title = f"War on the {nation_name(counsel.view, objective.city.owner)}"
    counsel.propose(Topic.WAR, title, f"{objective.city.name} can be taken.", DeclareWar(objective.city.owner))


def _advance(counsel: Counsel, host: Force, objective: Objective, needed: int) -> Tile:
    """Attack, camp or fall back. Gives the tile that reinforcements should make for."""
    view, city = counsel.view, objective.city
    chance = odds(view, host.army, city.tile)
    if host.rating >= needed if chance is None else chance >= counsel.talent.odds:
        outlook = "It is out of sight, but looks weak enough" if chance is None else f"The odds are {chance}%"
        if move(counsel, Topic.WAR, host, city.tile, f"{city.name} can be taken. {outlook}."):
            return objective.base
    if host.tile not in view.cities and view.grid.distance(host.tile, city.tile) <= _CLOSE:
        if menace(view, host.tile) > defence_rating(view.rules, host.army.regiments):
            go_home(counsel, Topic.WAR, host, "It is outmatched in the field, and would be safe in {}.")
            return objective.base
        move(counsel, Topic.WAR, host, host.tile, f"{city.name} is too strong to storm until more troops come.")
        return host.tile
    if counsel.is_timely():
        move(counsel, Topic.WAR, host, objective.base, f"Troops should gather before attacking {city.name}.")
    return objective.base
