"""From the landscapes that maps are made of to a ruleset's own terrains."""

from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset


def terrain_for(rules: Ruleset, landscape: Landscape) -> int:
    """The position of the first terrain that stands for a landscape."""
    for position, terrain in enumerate(rules.terrain_list):
        if landscape in terrain.landscapes:
            return position
    raise SetupError(f"{rules.name} has no terrain for {landscape}. Add it to the landscapes of one of its terrains.")
