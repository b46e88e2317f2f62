"""A spaceship in flight: the rest fall on its capital, and its builder calls the army home."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, forces_of, move
from hegemon_engine.ai.statecraft.opinions import common_danger
from hegemon_engine.ai.strength import march_of
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.diplomacy import DeclareWar
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.view import View

_RAIDERS = 300
"""The fewest soldiers with which a war on a spaceship is worth beginning."""


def _in_time(view: View, force: Force, tile: Tile, turns: int) -> bool:
    return view.grid.distance(force.tile, tile) <= turns * march_of(view, force.army.regiments)


def stop_spaceship(counsel: Counsel) -> None:
    """Whatever the treaty and whatever other wars it has, if troops could reach the capital before the ship lands."""
    view = counsel.view
    if not (counsel.ruling and counsel.talent.foresight) or (other := common_danger(view)) is None:
        return
    if other in counsel.enemies or not (arrives := view.standings[other].ship_arrives):
        return
    for city in (each for each in view.foreign_cities.values() if each.capital and each.owner == other):
        near = (force for force in forces_of(counsel) if _in_time(view, force, city.tile, arrives - view.turn))
        if sum(force.army.soldiers for force in near) >= _RAIDERS:
            reason = f"Their spaceship wins on turn {arrives}, unless {city.name} falls."
            counsel.propose(Topic.WAR, f"Declare war on the {nation_name(view, other)}", reason, DeclareWar(other))


def guard_launch_site(counsel: Counsel) -> None:
    view, capital = counsel.view, counsel.view.nation.capital
    if capital is None or not (arrives := view.standings[view.nation.id].ship_arrives) or not counsel.talent.foresight:
        return
    reason = f"Your spaceship wins on turn {arrives}, if {view.cities[capital].name} holds."
    for force in forces_of(counsel):
        if _in_time(view, force, capital, arrives - view.turn):
            move(counsel, Topic.THREAT, force, capital, reason)
