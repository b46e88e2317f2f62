"""Reads the lines of a map's file: its settings, its rows of signs and its places, each with where it stands."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from hegemon_engine.ruleset.maps import LONGEST_SIDE, SIGNS
from hegemon_engine.ruleset.schema_check import suggestion

START, CITY, RIVER = "@", "o", "r"
"""Each stands on meadow."""
MOST_LINES = 2000

_SETTINGS = ("name", "summary", "turns", "kind", "grid", "resources", "free cities")
_FACTS = {
    "start": ("name", "civilization", "size", "troops", "garrison", "buildings", "technologies"),
    "city": ("name", "owner", "size", "garrison", "buildings"),
    "army": ("owner", "troops"),
}
_PLACES = (*_FACTS, "river", "resource")
_KNOWN = "".join((*SIGNS, START, CITY, RIVER))
_WORD = re.compile(r"[^\W\d_]{3,}")
_SETTING = re.compile(r"\s*+([^\W\d_]++(?: [^\W\d_]++)?)\s*+[:=]\s*+(.*)")
_PLACE = re.compile(r"\s*+(\w++)\s*+([^\s:;]*+)\s*+[:;]?\s*+(.*)")
_FACT = re.compile(r"([^\s;:=]++)\s*+[:=]?\s*+([^;]*+)")
_QUOTES = "\"“”„'‘’"


class Spot(NamedTuple):
    """Both count from 1."""

    line: int
    column: int

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}"


class Said(NamedTuple):
    text: str
    spot: Spot


class Place(NamedTuple):
    kind: str
    at: Said
    facts: dict[str, Said]
    """A river's and a resource's are all under the empty word."""


@dataclass
class MapText:
    settings: dict[str, Said] = field(default_factory=dict)
    rows: list[list[Said]] = field(default_factory=list)
    """All of one length, and all of known signs, whatever the file had."""
    places: list[Place] = field(default_factory=list)
    faults: list[tuple[Spot, str]] = field(default_factory=list)


def read_lines(text: str) -> MapText:
    """A map that is past a limit has that fault alone, and no rows."""
    read = MapText()
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if len(lines) > MOST_LINES:
        return MapText(faults=[(Spot(lines[MOST_LINES][0], 1), f"A map's file has at most {MOST_LINES:,} lines.")])
    for number, line in lines:
        if _is_row(line):
            read.rows.append(row := _signs(number, line))
            if max(len(row), len(read.rows)) > LONGEST_SIDE:
                return MapText(faults=[(row[-1].spot, f"A map has sides of at most {LONGEST_SIDE} tiles.")])
        elif not line.lstrip().startswith("#"):
            _statement(read, number, line.partition(" #")[0].partition("\t#")[0].rstrip())
    read.rows = [row for row in read.rows if row]
    _square(read)
    return read


def _is_row(line: str) -> bool:
    wordy = any(set(word.lower()) - set(_KNOWN) and len(set(word) - set(_KNOWN)) > 1 for word in _WORD.findall(line))
    return not wordy and bool(line.strip("# \t")) and not re.match(r"\s*(#\s.*\w\w|grid\b)", line)


def _signs(number: int, line: str) -> list[Said]:
    """An editor may have made three dots into one character, or a letter into a capital."""
    return [
        Said(sign, Spot(number, found.start() + 1))
        for found, _ in zip(re.finditer(r"\S", line), range(LONGEST_SIDE + 1), strict=False)
        for sign in unicodedata.normalize("NFKC", found[0]).lower().strip()
    ]


def _square(read: MapText) -> None:
    if not read.rows:
        read.faults.append((Spot(1, 1), f"It has no land. Draw a line for each row, with {' '.join(_KNOWN)}"))
        return
    [(width, _)] = Counter(map(len, read.rows)).most_common(1)
    for row in read.rows:
        if len(row) != width:
            spot = row[min(width, len(row) - 1)].spot
            read.faults.append((spot, f"This row has {len(row)} tiles, and most have {width}. Make them alike."))
            row[:] = (row + [Said(".", spot)] * width)[:width]
        for at, (sign, spot) in enumerate(row):
            if sign not in _KNOWN:
                shown = f'"{sign}"' if sign.isprintable() else f"U+{ord(sign):04X}"
                read.faults.append((spot, f"{shown} stands for nothing. Use only {' '.join(_KNOWN)}"))
                row[at] = Said(".", spot)


def _said(found: re.Match[str], group: int, number: int) -> Said:
    text = " ".join(found[group].split())
    quoted = len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES
    return Said(text[1:-1] if quoted else text, Spot(number, found.start(group) + 1))


def _statement(read: MapText, number: int, line: str) -> None:
    setting, place = _SETTING.match(line), _PLACE.match(line)
    spot = Spot(number, len(line) - len(line.lstrip()) + 1)
    if setting and (word := setting[1].lower()) in _SETTINGS:
        if word in read.settings:
            read.faults.append((spot, f"Line {read.settings[word].spot.line} gives the {word} too. Keep one."))
        read.settings[word] = _said(setting, 2, number)
    elif place and (kind := place[1].lower()) in _PLACES:
        facts = _facts(read, kind, place, number) if kind in _FACTS else {"": _said(place, 3, number)}
        read.places.append(Place(kind, _said(place, 2, number), facts))
    else:
        word = (setting[1] if setting else next(iter(line.split()), ""))[:20]
        hint = suggestion(word, (*_SETTINGS, *_PLACES)) or " Begin a comment with #."
        read.faults.append((spot, f'No line begins with "{word}".{hint}'))


def _facts(read: MapText, kind: str, place: re.Match[str], number: int) -> dict[str, Said]:
    facts = {}
    for found in _FACT.finditer(place.string, place.start(3)):
        word, spot = found[1].lower(), Spot(number, found.start() + 1)
        if word not in _FACTS[kind]:
            read.faults.append((spot, f'This {kind} cannot have "{word[:20]}".{suggestion(word, _FACTS[kind])}'))
        elif word in facts:
            read.faults.append((spot, f'"{word}" is given twice. Keep one, with commas between its parts.'))
        else:
            facts[word] = _said(found, 2, number)
    return facts
