"""Paints a player's map, from the ground up."""

from PIL import Image

from hegemon_renderer.pillow import frame, map_legend, overlays
from hegemon_renderer.pillow.borders import paint_borders
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.farmland import paint_fields
from hegemon_renderer.pillow.ground import finish_ground, ground_washes
from hegemon_renderer.pillow.improvements import paint_works
from hegemon_renderer.pillow.layout import FAR, NEAR, Box, Layout, Space
from hegemon_renderer.pillow.lines import paint_grid, paint_ways
from hegemon_renderer.pillow.map_pieces import paint_pieces
from hegemon_renderer.pillow.sampling import Field
from hegemon_renderer.pillow.scenery import paint_scenery
from hegemon_renderer.scene.legend import Legend
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.model import Scene
from hegemon_renderer.scene.overlays import Overlay

_LEAST_WITH_KEY = 900, 600
_NOTHING = Overlay()


def map_area(size: tuple[int, int]) -> Box:
    """What the rulers and the legend leave for the map. A small picture has no legend."""
    keyed = all(side >= least for side, least in zip(size, _LEAST_WITH_KEY, strict=True))
    return Box(frame.RULER, frame.RULER, size[0] - frame.EDGE, size[1] - (map_legend.HEIGHT if keyed else frame.EDGE))


def paint_map(scene: Scene, overlay: Overlay, legend: Legend, size: tuple[int, int]) -> Image.Image:
    area = map_area(size)
    layout = Layout(scene.ground.grid, scene.window, area)
    canvas = paint_land(layout, scene, size, overlay)
    if overlay.harvests:
        overlays.paint_harvests(canvas, layout, scene, overlay)
    elif layout.cell.width >= NEAR:
        frame.paint_coordinates(canvas, layout, scene)
    space = Space(layout.shown)
    if minimap := frame.minimap_box(layout, scene):
        space.taken.append(minimap)
    figures = list(overlays.figures(layout, scene, overlay, space))
    paint_pieces(canvas, layout, scene, space)
    for sprite, box in figures:
        canvas.paste(sprite.image, box[:2], sprite.image)
    if minimap:
        frame.paint_minimap(canvas, layout, scene, minimap)
    frame.paint_rulers(canvas, layout)
    if size[1] - area.bottom == map_legend.HEIGHT:
        map_legend.paint_legend(canvas, Box(24, area.bottom + 2, area.right, size[1]), legend)
    return canvas


def paint_land(layout: Layout, scene: Scene, size: tuple[int, int], overlay: Overlay = _NOTHING) -> Image.Image:
    """All that lies under the towns. A layer with colours of its own gets bare ground to show them on."""
    width, layer = layout.cell.width, scene.look.layer
    bare = layer not in (Layer.ALL, Layer.TERRAIN)
    field = Field(layout, size, 3 if width < FAR else 4 if width < 90 else 6 if width < 200 else 8)
    coast = Coast(field, scene)
    washes = ground_washes(field, coast, scene.ground, bare=bare, fogged=layer not in (Layer.POLITICAL, Layer.LOYALTY))
    overlays.tint_ground(washes, field, coast, scene, overlay)
    canvas = finish_ground(washes, field, coast, scene.ground)
    if not bare and width >= FAR:
        paint_fields(canvas, layout, scene)
    if width >= NEAR and layer is not Layer.POLITICAL:
        paint_grid(canvas, layout, scene)
    paint_ways(canvas, layout, scene, roads=not bare or layer is Layer.MILITARY)
    if layer is not Layer.YIELDS:
        paint_scenery(canvas, layout, scene, bare=bare)
    overlays.paint_patterns(canvas, field, scene, overlay)
    if layer not in (Layer.TERRAIN, Layer.LOYALTY):
        paint_borders(canvas, layout, scene, ribbons=not bare)
    if width >= NEAR and (not bare or layer is Layer.MILITARY):
        paint_works(canvas, layout, scene, only_defences=bare)
    return canvas
