"""Checks on keys, names and prose, which go into sheets, buttons, pictures and messages as a player's own words do."""

import re
from functools import cache

from hegemon_engine.core.player_text import name_fault, one_line
from hegemon_engine.ruleset.checks.bounds import leaves
from hegemon_engine.ruleset.checks.common import Faults, unless
from hegemon_engine.ruleset.parsing import LONGEST_KEY, key_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key

LONGEST_NAME, LONGEST_PLACE, LONGEST_OPTION, LONGEST_PROSE = 40, 24, 70, 300

_KEY = re.compile(rf"[a-z0-9_]{{1,{LONGEST_KEY}}}")
_NAMES = ("name", ".adjective", ".leader", ".skill", ".free_peoples", ".people", "eras.*", ".given.*", ".families.*")
_PLACES = (".cities.*", ".cities.*.name", "civilizations.*.name")
_OPTIONAL = ("civilizations.*.people", "maps.*.cities.*.name")
_MARKUP = re.compile(r"[<>@*_~|\\\[\]{}#;:,=]|www\.|\.\w+/")
"""What would format or link a message, or divide a line of a sheet."""
_MENUS = {"governments": 25, "focuses": 25, "biomes": 24, "jobs": 25, "eras": 25, "roles": 20, "presets": 24}
_MENUS |= dict.fromkeys(("weapons", "armours", "headgear", "shields", "mounts", "improvements", "maps"), 24)
"""The most entries of the tables that are chosen from one menu."""
_SPOKEN = ("items", "technologies", "governments", "civilizations", "improvements", "jobs", "focuses")
"""The tables whose entries are named in orders."""


def _texts(rules: Ruleset) -> Faults:
    keys: dict[Key, None] = {}
    for key, form, value in leaves(rules):
        for at in _stars(form):
            if not _is_key(key[at], form):
                keys[key[: at + 1]] = None
        if not isinstance(value, str) or (not value and form in _OPTIONAL):
            continue
        if form.endswith((*_NAMES, *_PLACES)):
            yield from _name(key, form, value)
        elif form.endswith(("summary", ".text")):
            plain = len(value) <= LONGEST_PROSE and one_line(value) == value.strip()
            yield from unless(plain, key, f"It takes one line of at most {LONGEST_PROSE} characters, none hidden.")
        elif form == "stocks.*" or form.endswith(("cities.work", ".looks.*", ".group")):
            yield from unless(_is_key(value) or (not value and "group" in form), key, _key_advice(value))
        elif form.endswith(".icon"):
            yield from unless(re.fullmatch("[a-z][a-z0-9_-]{0,60}", value), key, 'Name an icon, as in "bow-arrow".')
    yield from (Fault(key, _key_advice(str(key[-1]))) for key in keys)


@cache
def _stars(form: str) -> tuple[int, ...]:
    """The places in a key of this form that the ruleset's author names."""
    return tuple(at for at, part in enumerate(form.split(".")) if part == "*")


def _is_key(part: str | int, form: str = "") -> bool:
    return isinstance(part, int) or bool(_KEY.fullmatch(part)) or form == "maps.*.resources.*"


def _key_advice(key: str) -> str:
    return f'A key takes up to {LONGEST_KEY} small letters, digits and _. Write "{key_of(key) or "my_key"}".'


def _name(key: Key, form: str, name: str) -> Faults:
    option = form.endswith(".options.*.name")
    longest = LONGEST_OPTION if option else LONGEST_PLACE if form.endswith(_PLACES) else LONGEST_NAME
    if fault := name_fault(name, longest):
        yield Fault(key, f"A name {fault}.")
    elif found := _MARKUP.search(name.replace(",", "") if option or form == "name" else name):
        yield Fault(key, f'A name cannot have "{found[0]}". Leave it out.')


def _tables(rules: Ruleset) -> Faults:
    for table, most in _MENUS.items():
        yield from unless(len(getattr(rules, table)) <= most, (table,), f"A menu has room for {most}. Remove some.")
    for table in _SPOKEN:
        first: dict[str, str] = {}
        for name, entry in getattr(rules, table).items():
            if entry.name and (other := first.setdefault(key_of(entry.name), name)) != name:
                homes = (each for each in ("troops", "buildings", "wonders") if name in getattr(rules, each))
                key = (next(homes, "space") if table == "items" else table, name, "name")
                yield Fault(key, f"{other} has that name too, so an order could not tell them apart. Choose another.")


CHECKS = (_texts, _tables)
