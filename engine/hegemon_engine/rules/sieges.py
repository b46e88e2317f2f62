"""Laying a siege."""

from collections import Counter

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import divide_up
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.armies import need_fighters, need_soldiers, sent
from hegemon_engine.rules.changes import Change, RefusedError, on_map, own_army
from hegemon_engine.rules.diplomacy import nation_name, stance
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, SiegeRules
from hegemon_engine.view import View


def besiege(view: View, order: Besiege) -> Change:
    army, tile, law = own_army(view, order.army), on_map(view, order.tile), view.rules.siege
    if not law:
        raise RefusedError(f"{view.rules.name} has no sieges. March on the city.")
    need_soldiers(view, army, "lay a siege")
    need_fighters(view, army)
    if is_camped(view, army) and army.target == tile and siege_seen(view, tile) >= law.turns:
        raise RefusedError(run_its_course(law, view.foreign_cities[tile].name))
    return Change(armies=(to_siege(view, army, tile),))


def run_its_course(law: SiegeRules, name: str) -> str:
    choice = (
        "It is too late to leave: the besiegers assault this turn." if law.binding else "Assault it, or march away."
    )
    return f"The siege of {name} has run its {law.turns} turns. {choice}"


def check_no_retreat(view: View, change: Change) -> None:
    """Where a siege binds, no order takes a soldier out of the assault that ends it."""
    if not (law := view.rules.siege) or not law.binding:
        return
    if (bound := _bound(view, law)) and (deserted := bound - _bound(change.applied_to(view), law)):
        raise RefusedError(run_its_course(law, view.foreign_cities[min(deserted)].name))


def _bound(view: View, law: SiegeRules) -> Counter[Tile]:
    """The soldiers camped before each city whose siege has run its turns."""
    bound = Counter[Tile]()
    for army in view.armies.values():
        if army.target in view.foreign_cities and is_camped(view, army) and siege_seen(view, army.target) >= law.turns:
            bound[army.target] += army.soldiers
    return bound


def besiegers_needed(law: SiegeRules, size: int, garrison: int) -> int:
    """To shut a city in."""
    return max(law.ring * size, divide_up(law.least * garrison, 100))


def starved(rules: Ruleset, regiments: tuple[Regiment, ...], turns: int) -> tuple[Regiment, ...]:
    """What is left of a garrison after so many turns of siege."""
    rate = rules.siege.starvation if rules.siege else 0
    for _ in range(turns):
        regiments = tuple(
            replace(each, soldiers=each.soldiers - each.soldiers * rate // 100)
            if is_soldier(rules.troops[each.troop])
            else each
            for each in regiments
        )
    return regiments


def siege_seen(view: View, tile: Tile) -> int:
    """The turns that a foreign city has been besieged. What is only remembered of a siege is out of date."""
    return view.foreign_cities[tile].siege if view.visible[tile] else 0


def to_siege(view: View, army: Army, tile: Tile) -> Army:
    """The army on its way to the tile before an enemy city."""
    if tile in view.cities:
        raise RefusedError(f"{view.cities[tile].name} is your own city. March there instead.")
    if not (city := view.foreign_cities.get(tile)):
        raise RefusedError(
            f"You know of no foreign city at {view.grid.label(tile)}. Only a city can be besieged: march on an army."
        )
    if stance(view, city.owner) is not Stance.WAR:
        raise RefusedError(
            f"You are not at war with the {nation_name(view, city.owner)}, who hold {city.name}. A siege needs a war."
        )
    marching = sent(view, army, Task.BESIEGE, tile)
    near = (at for at, step in enumerate((army.tile, *marching.route)) if view.grid.distance(step, tile) == 1)
    route = marching.route[: next(near)]
    if marching.aboard is not None and not route:
        raise RefusedError(f"A siege is laid from the land. Put the troops ashore beside {city.name} first.")
    return replace(marching, route=route, points=marching.points if route else 0)


def joins_assault(view: View, army: Army, tile: Tile) -> bool:
    """Whether the army stands beside a city that it, or another of the nation's, is camped before."""
    if (
        army.aboard is not None
        or view.grid.distance(army.tile, tile) != 1
        or domain_of(view.rules, army) is not Domain.LAND
    ):
        return False
    return any(each.target == tile and is_camped(view, each) for each in view.armies.values())


def is_camped(view: View, army: Army) -> bool:
    """Whether the army stands before the city that it was sent to besiege or storm."""
    there = army.target is not None and view.grid.distance(army.tile, army.target) == 1
    return there and army.task in (Task.BESIEGE, Task.STORM)
