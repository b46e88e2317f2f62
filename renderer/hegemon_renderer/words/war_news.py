"""News of battles, sieges and what comes of them."""

from collections.abc import Sequence

from hegemon_engine.core.numbers import Milli, figure
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import (
    BarbariansSighted,
    Battle,
    BountyPaid,
    CityCaptured,
    CitySacked,
    Combatant,
    NuclearStrike,
)
from hegemon_engine.model.captives import CaptivesReturned, CaptivesTaken
from hegemon_engine.model.events import Event
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.view import View
from hegemon_renderer.words.battles import battle_title, own_side
from hegemon_renderer.words.combatants import aftermath_of, fate_of, force_of, losses_of, toll_of
from hegemon_renderer.words.names import counted, fighters, people, peoples, persons, place
from hegemon_renderer.words.news import News, Severity, from_abroad, news
from hegemon_renderer.words.spans import Text, sentence, series, strong, text

_GRAVE_SHARE = {"retreated": 15, "surrendered": 5, "destroyed": 5}
"""For each way of losing, the percentage of the nation's soldiers whose loss makes it grave."""
_MOST_KINDS = 3
_TOLD_IN_FULL = 2


def battle(view: View, event: Battle) -> News:
    emoji = "✈️" if event.manner == "sortie" else "⚔️"
    if not (ours := own_side(view, event)):
        return from_abroad(view, event, emoji, event.tile)
    raided = event.manner == "sortie" and ours is not event.sides[0]
    severity = min(_severity(view, ours), Severity.BAD) if raided else _severity(view, ours)
    sides = (ours, *(side for side in event.sides if side is not ours))
    fortunes = (text(" ", _fortunes(view, event, side)) for side in sides)
    title, (lost, *slain) = battle_title(view, event), map(toll_of, sides)
    gist = text(strong(title), f": you lost {lost:,}, they lost {sum(slain):,}.")
    return News(emoji, severity, text(strong(f"{title}."), *fortunes), event.tile, gist=gist)


def _severity(view: View, ours: Combatant) -> Severity:
    if ours.fate not in _GRAVE_SHARE:
        return Severity.NOTABLE
    host = ours.killed + sum(army.soldiers for army in view.armies.values())
    return Severity.GRAVE if 100 * ours.killed >= _GRAVE_SHARE[ours.fate] * host else Severity.BAD


def cost(view: View, event: Event) -> int:
    """The reader's dead in a battle that they lost, and all the dead in any other. Other events cost nothing."""
    if not isinstance(event, Battle):
        return 0
    ours = own_side(view, event)
    return ours.killed if ours and ours.fate in _GRAVE_SHARE else sum(side.killed for side in event.sides)


def lesser_battles(view: View, events: Sequence[Event]) -> dict[int, str]:
    """The positions of those that can be summed up, with how each went. Give the costliest first.

    The defence of a city is never among them.
    """
    lesser: dict[int, str] = {}
    for fates in (("won",), tuple(_GRAVE_SHARE)):
        fought = [
            (at, ours)
            for at, event in enumerate(events)
            if isinstance(event, Battle) and event.manner != "sortie"
            if (ours := own_side(view, event)) and ours.fate in fates
            if ours.attacking or not event.city
        ]
        rest = [at for at, ours in fought[_TOLD_IN_FULL:] if _severity(view, ours) is not Severity.GRAVE]
        lesser |= dict.fromkeys(rest if rest[1:] else (), fates[0])
    return lesser


def skirmishes(view: View, *events: Battle) -> News:
    """All won, or all lost."""
    sides = [side for event in events for side in event.sides]
    ours = [side for side in sides if side.nation == view.nation.id]
    lost, won = sum(map(toll_of, ours)), ours[0].fate == "won"
    what = counted(len(events), *(("lesser victory", "lesser victories") if won else ("lesser defeat",)))
    where = series(dict.fromkeys(event.city or view.grid.label(event.tile) for event in events))
    toll = f": you lost {lost:,}, and the enemy {sum(map(toll_of, sides)) - lost:,}"
    return news("⚔️", Severity.NOTABLE if won else Severity.BAD, strong(what), " at ", where, toll, at=events[0].tile)


def _fortunes(view: View, event: Battle, side: Combatant) -> Text:
    force = force_of(view.rules, side, _MOST_KINDS)
    ours = side.nation == view.nation.id
    who = text(f"your {force}") if ours else text(*fighters(view, event, [side]), f" ({force})")
    toll = "" if side.fate in ("destroyed", "surrendered") else f", with {losses_of(side) or 'no losses'}"
    after = (f"; {each}" for each in aftermath_of(side) if ours)
    return sentence(who, f" {fate_of(event, side)}{toll}", *after)


def _plunder(gold: Milli) -> str:
    return f" and plundered {figure(gold)} gold" if gold else ""


def captured(view: View, *events: CityCaptured) -> News:
    """Of one city, in the order in which they came."""
    event = events[-1]
    city, plunder = strong(event.name), _plunder(event.plunder)
    if events[1:]:
        swings = " changed hands twice" if len(events) == 2 else f" changed hands {len(events)} times"
        if event.taker == view.nation.id:
            return news("🏰", Severity.NOTABLE, city, swings, ", and you hold it", at=event.city)
        return news("🏴", Severity.GRAVE, city, swings, ", and ", people(view, event.taker), " hold it", at=event.city)
    if event.loser == view.nation.id:
        return news("🏴", Severity.GRAVE, people(view, event.taker), " took ", city, plunder, at=event.city)
    if event.taker == view.nation.id:
        free = event.loser == FREE
        prize = text("the free city of ", city) if free else text(city, " from ", people(view, event.loser))
        return news("🏰", Severity.NOTABLE, "you took ", prize, plunder, at=event.city)
    return from_abroad(view, event, "🏰", event.city)


def besieged(view: View, event: Besieged) -> News:
    viewer, city, starved = view.nation.id, strong(event.name), dict(event.starved)
    if viewer not in (event.owner, *event.besiegers, *starved):
        return from_abroad(view, event, "⛺", event.city)
    limit = view.rules.siege.turns if view.rules.siege else event.turns
    binding = bool(view.rules.siege and view.rules.siege.binding)
    clock, due = f" (turn {event.turns} of {limit})", event.turns >= limit
    if viewer in event.besiegers:
        toll = f": {lost:,} of its garrison starved" if (lost := sum(starved.values())) else ""
        last = _besiegers_choice(limit - event.turns, binding=binding)
        return news("⛺", Severity.NOTABLE, "you besiege ", city, clock, toll, last, at=event.city)
    toll = f": {starved[viewer]:,} of your garrison starved" if starved.get(viewer) else ""
    last = (
        f". They must assault this turn{', or leave' * (not binding)}" if due else ". Drive them off to lift the siege"
    )
    severity = Severity.GRAVE if viewer == event.owner else Severity.BAD
    return news("⛺", severity, peoples(view, event.besiegers), " besiege ", city, clock, toll, last, at=event.city)


def _besiegers_choice(turns_left: int, *, binding: bool) -> str:
    if turns_left <= 0:
        return ". Your army assaults this turn" + ", unless you march it away" * (not binding)
    return ". This turn is your last chance to march away" * (binding and turns_left == 1)


def siege_lifted(view: View, event: SiegeLifted) -> News:
    line = from_abroad(view, event, "🕊️", event.city)
    return line._replace(severity=Severity.NOTABLE) if event.city in view.cities else line


def captives_taken(view: View, event: CaptivesTaken) -> News:
    city = strong(event.name)
    if event.captor == view.nation.id:
        taken = f"you took {counted(event.people, 'captive')} from "
        return news("⛓️", Severity.NOTABLE, taken, city, " to work in your capital", at=event.city)
    taken, way_out = f" carried off {persons(event.people)} from ", ". You can ransom them"
    return news("⛓️", Severity.BAD, people(view, event.captor), taken, city, way_out, at=event.city)


def captives_returned(view: View, event: CaptivesReturned) -> News:
    captives, price = counted(event.people, "captive"), f" for {figure(event.ransom)} gold"
    if event.captor == view.nation.id:
        kin = people(view, event.nation)
        deed = text(kin, f" ransomed {captives}{price}") if event.ransom else text(f"you freed {captives} of ", kin)
    else:
        captor = people(view, event.captor)
        deed = (
            text(f"you ransomed {captives} from ", captor, price)
            if event.ransom
            else text(captor, f" freed {captives}")
        )
    if event.host == view.nation.id:
        return news("🔓", Severity.GOOD, deed, ". They have settled in your capital")
    return news("🔓", Severity.GOOD, deed, ". They have no home to go to, and stay" * (event.host != event.nation))


def sacked(view: View, event: CitySacked) -> News:
    if event.public and view.nation.id not in event.to and event.city not in view.cities:
        return from_abroad(view, event, "🔥", event.city)
    return news("🔥", Severity.GRAVE, "barbarians sacked ", strong(event.name), _plunder(event.plunder), at=event.city)


def razed(view: View, event: CityRazed) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🔥", event.city)._replace(severity=Severity.NOTABLE)
    rest = f"{_plunder(event.loot)}. Its {persons(event.people)} are scattered, and its land is nobody's"
    return news("🔥", Severity.NOTABLE, "you razed ", strong(event.name), rest, at=event.city)


def nuclear_strike(view: View, event: NuclearStrike) -> News:
    ours = view.nation.id in event.to or view.land.owner[event.tile] == view.nation.id
    struck = ours and event.nation != view.nation.id and not event.stopped
    return from_abroad(view, event, "☢️", event.tile)._replace(severity=Severity.GRAVE if struck else Severity.NOTABLE)


def barbarians_sighted(view: View, event: BarbariansSighted) -> News:
    return news("🪓", Severity.BAD, "barbarians were sighted at ", strong(place(view, event.tile)), at=event.tile)


def bounty_paid(view: View, *events: BountyPaid) -> News:
    bounty = f"you earned {figure(sum(event.gold for event in events))} gold for the barbarians slain at "
    where = series(dict.fromkeys(place(view, event.tile) for event in events))
    return news("💰", Severity.GOOD, bounty, where, at=events[0].tile)
