"""Sparring partners to measure rivals against: four that play one note each, and a player who only takes advice.

The four are the hard planner with another temper and a few advisers changed, so they keep house as well as it does.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from hegemon_engine.ai import courting, planner, settling
from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, move
from hegemon_engine.ai.sites import city_sites
from hegemon_engine.ai.skill_levels import TALENTS, Talent
from hegemon_engine.ai.statecraft import answers, offers
from hegemon_engine.ai.strength import is_soldiers
from hegemon_engine.ai.war import campaign
from hegemon_engine.ai.war.objectives import Objective, objective_among
from hegemon_engine.ai.war.recruiting import recruit, room_for, stand_down_rallies
from hegemon_engine.ai.war.troops import best_attacker, mix_of
from hegemon_engine.ai.war.upkeep import can_keep_more
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.armies import Task
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Found
from hegemon_engine.rules.diplomacy import treaty_with
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.production import obstacle, standing_in, work_cost
from hegemon_engine.ruleset.nations import Temper
from hegemon_engine.view import View

Adviser = Callable[[Counsel], None]

_RUSH_CITIES = 2
"""A rush arms as soon as it has this many cities."""
_RUSH_STAGE = 10
"""Or once this percentage of the game is played."""
_RUSH_ENDS = 33
"""From this percentage on it arms no faster than any rival."""
_HORDE_ARMS, _HORDE_MARCHES = 25, 45
"""The same, for when a horde begins to gather and when it may set out."""
_HORDE_MARGIN = 300
_BOUNDLESS = 10**9


class Partner(StrEnum):
    SETTLERS = "settlers"
    TURTLE = "turtle"
    RUSH = "rush"
    HORDE = "horde"
    ADVISED = "advised"


class _Style(NamedTuple):
    talent: Talent
    temper: Temper
    changes: Mapping[Adviser, tuple[Adviser, ...]]
    """Who speaks in the place of one of the planner's advisers."""


def _found_everywhere(counsel: Counsel) -> None:
    """However many cities the government can keep content."""
    for army in settling.settlers_of(counsel.view):
        if army.task is Task.HOLD and counsel.commands(army):
            for site in city_sites(counsel.view, army)[:3]:
                if counsel.propose(Topic.SETTLERS, "Found a city", "There is room.", Found(army.id, site.tile)):
                    break


def _spam_settlers(counsel: Counsel) -> None:
    view = counsel.view
    if (key := settling.settler_type(view)) and counsel.stage() <= settling.LAST_STAGE:
        able = [city for city in counsel.open_cities() if settling.can_spare_settler(counsel, city, key)]
        for city in able[: max(0, len(city_sites(view)) - counsel.queued().count(key))] if able else ():
            counsel.queue(Topic.QUEUES, city, "There is room for another city.", key)


def _fight_back(counsel: Counsel) -> None:
    if counsel.enemies:
        campaign.wage_war(counsel)
    else:
        stand_down_rallies(counsel, None)


def _dig_in(counsel: Counsel) -> None:
    """Every city is guarded as if it lay on the front, and walled once it has a guard and has grown."""
    view = counsel.view
    counsel.front = set(view.cities)
    for city in counsel.open_cities():
        if city.size > 2 and counsel.postings[city.tile].garrison:
            standing = standing_in(view, city)
            walls = (key for key in view.rules.defences if key in view.rules.buildings and work_cost(view, key))
            if key := min((key for key in walls if not obstacle(view, city, key, standing)), default=None):
                counsel.queue(Topic.QUEUES, city, "Every city should be a fortress.", key)


def _prey(counsel: Counsel) -> Objective | None:
    """The easiest city within a march, of an enemy's or else of any nation at peace."""
    view = counsel.view
    others = {other for other in view.standings if other != view.nation.id and treaty_with(view, other) is Stance.PEACE}
    objective = objective_among(view, counsel.enemies or others)
    return objective if objective and objective.beach is None else None


def _muster(counsel: Counsel, objective: Objective, wanted: int, enough: int) -> None:
    """Raise troops up to one rating, gather them at the border, and declare war when they have another."""
    forces = forces_of(counsel)
    stand_down_rallies(counsel, objective)
    recruit(counsel, [each for force in forces for each in force.army.regiments], wanted, objective)
    if any(force.tile == objective.base and force.rating >= enough for force in forces):
        counsel.propose(Topic.WAR, "War", "The army is ready.", DeclareWar(objective.city.owner))
    for force in forces:
        move(counsel, Topic.WAR, force, objective.base, "The army is gathering.")


def _rush(counsel: Counsel) -> None:
    if len(counsel.view.cities) < _RUSH_CITIES and counsel.stage() < _RUSH_STAGE and not counsel.enemies:
        return
    if counsel.enemies or not (objective := _prey(counsel)):
        campaign.wage_war(counsel)
    else:
        needed = max(100, percent(objective.defence, counsel.talent.margin))
        if counsel.stage() < _RUSH_ENDS:
            _levy_everywhere(counsel, objective)
        _muster(counsel, objective, 2 * needed, needed)


def _levy_everywhere(counsel: Counsel, objective: Objective) -> None:
    """Every guarded city raises attackers, however small it is and whatever else it lacks."""
    for city in counsel.open_cities() if can_keep_more(counsel) else ():
        pick = best_attacker(counsel.view, city, mix_of(()), walled=objective.walled, rearm=False)
        if pick and counsel.postings[city.tile].garrison and room_for(counsel, city, pick.troop) > 0:
            counsel.queue(Topic.LEVIES, city, "There is no time to lose.", pick.troop)


def _swell_horde(counsel: Counsel) -> None:
    """It never has troops enough, and all of them make for the largest army."""
    view = counsel.view
    if counsel.stage() < _HORDE_ARMS and not counsel.enemies:
        return
    if not (objective := _prey(counsel)):
        campaign.wage_war(counsel)
    elif not counsel.enemies:
        due = counsel.stage() >= _HORDE_MARCHES
        _muster(counsel, objective, _BOUNDLESS, percent(objective.defence, _HORDE_MARGIN) if due else _BOUNDLESS)
    else:
        forces = forces_of(counsel)
        away = (army for army in view.armies.values() if army.id in counsel.engaged and is_soldiers(view, army))
        armies = [*away, *(force.army for force in forces)]
        if host := max(armies, key=lambda army: army.soldiers, default=None):
            for force in (each for each in forces if each.tile != host.tile):
                move(counsel, Topic.WAR, force, host.tile, "The horde is there.")
        recruit(counsel, [each for army in armies for each in army.regiments], _BOUNDLESS, objective)
        campaign.wage_war(counsel)


_HARD = TALENTS[Skill.HARD]._replace(wonders=4, margin=170, odds=80, levy=130, haste=False)
"""These figures are fixed, so that the yardstick stays put when the hard rival is tuned."""
_IMPLACABLE: dict[Adviser, tuple[Adviser, ...]] = dict.fromkeys(
    (offers.seek_peace, offers.make_offers, answers.answer_offers), ()
)
_STYLES = {
    Partner.SETTLERS: _Style(
        _HARD._replace(cities=99),
        Temper(aggression=20, expansion=100),
        {
            settling.found_cities: (settling.found_cities, _found_everywhere),
            settling.raise_settlers: (_spam_settlers,),
            campaign.wage_war: (_fight_back,),
        },
    ),
    Partner.TURTLE: _Style(
        _HARD._replace(cities=8, wonders=5),
        Temper(aggression=0, learning=100),
        {campaign.wage_war: (_dig_in,), courting.do_quests: (), courting.court_free_cities: ()},
    ),
    Partner.RUSH: _Style(
        _HARD._replace(margin=120, odds=60),
        Temper(aggression=80, learning=20),
        {settling.raise_settlers: (_rush, settling.raise_settlers), campaign.wage_war: (), **_IMPLACABLE},
    ),
    Partner.HORDE: _Style(
        _HARD,
        Temper(aggression=80, learning=20),
        {campaign.wage_war: (_swell_horde,), **_IMPLACABLE},
    ),
}


def spar(view: View, partner: Partner) -> tuple[Order, ...]:
    """A partner's orders for the turn."""
    if partner is Partner.ADVISED:
        return tuple(order for item in planner.advise(draft_of(view)) for order in item.orders)
    if not view.cities:
        return planner.plan(view, Skill.HARD)
    style = _STYLES[partner]
    counsel = Counsel(draft_of(view), style.talent, ruling=True)
    counsel.temper = style.temper
    for usual in planner.ADVISERS:
        for adviser in style.changes.get(usual, (usual,)):
            adviser(counsel)
    return counsel.draft.orders
