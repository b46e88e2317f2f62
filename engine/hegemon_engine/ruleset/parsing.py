"""The bytes of a file that anybody may have written, as text or as tables. What is past a limit is never parsed."""

import re
import tomllib
import unicodedata
from itertools import accumulate
from typing import Any

from anyascii import anyascii
from charset_normalizer import from_bytes

from hegemon_engine.core.player_text import one_line

LARGEST_FILE = 250_000
DEEPEST = 10
"""The most brackets inside one another, and the most parts of a dotted key."""
LONGEST_KEY = 32

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SPACES = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{BYTE ORDER MARK}": "", "\N{ZERO WIDTH SPACE}": ""})
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "\N{MINUS SIGN}": "-"})
_QUOTED = re.compile(
    r'"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)|' r"'''.*?(?:'{3,5}|\Z)|" r'"(?:[^"\\\n]|\\.)*+"?|' r"'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}")
_WAYS_OUT = {
    "Invalid value": "Put text in quotes, and a value after every =.",
    "Cannot declare": "Keep all of a table's keys under one heading.",
    "Cannot overwrite": "Give each key once.",
    "Expected ']' at the end of a table": "Write _ in place of a space, and close the bracket.",
    "Expected '=' after a key": "Write key = value, with _ in place of a space in the key.",
    "Illegal character": "Close the quotes on the same line.",
    "Unclosed": "Put commas between the parts, and close the bracket.",
}
"""By how tomllib's complaint begins."""


class UnreadableError(ValueError):
    """The message follows the file's name."""


def text_of(data: bytes) -> str:
    """With plain line ends, spaces and accents, and without the fence of a code block that it was copied from."""
    if len(data) > LARGEST_FILE:
        raise UnreadableError(f"It is too large. A file takes at most {LARGEST_FILE:,} bytes.")
    # Maps are mostly punctuation, which would otherwise be taken for a sign of the wrong encoding.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    best = next((each for each in found if "utf_8" in each.could_be_from_charset), None) or found.best()
    if best is None or "\0" in (text := str(best)):
        raise UnreadableError("It is not plain text. Save it as UTF-8.")
    if text.startswith("{\\rtf"):
        raise UnreadableError("It is rich text. Save it as plain text.")
    text = re.sub(r"\r+\n?", "\n", text).translate(_SPACES)
    # In short pieces, since a long pile of accents would take time as the square of its height.
    text = re.sub(r"\S{1,200}", lambda word: unicodedata.normalize("NFC", word[0]), text)
    return re.sub(r"(?m)^```\w*+[ \t]*+$", "", text)


def tables_in(data: bytes) -> dict[str, Any]:
    """The curly quotes that a word processor or a phone puts in are forgiven."""
    text = text_of(data)
    try:
        return _parsed(text)
    except tomllib.TOMLDecodeError:
        try:
            return _parsed(text.translate(_STRAIGHT))
        except tomllib.TOMLDecodeError as error:
            raise UnreadableError(_explained(str(error), text)) from None


def _explained(complaint: str, text: str) -> str:
    """With the line itself, since a phone's editor numbers none."""
    place = re.search(r"at line (\d+), column \d+\)$", complaint)
    line = one_line(text.split("\n")[int(place[1]) - 1].strip()[:60]) if place else ""
    way_out = next((f" {way}" for start, way in _WAYS_OUT.items() if complaint.startswith(start)), "")
    return f"It is not valid TOML: {complaint[-200:]}." + f" The line reads “{line}”." * bool(line) + way_out


def _parsed(text: str) -> dict[str, Any]:
    bare = _QUOTED.sub("q", text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", bare))
    if _LONG_KEY.search(bare) or max(depths, default=0) > DEEPEST:
        raise UnreadableError(f"It is nested too deeply. Tables, lists and dotted keys go at most {DEEPEST} deep.")
    if re.search(r"(?<!\w)\d\w{100}", bare):
        raise UnreadableError("It has a number of more than 100 digits. Write a smaller one.")
    return tomllib.loads(text)


def key_of(name: str) -> str:
    """What a name in any script would be as a key: "São Paulo" is sao_paulo."""
    return "_".join(re.findall("[a-z0-9]+", anyascii(name[:200]).lower()))[:LONGEST_KEY]
