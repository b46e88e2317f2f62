"""The case for a peace, a cease-fire or an alliance, and the price of one that has no case."""

from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.opinions import FAITHLESS, common_danger, fears, regard, tied_to
from hegemon_engine.ai.strength import aim_of
from hegemon_engine.ai.war.objectives import TEMPTED, appetite, objective_among
from hegemon_engine.core.numbers import UNIT, Milli, percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import nation_name, relation_of, treaty_with
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.subjects import subjects_of
from hegemon_engine.view import View

_FRIENDLY = 45
"""A leader with less appetite than this for a nation's land will ally with it for no other reason."""
_MOST_ALLIES = 2
_MOMENTUM = 6
"""The turns for which a capture keeps a leader keen."""
_LEAST_PRICE = 100 * UNIT


def war_length(view: View, other: NationId) -> int:
    relation = relation_of(view.relations, view.nation.id, other)
    return view.turn - relation.since if relation else 0


def case_for_peace(counsel: Counsel, other: NationId) -> str:
    """Empty if the war is worth going on with. The fiercer the leader, the longer it takes to tire of one."""
    view = counsel.view
    if war_length(view, other) < 0 or view.standings[other].ship_arrives or other in subjects_of(view):
        return ""
    if fears(view, counsel.temper, other):
        return "They are the stronger, and their army could take one of your cities."
    if not (objective := objective_among(view, {other})):
        return "None of their cities is within your reach, so the war gains you nothing."
    patience = percent(view.terms.last_turn, counsel.temper.aggression) // 4
    if _is_gaining(view, other):
        return ""
    danger = common_danger(view) if counsel.talent.foresight else None
    if danger is not None and danger != other and not subjects_of(view):
        return f"The {nation_name(view, danger)} will win while the two of you fight."
    if danger == other:
        patience *= 2
    if war_length(view, other) > 2 * patience:
        return "The war has dragged on, and your cities have better things to build."
    strong = sum(attack_rating(view.rules, army.regiments) for army in view.armies.values()) // 2 >= percent(
        objective.defence, counsel.talent.margin
    )
    if not strong and (war_length(view, other) > patience or appetite(counsel, other) < 60):
        return f"You lack the troops to take even {objective.city.name}."
    return ""


def _is_gaining(view: View, other: NationId) -> bool:
    """Whether it has a city of theirs shut in, marches on their capital, or leads them and has lately taken a city."""
    aims = (view.foreign_cities.get(aim_of(view, army) or 0) for army in view.armies.values())
    if any(city and city.owner == other and (city.siege or city.capital) for city in aims):
        return True
    leads = view.standings[view.nation.id].score >= view.standings[other].score
    return leads and any(city.taken and view.turn - city.taken <= _MOMENTUM for city in view.cities.values())


def shares_enemy(view: View, other: NationId) -> bool:
    return not tied_to(view, other, Stance.WAR).isdisjoint(tied_to(view, view.nation.id, Stance.WAR))


def _could_ally(view: View, other: NationId) -> bool:
    allies = tied_to(view, view.nation.id, Stance.ALLIANCE)
    trusted = regard(view, other) > FAITHLESS and other != common_danger(view)
    return (
        trusted
        and len(allies - subjects_of(view).keys()) < _MOST_ALLIES
        and not allies & tied_to(view, other, Stance.WAR)
    )


def case_for_alliance(counsel: Counsel, other: NationId) -> str:
    view = counsel.view
    if not _could_ally(view, other):
        return ""
    if shares_enemy(view, other):
        return "You have an enemy in common, and allies share what they see."
    danger = common_danger(view) if counsel.talent.foresight else None
    if danger is not None and not view.standings[other].serves(danger):
        return f"The {nation_name(view, danger)} will win unless the rest stand together."
    if appetite(counsel, other) < _FRIENDLY and not tied_to(view, other, Stance.WAR):
        return "You would gain little by fighting them, and allies share what they see."
    return ""


def going_rate(counsel: Counsel, other: NationId) -> Milli:
    """For a treaty that the leader has no wish for."""
    return percent(max(_LEAST_PRICE, counsel.view.standings[other].score * UNIT), 50 + counsel.temper.aggression)


def treaty_price(counsel: Counsel, other: NationId, treaty: Stance) -> tuple[Milli | None, str]:
    """What the leader wants for signing, or None if nothing would do; and the case for it, if it wants nothing."""
    view = counsel.view
    price = going_rate(counsel, other)
    if treaty is Stance.ALLIANCE:
        if case := case_for_alliance(counsel, other):
            return 0, case
        return (price if _could_ally(view, other) and appetite(counsel, other) < TEMPTED else None), ""
    if view.standings[other].ship_arrives or (other in subjects_of(view) and treaty is Stance.CEASE_FIRE):
        return None, ""
    if case := case_for_peace(counsel, other):
        return 0, case
    price *= 1 + 2 * (_is_gaining(view, other) or other in subjects_of(view))
    brief = treaty is Stance.CEASE_FIRE or treaty_with(view, other) is Stance.CEASE_FIRE
    return price // (1 + brief), ""
