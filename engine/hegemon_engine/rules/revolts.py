"""Ending a revolt, and starting over after a fall."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, divide_up, percent
from hegemon_engine.model.cities import City
from hegemon_engine.model.revolts import Quell, Remedy, RevoltEnded, StartOver
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import can_attack
from hegemon_engine.rules.changes import Change, RefusedError, own_city
from hegemon_engine.ruleset.cities import RevoltRules
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View

_FRESH_START = 60
"""The least health of a city whose revolt has ended."""


def soldiers_needed(view: View, law: RevoltRules, city: City) -> int:
    """A commander in the city keeps some of its people in order himself, and more from behind fortifications."""
    led = any(army.commander for army in view.armies.values() if army.tile == city.tile)
    kept = bonuses_in(view, city).value(Stat.COMMAND) if led else 0
    return max(1, divide_up((city.people - kept) * law.soldiers, UNIT))


def quell(view: View, order: Quell) -> Change:
    city, law = own_city(view, order.city), view.rules.revolt
    if not law or not city.revolt:
        raise RefusedError(f"{city.name} is not in revolt.")
    calmed = replace(city, revolt=0, health=max(city.health, _FRESH_START))
    if order.remedy is Remedy.FORCE:
        armies = [army for army in view.armies.values() if army.tile == city.tile and can_attack(view.rules, army)]
        if (present := sum(army.soldiers for army in armies)) < (needed := soldiers_needed(view, law, city)):
            raise RefusedError(
                f"Force takes {needed} soldiers, and {city.name} has {present}. Send more, or make an agreement."
            )
        calmed.people -= percent(city.people, law.deaths)
        calmed.calm_until = view.turn + law.cowed - 1
    else:
        if city.agreed and view.turn < city.agreed + law.trust:
            raise RefusedError(
                f"{city.name} trusts no new promise until turn {city.agreed + law.trust}. Only force can end this."
            )
        calmed.agreed, calmed.calm_until = view.turn, view.turn + law.concessions - 1
    told = RevoltEnded(city.tile, city.name, order.remedy, city.people - calmed.people, to=(city.owner,))
    return Change(cities=(calmed,), events=(told,))


def start_over(view: View, order: StartOver) -> Change:
    if view.cities:
        raise RefusedError("Only a nation that has fallen can start over.")
    return Change()
