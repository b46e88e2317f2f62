"""Offering and answering peace and alliances."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of
from hegemon_engine.ai.strength import enemies
from hegemon_engine.ai.war.objectives import appetite, objective_among
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import nation_name, relation_of, stance, stance_between
from hegemon_engine.view import View

_FRIENDLY = 45
"""A leader with less appetite than this for a nation's land will ally with it for no other reason."""
_MOMENTUM = 6
"""The turns for which a capture keeps a leader keen."""
_ASKING = 4
"""The turns between two offers."""


def answer_proposals(counsel: Counsel) -> None:
    view = counsel.view
    offers = {offer.sender: offer.deal.treaty for offer in view.proposals if offer.receiver == view.nation.id}
    for other in _in_order(view, set(offers)):
        peace = offers[other] is Stance.PEACE
        if reason := _case_for_peace(counsel, other) if peace else _case_for_alliance(counsel, other):
            title = f"The {nation_name(view, other)} offer {'peace' if peace else 'an alliance'}"
            counsel.propose(Topic.PROPOSAL, title, reason, Propose(other, Deal(offers[other])))


def seek_treaties(counsel: Counsel) -> None:
    view, foes = counsel.view, counsel.enemies
    asked = {offer.receiver for offer in view.proposals}
    for other in _in_order(view, set(view.standings) - asked) if foes and view.turn % _ASKING == 0 else ():
        name = nation_name(view, other)
        if other in foes:
            if _war_length(view, other) >= _ASKING and (reason := _case_for_peace(counsel, other)):
                counsel.propose(Topic.PROPOSAL, f"Offer the {name} peace", reason, Propose(other, Deal(Stance.PEACE)))
        elif counsel.ruling and stance(view, other) is Stance.PEACE and _shares_enemy(view, other):
            reason = "You have an enemy in common."
            counsel.propose(Topic.PROPOSAL, f"Ally with the {name}", reason, Propose(other, Deal(Stance.ALLIANCE)))


def _in_order(view: View, nations: set[NationId]) -> list[NationId]:
    """By name, because a seat's number must decide nothing."""
    return sorted(nations, key=lambda other: view.standings[other].name)


def _war_length(view: View, other: NationId) -> int:
    relation = relation_of(view.relations, view.nation.id, other)
    return view.turn - relation.since if relation else 0


def _case_for_peace(counsel: Counsel, other: NationId) -> str:
    """Empty if the war is worth going on with. The fiercer the leader, the longer it takes to tire of one."""
    view = counsel.view
    if stance(view, other) is not Stance.WAR or view.standings[other].ship_arrives:
        return ""
    if not (objective := objective_among(view, {other})):
        return "None of their cities is within your reach, so the war gains you nothing."
    patience = percent(view.terms.last_turn, counsel.temper.aggression) // 4
    if _is_gaining(view, other):
        return ""
    if _war_length(view, other) > 2 * patience:
        return "The war has dragged on, and your cities have better things to build."
    strong = sum(force.rating for force in forces_of(counsel)) >= percent(objective.defence, counsel.talent.margin)
    if not strong and (_war_length(view, other) > patience or appetite(counsel, other) < 60):
        return f"You lack the troops to take even {objective.city.name}."
    return ""


def _is_gaining(view: View, other: NationId) -> bool:
    """Whether the nation has one of their cities shut in, or leads them and has lately taken a city."""
    aims = (view.foreign_cities.get(army.target or 0) for army in view.armies.values() if army.task is Task.BESIEGE)
    if any(city and city.siege and city.owner == other for city in aims):
        return True
    leads = view.standings[view.nation.id].score >= view.standings[other].score
    return leads and any(city.taken and view.turn - city.taken <= _MOMENTUM for city in view.cities.values())


def _case_for_alliance(counsel: Counsel, other: NationId) -> str:
    if _shares_enemy(counsel.view, other):
        return "You have an enemy in common, and allies share what they see."
    if appetite(counsel, other) < _FRIENDLY:
        return "You would gain little by fighting them, and allies share what they see."
    return ""


def _shares_enemy(view: View, other: NationId) -> bool:
    return any(stance_between(view.relations, view.turn, other, foe) is Stance.WAR for foe in enemies(view))
