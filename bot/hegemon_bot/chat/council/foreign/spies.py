"""Sending spies, and reading what they found."""

from hegemon_bot.chat.council.foreign.common import RELATIONS, aside, given, obstacle
from hegemon_bot.chat.council.ordering import ordering
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, divider, fit_lines, section
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.model.spies import Investigated, Spy
from hegemon_engine.rules.changes import RefusedError, need_technology
from hegemon_engine.rules.courting import city_in_reach
from hegemon_engine.rules.diplomacy import holder_name, nation_name, points_for
from hegemon_engine.rules.spies import chance_of, price_of
from hegemon_engine.ruleset.statecraft import SpyRules
from hegemon_engine.view import View
from hegemon_renderer.words.names import place
from hegemon_renderer.words.prices import rise_note
from hegemon_renderer.words.spies import MISSIONS, investigation_lines, mission_meaning

TURNS_KEPT = 10
"""How far back these pages look for investigations. A turn's report keeps its own for good."""


def _law(view: View) -> SpyRules:
    if not view.rules.spies:
        raise RefusedError(f"{view.rules.name} has no spies.")
    return view.rules.spies


def targets(view: View) -> list[CitySighting]:
    """The cities of other nations that a spy can reach. It refuses a nation that has no spies."""
    law, found = _law(view), []
    need_technology(view, law.tech, "Spying")
    for tile, city in view.foreign_cities.items():
        try:
            found += [city_in_reach(view, tile, law.reach)] if city.owner in view.standings else []
        except RefusedError:
            continue
    return sorted(found, key=lambda city: (nation_name(view, city.owner), not city.capital, city.name))


@screen("spies")
async def spies(council: Council) -> Page:
    view, law = council.view, _law(council.view)
    try:
        cities, none = targets(view), f"You know no city to spy on within {law.reach} tiles of your cities and armies."
    except RefusedError as refused:
        cities, none = [], str(refused)
    sent = [order for order in council.draft.orders if isinstance(order, Spy)]
    entries = (
        Entry(city.name, missions(city.tile), f"{nation_name(view, city.owner)}{' · capital' * city.capital}", "🏘️")
        for city in cities
    )
    reports = (
        Entry(place(view, tile), missions(tile), f"Investigated in turn {turn}", "🔎")
        for tile, (turn, _) in (await _investigations(council)).items()
    )
    return council.page(
        f"## Spies\nYou can send {law.a_turn} a turn, and have sent {len(sent) or 'none'}.",
        *given(council, sent),
        council.menu("Send a spy to…", entries) or aside(none),
        council.menu("Read an investigation…", reports),
        back=RELATIONS,
    )


@screen("spy")
async def missions(council: Council, tile: Tile) -> Page:
    view, law = council.view, _law(council.view)
    city, found = view.foreign_cities.get(tile), (await _investigations(council)).get(tile)
    if not city and not found:
        raise RefusedError("You know of no foreign city there.")
    sent = [order for order in council.draft.orders if isinstance(order, Spy) and order.city == tile]
    holder = f"\n-# Held by the {escape(holder_name(view, city.owner, city.name))}" if city else ""
    parts: list[Part] = []
    if found:
        lines = fit_lines(map(markdown, investigation_lines(view, found[1])), 1500)
        parts += [f"### 🔎 As found in turn {found[0]}\n{lines}", divider()]
    parts += given(council, sent) or (_missions(council, law, city) if city else [])
    return council.page(f"## Spies in {escape(place(view, tile))}{holder}", *parts, back=spies())


def _missions(council: Council, law: SpyRules, city: CitySighting) -> list[Part]:
    view = council.view
    faults = {mission: obstacle(view, Spy(mission, city.tile)) for mission in law.missions}
    if len(reasons := set(faults.values())) == 1 and (reason := reasons.pop()):
        return [escape(reason)]
    parts: list[Part] = []
    for mission, fault in faults.items():
        chance, cost = chance_of(view, law, mission, city).total, figure(price_of(view, law, mission))
        text = f"**{MISSIONS[mission].capitalize()}**\n{cost} gold · {chance}% chance"
        send = council.button("Send", ordering(Spy(mission, city.tile)), disabled=bool(fault))
        parts.append(section(f"{text}\n{aside(fault or f'{mission_meaning(view, mission)}.')}", send))
    shame = -points_for(view.rules, "spying")
    risk = f"A spy who fails is caught, which costs you {shame} reputation." * (shame > 0)
    return [*parts, aside((risk + rise_note(view, law.inflation)).strip())]


async def _investigations(council: Council) -> dict[Tile, tuple[int, Investigated]]:
    """The latest of each city, with its turn."""
    found: dict[Tile, tuple[int, Investigated]] = {}
    _, *played = await council.campaigns.ledger.lineage(council.sitting.campaign)
    for ago, revision in enumerate(reversed(played[-TURNS_KEPT:])):
        for event in await council.campaigns.desk.events(council.sitting, revision):
            if isinstance(event, Investigated):
                found.setdefault(event.city, (council.view.turn - ago - 1, event))
    return found
