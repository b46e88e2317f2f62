"""The gazette's headlines: public events made into stories, the same for every reader, the weightiest first."""

from collections.abc import Callable, Hashable, Iterable

from hegemon_engine.model.ambitions import Honoured
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, CityCaptured, CitySacked
from hegemon_engine.model.diplomacy import WarDeclared
from hegemon_engine.model.events import Event
from hegemon_engine.model.loyalty import CityWentOver
from hegemon_engine.model.nations import GovernmentChanged
from hegemon_engine.model.production import WonderBuilt
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.view import View
from hegemon_renderer.words.gazette import affairs, peace, war
from hegemon_renderer.words.gazette.phrasing import Pen, Story
from hegemon_renderer.words.gazette.race import race
from hegemon_renderer.words.spans import Text

_THIN = 3
"""A gazette of fewer stories also tells how the race stands, even if nothing in it has changed."""

_Thread = tuple[Callable[..., Story], Hashable]
"""Who writes a story, and what its events have in common."""
_ALL_IN_ONE: dict[type[Event], Callable[..., Story]] = {
    CitySacked: war.sack,
    CityRazed: war.razing,
    CityFounded: peace.foundings,
    GovernmentChanged: peace.governments,
}


def headlines(view: View, events: Iterable[Event]) -> list[Text]:
    """Empty after a quiet turn."""
    return [story.text for story in stories(view, (event for event in events if event.public))]


def front_page(view: View, events: Iterable[Event], before: View | None) -> list[Story]:
    """The public events' stories, with the state of the race. `before` is the public's view a turn earlier."""
    told = stories(view, (event for event in events if event.public))
    told += [story for story in race(Pen(view), before) if story.weight or len(told) < _THIN]
    return sorted(told, key=lambda story: -story.weight)


def stories(view: View, events: Iterable[Event]) -> list[Story]:
    """Of events that the reader may know. A city's fall takes in the battles for it, and a war's battles are one."""
    known = list(events)
    fallen = {event.city for event in known if isinstance(event, CityCaptured)}
    threads: dict[_Thread, list[Event]] = {}
    for event in known:
        if thread := _thread(event, fallen):
            threads.setdefault(thread, []).append(event)
    pen = Pen(view)
    return sorted((write(pen, *each) for (write, _), each in threads.items()), key=lambda story: -story.weight)


def _thread(event: Event, fallen: set[int]) -> _Thread | None:
    if write := _ALL_IN_ONE.get(type(event)):
        return write, None
    match event:
        case CityCaptured():
            return war.capture, event.city
        case Battle() if event.tile in fallen:
            return war.capture, event.tile
        case Battle() if event.manner != "sortie":
            return war.fighting, frozenset(side.nation for side in event.sides)
        case Besieged() | SiegeLifted() if event.city not in fallen:
            return (war.siege, event.city) if isinstance(event, Besieged) else (war.relief, None)
        case WarDeclared():
            return war.declaration, (event.on, event.begins)
        case EraReached():
            return peace.era, event.era
        case CityWentOver() if event.loser == FREE:
            return peace.joinings, None
        case CityWentOver():
            return affairs.affair, (event.taker, event.loser, event.claim)
        case Honoured() if event.ambition:
            return affairs.affair, event.kind
        case WonderBuilt():
            return peace.wonder, event.wonder
    return (affairs.affair, id(event)) if type(event) in affairs.BEATS else None
