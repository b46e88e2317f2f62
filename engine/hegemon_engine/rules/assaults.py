"""What a war, more armies, a siege or war machines would make of an attack, from what the attacker knows."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Relation, Stance
from hegemon_engine.rules.armies import at_rest, can_attack, combined, enemies_at
from hegemon_engine.rules.changes import Change
from hegemon_engine.rules.commanders import command_of, ranking
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.odds import counted_with, odds
from hegemon_engine.rules.production import modern_form
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.sieges import siege_seen
from hegemon_engine.rules.war_prospects import siege_prospect
from hegemon_engine.view import View

MACHINES = 2
"""The units of war machines whose help is reckoned."""


def enemy_tiles(view: View, army: Army) -> list[Tile]:
    """Where an enemy army is seen or an enemy city known, the nearest first."""
    owners = [(seen.tile, seen.owner) for seen in view.foreign_armies]
    owners += [(tile, city.owner) for tile, city in view.foreign_cities.items()]
    held = {tile for tile, owner in owners if stance(view, owner) is Stance.WAR}
    return sorted(held, key=lambda tile: (view.grid.distance(army.tile, tile), tile))


def stranger_at(view: View, tile: Tile) -> NationId | None:
    """On a tile that holds no enemy, the nation that an attack would mean war with: a city's owner first."""
    owners = [city.owner] if (city := view.foreign_cities.get(tile)) else []
    owners += [seen.owner for seen in view.foreign_armies if seen.tile == tile]
    return None if enemies_at(view, tile) else next(iter(owners), None)


def as_if_at_war(view: View, tile: Tile) -> View:
    """With the `stranger_at` the tile, if there is one."""
    if (stranger := stranger_at(view, tile)) is None:
        return view
    pair = min(view.nation.id, stranger), max(view.nation.id, stranger)
    others = (each for each in view.relations if each.nations != pair)
    return replace(view, relations=(*others, Relation(pair, Stance.WAR, view.turn)))


def companions(view: View, army: Army, tile: Tile) -> list[Army]:
    """The armies on its own tile that could attack with it, and that its odds do not count."""
    counted, rules = {each.id for each in counted_with(view, army, tile)}, view.rules
    here = (each for each in view.armies.values() if each.tile == army.tile and each.id not in counted)
    return [each for each in here if can_attack(rules, each) and domain_of(rules, each) is domain_of(rules, army)]


def odds_together(view: View, army: Army, tile: Tile) -> int | None:
    """If its `companions` attacked at its side. None if it has none."""
    if not (others := companions(view, army, tile)):
        return None
    everyone = [army, *others]
    regiments = tuple(regiment for each in everyone for regiment in each.regiments)
    host = replace(army, regiments=regiments, commander=ranking(everyone), plan=command_of(everyone).plan)
    return odds(Change(armies=(host,), removed=tuple(each.id for each in others)).applied_to(view), host, tile)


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
        unlearnt = troops[key].breakthroughs > len(view.nation.breakthroughs)
        if unlearnt or troops[key].tech not in ("", *view.nation.technologies):
            return len(view.rules.structures) + 1, sum(troops[key].cost.values())
        return len(set(troops[key].needs) - built), -troops[key].breach

    machines = (key for key, troop in troops.items() if troop.breach and modern_form(view, key) == key)
    return min(machines, key=remoteness, default=None)


def with_machines(view: View, army: Army, machine: str) -> Army:
    brought = Regiment(machine, MACHINES * view.rules.troops[machine].size)
    return replace(army, regiments=combined((*army.regiments, brought)))
