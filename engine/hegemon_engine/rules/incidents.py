"""Choosing what to do about a random event."""

from collections.abc import Mapping

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, milli, share
from hegemon_engine.model.incidents import Decide, Dilemma
from hegemon_engine.rules.changes import Change, RefusedError, afford
from hegemon_engine.ruleset.incidents import Incident
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def can_arise(rules: Ruleset, incident: Incident) -> bool:
    """Rulesets share incidents, and each passes over those that name what it lacks."""
    goods = (good for each in incident.options for good in (*each.cost, *each.outcome.stocks, *each.otherwise.stocks))
    return (
        incident.tech in ("", *rules.technologies)
        and incident.building in ("", *rules.structures)
        and all(good in rules.stocks for good in goods)
    )


def reckoned(rules: Ruleset, dilemma: Dilemma, printed: Mapping[str, float]) -> dict[str, Milli]:
    """An incident's printed amounts, for its city in this ruleset."""
    worth = rules.chance.worth if rules.chance else {}
    return {key: share(milli(each) * dilemma.size, milli(worth.get(key, 1)), UNIT) for key, each in printed.items()}


def decide(view: View, order: Decide) -> Change:
    if not (dilemma := view.nation.dilemma):
        raise RefusedError("Nothing waits for your decision.")
    incident = view.rules.incidents[dilemma.incident]
    if dilemma.option is not None:
        raise RefusedError(f"You have decided about {incident.name}. Cancel that order to choose again.")
    if not 0 <= order.option < len(incident.options):
        raise RefusedError(f"{incident.name} has choices 1 to {len(incident.options)}.")
    option = incident.options[order.option]
    cost = afford(view, reckoned(view.rules, dilemma, option.cost), f'"{option.name}"')
    return Change(replace(view.nation, dilemma=replace(dilemma, option=order.option)), cost=cost)
