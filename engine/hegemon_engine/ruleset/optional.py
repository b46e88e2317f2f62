"""The systems that a host may switch off, and a ruleset without them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.checks.effects import READERS
from hegemon_engine.ruleset.loading import RulesetError
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import Measure


class System(NamedTuple):
    name: str
    summary: str
    sections: tuple[str, ...]
    """It is on when the ruleset has the first. The rest serve only it."""


SYSTEMS = {
    "kits": System(
        "Kits",
        "Each city chooses its soldiers' weapons, armour and mounts.",
        ("kits", "weapons", "armours", "headgear", "shields", "mounts", "presets"),
    ),
    "nobles": System("Noble families", "Families with wishes of their own sway each city.", ("nobles", "wishes")),
    "captives": System("Captives", "Armies carry people off, to work or be ransomed.", ("captives",)),
    "razing": System("Razing", "A conquered city may be looted and destroyed.", ("razing",)),
    "spies": System("Spies", "Agents investigate, steal, sabotage and incite.", ("spies",)),
    "events": System(
        "Random events", "Plagues, windfalls and dilemmas befall cities.", ("chance", "incidents", "fortunes")
    ),
    "barbarians": System("Barbarians", "Raiders rise in the wilds and march on cities.", ("barbarians",)),
    "ambitions": System("Ambitions", "Each age sets contests that earn honours.", ("ages", "ambitions")),
    "quests": System("Quests", "Free cities ask for help, and repay it with loyalty.", ("quests",)),
    "subjects": System("Subjects", "A beaten nation lives on as a tributary or a vassal.", ("subjects",)),
}

_MEASURED_BY = {Measure.BARBARIANS: "barbarians", Measure.QUESTS: "quests"}


def optional_systems(rules: Ruleset) -> dict[str, System]:
    """Those that the ruleset has, by key."""
    return {key: system for key, system in SYSTEMS.items() if getattr(rules, system.sections[0])}


def without_systems(rules: Ruleset, keys: Iterable[str]) -> Ruleset:
    """The ruleset less these systems and all that serves only them. One that it lacks already is passed over.

    Raises `RulesetError` for a key that names no system.
    """
    keys = list(keys)
    if unknown := [key for key in keys if key not in SYSTEMS]:
        choices = listing(optional_systems(rules), "or")
        way_out = f"Choose from {choices}." if choices else f"{rules.name} has none."
        raise RulesetError(f"There is no optional system called {unknown[0]!r}. {way_out}")
    gone = {section for key in keys if key in optional_systems(rules) for section in SYSTEMS[key].sections}
    if not gone:
        return rules
    tables = {section: table for section, table in msgspec.to_builtins(rules).items() if section not in gone}
    unread = {stat.value for section in gone for stat in READERS.get(section, ())}
    for section, key in _idle(rules, gone, unread):
        tables.get(section, {}).pop(key, None)
    for troop in tables["troops"].values() if "kits" in gone else ():
        troop.pop("kit", None)
    return msgspec.convert(_without_effects(tables, unread), Ruleset)


def _idle(rules: Ruleset, gone: set[str], unread: set[str]) -> Iterator[tuple[str, str]]:
    """The section and key of each entry that makes no sense without the sections that are gone."""
    for key, ambition in rules.ambitions.items():
        if _MEASURED_BY.get(ambition.measure) in gone:
            yield "ambitions", key
    for key, troop in rules.troops.items():
        if troop.company and "kits" in gone:
            yield "troops", key
    for key, wonder in rules.wonders.items():
        if wonder.effects and all(effect.stat in unread for effect in wonder.effects):
            yield "wonders", key
    for key, incident in rules.incidents.items():
        outcomes = [outcome for option in incident.options for outcome in (option.outcome, option.otherwise)]
        if any((each.favour and "nobles" in gone) or (each.marauders and "barbarians" in gone) for each in outcomes):
            yield "incidents", key


def _without_effects(value: Any, stats: set[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without_effects(part, stats) for key, part in value.items()}
    if isinstance(value, list | tuple):
        kept = (part for part in value if not (isinstance(part, dict) and part.get("stat") in stats))
        return [_without_effects(part, stats) for part in kept]
    return value
