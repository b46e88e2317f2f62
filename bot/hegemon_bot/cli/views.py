"""A nation's view for programs and for the terminal, with coordinates for tiles and printed units for amounts."""

from collections.abc import Iterable
from typing import Any

from hegemon_engine.core.numbers import UNIT, figure
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.events import Event
from hegemon_engine.model.land import POLLUTED, RUMOURED_LAND, RUMOURED_WATER, UNKNOWN
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.cities import status_of
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.forecast import CityForecast, forecast
from hegemon_engine.rules.pace import year_label
from hegemon_engine.rules.warnings import alerts, battle_alerts
from hegemon_engine.view import View
from hegemon_renderer.words.activity import activity
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.reports import report
from hegemon_renderer.words.spans import plain

Document = dict[str, Any]


def view_document(view: View, events: Iterable[Event]) -> Document:
    nation, label, outlook = view.nation, view.grid.label, forecast(view)
    return {
        "ruleset": view.rules.name,
        "turn": view.turn,
        "last_turn": view.terms.last_turn,
        "year": year_label(view),
        "fog": view.terms.fog,
        "nation": {
            "number": nation.id,
            "name": view.standings[nation.id].name,
            "biome": nation.biome,
            "government": nation.government,
            "rates": {key: getattr(nation.rates, key) for key in ("tax", "science", "luxury") if view.rules.trades},
            "stocks": {key: held / UNIT for key, held in nation.stocks.items()},
            "income": {key: change.total / UNIT for key, change in outlook.stocks.items()},
            "science": outlook.science.total / UNIT,
            "goal": nation.goal,
            "technologies": nation.technologies,
            "breakthroughs": nation.breakthroughs,
        },
        "cities": [_city(view, city) for city in outlook.cities.values()],
        "armies": [
            {"number": army.id, "tile": label(army.tile), "troops": _troops(army.regiments), "task": army.task}
            | {"route": [label(tile) for tile in army.route]}
            for army in view.armies.values()
        ],
        "foreign_cities": [
            {"name": city.name, "tile": label(city.tile), "owner": city.owner, "size": city.size or None}
            for city in view.foreign_cities.values()
        ],
        "foreign_armies": [
            {"tile": label(seen.tile), "owner": seen.owner, "troops": _troops(seen.regiments)}
            for seen in view.foreign_armies
        ],
        "standings": [
            {"number": number, "name": each.name, "score": each.score, "fallen": each.fallen}
            | {"stance": None if number == nation.id else stance(view, number)}
            for number, each in view.standings.items()
        ],
        "warnings": [*battle_alerts(view), *(alert.text for alert in alerts(view, outlook))],
        "report": [plain(news.text) for news in report(view, events)],
        "victory": view.victory,
        "map": {
            "key": view.terms.map or None,
            "shape": view.grid.shape,
            "width": view.grid.width,
            "height": view.grid.height,
            "tiles": {label(tile): _tile(view, tile) for tile, kind in enumerate(view.land.terrain) if kind != UNKNOWN},
        },
    }


def _troops(regiments: Iterable[Regiment]) -> list[Document]:
    return [{"troop": each.troop, "soldiers": each.soldiers, "veteran": each.veteran} for each in regiments]


def _city(view: View, outlook: CityForecast) -> Document:
    city = outlook.facts.city
    return {
        "name": city.name,
        "tile": view.grid.label(city.tile),
        "people": city.people,
        "size": city.size,
        "status": status_of(outlook),
        "health": city.health,
        "jobs": outlook.output.jobs,
        "output": {key: figure.total / UNIT for key, figure in outlook.output.net.items() if figure.lines},
        "buildings": city.buildings,
        "queue": city.queue,
        "progress": city.progress / UNIT,
    }


def _tile(view: View, tile: int) -> Document:
    """Only what the tile has is listed."""
    land, rules = view.land, view.rules
    rumoured = {RUMOURED_LAND: "unexplored land", RUMOURED_WATER: "unexplored water"}
    facts = {
        "terrain": rumoured.get(land.terrain[tile]) or rules.terrain_keys[land.terrain[tile]],
        "river": bool(land.river[tile]),
        "resource": land.special[tile] and list(rules.specials)[land.special[tile] - 1],
        "improvements": [key for key, bit in rules.improvement_bits.items() if land.works[tile] & bit],
        "polluted": bool(land.works[tile] & POLLUTED),
        "owner": land.owner[tile],
        "visible": bool(view.visible[tile]),
    }
    return {key: value for key, value in facts.items() if value}


def view_summary(view: View, events: Iterable[Event]) -> str:
    rules, label, outlook = view.rules, view.grid.label, forecast(view)
    lines = [
        f"{view.standings[view.nation.id].name}, {year_label(view)}, turn {view.turn} of {view.terms.last_turn}",
        ", ".join(
            f"{figure(held)} {key} ({figure(outlook.stocks[key].total, signed=True)})"
            for key, held in view.nation.stocks.items()
        ),
        *(f"! {warning}" for warning in battle_alerts(view)),
        *(f"! {alert.text}" for alert in alerts(view, outlook)),
        *(f"- {plain(news.text)}" for news in report(view, events)),
    ]
    for tile, city in view.cities.items():
        queue = ", ".join(rules.items[key].name for key in city.queue) or "what its governor chooses"
        built = ", ".join(rules.structures[key].name for key in city.buildings) or "no buildings"
        state = built if rules.actions else f"{city.people:,} people, building {queue}"
        lines.append(f"{city.name} at {label(tile)}: {state}")
    for army in view.armies.values():
        lines.append(
            f"{army_name(rules, army)} at {label(army.tile)}: {troops(rules, army.regiments)}, {activity(view, army)}"
        )
    for tile, seen in view.foreign_cities.items() if rules.contest.every_city else ():
        garrison = [each for army in view.foreign_armies if army.tile == tile for each in army.regiments]
        held = f"held by {troops(rules, garrison)}" if garrison else "no garrison seen"
        lines.append(f"To take: {seen.name} at {label(tile)}, {held}")
    return "\n".join(lines)
