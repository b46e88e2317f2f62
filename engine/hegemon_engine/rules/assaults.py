"""What each turn of a siege and war machines would do for an assault, from what the attacker knows."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.armies import at_rest, combined
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.production import modern_form
from hegemon_engine.rules.prospects import siege_prospect
from hegemon_engine.rules.sieges import siege_seen
from hegemon_engine.view import View

MACHINES = 2
"""The units of war machines whose help is reckoned."""


def enemy_tiles(view: View, army: Army) -> list[Tile]:
    """Where an enemy army is seen or an enemy city known, the nearest first."""
    owners = [(seen.tile, seen.owner) for seen in view.foreign_armies]
    owners += [(tile, city.owner) for tile, city in view.foreign_cities.items()]
    held = {tile for tile, owner in owners if stance(view, owner) is Stance.WAR}
    return sorted(held, key=lambda tile: (view.grid.distance(army.tile, tile), tile))


def siege_odds(view: View, army: Army, tile: Tile) -> list[int]:
    """The chance of an assault after each further turn of siege, if nobody relieves the city.

    Empty where there are no odds, or no siege that the army and its fellow besiegers could keep up.
    """
    if not (law := view.rules.siege) or tile not in view.foreign_cities or odds(view, army, tile) is None:
        return []
    camped, lengths = replace(at_rest(army, Task.BESIEGE), target=tile), range(siege_seen(view, tile), law.turns)
    prospects = (siege_prospect(view, replace(law, turns=run + 1), camped, tile) for run in lengths)
    return [each.odds or 0 for each in prospects if not each.warning]


def best_machine(view: View) -> str | None:
    """The greatest breacher of walls among those nearest to hand: the fewest technologies and buildings lacking."""
    built = {key for city in view.cities.values() for key in city.buildings}
    troops = view.rules.troops

    def remoteness(key: str) -> tuple[int, int]:
        if troops[key].tech not in ("", *view.nation.technologies):
            return len(view.rules.structures) + 1, sum(troops[key].cost.values())
        return len(set(troops[key].needs) - built), -troops[key].breach

    machines = (key for key, troop in troops.items() if troop.breach and modern_form(view, key) == key)
    return min(machines, key=remoteness, default=None)


def with_machines(view: View, army: Army, machine: str) -> Army:
    brought = Regiment(machine, MACHINES * view.rules.troops[machine].size)
    return replace(army, regiments=combined((*army.regiments, brought)))
