"""Paints all that stands on the land: cities, orders, banners and names."""

from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Tile
from hegemon_renderer.pillow import buildings, tokens
from hegemon_renderer.pillow.arrows import paint_route
from hegemon_renderer.pillow.labels import Label, nearest, place_labels
from hegemon_renderer.pillow.layout import NEAR, Layout, Space
from hegemon_renderer.pillow.palette import INK, WHITE
from hegemon_renderer.scene.model import Scene, Sight


def paint_pieces(canvas: Image.Image, layout: Layout, scene: Scene, space: Space) -> None:
    """Labels keep clear of whatever `space` already holds."""
    occupied = {town.tile for town in scene.towns} | {banner.tile for banner in scene.banners}
    for town in scene.towns:
        if town.siege:
            tokens.siege_ring(layout.cell.width).stamp(canvas, layout.centre(town.tile))
    for mark in scene.battles:
        if mark.battle and mark.tile in occupied:
            tokens.battlefield(mark.battle, layout.cell.width).stamp(canvas, layout.centre(mark.tile))
    for route in sorted(scene.routes, key=lambda route: route.hostile):
        paint_route(canvas, layout, route, route.tiles[-1] in occupied)
    for mark in scene.marks:
        tokens.highlight(layout.cell, chosen=not mark.letter).stamp(canvas, layout.centre(mark.tile))
    paint_towns(canvas, layout, scene)
    for tile in scene.rallies:
        _rally(canvas, layout, scene, tile, tile in occupied)
    paint_labels(canvas, place_labels(layout, scene, space))


def paint_towns(canvas: Image.Image, layout: Layout, scene: Scene) -> None:
    width = layout.cell.width
    for town in sorted(scene.towns, key=lambda town: town.tile):
        power = scene.powers[town.owner]
        if town.size and width >= NEAR:
            sprite = buildings.town(width, town, power, scene.ground.sight[town.tile] == Sight.SEEN)
        elif power.faint:
            sprite = buildings.free_symbol(round(3 + width * 0.17))
        else:
            sprite = buildings.town_symbol(round(3 + width * 0.17), power.colour, town.capital)
        sprite.stamp(canvas, layout.centre(town.tile))


def paint_labels(canvas: Image.Image, labels: list[Label]) -> None:
    draw = ImageDraw.Draw(canvas)
    for label in labels:
        if label.tether:
            for paint, weight in ((WHITE, 5), (INK, 3)):
                draw.line([nearest(label.box, label.tether), label.tether], paint, weight)
                draw.circle(label.tether, weight / 2 + 2, paint)
    for label in labels:
        canvas.paste(label.sprite.image, label.box[:2], label.sprite.image)


def _rally(canvas: Image.Image, layout: Layout, scene: Scene, tile: Tile, occupied: bool) -> None:
    """On an occupied tile the flag flies from behind whatever stands there."""
    (x, y), width = layout.centre(tile), layout.cell.width
    foot = (x + width * 0.4, y + width * 0.1) if occupied else (x - width * 0.08, y + width * 0.2)
    tokens.rally_flag(scene.powers[scene.viewer].colour, round(max(12, width * 0.28))).stamp(canvas, foot)
