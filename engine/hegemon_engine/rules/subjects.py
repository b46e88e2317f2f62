"""Suing for terms, decrees, rebellion and release."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.subjects import Bond, Decree, Liberate, Rebel, Subjection, Sue
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.rules.deals import MOST_GOODS
from hegemon_engine.rules.diplomacy import counterpart, is_beaten, nation_name, relation_of, stance, treaty_with
from hegemon_engine.rules.shelter import check_may_harm, check_unsheltered
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import SubjectRules
from hegemon_engine.view import View


def subject_law(view: View) -> SubjectRules:
    if not view.rules.subjects:
        raise RefusedError(f"{view.rules.name} has no subject nations.")
    return view.rules.subjects


def subjects_of(view: View) -> dict[NationId, Subjection]:
    """The viewer's, rebels included."""
    yokes = ((number, standing.subjection) for number, standing in view.standings.items())
    return {number: yoke for number, yoke in yokes if yoke and yoke.overlord == view.nation.id}


def sue(view: View, order: Sue) -> Change:
    law, other, nation = subject_law(view), counterpart(view, order.nation), view.nation
    if stance(view, order.nation) is not Stance.WAR:
        raise RefusedError(f"You are not fighting the {other}, so there are no terms to sue for.")
    if nation.subjection and nation.subjection.overlord == order.nation:
        return Change()
    if nation.subjection:
        raise RefusedError(
            f"You already serve the {nation_name(view, nation.subjection.overlord)}. Offer peace instead."
        )
    if not is_beaten(view, nation.id, order.nation):
        raise RefusedError(
            f"You can sue for terms once the {other} besiege your capital, or have {law.hopeless}% of your score. "
            "Until then, offer peace."
        )
    return Change()


def rebel(view: View, order: Rebel) -> Change:
    law, other, yoke = subject_law(view), counterpart(view, order.nation), view.nation.subjection
    if not yoke or yoke.overlord != order.nation:
        raise RefusedError(f"The {other} are not your overlords.")
    if yoke.rebelled:
        raise RefusedError("You are already fighting for your freedom.")
    check_may_harm(view, order.nation)
    if view.turn <= yoke.since + law.cowed:
        raise RefusedError(f"Your people are still cowed. You can rebel from turn {yoke.since + law.cowed + 1}.")
    capital = view.nation.capital
    posted = (seen for seen in view.foreign_armies if (seen.tile, seen.owner) == (capital, order.nation))
    theirs = sum(regiment.soldiers for seen in posted for regiment in seen.regiments)
    ours = sum(
        regiment.soldiers
        for army in view.armies.values()
        for regiment in army.regiments
        if army.tile == capital and not view.rules.troops[regiment.troop].settles
    )
    if theirs and ours <= theirs:
        raise RefusedError(
            f"The {other} keep {theirs:,} soldiers in your capital, to your {ours:,}. Outnumber them first."
        )
    return Change()


def _subject(view: View, nation: NationId) -> Subjection:
    other = counterpart(view, nation)
    if not (yoke := subjects_of(view).get(nation)):
        raise RefusedError(f"The {other} are not your subjects.")
    return yoke


def deed_of_release(rules: Ruleset, yoke: Subjection, turn: int) -> str:
    """There is no credit in freeing a rebel, or a nation that has only just submitted."""
    return "liberation" if rules.subjects and not yoke.rebelled and turn > yoke.since + rules.subjects.cowed else ""


def liberate(view: View, order: Liberate) -> Change:
    _subject(view, order.nation)
    check_unsheltered(view, view.nation.id, "let a subject go")
    return Change()


def decree(view: View, order: Decree) -> Change:
    law, yoke, other = subject_law(view), _subject(view, order.nation), nation_name(view, order.nation)
    if yoke.rebelled:
        raise RefusedError(f"The {other} are in rebellion, and heed no decree.")
    if yoke.bond is not Bond.VASSALAGE:
        raise RefusedError(f"The {other} owe you tribute, not obedience. Only a vassal takes decrees.")
    check_unsheltered(view, order.nation, "be given a decree")
    if yoke.decreed and view.turn < yoke.decreed + law.decree_turns:
        raise RefusedError(f"The {other} take their next decree on turn {yoke.decreed + law.decree_turns}.")
    if order.duty == "war":
        enemy, theirs = counterpart(view, order.enemy), relation_of(view.relations, order.nation, order.enemy)
        if treaty_with(view, order.enemy) is not Stance.WAR:
            raise RefusedError(f"A vassal joins only your own wars, and you are not at war with the {enemy}.")
        if theirs and theirs.stance is Stance.WAR:
            raise RefusedError(f"The {other} are already at war with the {enemy}.")
    elif order.duty == "goods" and (order.good not in view.rules.stocks or not 0 < order.amount <= MOST_GOODS):
        raise RefusedError(f"Name an amount above 0 of {listing(view.rules.stocks, 'or')}.")
    return Change()
