"""Fleets and their cargo."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import divide_up, listing
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.transport import Board, Boarded, Disembark
from hegemon_engine.rules.armies import army_name, at_rest, can_attack, check_border, enemies_at, heads, sent
from hegemon_engine.rules.changes import Change, RefusedError, on_map, own_army
from hegemon_engine.rules.routes import domain_of, footing_of, reachable
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

BERTHS = 100
"""The berths that one unit takes, whatever its size."""


def berths(rules: Ruleset, fleet: Army, domain: Domain) -> int:
    """A ship that has lost some of its crew carries as much as ever."""
    crews = crews_of(fleet.regiments)
    ships = ((rules.troops[key], crew) for key, crew in crews.items())
    return BERTHS * sum(divide_up(crew, ship.size) * ship.carries for ship, crew in ships if ship.cargo is domain)


def crews_of(regiments: Iterable[Regiment]) -> Counter[str]:
    crews: Counter[str] = Counter()
    for regiment in regiments:
        crews[regiment.troop] += regiment.soldiers
    return crews


def bulk(rules: Ruleset, army: Army) -> int:
    return sum(divide_up(heads([each]) * BERTHS, rules.troops[each.troop].size) for each in army.regiments)


def cargo_of(armies: Iterable[Army], fleet: Army) -> list[Army]:
    return [army for army in armies if army.aboard == fleet.id]


def troops_on(view: View, fleet: Army) -> list[Army]:
    return [army for army in cargo_of(view.armies.values(), fleet) if domain_of(view.rules, army) is Domain.LAND]


def room_on(rules: Ruleset, armies: Iterable[Army], fleet: Army, domain: Domain) -> int:
    """The free berths, given all of its nation's armies. Below 0, the fleet is overloaded."""
    carried = (army for army in cargo_of(armies, fleet) if domain_of(rules, army) is domain)
    return berths(rules, fleet, domain) - sum(bulk(rules, army) for army in carried)


def check_room(view: View, change: Change) -> Change:
    """The change, unless it would leave cargo without a berth."""
    armies = change.applied_to(view).armies
    for army in armies.values():
        if army.aboard is None:
            continue
        name = army_name(view.rules, army)
        if not (fleet := armies.get(army.aboard)):
            raise RefusedError(f"{name} is aboard that fleet. Put it ashore first.")
        if (room := room_on(view.rules, armies.values(), fleet, domain_of(view.rules, army))) < 0:
            short = _units(divide_up(-room, BERTHS) * BERTHS)
            raise RefusedError(
                f"{army_name(view.rules, fleet)} would lack room for {short}. Add ships, or land some cargo."
            )
    return change


def _units(room: int) -> str:
    return "1 unit" if room == BERTHS else f"{room / BERTHS:g} units"


def board(view: View, order: Board) -> Change:
    rules, army, fleet = view.rules, own_army(view, order.army), own_army(view, order.fleet)
    name, ships, domain = army_name(rules, army), army_name(rules, fleet), domain_of(rules, army)
    if army.aboard == fleet.id:
        raise RefusedError(f"{name} is already aboard {ships}.")
    if not berths(rules, fleet, domain):
        able = [troop.name for troop in rules.troops.values() if troop.carries and troop.cargo is domain]
        way = f"It takes one of these: {', '.join(able)}." if able else "No ship can."
        raise RefusedError(f"{ships} has no ship that can carry {name}. {way}")
    if (room := room_on(rules, view.armies.values(), fleet, domain)) < (needed := bulk(rules, army)):
        raise RefusedError(
            f"{ships} has room for {_units(room)}, and {name} takes {needed / BERTHS:g}. Split it, or add ships."
        )
    awaited = [each for each in view.armies.values() if each.boarding == fleet.id and each.id != army.id]
    if domain is Domain.LAND and (left := room - sum(bulk(rules, each) for each in awaited)) < needed:
        raise RefusedError(
            f"{ships} is keeping room for {listing(army_name(rules, each) for each in awaited)}, which leaves "
            f"{_units(left) if left > 0 else 'none'}, and {name} takes {needed / BERTHS:g}. "
            "Add ships, or give other orders to those on their way."
        )
    far = view.grid.distance(army.tile, fleet.tile)
    if domain is Domain.AIR and far:
        raise RefusedError(f"Aircraft join a carrier by flying to it. Send {name} to {view.grid.label(fleet.tile)}.")
    if far and army.aboard is not None and army.tile not in view.cities:
        raise RefusedError(f"Troops change ships on one tile. Sail {ships} to {view.grid.label(army.tile)} first.")
    if far > 1 or (far and not rules.terrain_list[view.land.terrain[fleet.tile]].is_water):
        return Change(armies=(replace(sent(view, army, Task.BOARD, _quay(view, army, fleet)), boarding=fleet.id),))
    aboard = replace(at_rest(army), tile=fleet.tile, aboard=fleet.id, fortified=False)
    return Change(armies=(aboard,), events=(Boarded(army.id, fleet.id, fleet.tile, to=(army.owner,)),))


def _quay(view: View, army: Army, fleet: Army) -> Tile:
    """The nearest tile from which the army can board, where the fleet will lie when it has sailed its route."""
    berth = fleet.route[-1] if fleet.route else fleet.tile
    quays = {berth} if berth in view.cities else set(view.grid.neighbours[berth])
    if (tile := _nearest(view, army, quays)) is None:
        raise RefusedError(
            f"{army_name(view.rules, army)} knows no way to {army_name(view.rules, fleet)}. Sail it to the shore."
        )
    return tile


def _nearest(view: View, army: Army, tiles: set[Tile]) -> Tile | None:
    wanted = {tile for tile in tiles if footing_of(view, army).can_enter(tile) and not enemies_at(view, tile)}
    return next((tile for tile, _ in reachable(view, army) if tile in wanted), None) if wanted else None


def disembark(view: View, order: Disembark) -> Change:
    rules, fleet = view.rules, own_army(view, order.army)
    if not troops_on(view, fleet):
        raise RefusedError(f"{army_name(rules, fleet)} carries no troops. Have an army board it first.")
    return Change(armies=(to_shore(view, fleet, on_map(view, order.tile)),))


def to_shore(view: View, fleet: Army, tile: Tile) -> Army:
    """The fleet on its way to the water beside a tile, or into the tile if that is a port of its own."""
    where, troops = view.grid.label(tile), troops_on(view, fleet)
    if not troops or not footing_of(view, troops[0]).can_enter(tile):
        raise RefusedError(
            f"{army_name(view.rules, fleet)} has nobody who can go ashore at {where}. Name a tile of land."
        )
    check_border(view, fleet, tile)
    if enemies_at(view, tile) and not any(can_attack(view.rules, army) for army in troops):
        raise RefusedError(
            f"Nobody aboard {army_name(view.rules, fleet)} can fight for {where}. Name a shore with no enemy on it."
        )
    if (berth := _nearest(view, fleet, {tile} if tile in view.cities else set(view.grid.neighbours[tile]))) is None:
        raise RefusedError(f"{army_name(view.rules, fleet)} knows no way to the water beside {where}. Name a shore.")
    return replace(sent(view, fleet, Task.LAND, berth), post=tile)
