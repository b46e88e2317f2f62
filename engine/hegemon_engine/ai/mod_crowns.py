"""A crown that a mod has put on the map is worth holding."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, move
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.mods import Icon
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.ratings import defence_rating

_NEAR = 12
_LEAST = 100


def seek_prizes(counsel: Counsel) -> None:
    """Those who hold one stay. Others are sent until they outnumber everybody there, unless enemies would beat them."""
    view = counsel.view
    for mark in view.marks:
        if mark.icon is not Icon.CROWN or mark.tile in view.foreign_cities:
            continue
        there = [army for army in view.foreign_armies if army.tile == mark.tile]
        foes = [army for army in there if stance(view, army.owner) is Stance.WAR]
        guard = defence_rating(view.rules, (each for army in foes for each in army.regiments))
        crowds = (sum(each.soldiers for each in army.regiments) + 1 for army in there if army not in foes)
        wanted = max((_LEAST, *crowds))
        for force in sorted(forces_of(counsel), key=lambda force: view.grid.distance(force.tile, mark.tile)):
            near = view.grid.distance(force.tile, mark.tile) <= (0 if counsel.enemies else _NEAR)
            reason = f"A mod has put a prize at {view.grid.label(mark.tile)}."
            if wanted > 0 and near and force.rating > guard and move(counsel, Topic.ARMIES, force, mark.tile, reason):
                wanted -= force.army.soldiers
