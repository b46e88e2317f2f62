"""Where spies can go, and their chances, which rest only on what their nation knows."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, listing, share
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.model.spies import Spy
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.changes import Change, RefusedError, afford, need_technology
from hegemon_engine.rules.courting import city_in_reach
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.pace import inflated
from hegemon_engine.rules.research import check_studies
from hegemon_engine.rules.shelter import check_may_harm
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.statecraft import Mission, SpyRules
from hegemon_engine.view import View


def chance_of(view: View, law: SpyRules, mission: Mission, city: CitySighting) -> Breakdown:
    """As a percentage. A mission printed as certain is so everywhere."""
    chance = Breakdown("The mission", law.missions[mission].chance)
    if chance.total < 100:
        for label, amount in bonuses_in(view).explain(Stat.ESPIONAGE).lines:
            chance.add(label, share(amount, 1, UNIT))
        chance.add("A capital is well watched", -law.capital * city.capital)
        chance.add("Its limit", max(0, min(100, chance.total)) - chance.total)
    return chance


def price_of(view: View, law: SpyRules, mission: Mission) -> Milli:
    return inflated(view.terms, view.turn, law.missions[mission].cost * UNIT, law.inflation)


def spy(view: View, order: Spy) -> Change:
    nation = view.nation
    if not (law := view.rules.spies):
        raise RefusedError(f"{view.rules.name} has no spies.")
    if order.mission not in law.missions:
        raise RefusedError(f"Spies in {view.rules.name} have no such mission. Choose {listing(law.missions, 'or')}.")
    need_technology(view, law.tech, "Spying")
    city = city_in_reach(view, order.city, law.reach)
    if city.owner == FREE:
        raise RefusedError(f"{city.name} is a free city, with no secrets worth a spy. Court it instead.")
    if len(nation.missions) >= law.a_turn or any(sent.city == city.tile for sent, _ in nation.missions):
        raise RefusedError(f"You can send {law.a_turn} spies a turn, each to a different city.")
    if order.mission is Mission.EMBASSY and city.owner in view.dossiers:
        raise RefusedError(f"You already have an embassy with the {nation_name(view, city.owner)}.")
    if order.mission is Mission.STEAL:
        check_studies(view)
    protection = view.rules.diplomacy.protection
    if order.mission not in (Mission.EMBASSY, Mission.INVESTIGATE):
        if view.turn <= protection:
            raise RefusedError(f"Nobody can be harmed in the first {protection} turns.")
        check_may_harm(view, city.owner)
    cost = afford(view, {GOLD: price_of(view, law, order.mission)}, "That mission")
    sent = order, chance_of(view, law, order.mission, city).total
    return Change(replace(nation, missions=(*nation.missions, sent)), cost=cost)
