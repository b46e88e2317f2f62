"""A finished game's story: its weightiest public events, in chapters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import isqrt

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.diplomacy import AllianceRenounced, Stance, TreatySigned, WarDeclared
from hegemon_engine.model.events import Event
from hegemon_engine.model.loyalty import CityWentOver
from hegemon_engine.model.nations import GovernmentChanged, ShipLaunched, ShipLost
from hegemon_engine.model.production import WonderBuilt
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.revolts import BrokeAway, NationFell, StartedOver
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.model.subjects import Freed, Rebelled, Subjugated
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.words.bulletins import bulletin
from hegemon_renderer.words.names import people
from hegemon_renderer.words.spans import Span, Text, sentence

MOST_IN_A_TURN, MOST_IN_A_CHAPTER = 6, 24
_THIRDS = ("The opening years", "The middle years", "The closing years")
_LEAST_FOR_THIRDS = 12

_WEIGHTS: dict[type[Event], int] = {
    NationFell: 100,
    Subjugated: 90,
    ShipLaunched: 85,
    ShipLost: 85,
    NuclearStrike: 75,
    CityRazed: 70,
    Freed: 65,
    Rebelled: 60,
    StartedOver: 55,
    CityCaptured: 55,
    WarDeclared: 50,
    AllianceRenounced: 45,
    CityWentOver: 42,
    WonderBuilt: 40,
    TreatySigned: 32,
    BrokeAway: 30,
    Battle: 15,
    CitySacked: 14,
    GovernmentChanged: 10,
    CityFounded: 8,
}
_FIRST_IN_AN_ERA = 26


class Moment(Struct, frozen=True):
    turn: int
    event: Event


class Line(Struct, frozen=True):
    turn: int
    year: str
    text: Text
    worth: float


class Chapter(Struct, frozen=True):
    title: str
    first_turn: int
    years: str
    lines: tuple[Line, ...]
    """What mattered most comes first."""

    def told(self, least: float = 0) -> list[Line]:
        """Its weightiest line and those worth that much, in the order of time."""
        lines = (line for at, line in enumerate(self.lines) if not at or line.worth >= least)
        return sorted(lines, key=lambda line: line.turn)


def moments_of(turn: int, events: Iterable[Event]) -> list[Moment]:
    """The few that could make the story, and every step into an era."""
    public = [event for event in events if event.public]
    weighty = sorted((event for event in public if type(event) in _WEIGHTS), key=_weight, reverse=True)
    eras = [event for event in public if isinstance(event, EraReached)]
    return [Moment(turn, event.as_rumour()) for event in (*weighty[:MOST_IN_A_TURN], *eras)]


def chapters(view: View, moments: Sequence[Moment]) -> list[Chapter]:
    """An era begins when the first nation reaches it. A game that stayed in one is told in thirds."""
    firsts: dict[str, Moment] = {}
    for moment in moments:
        if isinstance(moment.event, EraReached):
            firsts.setdefault(moment.event.era, moment)
    played = max(1, view.turn - 1)
    if firsts:
        starts = {1: next(iter(view.rules.eras))} | {moment.turn: era for era, moment in firsts.items()}
        titles = {turn: f"The {view.rules.eras[era]} era" for turn, era in starts.items()}
    elif played >= _LEAST_FOR_THIRDS:
        titles = {1 + played * at // 3: title for at, title in enumerate(_THIRDS)}
    else:
        titles = {1: "The story"}
    told = [*(moment for moment in moments if not isinstance(moment.event, EraReached)), *firsts.values()]
    found = []
    for first, end in pairwise([*titles, played + 1]):
        lines = tuple(
            Line(each.turn, year_label(view, each.turn), _sentence(view, each.event), worth)
            for each, worth in _ranked([moment for moment in told if first <= moment.turn < end])
        )
        years = " to ".join(dict.fromkeys((year_label(view, first), year_label(view, end - 1))))
        found.append(Chapter(titles[first], first, years, lines))
    return found


def _weight(event: Event) -> int:
    weight = _WEIGHTS.get(type(event), _FIRST_IN_AN_ERA)
    match event:
        case Battle():
            return weight + min(40 if event.rounds else 15, isqrt(sum(side.killed for side in event.sides)))
        case CityCaptured() | CityWentOver() if FREE in (event.loser, event.taker):
            return weight // 2
        case TreatySigned() if event.stance is Stance.ALLIANCE:
            return weight + 12
    return weight


def _ranked(moments: list[Moment]) -> list[tuple[Moment, float]]:
    """Each event that is told makes the next of its kind, or of its nation, matter less."""
    kinds: Counter[str] = Counter()
    doers: Counter[NationId | None] = Counter()
    left = [(_weight(each.event), each.event.kind, _doer(each.event), each) for each in moments]
    ranked: list[tuple[Moment, float]] = []
    while left and len(ranked) < MOST_IN_A_CHAPTER:
        worths = [weight * 0.75 ** kinds[kind] * 0.9 ** doers[doer] for weight, kind, doer, _ in left]
        _, kind, doer, moment = left.pop(worths.index(max(worths)))
        kinds[kind] += 1
        doers[doer] += 1
        ranked.append((moment, max(worths)))
    return ranked


def _doer(event: Event) -> NationId | None:
    return getattr(event, "taker", None) or getattr(event, "nation", None)


def _sentence(view: View, event: Event) -> Text:
    """As the gazette had it, but with no word of turns to come, and no coordinates."""
    match event:
        case WarDeclared():
            return sentence(people(view, event.nation), " declare war on ", people(view, event.on))
        case Rebelled():
            return sentence(people(view, event.nation), " rise against ", people(view, event.overlord))
        case Battle(city="") if view.foreign_cities:
            nearest = min(view.foreign_cities, key=lambda tile: view.grid.distance(tile, event.tile))
            told = bulletin(view, replace(event, city=view.foreign_cities[nearest].name))
            return tuple(span if span.strong else Span(span.text.replace(" at ", " near ")) for span in told)
        case ShipLaunched():
            return sentence(people(view, event.nation), " launch a spaceship")
        case EraReached():
            return sentence(people(view, event.nation), f" lead the world into the {view.rules.eras[event.era]} era")
    return bulletin(view, event)
