"""Which cities may be razed, what it takes and what it gives."""

from collections.abc import Iterable

from hegemon_engine.core.numbers import UNIT, Milli, divide_up
from hegemon_engine.model.armies import Army
from hegemon_engine.model.cities import City
from hegemon_engine.model.razing import Raze
from hegemon_engine.rules.changes import Change, RefusedError, own_city
from hegemon_engine.rules.loyalty import soldiers_staying
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, RazingRules
from hegemon_engine.view import View


def loot_of(law: RazingRules, city: City) -> Milli:
    return law.loot * city.people


def hindrance(rules: Ruleset, law: RazingRules, city: City, soldiers: int, present: Iterable[Army]) -> str:
    """What saves a city from so many soldiers, with these armies on its tile; empty if nothing does."""
    if wonder := next((key for key in city.buildings if key in rules.wonders), ""):
        return f"{city.name} has the {rules.wonders[wonder].name}, and no soldier will burn a wonder."
    if city.siege:
        return f"{city.name} is besieged. Break the siege first."
    if soldiers < (needed := divide_up(law.soldiers * city.people, UNIT)):
        return f"Razing {city.name} takes {needed:,} soldiers in the city, and there are {soldiers:,}. Send more."
    if any(domain_of(rules, army) is not Domain.LAND for army in present):
        return f"Ships or aircraft would be left stranded in {city.name}. Move them out first."
    return ""


def raze(view: View, order: Raze) -> Change:
    """Nothing changes until the turn ends, so the city's former owner has one turn to win it back."""
    city, law = own_city(view, order.city), view.rules.razing
    if not law:
        raise RefusedError("Cities cannot be razed in this game.")
    if city.tile == view.nation.capital:
        raise RefusedError(f"{city.name} is your capital, and cannot be razed.")
    if not city.occupied:
        raise RefusedError(f"{city.name} is loyal. Only a city that obeys nothing but your soldiers can be razed.")
    staying = (army for army in view.armies.values() if army.tile == city.tile and army.target in (None, city.tile))
    if reason := hindrance(view.rules, law, city, soldiers_staying(view, (city.tile,)), staying):
        raise RefusedError(reason)
    return Change()
