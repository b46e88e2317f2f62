"""The washes under everything: land in relief, snow, sea, parchment and the dark."""

import numpy as np
from PIL import Image, ImageChops

from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.palette import (
    CHART_LAND,
    CHART_SEA,
    DEEP,
    NIGHT,
    SAND,
    SHALLOW,
    SNOW,
    UNSEEN,
    WHITE,
    faded,
    mix,
    wash_of,
)
from hegemon_renderer.pillow.sampling import Bytes, Field, floats, graded, layer, shades
from hegemon_renderer.scene.model import LANDSCAPES, Ground, Sight

_SHORE_INK = (72, 84, 82)
_OPAQUE = [min(255, max(0, (level - 60) * 2)) for level in range(256)]
_SEA = LANDSCAPES.index(Landscape.SEA)
_COLOURS = np.array(
    [[[wash_of(each, climate, snow) for snow in range(3)] for climate in Climate] for each in LANDSCAPES], np.uint8
)
_HEIGHTS = {Landscape.SEA: 0, Landscape.HILLS: 120, Landscape.MOUNTAINS: 255, Landscape.FOREST: 52}
_HEIGHT = np.array([_HEIGHTS.get(landscape, 34) for landscape in LANDSCAPES], np.uint8)
_BARE_LAND, _BARE_SEA, _BARE_SHALLOW = (252, 246, 230), (176, 208, 220), (208, 230, 230)


def ground_washes(field: Field, coast: Coast, ground: Ground, *, bare: bool, fogged: bool) -> Image.Image:
    """In the field's samples. Bare ground has next to no colour, and waits for a layer's."""
    sight = layer(ground.sight)
    near = set(np.flatnonzero(np.bincount(sight.take(field.tiles[::2, ::2]).ravel())).tolist())
    colours = washes(ground)
    colours[layer(ground.landscape) == _SEA] = SAND
    if bare:
        colours = (colours * 0.08 + np.multiply(_BARE_LAND, 0.92)).astype(np.uint8)
    colours[sight == Sight.RUMOURED] = CHART_LAND
    land = field.wash(colours, 0.07)
    if ground.snow and not bare:
        _drifts(land, field, ground)
    offing = field.blurred(coast.land, max(0.6, 14 / field.layout.cell.width))
    image = graded(offing, *((_BARE_SEA, _BARE_SHALLOW) if bare else (DEEP, SHALLOW)), end=125)
    image.paste(land, mask=coast.land)
    if fogged and Sight.REMEMBERED in near:
        hidden = field.mask(sight != Sight.SEEN, 0.07)
        image.paste(Image.blend(image, Image.new("RGB", image.size, UNSEEN), 0.62) if bare else faded(image), hidden)
    if Sight.RUMOURED in near:
        torn = floats(field.mask(sight == Sight.RUMOURED, 0.14))
        torn = torn + field.noise(max(0.12, 2 / field.tile), 4) * torn * (1 - torn) * 0.7
        image.paste(_parchment(offing, coast), mask=shades((torn - 0.5) * 3.5 + 0.5))
    return _in_relief(image, field, ground, 0.5 if bare else 1)


def finish_ground(image: Image.Image, field: Field, coast: Coast, ground: Ground) -> Image.Image:
    """The washes at full size, with the dark over them and the shore inked."""
    known = None
    if (unknown := layer(ground.sight) == Sight.UNKNOWN).any():
        dark = field.mask(unknown, 0.15).point(_OPAQUE)
        clouds = shades(0.5 + field.noise(max(1.6, 120 / field.layout.cell.width), 9) * 0.4)
        image.paste(graded(clouds, mix(NIGHT, (0, 0, 0), 0.07), mix(NIGHT, DEEP, 0.03)), mask=dark)
        known = ImageChops.invert(dark)
    canvas = field.roughly_enlarged(image)
    coast.paint(canvas, _SHORE_INK, WHITE, known)
    return canvas


def washes(ground: Ground) -> Bytes:
    """The colour of each tile."""
    snow = layer(ground.snow) if ground.snow else 0
    colours: Bytes = _COLOURS[layer(ground.landscape), layer(ground.climate), snow]
    return colours


def parchment(field: Field, coast: Coast) -> Image.Image:
    return _parchment(field.blurred(coast.land, max(0.5, 14 / field.layout.cell.width)), coast)


def mottled(field: Field, image: Image.Image) -> Image.Image:
    """Uneven, as watercolour dries."""
    broad = max(1.3, 90 / field.layout.cell.width)
    stains = 0.976 + field.noise(broad, 5) * 0.016 + field.noise(broad / 6, 6) * 0.01
    return ImageChops.multiply(image, shades(stains).convert("RGB"))


def _parchment(offing: Image.Image, coast: Coast) -> Image.Image:
    image = graded(offing, mix(CHART_SEA, CHART_LAND, 0.2), mix(CHART_SEA, DEEP, 0.16), end=130)
    image.paste(graded(offing, mix(CHART_LAND, (190, 156, 104), 0.26), CHART_LAND, start=110), mask=coast.land)
    return image


def _drifts(land: Image.Image, field: Field, ground: Ground) -> None:
    """Thin snow lies in streaks, as the wind left it."""
    streaks = field.noise(max(0.15, 2.4 / field.tile), 10, stretch=4)
    land.paste(
        SNOW, mask=shades(floats(field.mask(layer(ground.snow) > 0, 0.1)) * np.clip(streaks * 0.8 + 0.3, 0, 0.5))
    )


def _in_relief(image: Image.Image, field: Field, ground: Ground, strength: float) -> Image.Image:
    """Lit from the north-west. Even the plains roll a little; the sea and the unexplored lie flat."""
    heights = _HEIGHT[layer(ground.landscape)] * (layer(ground.sight) > Sight.RUMOURED)
    height = floats(field.blurred(Image.fromarray(heights.take(field.tiles)), 0.26))
    rolling = field.noise(max(0.55, 5 / field.tile), 5)
    height = height * 0.8 + rolling * np.minimum(height, 0.3) * 0.42
    light = np.full(height.shape, 0.5, np.float32)
    light[1:-1, 1:-1] += (height[2:, 2:] - height[:-2, :-2]) * (max(field.tile, 6) * 0.034 * strength)
    light += rolling * 0.006
    return ImageChops.add(image, shades(np.clip(light, 0.39, 0.57)).convert("RGB"), offset=-127)
