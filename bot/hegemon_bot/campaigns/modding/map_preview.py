"""A picture of a host's map, before any game is played on it. It runs in a worker."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Entrant, Fog, Setup
from hegemon_engine.ruleset.changes import map_summary
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import new_game
from hegemon_renderer.landmass_previews import draw_sketch
from hegemon_renderer.maps import camera_on, draw_map
from hegemon_renderer.pictures import Picture

_MOST_SHOWN, _MOST_NAMED = 6, 12


def preview(rules: Ruleset, size: tuple[int, int] = (1600, 1200)) -> Picture:
    """The ruleset's usual map, with every start taken. What each game scatters anew is left out."""
    if landmass := rules.landmasses.get(rules.map.usual):
        picture = draw_sketch(landmass)
        return replace(picture, alt=f"{map_summary(rules)} {landmass.summary}".strip())
    drawn = rules.maps[rules.map.usual]
    bare = replace(rules, maps={rules.map.usual: replace(drawn, scattered=())}, mods=())
    nations = rules.nation_counts[-1] if drawn.starts else min(rules.nation_counts[-1], _MOST_SHOWN)
    world = new_game(bare, Setup((Entrant(),) * max(nations, rules.nation_counts[0]), fog=Fog.OPEN), b"preview")
    view = view_for(world, NOBODY, bare)
    starts = [f"{city.name} at {city.at}" if city.name else city.at for city in drawn.starts.values()]
    more = [f"{len(starts) - _MOST_NAMED} more"] if starts[_MOST_NAMED:] else []
    where = f"Starts: {listing(starts[:_MOST_NAMED] + more)}." if starts else "The capitals shown are one way to start."
    return replace(draw_map(view, camera_on(view, ()), size=size), alt=f"{map_summary(rules)} {where}")
