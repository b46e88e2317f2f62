"""Reads what follows the verb in the orders that court a city or spy on it, and in a choice about a random event."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.incidents import Decide
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.model.spies import Spy
from hegemon_engine.notation import names
from hegemon_engine.notation.common import AT
from hegemon_engine.notation.phrases import MalformedError, Phrase
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.view import View

_BEFORE_CITY = (*AT, "to", "of", "from", "with", "against", ":", ",")
_MISSIONS = {mission.value: mission for mission in Mission}
_MISSION_WORDS = {"a", "an", "the", "to", "open", "establish", "technology", "tech", "unrest", "revolt", "city"}


def _is_place(view: View, phrase: Phrase) -> bool:
    return bool(phrase and (names.cities_called(view, phrase.text, foreign=True) or names.is_coordinates(phrase.text)))


def _city(view: View, phrase: Phrase, *fillers: str) -> Tile:
    """A name may begin with one of the words that could also stand before it."""
    while phrase[1:] and phrase.keys[0] in (*_BEFORE_CITY, *fillers) and not _is_place(view, phrase):
        phrase = phrase[1:]
    return names.tile(view, (phrase[:-1] if phrase.keys[-1:] == (":",) else phrase).text)


def bribe(view: View, phrase: Phrase) -> Bribe:
    return Bribe(_city(view, phrase, "the", "governors", "governor"))


def propaganda(view: View, phrase: Phrase) -> Propaganda:
    return Propaganda(_city(view, phrase))


def aid(view: View, phrase: Phrase) -> Aid:
    return Aid(_city(view, phrase))


def court(view: View, phrase: Phrase) -> Court:
    """The city may be left out if no other that the viewer knows has a family of that name."""
    cities = names.known_cities(view)
    readings = [*phrase.cuts(":"), *((after, before) for before, after in phrase.cuts("in", "of", "at"))]
    for place, house in [each for each in readings if _is_place(view, each[0])][:1] or readings[-1:]:
        tile = _city(view, place)
        cities, phrase = [city for city in cities if city.tile == tile], house
        if not cities or not cities[0].families:
            raise RefusedError(f"You know of no noble family at {names.echo(place.text)}.")
    houses = [(family.name, Court(city.tile, family.name)) for city in cities for family in city.families]
    name = phrase.past("to", "the", "house", "family")
    name = name[:-1] if name[1:] and name.keys[-1] == "family" else name
    found = names.matches(phrase.text, houses) or names.matches(name.text, houses)
    if found[1:]:
        raise RefusedError(f"More than one city has a House {found[0].family}. Add “in” and the city's name.")
    if not found and not readings and _is_place(view, phrase):
        raise MalformedError
    return found[0] if found else names.choice(name.text, "family", dict(houses))


def mission(kind: Mission, view: View, phrase: Phrase) -> Spy:
    """For an order whose verb names the mission, as "sabotage" does."""
    return Spy(kind, _city(view, phrase, *_MISSION_WORDS))


def spy(view: View, phrase: Phrase) -> Spy:
    """With no mission, it investigates."""
    if _is_place(view, phrase.past(*_BEFORE_CITY)) and not phrase.cut(":")[1]:
        return Spy(Mission.INVESTIGATE, _city(view, phrase))
    task = phrase.past("to", "open", "establish", "an")
    if task[1:] and task.keys[0] in _MISSIONS and not phrase.cuts(":"):
        return mission(_MISSIONS[task.keys[0]], view, task[1:])
    cuts = phrase.cuts(":") or [cut for cut in phrase.cuts("to", "and", ",") if cut[0]]
    place, task = cuts[-1] if cuts else (phrase[:-1], phrase[-1:])
    city = _city(view, place if place.past(*_BEFORE_CITY) else phrase)
    words = Phrase(tuple(word for word in task.words if word.key not in _MISSION_WORDS))
    return Spy(names.choice(words.text, "mission", _MISSIONS), city)


def decide(view: View, phrase: Phrase) -> Decide:
    """By a choice's number, from 1, or by its name."""
    dilemma = view.nation.dilemma
    incident = view.rules.incidents[dilemma.incident] if dilemma else None
    about, chosen = phrase.past("on", "about").cut(":")
    if incident and chosen and names.matches(about.text, [(incident.name, True)]):
        phrase = chosen
    if (number := phrase.past("on", "option", "choice", "number").number()) is not None:
        return Decide(number - 1)
    if not incident:
        raise RefusedError("Nothing waits for your decision.")
    options = {option.name: Decide(at) for at, option in enumerate(incident.options)}
    return next(iter(names.matches(phrase.text, options.items())), None) or names.choice(
        phrase.past("to").text, "choice", options
    )
