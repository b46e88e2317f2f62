"""News of armies and battles."""

from hegemon_engine.core.numbers import Milli, figure, listing
from hegemon_engine.model.armies import Arrived, Healed, LostAtSea
from hegemon_engine.model.battle import (
    BarbariansSighted,
    Battle,
    BountyPaid,
    CityCaptured,
    CitySacked,
    Combatant,
    NuclearStrike,
)
from hegemon_engine.view import View
from hegemon_renderer.words.names import army_called, people, place, soldiers
from hegemon_renderer.words.news import News, Severity, from_abroad, news
from hegemon_renderer.words.spans import Text, sentence, series, strong, text

_OUTCOMES = {
    "won": (Severity.NOTABLE, "Victory"),
    "stood": (Severity.NOTABLE, "Stalemate"),
    "retreated": (Severity.BAD, "Defeat"),
    "surrendered": (Severity.GRAVE, "Surrender"),
    "destroyed": (Severity.GRAVE, "Disaster"),
}
_FATES = {
    "won": "held the field",
    "stood": "stood firm",
    "retreated": "retreated",
    "surrendered": "surrendered",
    "destroyed": "were wiped out",
}


def arrived(view: View, *events: Arrived) -> News:
    marches = (text(strong(army_called(view, event.army)), f" reached {place(view, event.tile)}") for event in events)
    return news("🚩", Severity.ROUTINE, series(marches), at=None if events[1:] else events[0].tile)


def healed(view: View, *events: Healed) -> News:
    armies = (text(f"{event.soldiers:,} to ", strong(army_called(view, event.army))) for event in events)
    return news(
        "🩹", Severity.ROUTINE, "the wounded return: ", series(armies), at=None if events[1:] else events[0].tile
    )


def lost_at_sea(view: View, event: LostAtSea) -> News:
    loss = f" lost {soldiers(view.rules, event.troop, event.soldiers)} to the open sea at {view.grid.label(event.tile)}"
    return news("🌊", Severity.BAD, strong(f"Fleet {event.army}"), loss, at=event.tile)


def battle(view: View, event: Battle) -> News:
    if not (ours := next((side for side in event.sides if side.nation == view.nation.id), None)):
        return from_abroad(view, event, "⚔️", event.tile)
    severity, outcome = _OUTCOMES[ours.fate]
    title = strong(f"{outcome} at {event.city or view.grid.label(event.tile)}.")
    sides = (ours, *(side for side in event.sides if side is not ours))
    return News("⚔️", severity, text(title, *(text(" ", _fortunes(view, side)) for side in sides)), event.tile)


def _fortunes(view: View, side: Combatant) -> Text:
    force = listing(soldiers(view.rules, troop, count) for troop, count in side.troops) or "defenders"
    who = text(f"your {force}") if side.nation == view.nation.id else text(people(view, side.nation), f" ({force})")
    losses = listing(f"{count:,} {what}" for count, what in ((side.killed, "lost"), (side.wounded, "wounded")) if count)
    toll = "" if side.fate in ("destroyed", "surrendered") else f", with {losses or 'no losses'}"
    return sentence(who, f" {_FATES[side.fate]}{toll}")


def _plunder(gold: Milli) -> str:
    return f" and plundered {figure(gold)} gold" if gold else ""


def captured(view: View, event: CityCaptured) -> News:
    city, plunder = strong(event.name), _plunder(event.plunder)
    if event.loser == view.nation.id:
        return news("🏴", Severity.GRAVE, people(view, event.taker), " took ", city, plunder, at=event.city)
    if event.taker == view.nation.id:
        loser = people(view, event.loser)
        return news("🏰", Severity.NOTABLE, "you took ", city, " from ", loser, plunder, at=event.city)
    return from_abroad(view, event, "🏰", event.city)


def sacked(view: View, event: CitySacked) -> News:
    if event.public and view.nation.id not in event.to and event.city not in view.cities:
        return from_abroad(view, event, "🔥", event.city)
    return news("🔥", Severity.GRAVE, "barbarians sacked ", strong(event.name), _plunder(event.plunder), at=event.city)


def nuclear_strike(view: View, event: NuclearStrike) -> News:
    ours = view.nation.id in event.to or view.land.owner[event.tile] == view.nation.id
    struck = ours and event.nation != view.nation.id and not event.stopped
    return from_abroad(view, event, "☢️", event.tile)._replace(severity=Severity.GRAVE if struck else Severity.NOTABLE)


def barbarians_sighted(view: View, event: BarbariansSighted) -> News:
    return news("🪓", Severity.BAD, "barbarians were sighted at ", strong(place(view, event.tile)), at=event.tile)


def bounty_paid(view: View, event: BountyPaid) -> News:
    bounty = f"you earned {figure(event.gold)} gold for the barbarians slain at {place(view, event.tile)}"
    return news("💰", Severity.GOOD, bounty, at=event.tile)
