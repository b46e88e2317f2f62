"""An army that cannot take a city lays waste its land."""

from functools import partial

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, send, stay
from hegemon_engine.model.armies import Pillage, Task
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.marching import pillage_obstacle


def pillage_around(counsel: Counsel, force: Force, city: CitySighting) -> bool:
    view, grid = counsel.view, counsel.view.grid
    fields = (tile for tile in grid.within(city.tile, view.rules.cities.radius) if view.land.works[tile])
    theirs = (tile for tile in fields if view.land.owner[tile] == city.owner)
    spoils = [tile for tile in theirs if not pillage_obstacle(view, tile) and not enemies_at(view, tile)]
    if force.army.task is Task.PILLAGE and force.army.target in spoils:
        stay(counsel, force)
        return True
    reason = f"{city.name} is too strong to take, but each work on its land yields {view.rules.battle.pillage} gold."
    nearest = sorted(spoils, key=lambda tile: grid.distance(force.tile, tile))[:2]
    return any(send(counsel, Topic.WAR, force, partial(Pillage, tile=tile), reason) for tile in nearest)
