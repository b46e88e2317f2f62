"""The chance that an attack carries a tile, from what the attacker knows."""

from functools import lru_cache

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.armies import can_attack, enemies_at
from hegemon_engine.rules.battle import Position, Side, cover_at, fight, joined, side_of
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.heritage import bonuses_in
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.warfare import BattleRules, Domain
from hegemon_engine.view import View

_LUCKS = 30
"""How many evenly spread strokes of luck are tried for each side."""


def ratings(view: View, army: Army) -> tuple[Side, Side]:
    """One of the viewer's armies as it would attack, and as it would defend the tile it stands on."""
    rules, city = view.rules, view.cities.get(army.tile)
    bonuses = bonuses_in(view, city)
    cover = cover_at(rules, view.land, army.tile, city=bool(city) or army.tile in view.foreign_cities)
    loose, dug_in = ((), army.regiments) if army.fortified else (army.regiments, ())
    defence = side_of(rules, bonuses, loose, dug_in, Position(cover, bonuses if city else None))
    return side_of(rules, bonuses_in(view), army.regiments), defence


def matchup(view: View, army: Army, tile: Tile) -> tuple[Side, Side] | None:
    """The attack and the defence if the army struck at the tile as it stands now, wherever the army is.

    None if the tile is out of sight, holds no enemy, or cannot be attacked by this army.
    """
    rules = view.rules
    if not (view.visible[tile] and can_attack(rules, army) and enemies_at(view, tile)):
        return None
    if rules.terrain_list[view.land.terrain[tile]].is_water != (domain_of(rules, army) is Domain.SEA):
        return None
    attackers = side_of(rules, bonuses_in(view), army.regiments)
    city = view.foreign_cities.get(tile)
    shelters = city and stance(view, city.owner) is Stance.WAR
    known = bonuses_of(rules, Heritage(), frozenset(city.defences if city and shelters else ()))
    position = Position(cover_at(rules, view.land, tile, city=bool(city)), known if shelters else None, attackers)
    return attackers, joined(
        side_of(rules, known, () if seen.fortified else seen.regiments, seen.regiments * seen.fortified, position)
        for seen in view.foreign_armies
        if seen.tile == tile and stance(view, seen.owner) is Stance.WAR
    )


def odds(view: View, army: Army, tile: Tile) -> int | None:
    """The percent chance that the army takes the tile from those now on it. None where `matchup` is."""
    sides = matchup(view, army, tile)
    return chance(view.rules.battle, *sides) if sides else None


def chance(rules: BattleRules, attackers: Side, defenders: Side) -> int:
    """The percent chance that the attackers win. A draw is no win."""
    if attackers.rating >= rules.overrun * defenders.rating:
        return 100
    if defenders.rating >= rules.overrun * attackers.rating:
        return 0
    figures = (attackers.rating, attackers.volley, defenders.volley)
    return _chance(rules, *((200 * figure // defenders.rating + 1) // 2 for figure in figures))


@lru_cache(maxsize=8192)
def _chance(rules: BattleRules, attack: int, volley: int, answer: int) -> int:
    """Figures are percentages of the defenders' rating. More luck never hurts, so only the edge of defeat is walked."""
    sides = Side(attack * UNIT, volley * UNIT), Side(100 * UNIT, answer * UNIT)
    lucks = [(2 * rules.luck + 1) * (2 * step + 1) // (2 * _LUCKS) - rules.luck for step in range(_LUCKS)]

    def carries(luck: int, theirs: int) -> bool:
        return fight(rules, sides, ((1,), (0,)), (luck, theirs)).holding == {0}

    if carries(lucks[0], lucks[-1]):
        return 100
    if not carries(lucks[-1], lucks[0]):
        return 0
    wins = beaten = 0
    for luck in lucks:
        while beaten < _LUCKS and carries(luck, lucks[beaten]):
            beaten += 1
        wins += beaten
    return 100 * wins // _LUCKS**2
