"""Blows that can be struck at once: at enemies in the field, and at cities left weak."""

from functools import partial

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, move, send
from hegemon_engine.ai.strength import march_of
from hegemon_engine.model.armies import ArmySighting, Pursue, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import nation_name, stance
from hegemon_engine.rules.odds import odds
from hegemon_engine.view import View


def _intrudes(view: View, seen: ArmySighting) -> bool:
    return view.land.owner[seen.tile] == view.nation.id and stance(view, seen.owner) is Stance.WAR


def strike_at_enemies(counsel: Counsel) -> None:
    """Each force takes the best fight within a turn's march, a city before an army, if the odds are good."""
    view, foes = counsel.view, counsel.foes() | {FREE}
    prey = {seen.tile: seen.owner for seen in view.foreign_armies if seen.owner in foes or _intrudes(view, seen)}
    prey |= {
        tile: city.owner for tile, city in view.foreign_cities.items() if city.owner in foes and view.visible[tile]
    }
    for army in view.armies.values():
        if army.id in counsel.engaged and army.task in (Task.BESIEGE, Task.STORM) and army.target is not None:
            prey.pop(army.target, None)
    for force in forces_of(counsel) if prey else ():
        reach = march_of(view, force.army.regiments)
        near = (tile for tile in prey if view.grid.distance(force.tile, tile) <= reach)
        fights = [(tile in view.foreign_cities, odds(view, force.army, tile) or 0, tile) for tile in near]
        if not (good := [fight for fight in fights if fight[1] >= counsel.talent.odds]):
            continue
        is_city, chance, tile = max(good)
        if is_city:
            reason = f"{view.foreign_cities[tile].name} can be taken. The odds are {chance}%."
            struck = move(counsel, Topic.WAR, force, tile, reason)
        else:
            them = f"The {nation_name(view, prey[tile])} at {view.grid.label(tile)}"
            reason = f"{them} can be beaten. The odds are {chance}%."
            struck = send(counsel, Topic.WAR, force, partial(Pursue, tile=tile), reason)
        if struck:
            del prey[tile]
