"""The chance that an attack carries a tile, from what the attacker knows."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmySighting, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import can_attack, enemies_at
from hegemon_engine.rules.battle import Command, Position, Side, cover_at, frontage_at, joined, militia_side, side_of
from hegemon_engine.rules.commanders import command_of
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.duel import Duel, Line, line_of
from hegemon_engine.rules.melee import ONE_ON_ONE, Melee
from hegemon_engine.rules.militia import muster, sallies
from hegemon_engine.rules.routes import domain_of, ticks_needed
from hegemon_engine.rules.sightings import seen_at
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

POOR_ODDS = 50
"""A player is warned of a battle whose percent chance is below this."""

_LUCKS = 20
"""How many evenly spread strokes of luck are tried for each side."""
_DUELS = 400
_SURE = 40
"""A duel that goes the same way this many times running is not tried further."""


def ratings(view: View, army: Army) -> tuple[Side, Side]:
    """One of the viewer's armies as it would attack, and as it would defend the tile it stands on."""
    rules, city, command = view.rules, view.cities.get(army.tile), command_of([army])
    bonuses = bonuses_in(view, city)
    cover = cover_at(rules, view.land, army.tile, city=bool(city) or army.tile in view.foreign_cities)
    loose, dug_in = ((), army.regiments) if army.fortified else (army.regiments, ())
    defence = side_of(rules, bonuses, loose, dug_in, Position(cover, bonuses if city else None), command)
    return side_of(rules, bonuses_in(view), army.regiments, command=command), defence


def assailants(view: View, army: Army, tile: Tile) -> list[Army]:
    """The army, with the others that storm a city at its side, or whose march ends there in the same tick."""
    if army.task not in (Task.BESIEGE, Task.STORM, Task.MARCH) or army.target != tile:
        return [army]
    others = [
        each for each in view.armies.values() if each.id != army.id and (each.task, each.target) == (army.task, tile)
    ]
    if others and army.task is Task.MARCH:
        ticks = ticks_needed(view, army)
        others = [each for each in others if can_attack(view.rules, each) and ticks_needed(view, each) == ticks]
    return [army, *others]


def counted_with(view: View, army: Army, tile: Tile) -> list[Army]:
    """All the viewer's armies that the odds count: the assailants, and besieged garrisons that sally to help."""
    armies = {each.id: each for each in assailants(view, army, tile)}
    besieged = {town.tile for town in _towns_beside(view, army, tile) if town.siege}
    garrisons = (each for each in view.armies.values() if each.tile in besieged and sallies(view.rules, each))
    return [*armies.values(), *(each for each in garrisons if each.id not in armies)]


def _towns_beside(view: View, army: Army, tile: Tile) -> list[City]:
    near = view.grid.neighbours[tile] if domain_of(view.rules, army) is Domain.LAND else ()
    return [view.cities[each] for each in near if each in view.cities]


def _enemies(view: View, tile: Tile) -> list[ArmySighting]:
    return [seen for seen in seen_at(view, tile) if stance(view, seen.owner) is Stance.WAR]


def matchup(view: View, army: Army, tile: Tile) -> tuple[Side, Side] | None:
    """The attack and the defence if the army struck at the tile as it stands now, wherever the army is.

    None if the tile is out of sight, holds no enemy, or cannot be attacked by this army.
    """
    rules = view.rules
    if not (view.visible[tile] and can_attack(rules, army) and enemies_at(view, tile)):
        return None
    if rules.terrain_list[view.land.terrain[tile]].is_water != (domain_of(rules, army) is Domain.SEA):
        return None
    armies, towns = counted_with(view, army, tile), _towns_beside(view, army, tile)
    regiments, bonuses = [regiment for each in armies for regiment in each.regiments], bonuses_in(view)
    militia = (militia_side(rules, bonuses, muster(rules, view.nation, town).rating, None) for town in towns)
    attackers = joined([side_of(rules, bonuses, regiments, command=command_of(armies)), *militia])
    if domain_of(rules, army) is Domain.LAND and (allies := list(_allied_sallies(view, tile))):
        attackers = joined([attackers, *allies])
    return attackers, defence_at(view, tile, attackers)


def _allied_sallies(view: View, tile: Tile) -> Iterator[Side]:
    """The militia and soldiers of an ally's besieged city beside the tile."""
    rules, known = view.rules, bonuses_of(view.rules, Heritage())
    for town in filter(None, map(view.foreign_cities.get, view.grid.neighbours[tile])):
        if town.siege and stance(view, town.owner) is Stance.ALLIANCE:
            yield militia_side(rules, known, town.militia, None)
            for seen in view.foreign_armies:
                if (seen.tile, seen.owner) == (town.tile, town.owner):
                    soldiers = (each for each in seen.regiments if is_soldier(rules.troops[each.troop]))
                    yield side_of(rules, known, soldiers, command=Command(seen.commander))


def defence_at(view: View, tile: Tile, attackers: Side) -> Side:
    """The enemies seen on a tile, and the militia of an enemy city on it or beside it."""
    rules, city = view.rules, view.foreign_cities.get(tile)
    hostile = city if city and stance(view, city.owner) is Stance.WAR else None
    known = bonuses_of(rules, Heritage(), frozenset(hostile.defences if hostile else ()))
    cover = cover_at(rules, view.land, tile, city=bool(city))
    position = Position(cover, known if hostile else None, attackers, siege=hostile.siege if hostile else 0)
    enemies = _enemies(view, tile)
    sides = [side_of(rules, known, *seen.ranks(), position, Command(seen.commander)) for seen in enemies]
    if hostile:
        sides.append(militia_side(rules, known, hostile.militia, position))
    elif not rules.terrain_list[view.land.terrain[tile]].is_water:
        near = filter(None, map(view.foreign_cities.get, view.grid.neighbours[tile]))
        owners = {seen.owner for seen in enemies}
        sides += [militia_side(rules, known, each.militia, None) for each in near if each.owner in owners]
    return joined(sides)


def odds(view: View, army: Army, tile: Tile) -> int | None:
    """The percent chance that the army takes the tile from those now on it. None where `matchup` is."""
    if not (sides := matchup(view, army, tile)):
        return None
    if view.rules.duel:
        ours = sorted(line_of(regiment for each in counted_with(view, army, tile) for regiment in each.regiments))
        theirs = sorted(line_of(regiment for seen in _enemies(view, tile) for regiment in seen.regiments))
        return duel_chance(view.rules, tuple(ours), tuple(theirs))
    return chance(view.rules, *sides, frontage_at(view.rules, view.land, tile))


def chance(rules: Ruleset, attackers: Side, defenders: Side, frontage: int = 0) -> int:
    """The percent chance that the attackers win. A draw is no win."""
    return _chance(rules, replace(attackers, lines=()), replace(defenders, lines=()), frontage)


@lru_cache(maxsize=8192)
def _chance(rules: Ruleset, attackers: Side, defenders: Side, frontage: int) -> int:
    melee, spread = Melee(rules, (attackers, defenders), ONE_ON_ONE, frontage), rules.battle.luck
    lucks = [(2 * spread + 1) * (2 * step + 1) // (2 * _LUCKS) - spread for step in range(_LUCKS)]
    return share_won(lucks, lambda *luck: melee.holders(luck) == {0}, spread)


def share_won(lucks: Sequence[int], wins_with: Callable[[int, int], bool], spread: int) -> int:
    """The percentage won, of all pairs of our luck and theirs. More luck never hurts, so only the edge is walked."""
    if wins_with(-spread, spread):
        return 100
    if not wins_with(spread, -spread):
        return 0
    wins = beaten = 0
    for luck in lucks:
        while beaten < len(lucks) and wins_with(luck, lucks[beaten]):
            beaten += 1
        wins += beaten
    return 100 * wins // len(lucks) ** 2


@lru_cache(maxsize=1024)
def duel_chance(rules: Ruleset, attackers: Line, defenders: Line) -> int:
    """Of a duel left to finish itself, tried with dice that are not the game's."""
    wins = 0
    for trial in range(1, _DUELS + 1):
        duel, roll = Duel(rules, attackers, defenders), Dice(b"odds", trial).run("duel")
        while not duel.over:
            duel.strike_at_random(roll)
        wins += duel.attackers_won
        if trial == _SURE and wins in (0, trial):
            break
    return 100 * wins // trial
