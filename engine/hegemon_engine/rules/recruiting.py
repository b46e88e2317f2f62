"""Where new soldiers go, and how an army is refilled and brought up to date."""

from collections import Counter

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, divide_up, listing, milli, share
from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import Rally, Refill, Refilled, Upgrade, Upgraded
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import army_name, combined, heads, is_settler
from hegemon_engine.rules.changes import Change, RefusedError, afford, on_map, own_army, own_city
from hegemon_engine.rules.kits import best_tier, cost_of
from hegemon_engine.rules.production import missing_needs, modern_form, standing_in
from hegemon_engine.rules.soldiers import Kind, kind_of
from hegemon_engine.rules.transport import check_room
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.soldiers import RefitRules
from hegemon_engine.view import View


def rally(view: View, order: Rally) -> Change:
    if order.tile is not None:
        _check_rally_point(view, on_map(view, order.tile))
    if order.city is None:
        return Change(replace(view.nation, rally=order.tile))
    return Change(cities=(replace(own_city(view, order.city), rally=order.tile),))


def _check_rally_point(view: View, tile: Tile) -> None:
    land, where = view.land, view.grid.label(tile)
    if not land.explored(tile) or view.rules.terrain_list[land.terrain[tile]].is_water:
        raise RefusedError(f"A rally point lies on land that you have explored, and {where} does not.")
    if tile in view.foreign_cities:
        raise RefusedError(f"New soldiers would reach {view.foreign_cities[tile].name} one by one. Rally them nearby.")


def _law(view: View) -> RefitRules:
    if not view.rules.refit:
        raise RefusedError(f"Troops are not refitted in {view.rules.name}. Raise new ones.")
    return view.rules.refit


def _depot(view: View, army: Army, *, fortress: bool) -> City:
    """The city that serves an army: the one it stands in, or the nearest to the fortress that it holds."""
    rules, city = view.rules, view.cities.get(army.tile)
    heals = sum(bit for key, bit in rules.improvement_bits.items() if rules.improvements[key].heals)
    if (
        not city
        and fortress
        and view.land.works[army.tile] & heals
        and view.land.owner[army.tile] in (NOBODY, army.owner)
    ):
        city = min(view.cities.values(), key=lambda city: view.grid.distance(city.tile, army.tile))
    if not city:
        places = "cities or fortresses" if fortress and heals else "cities"
        raise RefusedError(f"That is done in one of your {places}. March {army_name(rules, army)} to one first.")
    if city.siege or city.revolt:
        raise RefusedError(f"{city.name} is {'besieged' if city.siege else 'in revolt'}, and can spare nothing.")
    return city


def _in_gold(view: View, cost: dict[str, Milli], rate: float) -> Counter[str]:
    """The same cost, with its work paid for in gold."""
    due = Counter(cost)
    due[GOLD] += due.pop(view.rules.cities.work, 0) * milli(rate) // UNIT
    return due


def _gaps(view: View, regiment: Regiment) -> int:
    """The wounded keep their places."""
    return -(regiment.soldiers + regiment.wounded) % view.rules.troops[regiment.troop].size


def refill_cost(view: View, army: Army) -> Counter[str]:
    rules, law, cost = view.rules, _law(view), Counter[str]()
    for regiment in army.regiments:
        whole = cost_of(rules, kind_of(regiment))
        due = _in_gold(view, whole, law.refill)
        due[GOLD] += whole.get(rules.cities.work, 0) ** 2 // (law.square * UNIT) if law.square else 0
        for resource, amount in due.items():
            cost[resource] += divide_up(amount * _gaps(view, regiment), rules.troops[regiment.troop].size)
    return cost


def refill(view: View, order: Refill) -> Change:
    rules, army = view.rules, own_army(view, order.army)
    cost = refill_cost(view, army)
    if is_settler(rules, army):
        raise RefusedError("Settlers gather people instead.")
    city, filled, fresh = _depot(view, army, fortress=True), [], 0
    for regiment in army.regiments:
        lacking = _gaps(view, regiment)
        if lacking and regiment.tier > best_tier(rules, city) and (tier := rules.tiers[regiment.tier]).staff:
            raise RefusedError(
                f"{tier.name} troops are refilled only where they are trained, and {city.name} trains none. "
                "Split them off, or refill in a city that does."
            )
        if lacking and (missing := missing_needs(view, rules.troops[regiment.troop], standing_in(view, city))):
            raise RefusedError(
                f"{rules.troops[regiment.troop].name} are refilled only where there is {listing(missing)}, and "
                f"{city.name} lacks that. Split them off, or refill in a city that could raise them."
            )
        # Veterans keep their edge only if they outnumber the raw recruits.
        veteran = regiment.veteran and (heads([regiment]) > lacking or bonuses_in(view, city).has(Stat.VETERANS))
        filled.append(replace(regiment, soldiers=regiment.soldiers + lacking, veteran=veteran))
        fresh += lacking
    if not fresh:
        raise RefusedError(f"{army_name(rules, army)} is at full strength.")
    if rules.cities.levies and city.people - fresh < rules.cities.smallest:
        raise RefusedError(f"{city.name} cannot spare {fresh:,} people. Refill in a larger city.")
    change = Change(
        cities=(replace(city, people=city.people - fresh * rules.cities.levies),),
        armies=(replace(army, regiments=combined(filled)),),
        cost=afford(view, cost, f"Refilling {army_name(rules, army)}"),
        events=(Refilled(army.id, army.tile, fresh, to=(army.owner,)),),
    )
    return check_room(view, change)


def upgrade(view: View, order: Upgrade) -> Change:
    rules, army = view.rules, own_army(view, order.army)
    renewed, cost, made = [], upgrade_cost(view, army), Counter[str]()
    for regiment in army.regiments:
        if (key := modern_form(view, regiment.troop)) != regiment.troop:
            made[key] += regiment.soldiers
        renewed.append(regiment if key == regiment.troop else replace(regiment, troop=key, kit=Kit(), loosed=0))
    if not made:
        raise RefusedError(f"Nothing in {army_name(rules, army)} is outdated.")
    _depot(view, army, fortress=False)
    change = Change(
        armies=(replace(army, regiments=combined(renewed)),),
        cost=afford(view, cost, f"Upgrading {army_name(rules, army)}"),
        events=tuple(Upgraded(army.id, army.tile, key, soldiers, to=(army.owner,)) for key, soldiers in made.items()),
    )
    return check_room(view, change)


def upgrade_cost(view: View, army: Army) -> Counter[str]:
    law, cost = _law(view), Counter[str]()
    for regiment in army.regiments:
        if (key := modern_form(view, regiment.troop)) != regiment.troop:
            cost += _renewal_cost(view, law, regiment, key)
    return cost


def _renewal_cost(view: View, law: RefitRules, regiment: Regiment, key: str) -> Counter[str]:
    old, new = cost_of(view.rules, Kind(regiment.troop)), cost_of(view.rules, Kind(key))
    more = {resource: max(amount - old.get(resource, 0), amount // 4) for resource, amount in new.items()}
    count, size = heads([regiment]), view.rules.troops[key].size
    return Counter({resource: share(due, count, size) for resource, due in _in_gold(view, more, law.upgrade).items()})
