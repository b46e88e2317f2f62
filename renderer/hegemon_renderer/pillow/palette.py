"""The inks and washes that every picture shares."""

from PIL import Image

from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.scene.model import Colour

INK: Colour = (44, 35, 30)
SEPIA: Colour = (112, 84, 56)
PAPER: Colour = (246, 237, 214)
WHITE: Colour = (255, 252, 243)
NIGHT: Colour = (17, 19, 25)
GOLD: Colour = (255, 205, 56)
RED: Colour = (222, 38, 34)
STONE: Colour = (205, 198, 182)
TIMBER: Colour = (128, 88, 52)

SAND: Colour = (238, 222, 170)
DEEP: Colour = (66, 134, 172)
SHALLOW: Colour = (132, 200, 208)
RIVER: Colour = (104, 184, 214)
CHART_LAND: Colour = (242, 231, 203)
CHART_SEA: Colour = (190, 207, 200)

WASHES: dict[Landscape, tuple[Colour, Colour, Colour]] = {
    Landscape.SEA: (DEEP, DEEP, DEEP),
    Landscape.MEADOW: ((160, 192, 142), (156, 194, 108), (174, 196, 100)),
    Landscape.STEPPE: ((200, 200, 150), (210, 202, 118), (222, 198, 112)),
    Landscape.DESERT: ((226, 214, 178), (242, 212, 140), (246, 204, 124)),
    Landscape.TUNDRA: ((216, 228, 214), (200, 214, 188), (198, 206, 174)),
    Landscape.FOREST: ((122, 160, 128), (108, 158, 86), (100, 158, 76)),
    Landscape.HILLS: ((176, 188, 156), (178, 184, 112), (208, 182, 116)),
    Landscape.MOUNTAINS: ((186, 192, 188), (170, 166, 134), (198, 168, 124)),
}
"""The ground's colour in the cold, temperate and hot climates."""

# Leaves a third of the colour, and veils it in grey.
_FADE = (0.38, 0.24, 0.05, 49, 0.12, 0.5, 0.05, 49, 0.12, 0.24, 0.31, 52)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, (24, 24, 36), share)


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 252, 226), share)


def ink_on(colour: Colour) -> Colour:
    """The colour in which to write on this one."""
    red, green, blue = colour
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else WHITE


def faded(image: Image.Image) -> Image.Image:
    """As land looks when it is remembered but out of sight."""
    grey = image.convert("RGB").convert("RGB", _FADE)
    if image.mode == "RGBA":
        grey.putalpha(image.getchannel("A"))
    return grey
