"""Short ways to stage a battle: on a map through `resolve`, or as a what-if."""

from functools import cache

from msgspec.structs import replace

from hegemon_engine.model.armies import March
from hegemon_engine.notation.forces import read_force, read_ground
from hegemon_engine.rules.melee import ONE_ON_ONE, WHOLE, Melee
from hegemon_engine.rules.odds import chance
from hegemon_engine.rules.what_if import try_battle
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.scenario import scenario

WAR = ("red", "blue")
EPOCHS, REALMS = load_ruleset("epochs"), load_ruleset("realms")
LUCKS = [(91 * (2 * step + 1) // 178 - 45, 91 * (2 * (step * 55 % 89) + 1) // 178 - 45) for step in range(89)]
"""Pairs spread evenly over all that the dice can give, as a Fibonacci lattice."""


def staged(red, blue, **terms):
    """Red stands beside blue, which has a way back."""
    return scenario("1 R B . . . . C", R=f"red: {red}", B=f"blue: {blue}", C="blue: city 1000", at_war=WAR, **terms)


def charge(game):
    return [March(number, game.at("B1")) for number in game.nation("red").armies]


def assault(red, blue, **terms):
    """Every red army attacks. Returns the game, and both sides of the battle's report."""
    game = staged(red, blue, **terms)
    (battle,) = game.play(red=charge(game)).battles
    return game, *battle.sides


@cache
def tried(attacker, defender, rules=EPOCHS, *, terrain="", works="", siege=0, trials=1):
    forces = read_force(rules, attacker), read_force(rules, defender)
    return try_battle(rules, *forces, read_ground(rules, terrain, [works], siege), trials)


def sides(attacker, defender, rules=EPOCHS):
    return tried(attacker, defender, rules)[:2]


def odds_of(attacker, defender, rules=EPOCHS):
    return chance(rules, *sides(attacker, defender, rules))


def fought(attacker, defender, rules=EPOCHS, luck=(0, 0)):
    return Melee(rules, sides(attacker, defender, rules), ONE_ON_ONE).fight(luck)


@cache
def _without_overruns(rules):
    return replace(rules, battle=replace(rules.battle, overrun=1000))


def felled(attacker, defender, rules=EPOCHS, *, stage):
    """The percentage of the defender's first regiment that has fallen after the volley (0) or a round, without luck."""
    first = sides(attacker, defender, rules)[1].contingents
    kind = next(each.kind for each in first if each.kind.troop == read_force(rules, defender).everyone[0].troop)
    return 100 * fought(attacker, defender, _without_overruns(rules)).stages[stage][1][kind] / WHOLE
