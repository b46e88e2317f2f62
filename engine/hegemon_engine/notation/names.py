"""Finds what a player means by a name, among the things in their view.

Case, accents, spacing and punctuation make no difference. A near miss is never taken: each look-up raises
`RefusedError`, whose message suggests the nearest name.
"""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar

from anyascii import anyascii
from rapidfuzz import fuzz, process

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.armies import ArmyId
from hegemon_engine.model.base import NationId
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.changes import RefusedError, own_city
from hegemon_engine.rules.changes import bare as bare
from hegemon_engine.view import View

T = TypeVar("T", bound=Hashable)

ARMY_NOUNS = ("army", "settlers", "settler", "fleet", "unit")
_ARMY = re.compile(rf"(?:{'|'.join(ARMY_NOUNS)})? ?#?([0-9]{{1,6}})")
_COORDINATES = re.compile(r"([a-z]{1,2})[ -]?([0-9]{1,3})")
_COUNT = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}")
_SPELLINGS = (("our", "or"), ("fense", "fence"), ("tre", "ter"), ("ise", "ize"), ("isa", "iza"))
_PLURALS = (("ies$", "y"), ("men$", "man"), ("(?<=[xh])es$|(?<=ss)es$|(?<!s)s$", ""))
_MOST_LISTED = 8
_LONGEST_ECHO = 40


class Named(Protocol):
    @property
    def name(self) -> str: ...


def _latin(name: str) -> str:
    return bare(anyascii(name))


@lru_cache(maxsize=4096)
def _stem(name: str) -> str:
    """What a word has in common with its plural, its spelling overseas and itself after "the"."""
    stem = _latin(re.sub(r"(?i)^\s*(the|an?)\s+", "", name))
    for pattern, replacement in _SPELLINGS + _PLURALS:
        stem = re.sub(pattern, replacement, stem)
    return stem


def _tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split())


def echo(typed: str) -> str:
    """A player's words, quoted and cut short, for a refusal."""
    return f"“{typed if len(typed) <= _LONGEST_ECHO else typed[:_LONGEST_ECHO] + '…'}”"


def matches(typed: str, names: Iterable[tuple[str, T]], loosely: Callable[[str], str] = _stem) -> list[T]:
    """The things that bear the name. A loose match counts only if there is no exact one."""
    names = list(names)
    for fold in (bare, loosely):
        if (wanted := fold(typed)) and (found := [thing for name, thing in names if fold(name) == wanted]):
            return list(dict.fromkeys(found))
    return []


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that was most likely meant, if any comes close."""
    names = list(names)
    best = process.extractOne(typed, names, scorer=fuzz.ratio, processor=_latin, score_cutoff=65)
    if not best and len(_latin(typed)) > 2:
        best = process.extractOne(typed, names, scorer=fuzz.partial_ratio, processor=_latin, score_cutoff=90)
    return best[0] if best else None


def _way_out(typed: str, names: Iterable[str], otherwise: str = "") -> str:
    names = list(dict.fromkeys(names))
    if guess := nearest(typed, names):
        return f" Did you mean {guess}?"
    return f" Choose {listing(names, 'or')}." if 0 < len(names) <= _MOST_LISTED and not otherwise else otherwise


def choice(typed: str, what: str, choices: Mapping[str, T]) -> T:
    """The one of a few things that is called so."""
    if found := matches(typed, choices.items()):
        return found[0]
    raise RefusedError(f"There is no {what} called {echo(typed)}.{_way_out(typed, choices)}")


def entry(typed: str, what: str, table: Mapping[str, Named]) -> str:
    """The key of an entry in one of a ruleset's tables, by its key or its name."""
    if typed in table:
        return typed
    if found := matches(typed, [*((each.name, key) for key, each in table.items()), *((key, key) for key in table)]):
        return found[0]
    way_out = _way_out(typed, (each.name for each in table.values())) or " /rules lists what this game has."
    raise RefusedError(f"This game has no {what} called {echo(typed)}.{way_out}")


def item(view: View, typed: str, city: Tile | None = None) -> str:
    """A preset is no item, so its name is answered with the way to raise such troops in that city."""
    rules = view.rules
    company = next((each.name for each in rules.troops.values() if each.company), None)
    presets = matches(typed, ((name, each.name) for key, each in rules.presets.items() for name in (each.name, key)))
    items = ((name, key) for key, each in rules.items.items() for name in (each.name, key))
    if company and presets and not matches(typed, items):
        where = "CITY" if city is None else view.cities[city].name
        raise RefusedError(
            f"{presets[0]} is a kit for a {company}. Set the armoury with “armoury {where}: {presets[0]}”, "
            f"then write “build {where}: {company}”."
        )
    return entry(typed, "troop or building", view.rules.items)


def troop(view: View, typed: str) -> str:
    return entry(typed, "troop", view.rules.troops)


def technology(view: View, typed: str) -> str:
    return entry(typed, "technology", view.rules.technologies)


def government(view: View, typed: str) -> str:
    return entry(typed, "government", view.rules.governments)


def job(view: View, typed: str) -> str:
    return entry(typed, "job", view.rules.jobs)


def focus(view: View, typed: str) -> str:
    return entry(typed, "focus", view.rules.focuses)


def improvement(view: View, typed: str) -> str:
    return entry(typed, "improvement", view.rules.improvements)


def nations_called(view: View, typed: str) -> list[NationId]:
    """By a nation's name, or failing that by its people, its adjective or its leader."""
    own = [(standing.name, number) for number, standing in view.standings.items()]
    kinds = ((view.rules.civilizations[each.civilization], number) for number, each in view.standings.items())
    others = [(name, number) for kind, number in kinds for name in (kind.people, kind.adjective, kind.leader) if name]
    return matches(typed, own) or matches(typed, others)


def nation(view: View, typed: str) -> NationId:
    found = nations_called(view, typed)
    if found[1:]:
        which = listing((view.standings[each].name for each in found), "or")
        raise RefusedError(f"More than one nation answers to {echo(typed)}. Write {which}.")
    if found:
        return found[0]
    others = (standing.name for number, standing in view.standings.items() if number != view.nation.id)
    raise RefusedError(f"No nation in this game is called {echo(typed)}.{_way_out(typed, others)}")


def count(typed: str) -> int:
    """A head count typed on its own, with or without commas."""
    if not (match := _COUNT.fullmatch(_tidy(typed))):
        raise RefusedError(f"{echo(typed)} is not a whole number. Write one such as 100.")
    return int(match[0].replace(",", ""))


def army_number(typed: str) -> ArmyId | None:
    """The number in "2", "army 2" or "Settler 2", whether or not there is such an army."""
    return int(match[1]) if (match := _ARMY.fullmatch(_tidy(typed))) else None


def army(view: View, typed: str) -> ArmyId:
    if (number := army_number(typed)) is not None and number in view.armies:
        return number
    problem = f"{echo(typed)} is not an army's number" if number is None else f"You have no army or settler {number}"
    own = [army_name(view.rules, each) for each in view.armies.values()]
    raise RefusedError(f"{problem}." + (f" You have {listing(own)}." if 0 < len(own) <= _MOST_LISTED else ""))


def is_coordinates(typed: str) -> bool:
    """Whether it has the form of "K12", on the map or off it."""
    return bool(_COORDINATES.fullmatch(_tidy(typed)))


def _at(view: View, typed: str) -> Tile:
    if (tile := view.grid.find(bare(typed))) is None:
        corner = view.grid.label(view.grid.size - 1)
        raise RefusedError(f"{bare(typed).upper()} is off the map, which runs from A1 to {corner}.")
    return tile


def known_cities(view: View) -> list[City | CitySighting]:
    return [*view.cities.values(), *view.foreign_cities.values()]


def cities_called(view: View, typed: str, *, foreign: bool = False) -> list[Tile]:
    """The viewer's own cities of that name, and with `foreign` the others that it knows."""
    if view.grid.find(typed) is not None:
        return []
    known: dict[Tile, Named] = {**view.cities, **view.foreign_cities} if foreign else {**view.cities}
    return matches(typed, ((each.name, tile) for tile, each in known.items()), _latin)


def _only(view: View, typed: str, tiles: list[Tile]) -> Tile:
    if len(tiles) > 1:
        places = listing(map(view.grid.label, tiles), "or")
        raise RefusedError(f"More than one city is called {echo(typed)}. Write {places} instead.")
    return tiles[0]


def city(view: View, typed: str) -> Tile:
    """One of the viewer's own, by name or coordinates."""
    if found := cities_called(view, typed):
        return _only(view, typed, found)
    if is_coordinates(typed):
        return own_city(view, _at(view, typed)).tile
    if foreign := cities_called(view, typed, foreign=True):
        raise RefusedError(f"{view.foreign_cities[foreign[0]].name} is not yours. Name one of your own cities.")
    way_out = _way_out(typed, (each.name for each in view.cities.values()))
    raise RefusedError(f"You have no city called {echo(typed)}.{way_out}")


def tile(view: View, typed: str) -> Tile:
    """By coordinates, or by the name of any city that the viewer knows."""
    if found := cities_called(view, typed, foreign=True):
        return _only(view, typed, found)
    if is_coordinates(typed):
        return _at(view, typed)
    known = [each.name for each in known_cities(view)]
    way_out = _way_out(typed, known, " Give a city's name, or coordinates such as C4.")
    raise RefusedError(f"You know of no place called {echo(typed)}.{way_out}")
