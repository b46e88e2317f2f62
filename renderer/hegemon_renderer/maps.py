"""Maps as pictures: a player's own, and the gazette's chart of the world."""

from collections.abc import Iterable
from math import ceil

from hegemon_engine.core.grid import Grid
from hegemon_engine.view import View
from hegemon_renderer.pictures import Picture, as_jpeg
from hegemon_renderer.pillow.layout import NEAR
from hegemon_renderer.pillow.player_map import map_area, paint_map
from hegemon_renderer.pillow.political_map import paint_chart
from hegemon_renderer.scene.alt_text import describe_chart, describe_map
from hegemon_renderer.scene.camera import Camera, camera_on, extent, home_camera, pan, shows_the_world, window_of, zoom
from hegemon_renderer.scene.legend import legend_of
from hegemon_renderer.scene.look import USUAL, Look
from hegemon_renderer.scene.model import Mark
from hegemon_renderer.scene.overlays import layered
from hegemon_renderer.scene.staging import stage

__all__ = ["Camera", "Mark", "camera_on", "draw_map", "draw_political", "home_camera", "pan", "zoom"]

_SMALLEST_SIDE, _LARGEST_SIDE = 300, 4096
_USUAL_SIZE, _WORLD_HEIGHTS = (1600, 1200), (900, 1750)


def draw_map(
    view: View, camera: Camera, marks: Iterable[Mark] = (), size: tuple[int, int] | None = None, look: Look = USUAL
) -> Picture:
    """What the viewer knows of the land under the camera, with their orders drawn on it.

    With no `size`, a picture of the whole world takes the world's shape, so that the land fills a phone's width.
    """
    size = size or (_world_size(view.grid) if shows_the_world(view.grid, camera) else _USUAL_SIZE)
    if not all(_SMALLEST_SIDE <= side <= _LARGEST_SIDE for side in size):
        raise ValueError(f"Each side of a map takes {_SMALLEST_SIDE} to {_LARGEST_SIDE} pixels, not {size}.")
    area = map_area(size)
    window = window_of(view.grid, camera, area.width / area.height)
    scene, overlay = layered(view, stage(view, window, marks, look))
    legend = legend_of(view, scene, overlay, detailed=area.width / window.width >= NEAR)
    return Picture(as_jpeg(paint_map(scene, overlay, legend, size)), "map.jpg", describe_map(scene, overlay, legend))


def _world_size(grid: Grid) -> tuple[int, int]:
    (width, height), area, (across, down) = _USUAL_SIZE, map_area(_USUAL_SIZE), extent(grid)
    fitted = height - area.height + ceil(area.width * down / across)
    return width, min(max(fitted, _WORLD_HEIGHTS[0]), _WORLD_HEIGHTS[1])


def draw_political(view: View, look: Look = USUAL) -> Picture:
    """The whole world by nation, with a legend. Give it the public's view for a picture that all may see."""
    scene = stage(view, window_of(view.grid, camera_on(view, ())), look=look)
    return Picture(as_jpeg(paint_chart(scene)), "world.jpg", describe_chart(scene))
