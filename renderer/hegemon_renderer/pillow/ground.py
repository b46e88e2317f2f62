"""The washes under everything: land, sea, parchment and the dark."""

import numpy as np
from PIL import Image, ImageChops, ImageOps

from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.field import Bytes, Field, floats, layer, shades
from hegemon_renderer.pillow.layout import NEAR
from hegemon_renderer.pillow.palette import CHART_LAND, CHART_SEA, DEEP, NIGHT, SAND, SHALLOW, WASHES, WHITE, faded, mix
from hegemon_renderer.scene.model import LANDSCAPES, Ground, Scene, Sight

_SHORE_INK = (66, 70, 62)
_OPAQUE = [min(255, max(0, (level - 60) * 2)) for level in range(256)]


def paint_ground(field: Field, scene: Scene) -> Image.Image:
    coast = Coast(field, scene)
    sight = layer(scene.ground.sight)
    colours = washes(scene.ground)
    colours[layer(scene.ground.landscape) == LANDSCAPES.index(Landscape.SEA)] = SAND
    colours[sight == Sight.RUMOURED] = CHART_LAND
    sea = ImageOps.colorize(field.blurred(coast.land, 0.6), DEEP, SHALLOW, whitepoint=120)
    image = Image.composite(field.wash(colours, 0.06), sea, coast.land)
    if (sight == Sight.REMEMBERED).any():
        image.paste(faded(image), mask=field.mask((sight == Sight.REMEMBERED) | (sight == Sight.UNKNOWN), 0.07))
    if (sight == Sight.RUMOURED).any():
        torn = floats(field.mask(sight == Sight.RUMOURED, 0.14))
        torn = torn + field.noise(max(0.12, 2 / field.tile), 4) * torn * (1 - torn) * 0.7
        image.paste(parchment(field, coast), mask=shades((torn - 0.5) * 3.5 + 0.5))
    if field.layout.cell.width < NEAR:
        _tint_realms(image, field, coast, scene)
    canvas = field.roughly_enlarged(mottled(field, image))
    coast.paint(canvas, _SHORE_INK, WHITE)
    return canvas


def paint_dark(canvas: Image.Image, field: Field, ground: Ground) -> None:
    unknown = layer(ground.sight) == Sight.UNKNOWN
    if unknown.any():
        canvas.paste(NIGHT, mask=field.roughly_enlarged(field.mask(unknown, 0.15).point(_OPAQUE)))


def washes(ground: Ground) -> Bytes:
    """The colour of each tile."""
    table = np.array([WASHES[landscape] for landscape in LANDSCAPES], np.uint8)
    return table[layer(ground.landscape), layer(ground.climate)]


def parchment(field: Field, coast: Coast) -> Image.Image:
    near = field.blurred(coast.land, max(0.5, 14 / field.layout.cell.width))
    sea = ImageOps.colorize(near, mix(CHART_SEA, CHART_LAND, 0.2), mix(CHART_SEA, DEEP, 0.16), whitepoint=130)
    land = ImageOps.colorize(near, mix(CHART_LAND, (190, 156, 104), 0.26), CHART_LAND, blackpoint=110)
    return Image.composite(land, sea, coast.land)


def mottled(field: Field, image: Image.Image) -> Image.Image:
    """Uneven, as watercolour dries."""
    broad = max(1.3, 90 / field.layout.cell.width)
    stains = 0.976 + field.noise(broad, 5) * 0.016 + field.noise(broad / 6, 6) * 0.01
    return ImageChops.multiply(image, shades(stains).convert("RGB"))


def _tint_realms(image: Image.Image, field: Field, coast: Coast, scene: Scene) -> None:
    """From afar a border is too thin to say whose land is whose."""
    inks = np.zeros((256, 4), np.uint8)
    for nation, power in scene.powers.items():
        inks[nation] = *power.colour, 0 if power.faint else 100
    tints = Image.fromarray(layer(scene.ground.owner).take(field.tiles))
    tints.putpalette(inks.tobytes(), "RGBA")
    tints = tints.convert("RGBA")
    image.paste(tints, mask=ImageChops.multiply(tints.getchannel("A"), coast.land))
