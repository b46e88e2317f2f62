"""One scout looks about while the map is young."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, send
from hegemon_engine.ai.strength import enemies, is_soldiers
from hegemon_engine.model.armies import Explore, Halt, Task
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.armies import army_name, frontier

_YOUNG = 25
"""The percentage of the game in which a scout is worth its keep. Twice that, if no neighbour has been found."""
_LARGEST_PARTY = 100


def explore(counsel: Counsel) -> None:
    view = counsel.view
    wanted = counsel.stage() <= _YOUNG * (1 if view.foreign_cities else 2) and not enemies(view)
    roaming = [army for army in view.armies.values() if army.task is Task.EXPLORE]
    scouts = [army for army in roaming if is_soldiers(view, army)]
    for army in filter(counsel.commands, roaming):
        if (not wanted if army in scouts else counsel.enemies) or (not army.route and frontier(view, army) is None):
            title = f"{army_name(view.rules, army)} has seen enough"
            counsel.propose(Topic.ARMIES, title, "It is of more use at home.", Halt(army.id), army=army.id)
    if scouts or not wanted or view.terms.fog is Fog.OPEN:
        return
    for force in forces_of(counsel):
        if force.is_idle and force.army.soldiers <= _LARGEST_PARTY:
            send(counsel, Topic.ARMIES, force, Explore, "Exploring finds sites for cities, and your neighbours.")
            return
