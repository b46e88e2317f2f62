"""Paints the frames of a time-lapse: the political chart, small, over each realm's share of the land."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from PIL import Image, ImageDraw

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_renderer.pillow import flashes, heraldry, lettering
from hegemon_renderer.pillow.buildings import free_symbol, town_symbol
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.film import INNER, Mount
from hegemon_renderer.pillow.ground import mottled, parchment
from hegemon_renderer.pillow.layout import Box, Layout, Point, Space
from hegemon_renderer.pillow.palette import CHART_LAND, INK, RED, SEPIA, darker, ink_on
from hegemon_renderer.pillow.political_map import aged, lands, tint
from hegemon_renderer.pillow.sampling import Field
from hegemon_renderer.pillow.tokens import haloed
from hegemon_renderer.scene.camera import Window
from hegemon_renderer.scene.model import Scene

_SEA_ROOM, _LOWEST, _TALLEST, _SHARES = 8, 380, 620, 56
_MOST_NAMED = 12
_ROOMY = 8
"""Pixels for a tile."""


class Reel:
    """Made from the last scene. Its land and sea are painted once, and its largest realms are named throughout."""

    def __init__(self, scene: Scene) -> None:
        land, room = lands(scene), INNER - 2 * _SEA_ROOM
        height = min(_TALLEST, max(_LOWEST, round(room * land.height / land.width)))
        self._mount = Mount(height + 2 * _SEA_ROOM, _SHARES)
        self._sheet = sheet = self._mount.window
        width = max(land.width, land.height * room / height)
        window = Window(land.x, land.y, width, width * height / room)
        # Tiles are whole pixels wide, which would waste much of the sheet on small ones. Those are painted a little
        # too large, and every frame is then reduced.
        self._scale = scale = 1 if room >= _ROOMY * width else (ceil(room / width) + 0.01) * width / room
        size = round(sheet.width * scale), round(sheet.height * scale)
        area = Box.around((size[0] / 2, size[1] / 2), (ceil(room * scale), height * scale))
        self._layout = Layout(scene.ground.grid, window, area)
        self._field = Field(self._layout, size, 1)
        self._coast = Coast(self._field, scene)
        self._ground = aged(mottled(self._field, parchment(self._field, self._coast)), self._field)
        self._coast.paint(self._ground, darker(SEPIA, 0.4), (56, 88, 96))
        held = _tiles_held(scene)
        self._named = sorted(scene.powers.keys() - {FREE}, key=lambda nation: -held[nation])[:_MOST_NAMED]

    def frame(self, scene: Scene, taken: Iterable[Tile], words: tuple[str, str, str], progress: float) -> Image.Image:
        """The `words` are its title, aside and caption. Cities lately `taken` are ringed."""
        world = self._ground.copy()
        tint(world, self._field, self._coast, scene)
        world = world.resize((self._sheet.width, self._sheet.height), Image.Resampling.HAMMING)
        self._towns(world, scene)
        self._names(world, scene)
        for tile in taken:
            flashes.ripple(14, RED, 5).stamp(world, self._at(tile))
        canvas = self._mount.around(world, words[0], words[1], progress, words[2])
        self._shares(canvas, scene)
        return canvas

    def _at(self, tile: Tile) -> Point:
        x, y = self._layout.centre(tile)
        return x / self._scale, y / self._scale

    def _towns(self, world: Image.Image, scene: Scene) -> None:
        radius = round(min(6, 2 + self._layout.cell.width * 0.16))
        for town in scene.towns:
            power = scene.powers[town.owner]
            symbol = free_symbol(radius) if power.faint else town_symbol(radius, power.colour, town.capital)
            symbol.stamp(world, self._at(town.tile))

    def _names(self, world: Image.Image, scene: Scene) -> None:
        """By the capital, so that a name keeps still while its realm moves."""
        space = Space(Box(4, 4, world.width - 4, world.height - 4))
        for town in scene.towns:
            if town.capital and town.owner in self._named:
                power, (x, y) = scene.powers[town.owner], self._at(town.tile)
                size = 25 if len(scene.powers) <= 9 else 22
                label = haloed(power.name.upper(), size, darker(power.colour, 0.7), "bold")
                if box := space.claim(label.image.size, [(x, y + rise) for rise in (-23, 23, -42, 42)]):
                    label.stamp(world, box.centre)

    def _shares(self, canvas: Image.Image, scene: Scene) -> None:
        """Of the land that is tinted. Each has its arms, and its figure if there is room."""
        held, (left, _, right, top) = _tiles_held(scene), self._sheet
        bar = Box(left - 3, top + 10, right + 2, top + _SHARES)
        draw, x = ImageDraw.Draw(canvas), float(bar.left)
        draw.rectangle(bar, CHART_LAND)
        for nation, tiles in sorted(held.items()):
            power, width = scene.powers[nation], bar.width * tiles / held.total()
            draw.rectangle((round(x), bar.top, round(x + width), bar.bottom), power.colour, INK)
            share, shield = lettering.text(f"{tiles / held.total():.0%}", 25), heraldry.shield(power, 38)
            figure = share.width * (share.width + 38 < width)
            if width > 34:
                shield.stamp(canvas, (x + (width - figure) / 2, bar.centre[1]))
            if figure:
                lettering.write(canvas, (x + width / 2 + 18, bar.centre[1]), share, ink_on(power.colour))
            x += width
        draw.rectangle(bar, outline=INK, width=2)


def _tiles_held(scene: Scene) -> Counter[NationId]:
    held = Counter(scene.ground.owner)
    del held[NOBODY]
    if scene.powers[FREE].faint:
        del held[FREE]
    return held
