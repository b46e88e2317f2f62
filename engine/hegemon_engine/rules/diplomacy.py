"""Who is at war with whom, whose borders are open, and which declarations and calls may be made."""

from collections.abc import Iterable
from functools import lru_cache

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.memo import by_identity
from hegemon_engine.core.numbers import UNIT, percent
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.deals import Grant, Pact
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Relation, Renounce, Stance, Summons
from hegemon_engine.model.game import Standing
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.rules.shelter import check_may_harm
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

Relations = tuple[Relation, ...]

_TREATIES = {Stance.ALLIANCE: "an alliance", Stance.CEASE_FIRE: "a cease-fire"}


def treaty_name(stance: Stance) -> str:
    return _TREATIES.get(stance, stance.value)


def relation_of(relations: Relations, a: NationId, b: NationId) -> Relation | None:
    return _by_pair(relations).get((a, b) if a < b else (b, a))


@by_identity
def _by_pair(relations: Relations) -> dict[tuple[NationId, NationId], Relation]:
    return {relation.nations: relation for relation in relations}


def stance_between(relations: Relations, turn: int, a: NationId, b: NationId) -> Stance:
    """As armies know it. A nation is its own ally. A cease-fire, and a war that has not yet begun, are peace."""
    if a == b:
        return Stance.ALLIANCE
    if FREE in (a, b):
        return Stance.WAR
    relation = relation_of(relations, a, b)
    if not relation or relation.since > turn or relation.stance is Stance.CEASE_FIRE:
        return Stance.PEACE
    return relation.stance


def stance(view: View, other: NationId) -> Stance:
    return stance_between(view.relations, view.turn, view.nation.id, other)


def those_at(view: View, toward: Stance) -> frozenset[NationId]:
    """All with whom the viewer has this `stance`, counting itself and the free peoples."""
    return _those_at(view.relations, view.turn, view.nation.id, tuple(view.standings), toward)


@lru_cache(maxsize=512)
def _those_at(
    relations: Relations, turn: int, nation: NationId, others: tuple[NationId, ...], toward: Stance
) -> frozenset[NationId]:
    return frozenset(other for other in (*others, FREE) if stance_between(relations, turn, nation, other) is toward)


def treaty_with(view: View, other: NationId) -> Stance:
    """As diplomats know it: any of the four relations."""
    relation = relation_of(view.relations, view.nation.id, other)
    return relation.stance if relation else Stance.PEACE


def granters(pacts: Iterable[Pact], grant: Grant, to: NationId) -> set[NationId]:
    return {pact.giver for pact in pacts if pact.grant is grant and pact.receiver == to}


def closed_borders(view: View) -> frozenset[NationId]:
    """The nations whose land the viewer's armies may not enter."""
    strangers = those_at(view, Stance.PEACE)
    return strangers - opened if (opened := granters(view.pacts, Grant.PASSAGE, view.nation.id)) else strangers


def people_of(rules: Ruleset, standing: Standing | None) -> str:
    """What follows "the": "Romans", or "Aldermarkers" for Aldermark. The free peoples have no standing."""
    if not standing:
        return rules.contest.free_peoples
    kind = rules.civilizations[standing.civilization]
    return kind.people if kind.people and standing.name == kind.name else standing.name


def nation_name(view: View, nation: NationId) -> str:
    return people_of(view.rules, view.standings.get(nation))


def holder_name(view: View, nation: NationId, city: str) -> str:
    """What follows "the", for whoever holds a city: "Romans", or "free city of Tarsk"."""
    return f"free city of {city}" if nation == FREE else nation_name(view, nation)


def force_name(view: View, nation: NationId, tile: Tile) -> str:
    """What follows "the", for a nation's troops on a tile. The free peoples' in a city of theirs are its garrison."""
    city = view.foreign_cities.get(tile)
    return f"garrison of {city.name}" if city and nation == city.owner == FREE else nation_name(view, nation)


def counterpart(view: View, nation: NationId) -> str:
    """The people of a nation that can be dealt with."""
    if nation == view.nation.id:
        raise RefusedError("That is your own nation. Name another.")
    if nation not in view.standings:
        raise RefusedError("There is no such nation to deal with.")
    if view.standings[nation].fallen:
        raise RefusedError(f"The {nation_name(view, nation)} have fallen.")
    return nation_name(view, nation)


def check_unbound(view: View, nation: NationId) -> None:
    """Teams, and a subject and its overlord, cannot change their relation by treaty or declaration."""
    other, theirs, ours = nation_name(view, nation), view.standings[nation], view.standings[view.nation.id]
    if ours.team and ours.team == theirs.team:
        raise RefusedError(f"You and the {other} are one team, and stay allied to the end.")
    if ours.serves(nation):
        raise RefusedError(f"The {other} are your overlords. To be rid of them, rebel.")
    if theirs.serves(view.nation.id):
        raise RefusedError(f"The {other} are your subjects. Set them free first.")


def is_beaten(view: View, loser: NationId, victor: NationId) -> bool:
    """Whether one may submit to the other, as either knows it: only in earnest, so nobody hands a friend the game."""
    law, scores = view.rules.subjects, view.standings
    if law and scores[victor].score >= percent(scores[loser].score, law.hopeless):
        return True
    if loser == view.nation.id:
        besieged = [tile for tile, city in view.cities.items() if tile == view.nation.capital and city.siege]
        camps = [seen.tile for seen in view.foreign_armies if seen.owner == victor]
    else:
        theirs = (city for city in view.foreign_cities.values() if city.owner == loser)
        besieged = [city.tile for city in theirs if city.capital and city.siege]
        camps = [army.tile for army in view.armies.values()]
    near = any(view.grid.distance(capital, camp) == 1 for capital in besieged for camp in camps)
    return near and stance_between(view.relations, view.turn, loser, victor) is Stance.WAR


def war_obstacle(view: View, nation: NationId) -> None:
    """What forbids any war on a nation, even one that an overlord decrees."""
    other, protection = counterpart(view, nation), view.rules.diplomacy.protection
    if treaty_with(view, nation) is Stance.WAR:
        raise RefusedError(f"You are already at war with the {other}.")
    if view.turn <= protection:
        raise RefusedError(
            f"Nobody can be attacked in the first {protection} turns. Declare from turn {protection + 1}."
        )
    check_unbound(view, nation)
    check_may_harm(view, nation)


def is_decreed_war(view: View, enemy: NationId) -> bool:
    """Whether the viewer, as a vassal, must declare this war at the coming deadline."""
    decree, yoke = view.nation.decree, view.nation.subjection
    if not yoke or not decree or (decree.duty, decree.enemy) != ("war", enemy):
        return False
    try:
        war_obstacle(view, enemy)
    except RefusedError:
        return False
    return stance_between(view.relations, view.turn, yoke.overlord, enemy) is Stance.WAR


def calls_against(view: View, enemy: NationId) -> list[Summons]:
    return [call for call in view.summonses if call.ally == view.nation.id and call.enemy == enemy]


def is_fresh(view: View, nation: NationId) -> bool:
    relation = relation_of(view.relations, view.nation.id, nation)
    return bool(relation and view.turn < relation.since + view.rules.diplomacy.truce)


def deed_of_war(view: View, nation: NationId) -> str:
    """Which of the ruleset's deeds a declaration would be; empty if it is no deed at all."""
    if treaty_with(view, nation) is not Stance.PEACE or is_fresh(view, nation):
        return "betrayal"
    calls = calls_against(view, nation)
    return "rescue" if any(call.defence for call in calls) else "" if calls else "war"


def points_for(rules: Ruleset, deed: str) -> int:
    """The reputation that a deed brings."""
    return int(getattr(rules.reputation.deeds, deed)) if deed and rules.reputation else 0


def senate_chance(view: View, enemy: NationId) -> int:
    """That a declaration is forbidden, as a percentage. A senate has no say in an ally's defence."""
    return 0 if deed_of_war(view, enemy) == "rescue" else bonuses_in(view).value(Stat.SENATE) // UNIT


def is_defence(relations: Relations, caller: NationId, enemy: NationId) -> bool:
    war = relation_of(relations, caller, enemy)
    return bool(war and war.aggressor == enemy)


def is_obliged(view: View, call: Summons) -> bool:
    """Whether ignoring a call is desertion: not if the viewer may not answer it, or could only by breaking its word."""
    try:
        declare_war(view, DeclareWar(call.enemy))
    except RefusedError:
        return False
    return call.defence and deed_of_war(view, call.enemy) == "rescue"


def declare_war(view: View, order: DeclareWar) -> Change:
    war_obstacle(view, order.nation)
    yoke = view.nation.subjection
    callers = {call.caller for call in calls_against(view, order.nation)}
    if yoke and yoke.bond is Bond.VASSALAGE and not yoke.rebelled and yoke.overlord not in callers:
        raise RefusedError(f"A vassal makes war only when the {nation_name(view, yoke.overlord)} call on it.")
    return Change()


def _ally(view: View, nation: NationId) -> str:
    other = counterpart(view, nation)
    if stance(view, nation) is not Stance.ALLIANCE:
        raise RefusedError(f"The {other} are not your allies.")
    return other


def renounce(view: View, order: Renounce) -> Change:
    _ally(view, order.nation)
    check_unbound(view, order.nation)
    return Change()


def call_ally(view: View, order: CallAlly) -> Change:
    ally, enemy = _ally(view, order.nation), counterpart(view, order.enemy)
    if treaty_with(view, order.enemy) is not Stance.WAR:
        raise RefusedError(f"You are not at war with the {enemy}. Call your allies once war is declared.")
    theirs = relation_of(view.relations, order.nation, order.enemy)
    if theirs and theirs.stance in (Stance.WAR, Stance.ALLIANCE):
        state = "already at war" if theirs.stance is Stance.WAR else "also allied"
        raise RefusedError(f"The {ally} are {state} with the {enemy}.")
    if any(
        (call.caller, call.ally, call.enemy) == (view.nation.id, order.nation, order.enemy) for call in view.summonses
    ):
        raise RefusedError(f"You have already called the {ally} against the {enemy}. Wait for their answer.")
    return Change()
