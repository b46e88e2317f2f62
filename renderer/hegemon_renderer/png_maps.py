"""Reads a map that was painted as a PNG: a pixel is a tile, of the sign whose colour is nearest."""

import struct
from io import BytesIO

import numpy as np
from PIL import Image

from hegemon_engine.ruleset.map_text import CITY, RIVER, START
from hegemon_engine.ruleset.maps import LONGEST_SIDE
from hegemon_engine.ruleset.parsing import LARGEST_FILE, UnreadableError

PALETTE = {
    "~": "#0000ff",
    ".": "#40c040",
    ",": "#c0c040",
    ":": "#ffe080",
    "*": "#ffffff",
    "f": "#006000",
    "n": "#a06020",
    "^": "#606060",
    RIVER: "#00ffff",
    START: "#ff00ff",
    CITY: "#ff0000",
}

_PNG = b"\x89PNG\r\n\x1a\n"
_OTHERS = (b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*")
_HEADER = struct.Struct(">8s4x4sII")


def is_picture(data: bytes) -> bool:
    return data.startswith((_PNG[:4], *_OTHERS))


def signs_in(data: bytes) -> str:
    """A line for each row. What is transparent is sea. Raises `UnreadableError`, for size before any decoding."""
    magic, chunk, width, height = _HEADER.unpack_from(data[: _HEADER.size].ljust(_HEADER.size))
    if (magic, chunk) != (_PNG, b"IHDR"):
        raise UnreadableError("It is a picture, but not a PNG. Save it as a PNG, with one pixel for each tile.")
    if max(width, height) > LONGEST_SIDE:
        raise UnreadableError(
            f"It is {width:,} × {height:,} pixels. A pixel is a tile, so shrink it to at most {LONGEST_SIDE} a side."
        )
    if len(data) > LARGEST_FILE:
        raise UnreadableError(f"It is too large. A file takes at most {LARGEST_FILE:,} bytes.")
    try:
        with Image.open(BytesIO(data), formats=["PNG"]) as image:
            # A second header would take the place of the one that was checked.
            if image.size != (width, height):
                raise ValueError(image.size)
            pixels = np.asarray(image.convert("RGBA"), dtype=np.int32)
    except (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError):
        raise UnreadableError("The picture is damaged. Save it again, as a PNG.") from None
    colours = np.array([list(bytes.fromhex(colour[1:])) for colour in PALETTE.values()])
    nearest = np.square(pixels[:, :, None, :3] - colours).sum(axis=3).argmin(axis=2)
    signs = np.where(pixels[:, :, 3] < 128, "~", np.array(list(PALETTE))[nearest])
    return "\n".join("".join(row) for row in signs.tolist())
