"""What troops eat and are paid. It is settled when orders are given, so that the forecast holds."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, milli, share
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import is_settler
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.soldiers import is_soldier, kind_of, profile_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.soldiers import SupplyRules
from hegemon_engine.view import View

_ROVING = (Task.MARCH, Task.PURSUE, Task.RALLY, Task.PILLAGE, Task.BOARD, Task.LAND, Task.SORTIE, Task.FLY)
"""Tasks that take an army to its target, even if it has yet to be given a route."""


class Activity(IntEnum):
    """A position in a troop's rations."""

    IDLE = 0
    MARCHING = 1
    BESIEGING = 2


_ACTIVITIES = (
    dict.fromkeys(Task, Activity.IDLE)
    | dict.fromkeys((Task.EXPLORE, Task.PATROL), Activity.MARCHING)
    | dict.fromkeys((Task.BESIEGE, Task.STORM), Activity.BESIEGING)
)
"""Of an army that is on its way nowhere."""
_EATERS = [f"{activity.name.capitalize()} troops" for activity in Activity]


@dataclass(frozen=True, slots=True)
class Upkeep:
    """What a turn takes from the store, at the campaign's pace."""

    food: Breakdown
    gold: Breakdown


def activity_of(army: Army) -> Activity:
    """Cargo is idle until it has a way ashore."""
    if army.route or (army.task in _ROVING and army.target != army.tile):
        return Activity.MARCHING
    return _ACTIVITIES[army.task]


def keep_of(rules: Ruleset, law: SupplyRules, army: Army) -> tuple[Milli, Milli]:
    """One army's food and wages at pace 1. Settlers eat the same whatever they do, and the wounded draw no pay."""
    return _keep(rules, law.rations, milli(law.wage), army.regiments, activity_of(army))


@lru_cache(maxsize=4096)
def _keep(
    rules: Ruleset, rations: tuple[float, ...], wage: Milli, regiments: tuple[Regiment, ...], activity: Activity
) -> tuple[Milli, Milli]:
    food = gold = 0
    for regiment in regiments:
        troop = rules.troops[regiment.troop]
        ration = (troop.rations or rations)[Activity.IDLE if troop.settles else activity]
        food += (regiment.soldiers + regiment.wounded) * milli(ration)
        gold += regiment.soldiers * wage * profile_of(rules, kind_of(regiment)).wage
    return food // UNIT, gold // (100 * UNIT)


def upkeep_of(view: View) -> Upkeep:
    rules, food, gold = view.rules, defaultdict[str, Milli](int), defaultdict[str, Milli](int)
    if law := rules.supply:
        savings, crowds = _savings(view), _crowds(view)
        wage = milli(law.wage)
        for army in view.armies.values():
            eaten, paid = _keep(rules, law.rations, wage, army.regiments, activity := activity_of(army))
            food["Settlers" if is_settler(rules, army) else _EATERS[activity]] += eaten
            gold["Troops' wages"] += paid
            if law.crowd and (crowd := crowds.get(army.tile, 0)) > law.crowd and _camps(view, army):
                food["Crowded camps"] += share(eaten, law.crowding * (crowd - law.crowd), 100 * crowd)
            if saved := savings.get(army.tile):
                food["Saved by fortifications"] -= share(eaten, saved, 100 * UNIT)
                gold["Saved by fortifications"] -= share(paid, saved, 100 * UNIT)
    if rules.captives:
        food["Captives"] += sum(view.nation.captives.values()) * milli(rules.captives.rations) // UNIT
    return Upkeep(_paced(view, food), _paced(view, gold))


def _paced(view: View, amounts: dict[str, Milli]) -> Breakdown:
    """The lines keep one order, whatever the armies' numbers."""
    figure = Breakdown()
    for label in sorted(amounts, key=lambda label: (amounts[label] < 0, label)):
        figure.add(label, paced(view.terms, amounts[label]))
    return figure


def _savings(view: View) -> dict[Tile, Milli]:
    works = view.rules.fortifications.keys()
    return {
        tile: saved
        for city in view.cities.values()
        if not works.isdisjoint(city.buildings)
        for saved in [min(100 * UNIT, bonuses_in(view, city).value(Stat.QUARTERS))]
        for tile in city.land
    }


def _camps(view: View, army: Army) -> bool:
    """Whether it is soldiers living off the land, and not off a city or a ship."""
    in_the_field = army.tile not in view.cities and army.aboard is None
    return in_the_field and is_soldier(view.rules.troops[army.regiments[0].troop])


def _crowds(view: View) -> dict[Tile, int]:
    crowds: defaultdict[Tile, int] = defaultdict(int)
    for army in view.armies.values():
        if _camps(view, army):
            crowds[army.tile] += army.soldiers
    return crowds
