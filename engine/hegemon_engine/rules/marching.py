"""Checks on the orders that move and post armies."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import (
    Army,
    Explore,
    Fortify,
    Halt,
    March,
    Patrol,
    Pillage,
    Pursue,
    Sentry,
    SetPlan,
    Strike,
    Task,
)
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.air import fly
from hegemon_engine.rules.armies import (
    army_name,
    at_rest,
    enemies_at,
    frontier,
    need_fighters,
    need_soldiers,
    sent,
    strike_range,
)
from hegemon_engine.rules.changes import Change, RefusedError, entry, on_map, own_army
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.sieges import joins_assault
from hegemon_engine.rules.sightings import seen_at
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

WITHDRAWALS = range(5, 100)


def march(view: View, order: March) -> Change:
    """Besiegers sent into their city, and others beside it, storm it together, once the turn's marching is over."""
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    if tile == army.tile:
        if army.aboard is None or tile not in view.cities:
            raise RefusedError(f"{army_name(view.rules, army)} is already at {view.grid.label(army.tile)}.")
        return Change(armies=(replace(at_rest(army), aboard=None),))
    if domain_of(view.rules, army) is Domain.AIR:
        return fly(view, army, tile)
    if enemies_at(view, tile):
        need_fighters(view, army)
        if joins_assault(view, army, tile):
            return Change(armies=(replace(at_rest(army, Task.STORM), target=tile, fortified=False),))
    return Change(armies=(sent(view, army, Task.MARCH, tile),))


def pursue(view: View, order: Pursue) -> Change:
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    need_fighters(view, army)
    if not any(stance(view, seen.owner) is Stance.WAR for seen in seen_at(view, tile)):
        raise RefusedError(f"You see no enemy army at {view.grid.label(tile)}. March there instead.")
    return Change(armies=(sent(view, army, Task.PURSUE, tile),))


def short_of_crew(rules: Ruleset, army: Army) -> str:
    if army.soldiers >= (crew := rules.troops[army.regiments[0].troop].size):
        return ""
    return f"A weapon takes a crew of {crew}, and there are {army.soldiers}. Merge them with more."


def strike(view: View, order: Strike) -> Change:
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    if not (reach := strike_range(view.rules, army)):
        raise RefusedError(f"{army_name(view.rules, army)} has no nuclear weapon. March to attack.")
    if reason := short_of_crew(view.rules, army):
        raise RefusedError(reason)
    if (far := view.grid.distance(army.tile, tile)) > reach:
        raise RefusedError(
            f"{view.grid.label(tile)} is {far} tiles away, and the weapon flies {reach}. Bring it nearer."
        )
    if not enemies_at(view, tile):
        raise RefusedError(
            f"You know of no enemy at {view.grid.label(tile)}. Only those at war with you can be struck."
        )
    return Change(armies=(replace(at_rest(army, Task.STRIKE), target=tile),))


def fortify(view: View, order: Fortify) -> Change:
    army = own_army(view, order.army)
    need_soldiers(view, army, "fortify")
    if army.aboard is not None:
        raise RefusedError(f"{army_name(view.rules, army)} is aboard ship. Put it ashore first.")
    return Change(armies=(at_rest(army, Task.FORTIFY),))


def halt(view: View, order: Halt) -> Change:
    return Change(armies=(replace(at_rest(own_army(view, order.army)), fortified=False),))


def sentry(view: View, order: Sentry) -> Change:
    return Change(armies=(replace(at_rest(own_army(view, order.army), Task.SENTRY), fortified=False),))


def explore(view: View, order: Explore) -> Change:
    army = own_army(view, order.army)
    if (goal := frontier(view, army)) is None:
        raise RefusedError(f"There is nothing left to explore within reach of {army_name(view.rules, army)}.")
    return Change(armies=(sent(view, army, Task.EXPLORE, goal),))


def patrol(view: View, order: Patrol) -> Change:
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    need_fighters(view, army)
    if army.aboard is not None:
        raise RefusedError(f"{army_name(view.rules, army)} is aboard ship. Put it ashore first.")
    if tile == army.tile:
        raise RefusedError("A patrol runs between the army's tile and another. Name the other, or post it as a sentry.")
    if city := view.foreign_cities.get(tile):
        raise RefusedError(f"A patrol cannot end in {city.name}, which is not yours. Name a tile outside it.")
    return Change(armies=(replace(sent(view, army, Task.PATROL, tile), post=army.tile),))


def spoil_at(rules: Ruleset, works: int) -> str | None:
    """The improvement that pillagers destroy first: the last listed, so that none is left without what it needs."""
    bits = reversed(rules.improvement_bits.items())
    return next((key for key, bit in bits if works & bit and not rules.improvements[key].claims), None)


def pillage_obstacle(view: View, tile: Tile) -> str:
    where, owner = view.grid.label(tile), view.land.owner[tile]
    if owner != NOBODY and stance(view, owner) is not Stance.WAR:
        return f"{where} is not an enemy's. Only their land, or nobody's, can be pillaged."
    if tile in view.foreign_cities:
        return f"{view.foreign_cities[tile].name} is a city. Take it to plunder it."
    return "" if spoil_at(view.rules, view.land.works[tile]) else f"You know of nothing to pillage at {where}."


def pillage(view: View, order: Pillage) -> Change:
    army, tile = own_army(view, order.army), on_map(view, order.tile)
    need_soldiers(view, army, "pillage")
    if reason := pillage_obstacle(view, tile):
        raise RefusedError(reason)
    return Change(armies=(sent(view, army, Task.PILLAGE, tile),))


def set_plan(view: View, order: SetPlan) -> Change:
    army, plan, duels = own_army(view, order.army), order.plan, view.rules.duel
    if plan.first:
        entry(view.rules.roles, plan.first, "role")
    if plan.withdraw and plan.withdraw not in WITHDRAWALS:
        raise RefusedError(
            f"An army withdraws at {WITHDRAWALS[0]}% to {WITHDRAWALS[-1]}% lost, or with 0 when it breaks."
        )
    if duels and (plan.first or plan.withdraw):
        raise RefusedError("A duel is fought to the end. Command it by hand to choose whom to strike.")
    return Change(armies=(replace(army, plan=plan),))
