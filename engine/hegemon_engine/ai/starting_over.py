"""Starting over after a fall."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.sites import dry_terrains
from hegemon_engine.model.revolts import StartOver
from hegemon_engine.view import View


def start_over(counsel: Counsel) -> None:
    if not counsel.ruling or _knows_free_land(counsel.view):
        reason = "You can begin again on free land, and keep all you know."
        counsel.propose(Topic.FALLEN, "Your nation has fallen", reason, StartOver())


def _knows_free_land(view: View) -> bool:
    land, dry = view.land, dry_terrains(view)
    barred = {near for tile in view.foreign_cities for near in view.grid.within(tile, view.rules.cities.spacing)}
    return any(kind in dry and not land.owner[tile] and tile not in barred for tile, kind in enumerate(land.terrain))
