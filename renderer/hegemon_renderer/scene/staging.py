"""Turns a view into a scene."""

from collections.abc import Iterable

from hegemon_engine.core.grid import Tile
from hegemon_engine.view import View
from hegemon_renderer.scene.camera import Window, position
from hegemon_renderer.scene.land import borders_of, ground_of, plots_of, tiles_near
from hegemon_renderer.scene.look import USUAL, Look
from hegemon_renderer.scene.map_pieces import banners_of, notices_of, powers_of, towns_of
from hegemon_renderer.scene.model import Mark, Scene
from hegemon_renderer.scene.routes import rallies_of, routes_of


def stage(view: View, window: Window, marks: Iterable[Mark] = (), look: Look = USUAL) -> Scene:
    """All that the viewer knows of what lies in the window."""
    ground = ground_of(view)
    near = tiles_near(view.grid, window)

    marks = tuple(marks)

    def shown(tile: Tile) -> bool:
        return window.holds(*position(view.grid, tile), margin=0.3)

    return Scene(
        viewer=view.nation.id,
        turn=min(max(1, view.turn - bool(view.victory)), view.terms.last_turn),
        window=window,
        look=look,
        ground=ground,
        powers=powers_of(view, look.colours),
        plots=tuple(plots_of(view, ground, near)),
        borders=tuple(borders_of(ground, near)),
        towns=tuple(town for town in towns_of(view) if shown(town.tile)),
        banners=tuple(banner for banner in banners_of(view) if shown(banner.tile)),
        routes=tuple(route for route in routes_of(view) if any(map(shown, route.tiles))),
        rallies=tuple(filter(shown, rallies_of(view))),
        marks=tuple(mark for mark in marks if shown(mark.tile) and not mark.battle),
        notices=tuple(notice for notice in notices_of(view) if shown(notice.tile)),
        battles=tuple(mark for mark in marks if shown(mark.tile) and mark.battle),
        signs=tuple(sign for sign in view.marks if shown(sign.tile)),
    )
