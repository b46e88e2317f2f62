"""Checks on the orders that move, post and reorganise armies."""

from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import (
    Army,
    Disband,
    Explore,
    Fortify,
    Halt,
    March,
    Merge,
    Pursue,
    Regiment,
    Split,
    Strike,
    Task,
)
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.settlers import PeopleSettled
from hegemon_engine.rules.changes import Change, RefusedError, entry, on_map, own_army
from hegemon_engine.rules.diplomacy import closed_borders, nation_name, stance
from hegemon_engine.rules.heritage import bonuses_in, room_in
from hegemon_engine.rules.routes import domain_of, find_route, footing_of, reachable
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_engine.view import View

_SPARE_NUMBERS = 100
"""How far past the next free number a new army's may lie."""


def is_settler(rules: Ruleset, army: Army) -> bool:
    return rules.troops[army.regiments[0].troop].settles


def strike_range(rules: Ruleset, army: Army) -> int:
    return rules.troops[army.regiments[0].troop].strike_range


def can_attack(rules: Ruleset, army: Army) -> bool:
    return not strike_range(rules, army) and any(rules.troops[regiment.troop].attack for regiment in army.regiments)


def arm_of(troop: Troop) -> str:
    """Troops of different arms never share an army."""
    if troop.settles or troop.strike_range:
        return "Settlers" if troop.settles else "Missiles"
    return "Ships" if troop.domain is Domain.SEA else "Soldiers"


def army_name(rules: Ruleset, army: Army) -> str:
    """As in "Army 3", "Settler 4" or "Fleet 5". All share one run of numbers."""
    noun = "Settler" if is_settler(rules, army) else "Fleet" if domain_of(rules, army) is Domain.SEA else "Army"
    return f"{noun} {army.id}"


def heads(regiments: Iterable[Regiment]) -> int:
    return sum(regiment.soldiers + regiment.wounded for regiment in regiments)


def combined(regiments: Iterable[Regiment]) -> tuple[Regiment, ...]:
    """Regiments of the same type, home and experience as one, and none that is empty."""
    alike: dict[tuple[str, Tile | None, bool], Regiment] = {}
    for regiment in regiments:
        key = regiment.troop, regiment.home, regiment.veteran
        if other := alike.get(key):
            regiment = replace(
                other, soldiers=other.soldiers + regiment.soldiers, wounded=other.wounded + regiment.wounded
            )
        alike[key] = regiment
    return tuple(regiment for regiment in alike.values() if regiment.soldiers)


def at_rest(army: Army, task: Task = Task.HOLD) -> Army:
    return replace(army, task=task, target=None, subject="", route=(), points=0, labour=0)


def sent(view: View, army: Army, task: Task, goal: Tile, subject: str = "") -> Army:
    """The army with a task at a tile, and its route there. Progress toward the same step or work is kept."""
    where, name = view.grid.label(on_map(view, goal)), army_name(view.rules, army)
    if not footing_of(view, army).can_enter(goal):
        ground = "land, and none of your ports" if domain_of(view.rules, army) is Domain.SEA else "water"
        raise RefusedError(f"{name} cannot go to {where}: it is {ground}.")
    owner = view.land.owner[goal]
    if owner in closed_borders(view) and owner != view.land.owner[army.tile]:
        raise RefusedError(
            f"{where} belongs to the {nation_name(view, owner)}, whose borders are closed to you. "
            "Only war or an alliance opens them."
        )
    if (route := find_route(view, army, goal)) is None:
        raise RefusedError(f"{name} knows no way to {where}. Water, borders or other armies bar it; try a nearer tile.")
    return replace(
        army,
        task=task,
        target=goal,
        subject=subject,
        route=route,
        points=army.points if route and route[:1] == army.route[:1] else 0,
        labour=army.labour if (goal, subject) == (army.target, army.subject) else 0,
        fortified=army.fortified and not route,
    )


def enemies_at(view: View, tile: Tile) -> bool:
    """Whether an enemy army is seen on the tile, or an enemy city known."""
    owners = [seen.owner for seen in view.foreign_armies if seen.tile == tile]
    if city := view.foreign_cities.get(tile):
        owners.append(city.owner)
    return any(stance(view, owner) is Stance.WAR for owner in owners)


def _need_fighters(view: View, army: Army) -> None:
    if not can_attack(view.rules, army):
        raise RefusedError(f"{army_name(view.rules, army)} cannot fight its way in. Send soldiers.")


def march(view: View, order: March) -> Change:
    army = own_army(view, order.army)
    if order.tile == army.tile:
        raise RefusedError(f"{army_name(view.rules, army)} is already at {view.grid.label(army.tile)}.")
    if enemies_at(view, order.tile):
        _need_fighters(view, army)
    return Change(armies=(sent(view, army, Task.MARCH, order.tile),))


def pursue(view: View, order: Pursue) -> Change:
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    _need_fighters(view, army)
    if not any(seen.tile == tile and stance(view, seen.owner) is Stance.WAR for seen in view.foreign_armies):
        raise RefusedError(f"You see no enemy army at {view.grid.label(tile)}. March there instead.")
    return Change(armies=(sent(view, army, Task.PURSUE, tile),))


def strike(view: View, order: Strike) -> Change:
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    if not (reach := strike_range(view.rules, army)):
        raise RefusedError(f"{army_name(view.rules, army)} has no nuclear weapon. March to attack.")
    if army.soldiers < (crew := view.rules.troops[army.regiments[0].troop].size):
        raise RefusedError(f"A weapon takes a crew of {crew}, and there are {army.soldiers}. Merge them with more.")
    if (far := view.grid.distance(army.tile, tile)) > reach:
        raise RefusedError(f"{view.grid.label(tile)} is {far} tiles away, and the weapon flies {reach}.")
    if not enemies_at(view, tile):
        raise RefusedError(
            f"You know of no enemy at {view.grid.label(tile)}. Only those at war with you can be struck."
        )
    return Change(armies=(replace(at_rest(army, Task.STRIKE), target=tile),))


def fortify(view: View, order: Fortify) -> Change:
    army = own_army(view, order.army)
    if arm_of(view.rules.troops[army.regiments[0].troop]) != "Soldiers":
        raise RefusedError(f"Only soldiers fortify. {army_name(view.rules, army)} can halt.")
    return Change(armies=(at_rest(army, Task.FORTIFY),))


def halt(view: View, order: Halt) -> Change:
    return Change(armies=(replace(at_rest(own_army(view, order.army)), fortified=False),))


def frontier(view: View, army: Army) -> Tile | None:
    """Where the army should go to explore: the edge of the known, at least a turn's march off if there is one."""
    land, ticks = view.land, view.rules.movement.ticks
    wary = any(view.rules.troops[regiment.troop].sea_risk for regiment in army.regiments)
    water = [terrain.is_water for terrain in view.rules.terrain_list]
    found = None
    for tile, time in reachable(view, army):
        if found is not None and time > ticks:
            break
        if land.explored(tile):
            continue
        known = [to for to in view.grid.neighbours[tile] if land.explored(to)]
        if wary:
            # A ship that may sink stops short, on the last water known to lie beside a shore.
            shores = (to for to in known if to != army.tile and water[land.terrain[to]] and _by_shore(view, to))
            found = next(shores, found)
        elif tile not in view.foreign_cities:
            found = tile
    return found


def _by_shore(view: View, tile: Tile) -> bool:
    land, terrains = view.land, view.rules.terrain_list
    return any(land.explored(to) and not terrains[land.terrain[to]].is_water for to in view.grid.neighbours[tile])


def explore(view: View, order: Explore) -> Change:
    army = own_army(view, order.army)
    if (goal := frontier(view, army)) is None:
        raise RefusedError(f"There is nothing left to explore within reach of {army_name(view.rules, army)}.")
    return Change(armies=(sent(view, army, Task.EXPLORE, goal),))


def split(view: View, order: Split) -> Change:
    army, nation = own_army(view, order.army), view.nation
    if is_settler(view.rules, army):
        raise RefusedError("Settlers do not split. Build another settler.")
    if order.into in nation.armies or not nation.next_army <= order.into < nation.next_army + _SPARE_NUMBERS:
        raise RefusedError(
            f"The new army cannot have the number {order.into}. The next free one is {nation.next_army}."
        )
    staying, leaving = list(army.regiments), list[Regiment]()
    for key, wanted in order.troops:
        troop = entry(view.rules.troops, key, "troop")
        present = sum(regiment.soldiers for regiment in staying if regiment.troop == key)
        if not 0 < wanted <= present:
            raise RefusedError(f"{army_name(view.rules, army)} has {present} {troop.name} to send, not {wanted}.")
        for position, regiment in enumerate(staying):
            if regiment.troop == key and (taken := min(wanted, regiment.soldiers)):
                wounded = regiment.wounded if taken == regiment.soldiers else 0
                leaving.append(replace(regiment, soldiers=taken, wounded=wounded))
                staying[position] = replace(regiment, soldiers=regiment.soldiers - taken)
                wanted -= taken
    if not leaving or not combined(staying):
        raise RefusedError("A split must send some soldiers and leave some behind.")
    detached = Army(order.into, army.owner, army.tile, combined(leaving), arrived=army.arrived, trespass=army.trespass)
    return Change(
        nation=replace(nation, next_army=order.into + 1), armies=(replace(army, regiments=combined(staying)), detached)
    )


def largest_load(view: View) -> int:
    """Settlers must all fit into a city that they found."""
    return bonuses_in(view).value(Stat.SIZE_LIMIT)


def check_load(view: View, people: int) -> None:
    if people > (limit := largest_load(view)):
        raise RefusedError(f"Settlers number at most {limit:,}, which a new city holds, and that makes {people:,}.")


def merge(view: View, order: Merge) -> Change:
    rules, army, host = view.rules, own_army(view, order.army), own_army(view, order.into)
    if army.id == host.id:
        raise RefusedError("An army cannot merge with itself. Name another on the same tile.")
    if army.tile != host.tile:
        raise RefusedError(f"Armies merge on one tile. March {army_name(rules, army)} to {view.grid.label(host.tile)}.")
    arm, hosts_arm = (arm_of(rules.troops[each.regiments[0].troop]) for each in (army, host))
    if arm != hosts_arm:
        raise RefusedError(f"{arm} and {hosts_arm.lower()} cannot merge. They can march to the same tile.")
    if is_settler(rules, army):
        check_load(view, heads(host.regiments + army.regiments))
    merged = replace(
        host, regiments=combined(host.regiments + army.regiments), trespass=max(host.trespass, army.trespass)
    )
    return Change(armies=(merged,), removed=(army.id,))


def disband(view: View, order: Disband) -> Change:
    army = own_army(view, order.army)
    city = view.cities.get(army.tile)
    if not city or not (people := min(heads(army.regiments), room_in(view, city))):
        return Change(removed=(army.id,))
    return Change(
        cities=(replace(city, people=city.people + people),),
        removed=(army.id,),
        events=(PeopleSettled(city.tile, city.name, people, to=(army.owner,)),),
    )
