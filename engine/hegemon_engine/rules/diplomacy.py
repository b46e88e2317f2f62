"""Who is at war with whom, and which declarations and proposals may be made."""

from collections.abc import Iterable

from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.diplomacy import DeclareWar, Propose, Relation, Stance
from hegemon_engine.model.game import Standing
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def relation_of(relations: Iterable[Relation], a: NationId, b: NationId) -> Relation | None:
    pair = (a, b) if a < b else (b, a)
    for relation in relations:
        if relation.nations == pair:
            return relation
    return None


def stance_between(relations: Iterable[Relation], turn: int, a: NationId, b: NationId) -> Stance:
    """A nation is its own ally. A war that is declared but has not begun is still peace."""
    if a == b:
        return Stance.ALLIANCE
    if FREE in (a, b):
        return Stance.WAR
    relation = relation_of(relations, a, b)
    return relation.stance if relation and relation.since <= turn else Stance.PEACE


def stance(view: View, other: NationId) -> Stance:
    return stance_between(view.relations, view.turn, view.nation.id, other)


def closed_borders(view: View) -> set[NationId]:
    """The nations whose land the viewer's armies may not enter."""
    return {other for other in view.standings if stance(view, other) is Stance.PEACE}


def people_of(rules: Ruleset, standing: Standing | None) -> str:
    """What follows "the": "Romans", or "Aldermarkers" for Aldermark. The free peoples have no standing."""
    return (
        (rules.civilizations[standing.civilization].people or standing.name) if standing else rules.contest.free_peoples
    )


def nation_name(view: View, nation: NationId) -> str:
    return people_of(view.rules, view.standings.get(nation))


def _other(view: View, nation: NationId) -> str:
    """The people of a nation that can be dealt with."""
    if nation == view.nation.id:
        raise RefusedError("That is your own nation. Name another.")
    if nation not in view.standings:
        raise RefusedError("There is no such nation to deal with.")
    if view.standings[nation].fallen:
        raise RefusedError(f"The {nation_name(view, nation)} have fallen.")
    return nation_name(view, nation)


def declare_war(view: View, order: DeclareWar) -> Change:
    other, rules = _other(view, order.nation), view.rules.diplomacy
    if stance(view, order.nation) is Stance.WAR:
        raise RefusedError(f"You are already at war with the {other}.")
    if view.turn <= rules.protection:
        raise RefusedError(
            f"Nobody can be attacked in the first {rules.protection} turns. Declare from turn {rules.protection + 1}."
        )
    relation = relation_of(view.relations, view.nation.id, order.nation)
    if relation and view.turn < relation.since + rules.truce:
        raise RefusedError(f"Your treaty with the {other} binds you until turn {relation.since + rules.truce}.")
    return Change()


def propose(view: View, order: Propose) -> Change:
    other, now = _other(view, order.nation), stance(view, order.nation)
    if order.stance is Stance.WAR:
        raise RefusedError("War is declared, not proposed.")
    if order.stance is now:
        raise RefusedError(f"You already have {'peace' if now is Stance.PEACE else 'an alliance'} with the {other}.")
    if order.stance is Stance.ALLIANCE and now is Stance.WAR:
        raise RefusedError(f"Make peace with the {other} before proposing an alliance.")
    return Change()
