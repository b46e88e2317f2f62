"""Paints the frames of a time-lapse: the political chart, small, under its year and over each realm's share."""

from collections import Counter
from math import ceil

from PIL import Image, ImageDraw

from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.buildings import free_symbol, town_symbol
from hegemon_renderer.pillow.chart import aged, lands, neatline, tint
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.field import Field
from hegemon_renderer.pillow.ground import mottled, parchment
from hegemon_renderer.pillow.layout import Box, Layout, Space
from hegemon_renderer.pillow.palette import CHART_LAND, INK, PAPER, SEPIA, darker, ink_on, mix
from hegemon_renderer.pillow.tokens import haloed
from hegemon_renderer.scene.camera import Window
from hegemon_renderer.scene.model import Scene

_WIDTH, _MARGIN, _HEAD, _FOOT, _SEA_ROOM, _LOWEST, _TALLEST = 880, 28, 112, 92, 8, 380, 620
_MOST_NAMED = 12


class Reel:
    """Made from the last scene. Its land and sea are painted once, and its largest realms are named throughout."""

    def __init__(self, scene: Scene) -> None:
        land, room = lands(scene), _WIDTH - 2 * (_MARGIN + _SEA_ROOM)
        height = min(_TALLEST, max(_LOWEST, round(room * land.height / land.width)))
        self._sheet = sheet = Box(_MARGIN, _HEAD, _WIDTH - _MARGIN, _HEAD + height + 2 * _SEA_ROOM)
        width = max(land.width, land.height * room / height)
        window = Window(land.x, land.y, width, width * height / room)
        # Tiles are whole pixels wide, so the world is painted a little too large and then reduced.
        self._scale = scale = (ceil(room / width) + 0.01) * width / room
        size = round(sheet.width * scale), round(sheet.height * scale)
        area = Box.around((size[0] / 2, size[1] / 2), (ceil(room * scale), height * scale))
        self._layout = Layout(scene.ground.grid, window, area)
        self._field = Field(self._layout, size, 1)
        self._coast = Coast(self._field, scene)
        self._ground = aged(mottled(self._field, parchment(self._field, self._coast)), self._field)
        self._blank = Image.new("RGB", (_WIDTH, sheet.bottom + _FOOT), PAPER)
        neatline(self._blank, sheet)
        held = _tiles_held(scene)
        self._named = sorted(scene.powers.keys() - {FREE}, key=lambda nation: -held[nation])[:_MOST_NAMED]

    def frame(self, scene: Scene, year: str, era: str, progress: float) -> Image.Image:
        world = self._ground.copy()
        tint(world, self._field, self._coast, scene)
        self._coast.paint(world, darker(SEPIA, 0.4), (56, 88, 96))
        self._towns(world, scene)
        world = world.resize((self._sheet.width, self._sheet.height), Image.Resampling.BICUBIC)
        self._names(world, scene)
        canvas = self._blank.copy()
        canvas.paste(world, self._sheet[:2])
        self._head(canvas, year, era, progress)
        self._shares(canvas, scene)
        return canvas

    def _towns(self, world: Image.Image, scene: Scene) -> None:
        radius = round(min(6, 1.5 + self._layout.cell.width * 0.16))
        for town in scene.towns:
            power = scene.powers[town.owner]
            symbol = free_symbol(radius) if power.faint else town_symbol(radius, power.colour, town.capital)
            symbol.stamp(world, self._layout.centre(town.tile))

    def _names(self, world: Image.Image, scene: Scene) -> None:
        """By the capital, so that a name keeps still while its realm moves."""
        space = Space(Box(4, 4, world.width - 4, world.height - 4))
        for town in scene.towns:
            if town.capital and town.owner in self._named:
                power = scene.powers[town.owner]
                x, y = (length / self._scale for length in self._layout.centre(town.tile))
                size = 27 if len(scene.powers) <= 9 else 23
                label = haloed(power.name.upper(), size, darker(power.colour, 0.7), "bold")
                if box := space.claim(label.image.size, [(x, y + rise) for rise in (-25, 25, -44, 44)]):
                    label.stamp(world, box.centre)

    def _head(self, canvas: Image.Image, year: str, era: str, progress: float) -> None:
        left, right, draw = _MARGIN - 16, _WIDTH - _MARGIN + 16, ImageDraw.Draw(canvas)
        title, aside = lettering.text(year, 54), lettering.text(era, 32, "italic")
        lettering.write(canvas, (left + title.width / 2, 38), title, INK)
        lettering.write(canvas, (right - aside.width / 2, 43), aside, SEPIA)
        draw.rounded_rectangle((left, 74, right, 82), 4, mix(PAPER, SEPIA, 0.25))
        draw.rounded_rectangle((left, 74, left + 8 + round((right - left - 8) * progress), 82), 4, SEPIA)

    def _shares(self, canvas: Image.Image, scene: Scene) -> None:
        """Of the land that is tinted."""
        held = _tiles_held(scene)
        caption = lettering.text("Land", 28, "italic")
        bar = Box(caption.width + 18, self._sheet.bottom + 32, _WIDTH - _MARGIN + 18, canvas.height - 14)
        draw, x = ImageDraw.Draw(canvas), float(bar.left)
        lettering.write(canvas, (10 + caption.width / 2, bar.centre[1]), caption, SEPIA)
        draw.rectangle(bar, CHART_LAND)
        for nation, tiles in sorted(held.items()):
            power, width = scene.powers[nation], bar.width * tiles / held.total()
            draw.rectangle((round(x), bar.top, round(x + width), bar.bottom), power.colour, INK)
            share = f"{tiles / held.total():.0%}"
            labels = (lettering.text(words, 25) for words in (f"{power.name} {share}", share))
            if label := next((each for each in labels if each.width < width - 4), None):
                lettering.write(canvas, (x + width / 2, bar.centre[1]), label, ink_on(power.colour))
            x += width
        draw.rectangle(bar, outline=INK, width=2)


def _tiles_held(scene: Scene) -> Counter[NationId]:
    held = Counter(scene.ground.owner)
    del held[NOBODY]
    if scene.powers[FREE].faint:
        del held[FREE]
    return held
