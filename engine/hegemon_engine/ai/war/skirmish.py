"""Blows that can be struck at once: at enemies in the field, and at cities left weak."""

from collections.abc import Iterable
from functools import partial

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.courting import spared_cities
from hegemon_engine.ai.forces import Force, forces_of, move, send
from hegemon_engine.ai.strength import march_of
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmySighting, Pursue, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.battle import defence_rating
from hegemon_engine.rules.diplomacy import force_name, stance
from hegemon_engine.rules.odds import odds
from hegemon_engine.view import View

_HOPELESS = 70
"""No attack is weighed with less than this percentage of the plain defence."""


def _intrudes(view: View, seen: ArmySighting) -> bool:
    return view.land.owner[seen.tile] == view.nation.id and stance(view, seen.owner) is Stance.WAR


def _best_fight(counsel: Counsel, force: Force, prey: Iterable[Tile]) -> tuple[int, Tile] | None:
    """Odds are dear to reckon, so the weakest are tried first, and none that is plainly too strong."""
    view, reach, fights = counsel.view, march_of(counsel.view, force.army.regiments), []
    for tile in (each for each in prey if view.grid.distance(force.tile, each) <= reach):
        held = (each for seen in view.foreign_armies if seen.tile == tile for each in seen.regiments)
        if _HOPELESS * (defence := defence_rating(view.rules, held)) <= 100 * force.rating:
            fights.append((tile not in view.foreign_cities, defence, tile))
    chances = ((odds(view, force.army, tile) or 0, tile) for *_, tile in sorted(fights))
    return next((fight for fight in chances if fight[0] >= counsel.talent.odds), None)


def strike_at_enemies(counsel: Counsel) -> None:
    """Each force takes a fight within a turn's march, a city before an army, if the odds are good."""
    view, foes = counsel.view, counsel.foes() | {FREE}
    prey = {seen.tile: seen.owner for seen in view.foreign_armies if seen.owner in foes or _intrudes(view, seen)}
    prey |= {
        tile: city.owner for tile, city in view.foreign_cities.items() if city.owner in foes and view.visible[tile]
    }
    for tile in spared_cities(counsel) if FREE in prey.values() else ():
        prey.pop(tile, None)
    for army in view.armies.values():
        if army.id in counsel.engaged and army.task in (Task.BESIEGE, Task.STORM) and army.target is not None:
            prey.pop(army.target, None)
    for force in forces_of(counsel) if prey else ():
        if not (fight := _best_fight(counsel, force, prey)):
            continue
        chance, tile = fight
        if tile in view.foreign_cities:
            reason = f"{view.foreign_cities[tile].name} can be taken. The odds are {chance}%."
            struck = move(counsel, Topic.WAR, force, tile, reason)
        else:
            them = f"The {force_name(view, prey[tile], tile)} at {view.grid.label(tile)}"
            reason = f"{them} can be beaten. The odds are {chance}%."
            struck = send(counsel, Topic.WAR, force, partial(Pursue, tile=tile), reason)
        if struck:
            del prey[tile]
