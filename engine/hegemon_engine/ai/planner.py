"""Asks each adviser in turn. Those who speak first get first call on armies, queues and gold."""

from collections.abc import Callable

from hegemon_engine.ai import (
    buying,
    exploring,
    government,
    guarding,
    hardship,
    research,
    settling,
    spaceship,
    tilework,
    wonders,
)
from hegemon_engine.ai.advice import Advice, bundled
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.rebirth import start_over
from hegemon_engine.ai.talents import TALENTS
from hegemon_engine.ai.war import campaign, peace, relief, skirmish
from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.view import View

ADVISERS: tuple[Callable[[Counsel], None], ...] = (
    spaceship.launch,
    hardship.quell_revolts,
    hardship.avert_troubles,
    peace.answer_proposals,
    peace.seek_treaties,
    relief.save_cities,
    skirmish.strike_at_enemies,
    government.reform,
    research.choose_goal,
    settling.found_cities,
    tilework.employ_settlers,
    exploring.explore,
    spaceship.build_ship,
    settling.raise_settlers,
    campaign.wage_war,
    guarding.post_armies,
    guarding.raise_guards,
    tilework.raise_workers,
    wonders.start_wonders,
    government.set_focus,
    buying.spend_gold,
)


def _consult(counsel: Counsel) -> Counsel:
    for adviser in ADVISERS if counsel.view.cities else (start_over,):
        adviser(counsel)
    return counsel


def advise(draft: Draft) -> list[Advice]:
    """What wants the player's decision now, worst first."""
    return bundled(_consult(Counsel(draft, TALENTS[Skill.HARD], ruling=False)).matters)


def plan(view: View, skill: Skill) -> tuple[Order, ...]:
    """A rival's orders for the turn."""
    return _consult(Counsel(draft_of(view), TALENTS[skill], ruling=True)).draft.orders
