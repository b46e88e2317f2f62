"""Stories of battles, sieges and the fall of cities."""

from collections import Counter
from math import log2

from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, CityCaptured, CitySacked
from hegemon_engine.model.diplomacy import WarDeclared
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_renderer.words.gazette.phrasing import Pen, Story, few
from hegemon_renderer.words.names import fighters, people, peoples
from hegemon_renderer.words.spans import Text, series, strong, text

_BLOODY = 1000
"""The dead that make a battle a great one."""


def capture(pen: Pen, *events: CityCaptured | Battle) -> Story:
    """One city's: each time that it fell, with the fighting for it."""
    view, falls = pen.view, [event for event in events if isinstance(event, CityCaptured)]
    dead = sum(_dead(event) for event in events if isinstance(event, Battle))
    first, last = falls[0], falls[-1]
    capital = first.city in view.foreign_cities and view.foreign_cities[first.city].capital
    weight = (46 if first.loser == FREE else 68) + _gravity(dead) // 4 + 6 * len(falls[1:]) + 8 * capital
    toll = pen.phrase("; {n} fall in the fighting|, at a cost of {n} lives|, leaving {n} dead", n=f"{dead:,}")
    if falls[1:]:
        titles = "{city} falls, and falls again|no rest for {city}|who holds {city}?"
        phrases = (
            "{city} falls to {takers}{toll}|{loser} lose {city} to {takers}{toll}|{city} is taken by {takers}{toll}"
        )
    elif first.loser == FREE:
        titles = "{city} is free no more|{taker} seize {city}|{city} bows to force"
        phrases = (
            "{taker} take the free city of {city}{toll}|the free city of {city} falls to {taker}{toll}"
            "|{taker} put an end to the freedom of {city}{toll}"
        )
    else:
        titles = "{city} falls|{taker} take {city}|new banners over {city}|{city} is lost|{taker} are in {city}"
        phrases = (
            "{taker} take {city} from {loser}{toll}|{loser} lose {city} to {taker}{toll}"
            "|{taker} wrest {city} from {loser}{toll}|{taker} drive {loser} out of {city}{toll}"
            "|{city} passes by the sword from {loser} to {taker}{toll}"
        )
    return pen.story(
        "🏰",
        weight,
        titles,
        phrases,
        first.city,
        city=strong(first.name),
        taker=people(view, last.taker),
        takers=series((people(view, each.taker) for each in falls), " and then "),
        loser="its free people" if first.loser == FREE else people(view, first.loser),
        toll=toll if dead else "",
    )


def fighting(pen: Pen, *battles: Battle) -> Story:
    """All that the same peoples fought in one turn."""
    greatest, dead = max(battles, key=_dead), sum(map(_dead, battles))
    wins = Counter(winner for battle in battles for winner in _winners(pen, battle))
    sides = sorted(fighters(pen.view, greatest, greatest.sides), key=lambda side: -wins[side])
    weight = 30 + _gravity(dead) - 14 * any(side.nation == FREE for side in greatest.sides)
    titles = (
        "slaughter {where}|a great battle {where}|{dead} fall {where}|a day of blood {where}|armies break {where}"
        if _dead(greatest) >= _BLOODY
        else "battle {where}|fighting {where}|blood is shed {where}|armies clash {where}|a fight {where}"
    )
    winners = [side for side in sides if wins[side] == wins[sides[0]] > 0]
    losers = [side for side in sides if side not in winners]
    if battles[1:]:
        phrases = _campaign(wins[sides[0]], wins[sides[-1]], len(battles))
    elif not winners or not losers:
        phrases = (
            "{sides} fight to a standstill {where}, with {dead} fallen|{dead} fall {where}, and {sides} settle nothing"
            "|{sides} meet {where}, and neither gives way: {dead} fall"
        )
    elif greatest.rounds:
        phrases = (
            "{winners} defeat {losers} {where}, with {dead} fallen|{winners} carry the day against {losers} {where}; "
            "{dead} fall|{losers} are beaten by {winners} {where}, in a fight that costs {dead} lives"
            "|{dead} fall {where}, where {winners} get the better of {losers}"
            "|{winners} hold the field {where} against {losers}, among {dead} dead"
        )
    else:
        phrases = (
            "{winners} overrun {losers} {where}, with {dead} fallen|{winners} sweep {losers} aside {where}; {dead} fall"
            "|{losers} are routed by {winners} {where}, leaving {dead} dead"
        )
    return pen.story(
        "⚔️",
        weight,
        titles,
        phrases,
        greatest.tile,
        where=text("at ", strong(greatest.city)) if greatest.city else pen.landmark(greatest.tile),
        dead=f"{dead:,}",
        sides=series(sides),
        winners=series(winners),
        losers=series(losers),
        fought=_number(len(battles)),
        won=_number(wins[sides[0]]),
    )


def _campaign(most: int, fewest: int, fought: int) -> str:
    if most == fought and not fewest:
        return (
            "{winners} beat {losers} in {fought} battles, the greatest {where}; {dead} fall"
            "|{losers} suffer {fought} defeats by {winners}, the worst {where}, with {dead} fallen in all"
            "|{fought} battles, {fought} victories: {winners} press {losers} hard {where}, and {dead} fall"
        )
    if most == fewest:
        return (
            "{sides} trade blows in {fought} battles, the greatest {where}; {dead} fall"
            "|fortunes are even between {sides} after {fought} battles and {dead} dead, the worst of it {where}"
            "|{fought} battles and {dead} dead decide nothing between {sides}, who fight hardest {where}"
        )
    return (
        "{winners} win {won} of {fought} battles with {losers}, the greatest {where}; {dead} fall"
        "|{winners} have the upper hand over {losers} after {fought} battles and {dead} dead, the worst of it {where}"
        "|{dead} fall in {fought} battles between {sides}, the bloodiest {where}; {winners} win {won}"
    )


def siege(pen: Pen, event: Besieged) -> Story:
    """The state of the garrison is not public."""
    if event.turns == 1:
        titles = "{city} under siege|the gates of {city} are shut|{besiegers} close on {city}"
        phrases = (
            "{besiegers} lay siege to {city}, {holder}|{city}, {holder}, is ringed by {besiegers}"
            "|{besiegers} pitch their siege camp before {city}, {holder}"
        )
    else:
        titles = "{city} holds out|no relief for {city}|the siege of {city} goes on"
        phrases = (
            "{city}, {holder}, has withstood {besiegers} for {turns} turns"
            "|{besiegers} keep up the siege of {city}, {holder}"
            "|after {turns} turns of siege, {besiegers} still sit before {city}, {holder}"
        )
    return pen.story(
        "⛺",
        (46 if event.turns == 1 else 31) - 10 * (event.owner == FREE),
        titles,
        phrases,
        event.city,
        city=strong(event.name),
        besiegers=peoples(pen.view, event.besiegers),
        holder="a free city" if event.owner == FREE else text("held by ", people(pen.view, event.owner)),
        turns=_number(event.turns),
    )


def relief(pen: Pen, *events: SiegeLifted) -> Story:
    return pen.story(
        "🕊️",
        34,
        "the besiegers are gone|the gates open again|a siege is over",
        "the siege is lifted at {cities}|the besiegers are gone from {cities}|the gates open again at {cities}",
        events[0].city,
        cities=few(strong(event.name) for event in events),
    )


def sack(pen: Pen, *events: CitySacked) -> Story:
    return pen.story(
        "🔥",
        36,
        "barbarians at the gates|smoke over {first}|{first} is sacked",
        "barbarians sack {cities}|barbarians carry off the wealth of {cities}|a barbarian host plunders {cities}",
        events[0].city,
        first=strong(events[0].name),
        cities=few(strong(event.name) for event in events),
    )


def razing(pen: Pen, *events: CityRazed) -> Story:
    return pen.story(
        "🔥",
        72,
        "{first} is no more|ashes where {first} stood|{first} burns",
        "{razer} raze {cities} to the ground|{razer} put {cities} to the torch|{razer} leave nothing of {cities}",
        events[0].city,
        first=strong(events[0].name),
        cities=few(strong(event.name) for event in events),
        razer=series(people(pen.view, each) for each in dict.fromkeys(event.nation for event in events)),
    )


def declaration(pen: Pen, *events: WarDeclared) -> Story:
    """All on one nation. The sentence is a formal one, and never varies."""
    return pen.story(
        "📯",
        72 + 5 * len(events[1:]),
        "{victims} stand at bay|a league against {victims}|enemies on every side"
        if events[1:]
        else "war|{attackers} draw the sword|the peace is broken|{victims} must fight|heralds bring war",
        "{attackers} declare war on {victims}; fighting begins on turn {turn}",
        attackers=few(people(pen.view, event.nation) for event in events),
        victims=people(pen.view, events[0].on),
        turn=str(events[0].begins),
    )


def _winners(pen: Pen, battle: Battle) -> list[Text]:
    return fighters(pen.view, battle, (side for side in battle.sides if side.fate == "won"))


def _dead(battle: Battle) -> int:
    return sum(side.killed for side in battle.sides)


def _gravity(dead: int) -> int:
    """Eight for each doubling from 90."""
    return round(8 * min(6, log2(max(dead, 90) / 90)))


def _number(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[count] if count < len(words) else str(count)
