"""Calling allies to a war, answering their calls, and leaving one that has disgraced itself."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.opinions import FAITHLESS, by_name, common_danger, is_mate, tied_to, weight_of
from hegemon_engine.ai.war.objectives import DISGRACE, TEMPTED, appetite, victims
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce, Stance, Summons
from hegemon_engine.rules.diplomacy import deed_of_war, is_fresh, nation_name, relation_of
from hegemon_engine.rules.subjects import subjects_of

_CALLING = 12
"""Allies are called as a war begins, and again each time it has lasted this many turns."""
_GIANT = 200


def call_allies(counsel: Counsel) -> None:
    """To a war that it did not begin, or against an enemy at least its equal."""
    view = counsel.view
    for enemy in by_name(view, counsel.foes()):
        war = relation_of(view.relations, view.nation.id, enemy)
        if not war or (view.turn - war.since) % _CALLING or (war.aggressor != enemy and weight_of(view, enemy) < 100):
            continue
        cost = "would cost them reputation" if war.aggressor == enemy else "costs them nothing"
        reason = f"They could join your war on the {nation_name(view, enemy)}. Refusing {cost}."
        for ally in by_name(view, tied_to(view, view.nation.id, Stance.ALLIANCE)):
            counsel.propose(Topic.OFFER, f"Call the {nation_name(view, ally)} to war", reason, CallAlly(ally, enemy))


def answer_calls(counsel: Counsel) -> None:
    view = counsel.view
    calls = (call for call in view.summonses if call.ally == view.nation.id)
    for call in sorted(calls, key=lambda call: (view.standings[call.enemy].name, view.standings[call.caller].name)):
        if reason := _case_for_joining(counsel, call):
            title = f"The {nation_name(view, call.caller)} call you to war on the {nation_name(view, call.enemy)}"
            counsel.propose(Topic.PROPOSAL, title, reason, DeclareWar(call.enemy))


def _case_for_joining(counsel: Counsel, call: Summons) -> str:
    view = counsel.view
    if deed_of_war(view, call.enemy) == "betrayal":
        return ""
    if is_mate(view, call.caller):
        return "They are your team, and you win or lose together."
    if call.defence and not (counsel.enemies and weight_of(view, call.enemy) >= _GIANT):
        return "They were attacked. Declaring war raises your reputation, and staying out lowers it."
    free = counsel.ruling and not counsel.enemies and view.standings[view.nation.id].reputation >= DISGRACE
    keen = free and appetite(counsel, call.enemy) >= TEMPTED - 15
    return "The war would cost you no reputation." if keen else ""


def leave_the_faithless(counsel: Counsel) -> None:
    view = counsel.view
    for ally in by_name(view, tied_to(view, view.nation.id, Stance.ALLIANCE)) if counsel.is_timely() else ():
        if not is_fresh(view, ally) and (reason := _case_for_leaving(counsel, ally)):
            counsel.propose(Topic.OFFER, f"Leave the {nation_name(view, ally)}", reason, Renounce(ally))


def _case_for_leaving(counsel: Counsel, ally: NationId) -> str:
    view, subjects = counsel.view, subjects_of(counsel.view)
    if ally in subjects:
        return ""
    if view.standings[ally].reputation <= FAITHLESS:
        return "They break their word, and they see all that you see."
    if not counsel.ruling or counsel.enemies or appetite(counsel, ally) < TEMPTED:
        return ""
    if ally == common_danger(view):
        return "They will win unless they are stopped."
    return "Only they stand between you and the world." if subjects and not victims(counsel) else ""
