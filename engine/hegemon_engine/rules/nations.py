"""Rates, policies, government and the spaceship."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, listing, percent
from hegemon_engine.model.nations import ChangeGovernment, Launch, Rates, SetPolicy, SetRates, ShipLaunched
from hegemon_engine.model.revolts import Remedy
from hegemon_engine.model.subjects import DESTRUCTION, Bond
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.changes import Change, RefusedError, entry, need_technology
from hegemon_engine.rules.forecast import Forecast
from hegemon_engine.rules.growth import calm_room
from hegemon_engine.rules.pace import paced
from hegemon_engine.ruleset.cities import GOLD, TRADE
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

RATE_STEP = 10
_SWITCH = ("on", "off")
_COMFORT = 20
"""The most luxury that the steward pays for only to let cities grow."""


def policy_choices(rules: Ruleset) -> dict[str, tuple[str, ...]]:
    """The policies that this game has, with the values each may take."""
    choices = {
        "focus": tuple(rules.focuses),
        "building": _SWITCH,
        "steward": _SWITCH if rules.trades else (),
        "toolmaking": _SWITCH if rules.tools else (),
        "improving": _SWITCH if rules.improvements else (),
        "revolts": (*map(str, Remedy), "nothing") if rules.revolt else (),
        "doctrine": tuple(rules.militia.doctrines) if rules.militia else (),
        "captives": _SWITCH if rules.captives else (),
        "victory": (*map(str, Bond), DESTRUCTION) if rules.subjects else (),
    }
    return {policy: values for policy, values in choices.items() if values}


def set_policy(view: View, order: SetPolicy) -> Change:
    values = entry(policy_choices(view.rules), order.policy, "policy")
    if order.value not in values:
        raise RefusedError(f"The {order.policy} policy can be {listing(values, 'or')}.")
    nation = replace(view.nation, policies=replace(view.nation.policies, **{order.policy: order.value}))
    if nation.policies.doctrine != view.nation.policies.doctrine:
        nation.former_doctrine = nation.former_doctrine or view.nation.policies.doctrine
    return Change(nation)


def set_rates(view: View, order: SetRates) -> Change:
    rates = order.rates.tax, order.rates.science, order.rates.luxury
    if not view.rules.trades:
        raise RefusedError(f"{view.rules.name} has no trade to divide.")
    if min(rates) < 0 or sum(rates) != 100:
        raise RefusedError(f"Tax, science and luxury must add up to 100, none below 0. These add up to {sum(rates)}.")
    return Change(replace(view.nation, rates=order.rates, policies=replace(view.nation.policies, steward="off")))


def stewards_rates(view: View, outlook: Forecast) -> Rates:
    """Next turn's rates: enough luxury for order, enough tax for the bills, and the rest to science."""
    now, cities = view.nation.rates, outlook.cities.values()
    rooms = [room for city in cities if (room := calm_room(city.facts, city.output)) is not None]
    luxury = now.luxury
    if any(city.output.disorder for city in cities) or (luxury < _COMFORT and rooms.count(0) * 2 > len(rooms)):
        luxury += RATE_STEP
    elif all(room > UNIT for room in rooms) or (luxury > _COMFORT and all(rooms)):
        luxury -= RATE_STEP
    step_worth = percent(paced(view.terms, sum(city.output.gross[TRADE] for city in cities)), RATE_STEP)
    income = sum(city.output.net[GOLD].total for city in cities) - outlook.upkeep.gold.total
    treasury, tax = view.nation.stocks[GOLD] + outlook.stocks[GOLD].total, now.tax
    if treasury + 2 * income < 0:
        tax += 2 * RATE_STEP
    elif treasury + 5 * income < 0:
        tax += RATE_STEP
    elif income > 2 * step_worth or treasury + 10 * (income - 2 * step_worth) > 100 * UNIT:
        tax -= RATE_STEP
    tax = min(max(tax, 0), 100)
    luxury = min(max(luxury, 0), 100 - tax)
    return Rates(tax, 100 - tax - luxury, luxury)


def change_government(view: View, order: ChangeGovernment) -> Change:
    nation, government = view.nation, entry(view.rules.governments, order.government, "government")
    if government.interim:
        raise RefusedError(f"{government.name} cannot be chosen: it is what comes between two governments.")
    if order.government == nation.government:
        raise RefusedError(f"You already have {government.name}.")
    need_technology(view, government.tech, government.name)
    interim = next((key for key, each in view.rules.governments.items() if each.interim), None)
    if not interim or bonuses_in(view).has(Stat.NO_ANARCHY):
        interim = order.government
    return Change(replace(nation, government=interim, next_government=order.government))


def missing_parts(view: View) -> dict[str, int]:
    parts = view.rules.space.parts if view.rules.space else {}
    return {key: lack for key, part in parts.items() if (lack := part.count - view.nation.parts.get(key, 0)) > 0}


def launch(view: View, order: Launch) -> Change:
    if not (space := view.rules.space):
        raise RefusedError(f"{view.rules.name} has no space race.")
    if view.nation.launched:
        raise RefusedError("Your spaceship is already on its way.")
    if missing := [f"{count} {space.parts[key].name}" for key, count in missing_parts(view).items()]:
        raise RefusedError(f"Your spaceship still lacks {listing(missing)}.")
    told = ShipLaunched(view.nation.id, view.turn + space.flight, public=True)
    return Change(replace(view.nation, launched=view.turn), events=(told,))
