"""Samples the map coarsely and a little askew, so that tiles melt into natural shapes."""

from functools import cached_property, lru_cache
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from hegemon_engine.core.grid import Shape
from hegemon_renderer.pillow.layout import Layout
from hegemon_renderer.scene.model import Colour

Floats = NDArray[np.floating]
Bytes = NDArray[np.uint8]

_LATTICE = np.random.default_rng(1).uniform(-1, 1, (256, 256)).astype(np.float32)


class Field:
    """One sample for every `step` pixels of a picture. Past the map's edge, the outermost tiles go on."""

    def __init__(self, layout: Layout, size: tuple[int, int], step: int) -> None:
        self.layout, self.picture, self.step = layout, size, step
        self.size = ceil(size[0] / step), ceil(size[1] / step)
        self.tile = layout.cell.width / step
        """A tile's width in samples."""
        sway = 0.13 if layout.cell.shape is Shape.HEX else 0.17
        x = ((np.arange(self.size[0], dtype=np.float32) + 0.5) * step - layout.world.left) / layout.cell.width
        y = ((np.arange(self.size[1], dtype=np.float32) + 0.5) * step - layout.world.top) / layout.cell.pitch
        self._places = x[None, :], y[:, None]
        self.tiles = self._tiles(x + sway * self.noise(0.7, 1), y[:, None] + sway * self.noise(0.7, 2))

    @cached_property
    def true_tiles(self) -> NDArray[np.intp]:
        """Not askew: for what must keep to the grid."""
        return self._tiles(*self._places)

    def noise(self, wavelength: float, seed: int, stretch: float = 1) -> Floats:
        """Smooth values from about -1 to 1 that stay with the land when the camera moves."""
        across, down = wavelength * self.layout.cell.width * stretch, wavelength * self.layout.cell.pitch
        left, top = -self.layout.world.left / across, -self.layout.world.top / down
        width, height = self.size[0] * self.step / across, self.size[1] * self.step / down
        columns = np.arange(floor(left) - 2, ceil(left + width) + 3) + 37 * seed
        rows = np.arange(floor(top) - 2, ceil(top + height) + 3) + 91 * seed
        patch = Image.fromarray(_LATTICE[np.ix_(rows % 256, columns % 256)])
        box = left % 1 + 2, top % 1 + 2, left % 1 + 2 + width, top % 1 + 2 + height
        return np.asarray(patch.resize(self.size, Image.Resampling.BICUBIC, box))

    def mask(self, chosen: NDArray[np.bool_], blur: float) -> Image.Image:
        """White over the chosen tiles, blurred by so many tile widths."""
        return self.blurred(Image.fromarray((chosen.astype(np.uint8) * 255).take(self.tiles)), blur)

    def wash(self, colours: Bytes, blur: float) -> Image.Image:
        """Each tile in its colour."""
        packed = np.pad(colours, ((0, 0), (0, 1))).view(np.uint32).take(self.tiles)
        return self.blurred(Image.frombytes("RGB", self.size, packed.tobytes(), "raw", "RGBX"), blur)

    def blurred(self, image: Image.Image, blur: float) -> Image.Image:
        radius = max(0.6, blur * self.tile)
        return image.filter(ImageFilter.GaussianBlur(radius) if radius > 1.6 else ImageFilter.BoxBlur(radius * 1.3))

    def enlarged(self, image: Image.Image) -> Image.Image:
        box = 0, 0, self.picture[0] / self.step, self.picture[1] / self.step
        return image.resize(self.picture, Image.Resampling.BILINEAR, box)

    def roughly_enlarged(self, image: Image.Image) -> Image.Image:
        """A third of the work, and as good for a soft wash."""
        if self.step < 3:
            return self.enlarged(image)
        box = 0, 0, self.picture[0] / self.step, self.picture[1] / self.step
        half = image.resize((self.picture[0] // 2, self.picture[1] // 2), Image.Resampling.BILINEAR, box)
        return half.resize(self.picture, Image.Resampling.NEAREST)

    def _tiles(self, x: Floats, y: Floats) -> NDArray[np.intp]:
        grid = self.layout.grid
        if grid.shape is Shape.HEX:
            even, odd = np.floor((y + 0.5) / 2) * 2, np.floor((y - 0.5) / 2) * 2 + 1
            across = np.abs(x - np.floor(x) - 0.5)
            nearer = across**2 + 0.75 * (y - even - 0.5) ** 2 < (0.5 - across) ** 2 + 0.75 * (y - odd - 0.5) ** 2
            x, y = np.where(nearer, x, x - 0.5), np.where(nearer, even, odd)
        rows, columns = np.clip(y, 0, grid.height - 1), np.clip(x, 0, grid.width - 1)
        return np.asarray(np.floor(rows) * grid.width + np.floor(columns), dtype=np.intp)


def layer(tiles: bytes) -> Bytes:
    return np.frombuffer(tiles, np.uint8)


def floats(image: Image.Image) -> Floats:
    return np.asarray(image, np.float32) / 255


def shades(values: Floats) -> Image.Image:
    """Values from 0 to 1 as a mask."""
    return Image.fromarray((np.clip(values, 0, 1) * 255).astype(np.uint8))


def graded(levels: Image.Image, low: Colour, high: Colour, start: int = 0, end: int = 255) -> Image.Image:
    """One colour up to the level `start`, and the other from `end`."""
    image = levels.copy()
    image.putpalette(_gradient(low, high, start, end))
    return image.convert("RGB")


@lru_cache(maxsize=16)
def _gradient(low: Colour, high: Colour, start: int, end: int) -> bytes:
    channels = [np.interp(np.arange(256), (start, end), ends) for ends in zip(low, high, strict=True)]
    return np.stack(channels, 1).round().astype(np.uint8).tobytes()
