"""Checks on the orders that split, merge and disband armies."""

from msgspec.structs import replace

from hegemon_engine.model.armies import AT_REST, Army, Commander, Disband, Merge, Regiment, Split, Task
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.settlers import PeopleSettled
from hegemon_engine.rules.active_effects import room_in
from hegemon_engine.rules.armies import arm_of, army_name, check_load, combined, fits_in_one, heads, is_settler
from hegemon_engine.rules.changes import Change, RefusedError, entry, own_army
from hegemon_engine.rules.transport import cargo_of, check_room
from hegemon_engine.view import View

_SPARE_NUMBERS = 100
"""How far past the next free number a new army's may lie."""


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
        if troop.carries and wanted % troop.size not in (0, present % troop.size):
            raise RefusedError(f"A {troop.name} cannot be cut in two. Send whole ships, of {troop.size} each.")
        # Numbered regiments leave whole: one of just that size, or else those listed first.
        for position, regiment in sorted(enumerate(staying), key=lambda each: not _is_just(each[1], wanted)):
            if regiment.troop == key and (taken := min(wanted, regiment.soldiers)) > 0:
                taken = regiment.soldiers if regiment.number else taken
                wounded = regiment.wounded if taken == regiment.soldiers else 0
                leaving.append(replace(regiment, soldiers=taken, wounded=wounded))
                staying[position] = replace(regiment, soldiers=regiment.soldiers - taken)
                wanted -= taken
    if not leaving or not combined(staying):
        raise RefusedError("A split must send some soldiers and leave some behind.")
    detached = Army(order.into, army.owner, army.tile, combined(leaving), arrived=army.arrived, trespass=army.trespass)
    detached.aboard, detached.plan = army.aboard, army.plan
    if army.task is Task.FORTIFY:
        detached.task, detached.fortified = army.task, army.fortified
    parts = replace(army, regiments=combined(staying)), detached
    return check_room(view, Change(replace(nation, next_army=order.into + 1), armies=parts))


def _is_just(regiment: Regiment, soldiers: int) -> bool:
    return bool(regiment.number) and regiment.soldiers == soldiers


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
    if rules.duel and not fits_in_one(rules, host.regiments + army.regiments):
        raise RefusedError(f"An army has at most {rules.duel.regiments} regiments. March them side by side instead.")
    merged, nation = absorbed(view.nation, host, army)
    merged.fortified &= host.tile in view.cities or (host.fortified and army.fortified)
    cargo = (replace(each, aboard=host.id) for each in cargo_of(view.armies.values(), army))
    awaited = (replace(each, boarding=host.id) for each in view.armies.values() if each.boarding == army.id)
    return check_room(view, Change(nation, armies=(merged, *cargo, *awaited), removed=(army.id,)))


def absorbed(nation: Nation, host: Army, army: Army) -> tuple[Army, Nation]:
    """The host with the other's troops. Of two commanders, the junior goes to the nation's reserve.

    It is fortified if most of its soldiers were, and takes up the other's siege if it has nothing to do.
    """
    leaders = sorted(filter(None, (host.commander, army.commander)), key=Commander.seniority)
    dug_in = sum(each.soldiers if each.fortified else -each.soldiers for each in (host, army)) >= 0
    if host.task in AT_REST and host.aboard is None and army.task in (Task.BESIEGE, Task.STORM) and not army.route:
        host = replace(host, task=army.task, target=army.target)
    merged = replace(
        host,
        fortified=dug_in and host.task is Task.FORTIFY,
        regiments=combined(host.regiments + army.regiments),
        trespass=max(host.trespass, army.trespass),
        commander=leaders[-1] if leaders else None,
    )
    return merged, replace(nation, reserve=(*nation.reserve, *leaders[:-1]))


def disband(view: View, order: Disband) -> Change:
    """Its commander goes to the reserve."""
    army = own_army(view, order.army)
    nation = replace(view.nation, reserve=(*view.nation.reserve, *filter(None, [army.commander])))
    city = view.cities.get(army.tile)
    if not city or not view.rules.cities.levies or not (people := min(heads(army.regiments), room_in(view, city))):
        return check_room(view, Change(nation, removed=(army.id,)))
    told = PeopleSettled(city.tile, city.name, people, to=(army.owner,))
    home = replace(city, people=city.people + people)
    return check_room(view, Change(nation, (home,), removed=(army.id,), events=(told,)))
