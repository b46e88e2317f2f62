"""Getting out of harm's way: attacks that have become hopeless, and settlers whom the enemy could reach."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import is_exposed
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Fortify, March, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.rules.armies import army_name, enemies_at, is_settler
from hegemon_engine.rules.odds import POOR_ODDS
from hegemon_engine.rules.war_prospects import march_prospect
from hegemon_engine.view import View


def call_off_attacks(counsel: Counsel) -> None:
    """For a player, whose attacks stand until they are changed. A rival weighs its own anew in every turn."""
    view = counsel.view
    for army in () if counsel.ruling else view.armies.values():
        tile = army.target
        if army.task not in (Task.MARCH, Task.PURSUE, Task.STORM) or army.id in counsel.engaged or tile is None:
            continue
        chance = march_prospect(view, army, tile).odds if view.visible[tile] and enemies_at(view, tile) else None
        if chance is not None and chance < POOR_ODDS:
            title, reason = f"{army_name(view.rules, army)} would be beaten", f"Its attack has odds of {chance}%."
            counsel.propose(Topic.RETREAT, title, reason, Fortify(army.id), army=army.id)


def shelter_settlers(counsel: Counsel) -> None:
    """They make for the nearest city, and stay there until the enemy has gone."""
    view = counsel.view
    prowled = _prowled(view)
    for army in view.armies.values() if (counsel.enemies or prowled) and counsel.talent.foresight else ():
        if army.id in counsel.engaged or army.aboard is not None or not is_settler(view.rules, army):
            continue
        if army.tile not in prowled and not is_exposed(view, army.tile):
            continue
        safe = army.task is Task.HOLD and army.tile in view.cities
        if not safe and not (army.task in (Task.MARCH, Task.JOIN) and army.target in view.cities):
            city = min(view.cities.values(), key=lambda city: view.grid.distance(army.tile, city.tile))
            title = f"{army_name(view.rules, army)} is in danger"
            reason = f"The enemy could reach it this turn, and {city.name} would shelter it."
            counsel.propose(Topic.RETREAT, title, reason, March(army.id, city.tile), army=army.id)
        counsel.engaged.add(army.id)


def _prowled(view: View) -> set[Tile]:
    """Where barbarians in sight would turn aside for a settler. Marauders at a free city's gates stay there."""
    reach = view.rules.barbarians.prowl if view.rules.barbarians else 0
    bands = (seen.tile for seen in view.foreign_armies if seen.owner == FREE and view.land.owner[seen.tile] != FREE)
    return {tile for band in bands for tile in view.grid.within(band, reach)} - view.cities.keys() if reach else set()
