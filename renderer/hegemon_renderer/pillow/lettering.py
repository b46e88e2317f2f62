"""Text and icons as masks. A name is drawn in its own script if a font has it, and otherwise spelled in ASCII."""

from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from math import ceil
from typing import Literal

import pymupdf_fonts
from anyascii import anyascii
from fonticon_mdi7 import MDI7
from PIL import Image, ImageDraw, ImageFont

from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.scene.model import Colour

Style = Literal["bold", "italic"]

_FIRA = {"bold": "figbo", "italic": "figbi"}
_CJK = "noto_cjk_sans_jp_regular"
_LONGEST = 9
"""The most room that a name takes, in multiples of its size."""


@lru_cache(maxsize=1024)
def text(words: str, size: int, style: Style = "bold") -> Image.Image:
    """One line, whose capitals are centred on the mask."""
    face, words = spelling(words, style)
    font = _font(face, size)
    weight = size / 50 if face == _CJK else 0
    mask = Image.new("L", (ceil(font.getlength(words)) + 2 + size // 8, round(size * 1.4)))
    baseline = mask.width / 2, round(mask.height / 2 + size * 0.345)
    ImageDraw.Draw(mask).text(baseline, words, 255, font, "ms", stroke_width=weight)
    return mask


@lru_cache(maxsize=512)
def name(words: str, size: int, style: Style = "bold") -> Image.Image:
    """Like `text`, but a long one is cut short."""
    face, words = spelling(words, style)
    font = _font(face, size)
    kept = next(end for end in range(len(words), -1, -1) if font.getlength(words[:end]) <= size * _LONGEST)
    return text(words if kept == len(words) else f"{words[: kept - 1].rstrip()}…", size, style)


@lru_cache(maxsize=512)
def icon(called: str, size: int) -> Image.Image:
    """A Material Design icon; a question mark if there is none of that name."""
    glyph = getattr(MDI7, called.replace("-", "_"), MDI7.help)[-1]
    mask = Image.new("L", (size + 2, size + 2))
    ImageDraw.Draw(mask).text((mask.width / 2, mask.height / 2), glyph, 255, _font("icons", size), "mm")
    return mask


def write(canvas: Image.Image, centre: Point, mask: Image.Image, colour: Colour) -> None:
    canvas.paste(colour, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)


def spelling(words: str, style: Style = "bold") -> tuple[str, str]:
    """The face that draws these words best, and what it can draw of them."""
    words = " ".join(words.split())
    face = _FIRA[style]
    if words.isascii():
        return face, words
    if find_spec(_CJK) and _missing(face, words) and _missing(_CJK, words) < _missing(face, words):
        face = _CJK
    spelled = [letter if _has(face, letter) else anyascii(letter) for letter in words]
    # An emoji is spelled as ":crown:", which serves only where the name has nothing else.
    plain = "".join(each for each in spelled if len(each) == 1 or not each.startswith(":")).strip()
    return face, plain or " ".join(each.strip(":") for each in spelled if each.strip())


def _missing(face: str, words: str) -> int:
    return sum(not _has(face, letter) for letter in words)


@lru_cache(maxsize=8192)
def _has(face: str, letter: str) -> bool:
    font = _font(face, 16)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=48)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    if face == "icons":
        return ImageFont.truetype(MDI7.__font_file__, size)
    if face == _CJK:
        return ImageFont.truetype(str(import_module(_CJK).FONT_PATH), size)
    return ImageFont.truetype(BytesIO(_fira(face)), size)


@cache
def _fira(face: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(face))
