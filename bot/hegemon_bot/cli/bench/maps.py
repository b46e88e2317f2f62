"""Pictures: from a view to encoded bytes, beside Pillow pasting flat hexes and encoding them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from io import BytesIO
from random import Random
from statistics import median
from time import process_time

from msgspec import Struct
from PIL import Image, ImageDraw

from hegemon_bot.cli.output import progress
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.systems.fog import view_for
from hegemon_engine.view import View
from hegemon_renderer.maps import camera_on, draw_map, home_camera

_SIZE, _HEX_WIDTH, _ROW_PITCH = (1600, 1200), 64, 55
_GROUNDS = ("#3b6ea5", "#7fb24d", "#c9b66b", "#2f6b3a", "#8d7b5a", "#e3d29a", "#b9c4c0", "#6e6e6e")


class MapTimes(Struct):
    cpu_ms: float
    """The median, once its sprites are drawn."""
    first_ms: float
    kib: int
    to_floor: float
    """Its time over that of `floor_png`."""


def time_maps(usual: SavedGame, large: SavedGame, repeats: int) -> dict[str, MapTimes]:
    """The pictures take turns, so that a busy machine slows all alike."""
    home, world = _leaders_view(usual), _leaders_view(large)
    pictures: dict[str, Callable[[], bytes]] = {
        "fogged_map": lambda: draw_map(home, home_camera(home), size=_SIZE).data,
        "whole_100x100_map": lambda: draw_map(world, camera_on(world, ()), size=_SIZE).data,
        "floor_png": lambda: _bare_picture("PNG", compress_level=1),
        "floor_jpeg": lambda: _bare_picture("JPEG", quality=85),
    }
    times, sizes = defaultdict[str, list[float]](list), dict[str, int]()
    for _ in progress(range(repeats + 1), repeats + 1, "Drawing"):
        for name, draw in pictures.items():
            began = process_time()
            sizes[name] = len(draw())
            times[name].append((process_time() - began) * 1000)
    warm = {name: median(each[1:]) for name, each in times.items()}
    return {
        name: MapTimes(round(ms, 1), round(times[name][0], 1), sizes[name] // 1024, round(ms / warm["floor_png"], 2))
        for name, ms in warm.items()
    }


def _leaders_view(game: SavedGame) -> View:
    leader = max(game.world.standings, key=lambda nation: len(game.world.cities_of(nation)))
    return view_for(game.world, leader, game.rules)


def _bare_picture(kind: str, **options: int) -> bytes:
    canvas, random, file = Image.new("RGB", _SIZE), Random(0), BytesIO()
    for row, y in enumerate(range(0, _SIZE[1], _ROW_PITCH)):
        for x in range(row % 2 * _HEX_WIDTH // 2, _SIZE[0], _HEX_WIDTH):
            sprite = _flat_hex(random.choice(_GROUNDS))
            canvas.paste(sprite, (x, y), sprite)
    canvas.save(file, kind, **options)
    return file.getvalue()


@cache
def _flat_hex(colour: str) -> Image.Image:
    """Drawn large and reduced, for smooth edges."""
    sprite = Image.new("RGBA", (256, 296))
    ImageDraw.Draw(sprite).regular_polygon((128, 148, 148), 6, rotation=30, fill=colour, outline="#222", width=4)
    return sprite.reduce(256 // _HEX_WIDTH)
