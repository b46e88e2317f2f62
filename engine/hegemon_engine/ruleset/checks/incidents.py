"""Checks on random events."""

from functools import cache
from importlib.resources import files

import msgspec

from hegemon_engine.ruleset.checks.common import Faults, known, unless
from hegemon_engine.ruleset.incidents import Incident, Option, Outcome
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key

_MOST_OPTIONS = 5


class _Bundle(msgspec.Struct):
    incidents: dict[str, Incident]


@cache
def _bundled() -> dict[str, Incident]:
    text = (files("hegemon_engine") / "content" / "incidents.toml").read_bytes()
    return msgspec.toml.decode(text, type=_Bundle).incidents


def _incidents(rules: Ruleset) -> Faults:
    """Bundled ones are shared, and may name what a ruleset lacks: there they never arise."""
    for name, incident in rules.incidents.items():
        yield from _form(rules, ("incidents", name), incident)
        if incident != _bundled().get(name):
            yield from unknown_names(rules, ("incidents", name), incident)


def _form(rules: Ruleset, key: Key, incident: Incident) -> Faults:
    if {"{", "}"} & set(incident.text.replace("{city}", "")):
        yield Fault((*key, "text"), "It has a stray brace. Only {city} is filled in.")
    count = 1 <= len(incident.options) <= _MOST_OPTIONS
    yield from unless(count, (*key, "options"), f"List from 1 to {_MOST_OPTIONS} options.")
    if incident.building and incident.building == incident.unless:
        yield Fault((*key, "unless"), f"It could never arise: it also needs {incident.building}. Remove one of them.")
    for at, option in enumerate(incident.options):
        here = (*key, "options", at)
        if at == 0 and any(option.cost.values()):
            yield Fault((*here, "cost"), "The first option is taken by default. Put one that costs nothing first.")
        elif min(option.cost.values(), default=0) < 0:
            yield Fault((*here, "cost"), "It cannot be below 0. Put a gain in the outcome's stocks.")
        if option.otherwise != Outcome() and not option.risk:
            yield Fault((*here, "risk"), "Without one, otherwise never happens. Set it above 0.")
        for field, outcome in _outcomes(option):
            yield from known((*here, field, "fortune"), outcome.fortune, "fortune", rules.fortunes)


def unknown_names(rules: Ruleset, key: Key, incident: Incident) -> Faults:
    for field in ("tech", "before"):
        yield from known((*key, field), getattr(incident, field), "technology", rules.technologies)
    for field in ("building", "unless"):
        yield from known((*key, field), getattr(incident, field), "building", rules.structures)
    for at, option in enumerate(incident.options):
        yield from known((*key, "options", at, "cost"), option.cost, "stock", rules.stocks)
        for field, outcome in _outcomes(option):
            yield from known((*key, "options", at, field, "stocks"), outcome.stocks, "stock", rules.stocks)


def _outcomes(option: Option) -> tuple[tuple[str, Outcome], ...]:
    return ("outcome", option.outcome), ("otherwise", option.otherwise)


def _chance(rules: Ruleset) -> Faults:
    if law := rules.chance:
        yield from known(("chance", "worth"), law.worth, "resource", (*rules.stocks, "science", "work"))
        yield from unless(min(law.worth.values(), default=0) >= 0, ("chance", "worth"), "It cannot be below 0.")
        yield from unless(
            rules.incidents, ("chance",), 'Nothing could happen. Add [incidents], or include "incidents".'
        )


CHECKS = (_incidents, _chance)
