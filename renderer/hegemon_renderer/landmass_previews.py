"""A ready-made landmass, as it is known before any world is made of it."""

from io import BytesIO

from PIL import Image

from hegemon_engine.ruleset.maps import Landmass
from hegemon_renderer.pictures import Picture

SEA, LAND, RANGE = (43, 87, 126), (216, 201, 155), (122, 101, 80)
WIDTH = 900


def draw_sketch(land: Landmass) -> Picture:
    rows = land.rows
    size = (WIDTH, WIDTH * len(rows) // len(rows[0]))
    image = Image.new("RGB", size, LAND)
    for sign, colour in (("^", RANGE), ("~", SEA)):
        cells = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(255 * (each == sign) for each in "".join(rows)))
        rounded = cells.resize(size, Image.Resampling.BICUBIC).point(lambda level: (level - 112) * 8)
        image.paste(colour, mask=rounded)
    image.save(data := BytesIO(), "JPEG", quality=90)
    return Picture(data.getvalue(), "land.jpg", f"The coast of {land.name}. {land.summary}")
