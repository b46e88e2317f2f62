"""The pieces that many orders share: the army or city that acts, a place, and a counted list."""

import re

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyId
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.notation import names
from hegemon_engine.notation.phrases import MalformedError, Phrase
from hegemon_engine.view import View

AT = ("at", "on", "in")
UNSET = [(word,) for word in ("nothing", "none", "clear", "auto", "automatic", "governor", "national", "default")]
_TIMES = re.compile(r"(?P<before>[0-9]{1,6}) ?[x×]? (?P<many>.+)|(?P<one>.+?) ?(?: x|×) ?(?P<after>[0-9]{1,6})", re.I)


def army_words(phrase: Phrase) -> int:
    """How many of the first words number an army: 1 for "2", 2 for "army 2", or 0."""
    sizes = (size for size in (1, 2) if len(phrase) >= size and not phrase.quoted)
    return next((size for size in sizes if names.army_number(phrase[:size].text) is not None), 0)


def an_army(view: View, phrase: Phrase) -> tuple[ArmyId, Phrase]:
    """The army named first, or last after "with", and the other words."""
    if size := army_words(phrase):
        return names.army(view, phrase[:size].text), phrase[size:].past()
    for before, after in phrase.cuts("with", "using"):
        if after and army_words(after) == len(after):
            return names.army(view, after.text), before
    raise MalformedError


def only_an_army(view: View, phrase: Phrase) -> ArmyId:
    army, rest = an_army(view, phrase)
    rest.end()
    return army


def aimed(view: View, phrase: Phrase) -> tuple[ArmyId, Tile]:
    """The army, and the place that it is sent to."""
    army, rest = an_army(view, phrase)
    if rest and names.cities_called(view, rest.text, foreign=True) and rest.keys[0] not in ("to", *AT):
        return army, names.tile(view, rest.text)
    return army, names.tile(view, rest.past("to", "toward", "towards", "into", "against", *AT).text)


def a_site(view: View, army: ArmyId, phrase: Phrase) -> Tile:
    """The tile named, or if none is, where the army stands."""
    if not phrase or phrase.keys == ("here",):
        return view.armies[army].tile
    return names.tile(view, phrase.past(*AT).text)


def is_city(view: View, phrase: Phrase) -> bool:
    if not 0 < len(phrase) <= LONGEST_NAME:
        return False
    return bool(names.cities_called(view, phrase.text) or names.is_coordinates(phrase.text))


def a_city(view: View, phrase: Phrase, *markers: str) -> tuple[Tile, Phrase]:
    """The city named before a colon or a marker, or last after "in", or else first, and the other words.

    A nation with one city need not name it.
    """
    phrase = phrase.past() if is_city(view, phrase.cut(":")[0]) else phrase.past("in", "of", "for")
    readings = [(phrase[:1], phrase[1:])] if phrase.quoted else []
    readings += phrase.cuts(":") + phrase.cuts(*markers)
    readings += [(after, before) for before, after in phrase.cuts("in", "at")]
    if not phrase.cuts(":", *markers):
        readings += [(phrase[:size], phrase[size:]) for size in range(len(phrase), 0, -1)]
    for name, rest in readings:
        if is_city(view, name):
            return names.city(view, name.text), rest.past(*markers)
    named = any(before for before, _ in phrase.cuts(":", "in", "at", *markers))
    if phrase and not named and len(view.cities) == 1:
        return next(iter(view.cities)), phrase.past(*markers)
    if not readings or names.matches(phrase.text, ((item.name, key) for key, item in view.rules.items.items())):
        raise MalformedError
    guess = next(
        (name for name, _ in readings if name and (len(name) == 1 or phrase.cuts(":", "in", *markers))), phrase
    )
    return names.city(view, guess.text), Phrase()


def repeated(entry: Phrase) -> tuple[int, str]:
    """How many times, and the name, in "2 phalanx", "phalanx x2" or "phalanx"."""
    match = None if entry.quoted and len(entry) == 1 else _TIMES.fullmatch(entry.text)
    return (int(match["before"] or match["after"]), match["many"] or match["one"]) if match else (1, entry.text)


def counted(entry: Phrase) -> tuple[int, bool, str]:
    """The number, whether it is a percentage, and the name, in "20% scholars" or "scholars 20%"."""
    share = "%" in entry.keys
    words = Phrase(tuple(word for word in entry.words if word.key not in ("%", ":")))
    for number, name in ((words[:1], words[1:]), (words[-1:], words[:-1])):
        if (count := number.number()) is not None:
            return count, share, name.text
    raise MalformedError
