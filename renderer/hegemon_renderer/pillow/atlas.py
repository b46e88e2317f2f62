"""Paints a player's map."""

from PIL import Image, ImageDraw

from hegemon_renderer.pillow.layout import Box, Layout
from hegemon_renderer.scene.model import Scene


def map_area(size: tuple[int, int]) -> Box:
    return Box(0, 0, *size)


def paint_map(scene: Scene, size: tuple[int, int]) -> Image.Image:
    layout = Layout(scene.ground.grid, scene.window, map_area(size))
    image = Image.new("RGB", size)
    draw = ImageDraw.Draw(image)
    width = layout.cell.width
    for plot in scene.plots:
        x, y = layout.centre(plot.tile)
        colour = "steelblue" if plot.landscape == "sea" else "darkseagreen"
        draw.polygon([(x + dx * width, y + dy * width) for dx, dy in layout.cell.corners], colour, "black")
    for banner in scene.banners:
        draw.circle(layout.centre(banner.tile), width / 4, scene.powers[banner.owner].colour)
    for town in scene.towns:
        draw.text(layout.centre(town.tile), town.name, anchor="mm", font_size=32)
    return image
