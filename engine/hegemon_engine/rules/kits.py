"""Armouries: what a city can issue, what its new soldiers are trained to and bear, and what that costs."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import astuple, replace

from hegemon_engine.core.numbers import UNIT, Milli, listing, milli, percent, share
from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import SetArmoury
from hegemon_engine.rules.changes import Change, RefusedError, entry, own_city
from hegemon_engine.rules.soldiers import Kind, tier_of, tiers_of, worn
from hegemon_engine.ruleset.gear_fit import misfit
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Troop
from hegemon_engine.view import View

_STANDARD = Kit()


class Outlay(NamedTuple):
    cost: Counter[str]
    """In thousandths of each resource."""
    training: int
    """In points."""


def unlearnt(view: View, name: str, breakthroughs: int) -> str:
    """Why something that takes so many breakthroughs is beyond the nation; empty if it is not."""
    if (made := len(view.nation.breakthroughs)) >= breakthroughs:
        return ""
    needed = "a breakthrough" if breakthroughs == 1 else f"{breakthroughs} breakthroughs"
    return f"{name} needs {needed}, and you have made {made or 'none'}. Scholars find them."


def gear_obstacle(view: View, city: City, key: str, name: str) -> str:
    """Why the city cannot issue a piece of gear; empty if it can."""
    rules = view.rules
    need = rules.kits.requires.get(key, "") if rules.kits else ""
    if need in rules.technologies and need not in view.nation.technologies:
        return f"{name} needs {rules.technologies[need].name}. Research that first."
    if need in rules.structures and need not in city.buildings:
        return f"{name} needs {rules.structures[need].name} in {city.name}. Build that first."
    return unlearnt(view, name, rules.kits.breakthroughs.get(key, 0) if rules.kits else 0)


def company_of(rules: Ruleset) -> Troop | None:
    return next((troop for troop in rules.troops.values() if troop.company), None)


def check_kit(view: View, city: City, kit: Kit) -> None:
    rules = view.rules
    if not rules.kits or not (company := company_of(rules)):
        raise RefusedError(f"{rules.name} has no armouries.")
    for part, table in rules.gear.items():
        if (key := getattr(kit, part)) and (reason := gear_obstacle(view, city, key, entry(table, key, part).name)):
            raise RefusedError(reason)
    if reason := misfit(rules, whole := worn(company, kit)):
        raise RefusedError(reason)
    if kit.look and kit.look not in (shield := rules.shields[whole.shield]).looks:
        looks = f"{shield.name} can be {listing(shield.looks, 'or')}." if shield.looks else "Only a shield has a look."
        raise RefusedError(looks)


def set_armoury(view: View, order: SetArmoury) -> Change:
    city = own_city(view, order.city)
    check_kit(view, city, order.kit)
    return Change(cities=(replace(city, armoury=order.kit),))


def issued(rules: Ruleset, troop: Troop, armoury: Kit) -> Kit:
    """What an armoury changes of a troop's standard kit. A shield is left out where it does not go with the rest."""
    if not (rules.kits and troop.kit) or armoury == Kit():
        return Kit()
    if not troop.company:
        armoury = replace(armoury, weapon="", mount="")
    if misfit(rules, worn(troop, armoury)):
        armoury = replace(armoury, shield="", look="")
    return Kit(
        *(new if new != old else "" for new, old in zip(astuple(armoury), astuple(worn(troop, Kit())), strict=True))
    )


def best_tier(rules: Ruleset, city: City, standing: Collection[str] = ()) -> int:
    """The highest tier that the city has a school and a staff for."""
    return _best_tier(rules, city.militia, (*city.buildings, *standing))


@lru_cache(maxsize=1024)
def _best_tier(rules: Ruleset, staff: int, buildings: tuple[str, ...]) -> int:
    taught = (
        at
        for at, tier in enumerate(rules.tiers)
        if staff >= tier.staff and (not tier.schools or any(school in buildings for school in tier.schools))
    )
    return max(taught, default=0)


def recruit_of(rules: Ruleset, city: City, key: str) -> Kind:
    """What the city makes of a troop, but for experience."""
    armoury = city.armoury if city.armoury == _STANDARD else _still_made(rules, city.armoury, city.buildings)
    return _recruit(rules, key, best_tier(rules, city), armoury)


@lru_cache(maxsize=1024)
def _still_made(rules: Ruleset, armoury: Kit, buildings: tuple[str, ...]) -> Kit:
    """An armoury stops issuing gear whose workshop has been lost."""
    requires = rules.kits.requires if rules.kits else {}
    needs = {part: requires.get(getattr(armoury, part)) for part in rules.gear}
    lost = {part: "" for part, need in needs.items() if need in rules.structures and need not in buildings}
    return replace(armoury, **lost, look="" if "shield" in lost else armoury.look)


@lru_cache(maxsize=2048)
def _recruit(rules: Ruleset, key: str, taught: int, armoury: Kit) -> Kind:
    troop = rules.troops[key]
    tiers = tiers_of(rules, troop)
    tier = min(taught, tiers[-1]) if tiers else 0
    return Kind(key, tier=tier if tiers and tier > tiers[0] else 0, kit=issued(rules, troop, armoury))


def gear_outlay(rules: Ruleset, part: str, key: str) -> Outlay:
    law, gear = rules.kits, rules.gear[part][key]
    price = law.prices.get(law.requires.get(key, ""), law.price) if law else {}
    return Outlay(Counter({resource: gear.cost * milli(each) for resource, each in price.items()}), gear.training)


def outlay_of(rules: Ruleset, kit: Kit) -> Outlay:
    pieces = [gear_outlay(rules, part, getattr(kit, part)) for part in rules.gear]
    return Outlay(sum((piece.cost for piece in pieces), Counter[str]()), sum(piece.training for piece in pieces))


def cost_of(rules: Ruleset, kind: Kind) -> dict[str, Milli]:
    """Of one unit. A named troop's printed cost pays for its standard kit, and a cheaper kit saves at most half."""
    return dict(_cost(rules, kind))


@lru_cache(maxsize=2048)
def _cost(rules: Ruleset, kind: Kind) -> dict[str, Milli]:
    troop, work = rules.troops[kind.troop], rules.cities.work
    tier, printed = tier_of(rules, troop, kind.tier), tier_of(rules, troop, 0)
    cost = {resource: amount * UNIT for resource, amount in troop.cost.items()}
    if work in cost:
        cost[work] = share(cost[work], tier.work, printed.work)
    if (law := rules.kits) and troop.kit and (troop.company or kind.kit != Kit()):
        outlay = outlay_of(rules, worn(troop, kind.kit))
        paid = Outlay(Counter(), 0) if troop.company else outlay_of(rules, worn(troop, Kit()))
        extra = {resource: outlay.cost[resource] - paid.cost[resource] for resource in outlay.cost | paid.cost}
        extra[work] = extra.get(work, 0) + percent(
            (outlay.training - paid.training) * milli(law.training_work), tier.drill
        )
        for resource, more in extra.items():
            cost[resource] = max(cost.get(resource, 0) + more, cost.get(resource, 0) // 2)
    return {resource: amount for resource, amount in cost.items() if amount}
