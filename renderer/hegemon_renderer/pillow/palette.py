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
DEEP: Colour = (58, 124, 164)
SHALLOW: Colour = (132, 200, 208)
RIVER: Colour = (104, 184, 214)
CHART_LAND: Colour = (238, 223, 186)
CHART_SEA: Colour = (184, 199, 188)

WASHES: dict[Landscape, tuple[Colour, Colour, Colour]] = {
    Landscape.SEA: (DEEP, DEEP, DEEP),
    Landscape.MEADOW: ((160, 192, 142), (150, 192, 100), (170, 192, 88)),
    Landscape.STEPPE: ((200, 200, 150), (210, 202, 118), (222, 198, 112)),
    Landscape.DESERT: ((226, 214, 178), (240, 216, 154), (244, 210, 140)),
    Landscape.TUNDRA: ((226, 232, 228), (206, 214, 198), (200, 206, 182)),
    Landscape.FOREST: ((122, 160, 128), (108, 158, 86), (100, 158, 76)),
    Landscape.HILLS: ((176, 188, 156), (178, 184, 112), (208, 182, 116)),
    Landscape.MOUNTAINS: ((186, 192, 188), (170, 166, 134), (198, 168, 124)),
}
"""The ground's colour in the cold, temperate and hot climates."""

# Leaves a quarter of the colour, and dims what is left.
_FADE = (0.36, 0.31, 0.06, 26, 0.16, 0.51, 0.06, 26, 0.16, 0.31, 0.26, 30)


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
