"""No more troops than can be fed and paid."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, send, trimmed
from hegemon_engine.core.numbers import UNIT, divide_up
from hegemon_engine.model.armies import Disband
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.ruleset.cities import FOOD, GOLD

_HEAVY_TAX, _RUINOUS_TAX = 50, 80
_DISCHARGE = 400
"""The most soldiers sent home in a turn of peace."""
_REVIEW = 2
"""The turns between two of a rival's looks at its store."""


def _is_stocked(counsel: Counsel) -> bool:
    stocks, upkeep = counsel.view.nation.stocks, counsel.upkeep
    return stocks[FOOD] >= upkeep.food.total and stocks[GOLD] >= upkeep.gold.total


def can_keep_more(counsel: Counsel) -> bool:
    """The store holds a turn's rations and wages, and the tax has room to rise."""
    return _is_stocked(counsel) and counsel.view.nation.rates.tax < _RUINOUS_TAX


def demobilize(counsel: Counsel) -> None:
    """With no war in view and a heavy tax, a rival sends its least force back to the people of its city."""
    view = counsel.view
    if not (counsel.ruling and counsel.talent.foresight) or counsel.faithful or view.nation.rates.tax < _HEAVY_TAX:
        return
    if spare := [force for force in forces_of(counsel) if force.tile in view.cities]:
        send(
            counsel,
            Topic.ARMIES,
            trimmed(view, spare[-1], _DISCHARGE),
            Disband,
            "No war is in view, and they are dear.",
        )


def pay_off(counsel: Counsel) -> None:
    """Spare soldiers who would starve or desert go back to the people of the city that they stand in."""
    view = counsel.view
    if (counsel.ruling and view.turn % _REVIEW) or _is_stocked(counsel):
        return
    if not (spare := [each for each in forces_of(counsel) if each.tile in view.cities]):
        return
    outlook = forecast(view)
    surplus = divide_up(max(outlook.unfed, outlook.unpaid) * sum(army.soldiers for army in view.armies.values()), UNIT)
    lack, fate = ("food", "starve") if outlook.unfed else ("wages", "desert")
    for force in reversed(spare):
        if surplus <= 0:
            return
        leaving, city = trimmed(view, force, surplus), view.cities[force.tile]
        reason = f"Troops will {fate} for want of {lack}. Disbanded, {leaving.army.soldiers:,} would join {city.name}."
        if send(counsel, Topic.HARDSHIP, leaving, Disband, reason):
            surplus -= leaving.army.soldiers
