"""Aircraft: they fly sorties from their base, and move only from one base to another."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.transport import Sortie
from hegemon_engine.rules.armies import army_name, at_rest, enemies_at
from hegemon_engine.rules.changes import Change, RefusedError, on_map, own_army
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.transport import bulk, room_on
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View


def range_of(rules: Ruleset, wing: Army) -> int:
    """Of a sortie. A flight to another base, which need not return, goes twice as far."""
    return min(rules.troops[regiment.troop].move for regiment in wing.regiments)


def carrier_at(rules: Ruleset, armies: list[Army], wing: Army, tile: Tile) -> Army | None:
    """The fleet on a tile with the most room for the wing, given all of its nation's armies."""
    rooms = [(room_on(rules, armies, fleet, Domain.AIR), fleet) for fleet in armies if fleet.tile == tile]
    room, fleet = max(rooms, key=lambda each: each[0], default=(0, None))
    return fleet if room >= bulk(rules, wing) else None


def fly(view: View, wing: Army, tile: Tile) -> Change:
    where, reach = view.grid.label(tile), 2 * range_of(view.rules, wing)
    if tile not in view.cities and not carrier_at(view.rules, list(view.armies.values()), wing, tile):
        raise RefusedError(
            f"Aircraft land in your cities, or on a carrier with room, and {where} has neither. "
            "To attack it, fly a sortie."
        )
    if (far := view.grid.distance(wing.tile, tile)) > reach:
        raise RefusedError(
            f"{where} is {far} tiles away, and {army_name(view.rules, wing)} flies {reach} between bases. "
            "Go by way of a nearer one."
        )
    return Change(armies=(replace(at_rest(wing, Task.FLY), target=tile),))


def sortie(view: View, order: Sortie) -> Change:
    wing, tile = own_army(view, order.army), on_map(view, order.tile)
    name, where = army_name(view.rules, wing), view.grid.label(tile)
    if domain_of(view.rules, wing) is not Domain.AIR:
        raise RefusedError(f"{name} has no aircraft. March to attack.")
    if (far := view.grid.distance(wing.tile, tile)) > (reach := range_of(view.rules, wing)):
        raise RefusedError(
            f"{where} is {far} tiles away, and {name} flies sorties of {reach}. Move it to a nearer base."
        )
    if not enemies_at(view, tile):
        raise RefusedError(f"You know of no enemy at {where}. Only those at war with you can be attacked.")
    if view.visible[tile] and not any(seen.tile == tile for seen in view.foreign_armies):
        raise RefusedError(f"You see no troops at {where}, and aircraft take no city. Send soldiers.")
    return Change(armies=(replace(at_rest(wing, Task.SORTIE), target=tile),))
