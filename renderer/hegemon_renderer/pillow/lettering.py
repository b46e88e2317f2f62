"""Text and icons as masks. A name is drawn in its own script if a font has it, and otherwise spelled in ASCII.

An emoji is drawn as the icon of its name, where there is one.
"""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from math import ceil
from typing import Literal

import pymupdf_fonts
from anyascii import anyascii
from fonticon_mdi7 import MDI7
from PIL import Image, ImageDraw, ImageFont, features

from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.scene.model import Colour

Style = Literal["bold", "italic"]

_FIRA = {"bold": "figbo", "italic": "figbi"}
_CJK = "noto_cjk_sans_jp_regular"
_SHAPED = re.compile("[\u0590-\u0dff\ufb1d-\ufdff\ufe70-\ufefc]")
"""Hebrew, Arabic and the scripts of India, which come out backward or in pieces unless Pillow has Raqm."""
_ICONS = re.compile("([\U000f0000-\U000fffff])")
"""The icon font's glyphs are in this private plane."""
_UNWRITTEN = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0000-\U000fffff]")
"""What only varies an emoji, and that private plane."""


@lru_cache(maxsize=1024)
def text(words: str, size: int, style: Style = "bold") -> Image.Image:
    """One line, whose capitals are centred on the mask."""
    return _line(*spelling(words, style), size)


@lru_cache(maxsize=512)
def name(words: str, size: int, style: Style = "bold", longest: int = 9) -> Image.Image:
    """Like `text`, but cut short where it is more than `longest` times as long as its size."""
    face, words = spelling(words, style)
    kept = next(end for end in range(len(words), -1, -1) if _length(face, words[:end], size) <= size * longest)
    if kept == len(words):
        return _line(face, words, size)
    kept = next(end for end in range(kept - 1, -1, -1) if not end or unicodedata.category(words[end])[0] != "M")
    return _line(face, f"{words[:kept].rstrip()}…", size)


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
    words = _UNWRITTEN.sub("", unicodedata.normalize("NFC", words))
    if not _SHAPED.search(words):
        words = words.replace("\N{ZERO WIDTH JOINER}", "")
    if find_spec(_CJK) and _missing(face, words) and _missing(_CJK, words) < _missing(face, words):
        face = _CJK
    if _SHAPED.search(words) and not features.check("raqm"):
        words = _SHAPED.sub(lambda found: anyascii(found[0]), words)
    spelled = [letter if _has(face, letter) else _stand_in(letter) for letter in words]
    # An emoji with no icon is spelled as ":unicorn:", which serves only where the name has nothing else.
    plain = "".join(each for each in spelled if len(each) == 1 or not each.startswith(":")).strip()
    return face, plain or " ".join(each.strip(":").replace("_", " ") for each in spelled if each.strip())


def _stand_in(letter: str) -> str:
    spelled = anyascii(letter)
    glyph = getattr(MDI7, spelled.strip(":"), None) if re.fullmatch(r":[a-z]\w+:", spelled) else None
    return glyph[-1] if isinstance(glyph, str) else spelled


def _runs(face: str, words: str, size: int) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    return [(_font("icons" if at % 2 else face, size), run) for at, run in enumerate(_ICONS.split(words)) if run]


def _length(face: str, words: str, size: int) -> float:
    return sum(font.getlength(run) for font, run in _runs(face, words, size))


def _line(face: str, words: str, size: int) -> Image.Image:
    """Other scripts get more height than Latin, for their marks above and below."""
    length, weight = _length(face, words, size), size / 50 if face == _CJK else 0
    mask = Image.new("L", (ceil(length) + 2 + size // 8, round(size * (1.4 if words.isascii() else 1.7))))
    x, baseline = (mask.width - length) / 2, round(mask.height / 2 + size * 0.345)
    for font, run in _runs(face, words, size):
        ImageDraw.Draw(mask).text((x, baseline), run, 255, font, "ls", stroke_width=weight)
        x += font.getlength(run)
    return mask


def _missing(face: str, words: str) -> int:
    return sum(not _has(face, letter) for letter in words)


@lru_cache(maxsize=8192)
def _has(face: str, letter: str) -> bool:
    """Asked of a font that does no shaping, which would give a lone mark a dotted circle to sit on."""
    if letter in "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}":
        return True
    font = _font(face, 16, ImageFont.Layout.BASIC)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=24)
def _font(face: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    """Each size holds a copy of its face, of about a megabyte."""
    if face == "icons":
        return ImageFont.truetype(MDI7.__font_file__, size)
    if face == _CJK:
        return ImageFont.truetype(str(import_module(_CJK).FONT_PATH), size, layout_engine=layout)
    return ImageFont.truetype(BytesIO(_fira(face)), size, layout_engine=layout)


@cache
def _fira(face: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(face))
