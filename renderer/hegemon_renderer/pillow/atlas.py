"""Paints a player's map, from the ground up."""

from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Tile
from hegemon_renderer.pillow import buildings, frame, tokens
from hegemon_renderer.pillow.arrows import paint_route
from hegemon_renderer.pillow.field import Field
from hegemon_renderer.pillow.ground import paint_dark, paint_ground
from hegemon_renderer.pillow.labels import Label, place_labels
from hegemon_renderer.pillow.layout import NEAR, Box, Layout, Space
from hegemon_renderer.pillow.lines import paint_borders, paint_grid, paint_ways
from hegemon_renderer.pillow.palette import INK, WHITE
from hegemon_renderer.pillow.scenery import paint_scenery
from hegemon_renderer.pillow.works import paint_fields, paint_works
from hegemon_renderer.scene.model import Scene, Sight


def map_area(size: tuple[int, int]) -> Box:
    """What the rulers leave for the map."""
    return Box(frame.RULER, frame.RULER, size[0] - frame.EDGE, size[1] - frame.EDGE)


def paint_map(scene: Scene, size: tuple[int, int]) -> Image.Image:
    layout = Layout(scene.ground.grid, scene.window, map_area(size))
    canvas = _land(layout, scene, size)
    occupied = {town.tile for town in scene.towns} | {banner.tile for banner in scene.banners}
    for town in scene.towns:
        if town.siege:
            tokens.siege_ring(layout.cell.width).stamp(canvas, layout.centre(town.tile))
    for route in sorted(scene.routes, key=lambda route: route.hostile):
        paint_route(canvas, layout, route, route.tiles[-1] in occupied)
    _towns(canvas, layout, scene)
    for tile in scene.rallies:
        _rally(canvas, layout, scene, tile, tile in occupied)
    for mark in scene.marks:
        tokens.highlight(layout.cell, chosen=not mark.letter).stamp(canvas, layout.centre(mark.tile))
    space = Space(layout.shown)
    if minimap := frame.minimap_box(layout, scene):
        space.taken.append(minimap)
        frame.paint_minimap(canvas, layout, scene, minimap)
    _labels(canvas, place_labels(layout, scene, space))
    frame.paint_rulers(canvas, layout)
    return canvas


def _land(layout: Layout, scene: Scene, size: tuple[int, int]) -> Image.Image:
    width = layout.cell.width
    field = Field(layout, size, max(3 if width < NEAR else 4, width // 18))
    canvas = paint_ground(field, scene)
    if width >= NEAR:
        paint_fields(canvas, layout, scene)
        paint_grid(canvas, layout)
    paint_ways(canvas, layout, scene)
    paint_scenery(canvas, layout, scene)
    paint_dark(canvas, field, scene.ground)
    paint_borders(canvas, layout, scene)
    if width >= NEAR:
        paint_works(canvas, layout, scene)
        frame.paint_coordinates(canvas, layout, scene)
    return canvas


def _towns(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    width = layout.cell.width
    for town in scene.towns:
        power = scene.powers[town.owner]
        if town.size and width >= NEAR:
            seen = scene.ground.sight[town.tile] == Sight.SEEN
            sprite = buildings.town(round(width * 1.15), town, power, seen)
        elif power.faint:
            sprite = buildings.free_symbol(round(3 + width * 0.17))
        else:
            sprite = buildings.town_symbol(round(3 + width * 0.17), power.colour, town.capital)
        sprite.stamp(canvas, layout.centre(town.tile))


def _rally(canvas: Image.Image, layout: Layout, scene: Scene, tile: Tile, occupied: bool) -> None:
    """On an occupied tile the flag flies from behind whatever stands there."""
    (x, y), width = layout.centre(tile), layout.cell.width
    foot = (x + width * 0.3, y - width * 0.12) if occupied else (x - width * 0.08, y + width * 0.2)
    tokens.rally_flag(scene.powers[scene.viewer].colour, round(max(12, width * 0.28))).stamp(canvas, foot)


def _labels(canvas: Image.Image, labels: list[Label]) -> None:
    draw = ImageDraw.Draw(canvas)
    for label in labels:
        if label.tether:
            for paint, weight in ((WHITE, 7), (INK, 3)):
                draw.line([label.box.centre, label.tether], paint, weight)
                draw.circle(label.tether, weight / 2 + 4, paint)
    for label in labels:
        canvas.paste(label.sprite.image, label.box[:2], label.sprite.image)
