"""A line of a sheet as words, without its bullets, fences and comment."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from hegemon_engine.notation.names import bare, echo
from hegemon_engine.rules.changes import RefusedError

_QUOTES = '"“”„«»'
_MARKS = ",:;%=+>→，：；％、"
_WORD = re.compile(
    rf"""[{_QUOTES}](?P<double>[^{_QUOTES}]*)[{_QUOTES}]
    | (?<!\S)['‘](?P<single>[^{_QUOTES}]+?)['’](?!\w)
    | (?P<comment>[#＃].*)
    | (?P<stray>[{_QUOTES}])
    | \d{{1,3}}(?:,\d{{3}})+(?!\d) | [-=]> | [{_MARKS}] | (?:(?!->)[^\s#＃{_MARKS}{_QUOTES}])+""",
    re.VERBOSE,
)
_SIGNS = {"->": "to", "=>": "to", "→": "to", ">": ",", "+": ",", ";": ",", "、": ",", "=": ":", "&": "and"}
_SIGNS |= dict.fromkeys("-–—", ":")
_FENCE = re.compile(r"(?:```|~~~)(?!launch)\w*", re.IGNORECASE)
_BULLETS = re.compile(r"(?:[-–—*+•◦▪●○■‣·>\s]|\[[ xX]?\]|\(?\d{1,4}[.)](?!\d)|\(?[a-z]\)\s)*")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}")


class Word(NamedTuple):
    text: str
    key: str
    """What the grammar knows it by. A quoted word has none, so that no name is taken for a keyword."""
    quoted: bool
    gap: str
    """The space before it, if any."""


class MalformedError(Exception):
    """The words do not fit the order's form."""


@dataclass(frozen=True, slots=True)
class Phrase:
    words: tuple[Word, ...] = ()

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.words[part])

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.words + tuple(word._replace(gap=" ") for word in other.words[:1]) + other.words[1:])

    @property
    def text(self) -> str:
        """Raises `MalformedError` if there are no words, since whoever asks needs some."""
        if not self.words:
            raise MalformedError
        return self.words[0].text + "".join(word.gap + word.text for word in self.words[1:])

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(word.key for word in self.words)

    @property
    def quoted(self) -> bool:
        """Whether it begins with a quoted name."""
        return bool(self.words) and self.words[0].quoted

    def past(self, *fillers: str) -> "Phrase":
        """What follows any of these words, and any punctuation, at the start."""
        start = next((at for at, word in enumerate(self.words) if word.key not in (*fillers, ":", ",")), len(self))
        return self[start:]

    def cuts(self, *markers: str) -> list[tuple["Phrase", "Phrase"]]:
        """What stands before and after each of these words, from left to right."""
        return [(self[:at], self[at + 1 :]) for at, key in enumerate(self.keys) if key in markers]

    def cut(self, *markers: str) -> tuple["Phrase", "Phrase"]:
        """Before and after the first of these words; with none, everything is before."""
        return next(iter(self.cuts(*markers)), (self, Phrase()))

    def entries(self) -> list["Phrase"]:
        """The parts of a list."""
        found, rest = [], self
        while rest := rest.past("and", "then"):
            first, rest = rest.cut(",", "and", "then")
            found.append(first)
        if not found:
            raise MalformedError
        return found

    def number(self) -> int | None:
        digits = unicodedata.normalize("NFKC", self.text) if self else ""
        return int(digits.replace(",", "")) if _NUMBER.fullmatch(digits) else None

    def end(self) -> None:
        """Words left over are never passed over in silence."""
        if self.past():
            raise MalformedError


COLON = Phrase((Word(":", ":", False, ""),))
COMMA = Phrase((Word(",", ",", False, ""),))


def phrase_of(line: str) -> Phrase:
    """Empty for a blank line, a comment or a code fence."""
    line = _COLOURS.sub("", line)
    line = " ".join("".join(c for c in line if c.isspace() or unicodedata.category(c) not in ("Cf", "Cc")).split())
    if _FENCE.fullmatch(line):
        return Phrase()
    line = _BULLETS.sub("", line.replace("`", ""), count=1)
    words = []
    for match in _WORD.finditer(line):
        gap = " " if line[: match.start()].endswith(" ") else ""
        if match["comment"]:
            break
        if match["stray"]:
            raise RefusedError(f"A quotation mark is never closed, at {echo(line[match.start() :])}. Add the other.")
        if (name := match["double"] if match["single"] is None else match["single"]) is not None:
            words.append(Word(name.strip(), "", True, gap))
        else:
            sign = unicodedata.normalize("NFKC", match[0])
            words.append(Word(match[0], _SIGNS.get(sign) or bare(sign) or sign, False, gap))
    return Phrase(tuple(_without_full_stop(words)))


def _without_full_stop(words: list[Word]) -> list[Word]:
    while words and not (last := words[-1]).quoted:
        if kept := last.text.rstrip(".!,;*"):
            return [*words[:-1], last._replace(text=kept)]
        words = words[:-1]
    return words
