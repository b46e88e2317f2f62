"""Hunger, cold and bad water: whom they kill, and when they bring a revolt."""

from dataclasses import dataclass
from typing import Literal

from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, milli, percent
from hegemon_engine.rules.city_facts import CityFacts
from hegemon_engine.ruleset.effects import Stat

Want = Literal["hunger", "cold", "bad_water"]

_WORST_CAPTIVITY = 50
"""Captives alone never bring a revolt."""
_LAST_FEW = 100
"""No hardship takes a city below this many people."""


@dataclass(frozen=True, slots=True)
class Health:
    target: Breakdown
    """Where this turn's wants pull health, out of 100."""
    after: int
    deaths: dict[Want, int]
    revolts: bool
    """A revolt breaks out at the end of the turn."""


def firewood(facts: CityFacts) -> Milli:
    """What the city burns in a turn of winter, at pace 1."""
    law, city = facts.view.rules.health, facts.city
    burnt = city.people * milli(law.firewood[facts.view.land.climate[city.tile]]) // UNIT if law else 0
    return facts.bonuses.value(Stat.FIREWOOD, base=burnt)


def has_clean_water(facts: CityFacts) -> bool:
    land, specials = facts.view.land, facts.view.rules.special_list
    return facts.bonuses.has(Stat.CLEAN_WATER) or any(
        land.river[tile] or (land.special[tile] and specials[land.special[tile] - 1].fresh_water)
        for tile in land.grid.within(facts.city.tile, 1)
    )


def thirst(facts: CityFacts) -> Milli:
    """The share of the city that its wells cannot serve."""
    law, people = facts.view.rules.health, facts.city.people
    if not law or people <= law.wells * UNIT or has_clean_water(facts):
        return 0
    return (people - law.wells * UNIT) * UNIT // people


def health_of(facts: CityFacts, hunger: Milli, cold: Milli) -> Health:
    """Given the shares of its food and firewood that the city lacks."""
    view, city, law = facts.view, facts.city, facts.view.rules.health
    target = Breakdown("Full health", 100)
    if not law:
        return Health(target, 100, {}, revolts=False)
    wants: dict[Want, Milli] = {"hunger": hunger, "cold": cold, "bad_water": thirst(facts)}
    deaths: dict[Want, int] = {}
    for (want, lack), hardship in zip(wants.items(), (law.hunger, law.cold, law.bad_water), strict=True):
        if not lack:
            continue
        target.add(want.replace("_", " ").capitalize(), -(hardship.harm * lack // UNIT))
        living = city.people - sum(deaths.values()) - _LAST_FEW
        if (dead := min(living, percent(city.people, hardship.deaths) * lack // UNIT)) > 0:
            deaths[want] = dead
    if captivity := view.rules.captives:
        target.add("Captives", -min(_WORST_CAPTIVITY, captivity.harm * facts.posting.captives // UNIT))
    after = max(0, min(max(target.total, city.health - law.step), city.health + law.step))
    rises = view.rules.revolt is not None and not city.revolt and view.turn > city.calm_until
    return Health(target, after, deaths, revolts=rises and after <= law.revolt)
