"""Asks each adviser in turn. Those who speak first get first call on armies, queues and gold."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from hegemon_engine.ai import (
    borders,
    buying,
    courting,
    exploring,
    government,
    guarding,
    hardship,
    improving,
    incidents,
    keeping_cities,
    mod_crowns,
    overseas,
    research,
    settling,
    spaceship,
    wonders,
)
from hegemon_engine.ai.advice import Advice, bundled
from hegemon_engine.ai.agenda import agenda
from hegemon_engine.ai.conquest import adviser as conquest
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.skill_levels import ADVICE, TALENTS
from hegemon_engine.ai.starting_over import start_over
from hegemon_engine.ai.statecraft import allies, answers, coalition, offers, spying, subjects
from hegemon_engine.ai.war import (
    air,
    barracks,
    campaign,
    commanders,
    ferrying,
    harrying,
    mobilizing,
    navy,
    plans,
    policies,
    refitting,
    relief,
    sieges,
    skirmish,
    upkeep,
    withdrawing,
)
from hegemon_engine.model.armies import SetPlan
from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.view import View

ADVISERS: tuple[Callable[[Counsel], None], ...] = (
    answers.answer_offers,
    spaceship.launch,
    hardship.quell_revolts,
    hardship.avert_troubles,
    incidents.decide_incident,
    subjects.heed_decree,
    upkeep.pay_off,
    subjects.sue_for_terms,
    subjects.rebel,
    offers.seek_peace,
    allies.answer_calls,
    allies.call_allies,
    coalition.stop_spaceship,
    allies.leave_the_faithless,
    subjects.free_subjects,
    subjects.issue_decrees,
    subjects.set_terms,
    borders.leave_closed_land,
    refitting.refit,
    commanders.appoint_commander,
    commanders.raise_fortifications,
    air.fire_missiles,
    withdrawing.call_off_attacks,
    withdrawing.shelter_settlers,
    sieges.press_sieges,
    sieges.break_sieges,
    coalition.guard_launch_site,
    harrying.harry_invaders,
    relief.save_cities,
    keeping_cities.hold_cities,
    skirmish.strike_at_enemies,
    government.reform,
    research.choose_goal,
    improving.change_land,
    settling.found_cities,
    overseas.go_overseas,
    improving.employ_settlers,
    mod_crowns.seek_prizes,
    exploring.explore,
    courting.do_quests,
    courting.court_free_cities,
    spaceship.build_ship,
    spaceship.fund_ship,
    air.build_missiles,
    mobilizing.mobilize,
    settling.raise_settlers,
    ferrying.land_cargo,
    barracks.train_elites,
    air.build_aircraft,
    subjects.garrison_subjects,
    campaign.wage_war,
    navy.guard_the_coast,
    air.fly_sorties,
    plans.set_plans,
    guarding.post_armies,
    guarding.raise_guards,
    improving.raise_workers,
    wonders.start_wonders,
    keeping_cities.please_families,
    government.set_focus,
    government.focus_cities,
    policies.choose_doctrine,
    policies.deal_with_captives,
    policies.raze_burdens,
    offers.make_offers,
    spying.send_spies,
    buying.spend_gold,
)


def _consult(counsel: Counsel) -> Counsel:
    for adviser in ADVISERS if counsel.view.cities else (start_over,):
        adviser(counsel)
    return counsel


def advise(draft: Draft) -> list[Advice]:
    """What wants the player's decision now, worst first. Each item can be taken alone, unless it `follows`."""
    return agenda(draft, conquest.advise if draft.view.rules.actions else _matters)


def _matters(draft: Draft) -> list[Advice]:
    return bundled(_consult(Counsel(draft, ADVICE, ruling=False)).matters)


def plan(view: View, skill: Skill, given: Sequence[Order] = (), *, faithful: bool = False) -> tuple[Order, ...]:
    """A rival's orders for the turn. They begin with those `given` already, such as its answers to offers.

    A `faithful` rival starts no war and keeps its treaties.
    """
    if view.rules.actions:
        return conquest.plan(view)
    draft = draft_of(view, given if faithful else (*given, *_hands_off(view)))
    return _consult(Counsel(draft, TALENTS[skill], ruling=True, faithful=faithful)).draft.orders


def _hands_off(view: View) -> list[SetPlan]:
    """A rival may inherit armies that a player commanded by hand. Their battles would stop another player's turn."""
    return [SetPlan(army.id, replace(army.plan, by_hand=False)) for army in view.armies.values() if army.plan.by_hand]
