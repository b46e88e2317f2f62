"""The coast: a beach, an inked shore and the water lines of an engraved chart."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from hegemon_engine.core.grid import Shape
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow.layout import Box
from hegemon_renderer.pillow.palette import SAND, WHITE
from hegemon_renderer.pillow.sampling import Field, floats, layer, shades
from hegemon_renderer.scene.model import LANDSCAPES, Colour, Scene, Sight

_SHORE = 64
"""The level at which land meets water. Levels rise evenly from there to 255, out to sea."""
_BLOCK = 40
"""In pixels."""


class Coast:
    def __init__(self, field: Field, scene: Scene) -> None:
        self._field = field
        self._reach = max(field.layout.cell.width * 0.45, 20)
        softness = max(0.8 / field.tile, 0.15 if field.layout.cell.shape is Shape.HEX else 0.21)
        dry = layer(scene.ground.landscape) != LANDSCAPES.index(Landscape.SEA)
        known = layer(scene.ground.sight) != Sight.UNKNOWN
        land = floats(field.blurred(self._with_estuaries(field.mask(dry, 0), scene), softness))
        if not known.all():
            land = np.minimum(1, land / np.maximum(floats(field.mask(known, softness)), 0.02))
        land = land + field.noise(max(0.2, 3 / field.tile), 3) * land * (1 - land) * 0.36
        self.land = shades((land - 0.5) * softness * field.tile * 2.5 + 0.5)
        """A mask, in the field's samples."""
        per_sample = (255 - _SHORE) / self._reach * field.step
        levels = _SHORE + (0.5 - land) * softness * field.tile * 2.5 * per_sample
        levels = np.where(land < 0.2, 255, np.where(land > 0.97, 0, np.clip(levels, 0, 255))).astype(np.int16)
        offshore = land < 0.2
        for _ in range(ceil(self._reach / field.step)):
            _spread(levels, offshore, per_sample)
        self._levels = Image.fromarray(levels.astype(np.uint8)).filter(ImageFilter.BoxBlur(0.8))

    def paint(self, canvas: Image.Image, ink: Colour, ripples: Colour, known: Image.Image | None = None) -> None:
        """Only where the mask `known` lets it, which is in the field's samples."""
        step, profile = self._field.step, _profile(self._reach, self._field.layout.cell.width, ink, ripples)
        for box in self._stretches(known):
            size = box.width * step, box.height * step
            lines = self._levels.resize(size, Image.Resampling.BILINEAR, box)
            lines.putpalette(profile, "RGBA")
            mask = lines = lines.convert("RGBA")
            if known and known.crop(box).getextrema() != (255, 255):
                mask = ImageChops.multiply(lines.getchannel("A"), known.resize(size, Image.Resampling.BILINEAR, box))
            canvas.paste(lines, (box.left * step, box.top * step), mask)

    def _stretches(self, known: Image.Image | None) -> Iterator[Box]:
        """Runs of blocks with a shore in them. Most of a picture has none, and is spared the work."""
        levels, side = np.asarray(self._levels), max(4, _BLOCK // self._field.step)
        down, across = levels.shape
        inked = (levels > 2) & (levels < 236)
        if known:
            inked &= np.asarray(known) > 0
        for top in range(0, down, side):
            near = inked[max(0, top - 1) : top + side + 1].any(0)
            blocks = np.logical_or.reduceat(np.convolve(near, (1, 1, 1), "same") > 0, range(0, across, side))
            ends = (np.flatnonzero(np.diff(blocks, prepend=False, append=False)) * side).tolist()
            for left, right in zip(ends[::2], ends[1::2], strict=True):
                yield Box(left, top, min(right, across), min(top + side, down))

    def _with_estuaries(self, land: Image.Image, scene: Scene) -> Image.Image:
        """The sea reaches in to every river's end, wherever the shore happens to wander."""
        draw, layout, step = ImageDraw.Draw(land), self._field.layout, self._field.step
        for plot in (plot for plot in scene.plots if plot.mouths):
            x, y = layout.centre(plot.tile)
            for way, (dx, dy) in enumerate(layout.cell.steps):
                if plot.mouths >> way & 1:
                    ends = [(x + dx * far * layout.cell.width, y + dy * far * layout.cell.width) for far in (0.36, 0.9)]
                    draw.line([(px / step, py / step) for px, py in ends], 0, round(self._field.tile * 0.42))
        return land


def _spread(levels: np.ndarray, offshore: np.ndarray, rise: float) -> None:
    """Carry the distance from the shore one sample further out."""
    straight, slanting = levels + round(rise), levels + round(rise * 1.38)
    nearest = levels.copy()
    early, late, every = slice(None, -1), slice(1, None), slice(None)
    for to, source in ((early, late), (late, early)):
        np.minimum(nearest[to, every], straight[source, every], out=nearest[to, every])
        np.minimum(nearest[every, to], straight[every, source], out=nearest[every, to])
        np.minimum(nearest[to, early], slanting[source, late], out=nearest[to, early])
        np.minimum(nearest[to, late], slanting[source, early], out=nearest[to, late])
    np.copyto(levels, nearest, where=offshore)


@lru_cache(maxsize=32)
def _profile(reach: float, tile: int, ink: Colour, ripples: Colour) -> bytes:
    """The colour and opacity of each level."""
    offshore = (np.arange(256) - _SHORE) * reach / (255 - _SHORE)
    weight = min(1.5, 0.75 + tile / 200)

    def stroke(at: float, half: float, strength: float) -> np.ndarray:
        return np.clip(half + 0.5 - np.abs(offshore - at), 0, 1) * strength

    beach = tile * 0.075
    coats = [
        (SAND, np.clip(1.6 * (1 + offshore / beach), 0, 0.8) * (offshore < 0)),
        (WHITE, np.clip(1 - offshore / (reach * 0.22), 0, 1) * 0.6 * (offshore >= 0)),
        (ripples, stroke(reach * 0.28, weight * 0.7, 0.42)),
        (ripples, stroke(reach * 0.54, weight * 0.6, 0.27)),
        (ripples, stroke(reach * 0.84, weight * 0.55, 0.14)),
        (ink, stroke(0, weight, 0.9)),
    ]
    strip = Image.new("RGBA", (256, 1))
    for colour, opacity in coats:
        coat = Image.new("RGBA", strip.size, colour)
        coat.putalpha(shades(opacity[None, :]))
        strip.alpha_composite(coat)
    return strip.tobytes()
