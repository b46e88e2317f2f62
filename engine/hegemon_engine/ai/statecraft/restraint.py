"""A deal ties a leader's hands, so a nation that it may turn on has to pay for that too."""

from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.opinions import FAITHLESS, fears, is_mate, tied_to
from hegemon_engine.ai.statecraft.subjects import chafes
from hegemon_engine.ai.statecraft.treaties import going_rate
from hegemon_engine.ai.war.objectives import TEMPTED, appetite
from hegemon_engine.core.numbers import Milli, percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Grant
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import treaty_with

_ONE_TURN = 25
"""The percentage of a treaty's price that it asks for holding off until the next turn."""


def price_of_restraint(counsel: Counsel, other: NationId, deal: Deal) -> Milli:
    """Any deal stays its hand for a turn, and gold each turn or passage for as long as they run."""
    sides = deal.give, deal.take
    if deal.treaty or any(side.submits for side in sides) or not _has_motive(counsel, other):
        return 0
    lasting = any(side.gold_each_turn or Grant.PASSAGE in side.grants for side in sides)
    return percent(going_rate(counsel, other), 100 if lasting else _ONE_TURN)


def _has_motive(counsel: Counsel, other: NationId) -> bool:
    """It never asks whether the army is ready, so the answer is the same with a blow planned and with none."""
    view = counsel.view
    if not counsel.ruling or is_mate(view, other) or view.standings[other].serves(view.nation.id):
        return False
    if view.standings[view.nation.id].serves(other):
        return chafes(counsel, other)
    if treaty_with(view, other) is Stance.ALLIANCE:
        return view.standings[other].reputation <= FAITHLESS
    if treaty_with(view, other) is not Stance.PEACE or fears(view, counsel.temper, other):
        return False
    fights_an_ally = tied_to(view, other, Stance.WAR) & tied_to(view, view.nation.id, Stance.ALLIANCE)
    return bool(fights_an_ally) or appetite(counsel, other) >= TEMPTED
