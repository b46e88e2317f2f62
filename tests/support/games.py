"""Seeded games on generated maps, in which the planner's orders are mixed with random ones of every kind.

`python -m tests.support.games NAME...` prints each game's digest.
"""

import sys
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.ai.planner import plan
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Commander, Regiment
from hegemon_engine.model.base import FREE
from hegemon_engine.model.diplomacy import Relation, Stance
from hegemon_engine.model.game import Entrant, Fog, Setup, Skill
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.saves.encoding import digest
from hegemon_engine.saves.games import seeded_game
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.systems.fog import remember, view_for
from hegemon_engine.systems.founding import hand_over
from hegemon_engine.turn import resolve
from hegemon_engine.world import World
from tests.support.random_orders import MAKERS, random_sheet

NATIONS, TURNS, RANDOM_ORDERS = 4, 12, 16
GAMES = ("epochs-rumour-calm-1", "epochs-dark-stirred-2", "realms-dark-calm-3", "realms-rumour-stirred-4")
"""Ruleset, fog, mood and seed. Any other such name is a game too."""
WITH_SOLO = (*GAMES, "conqueror-open-calm-5")
"""For what holds of a nation alone as well."""


class Step(NamedTuple):
    """One turn of a generated game. Tests share it, so they copy a world before changing it."""

    rules: Ruleset
    world: World
    orders: dict
    after: World
    events: tuple


def opening(name):
    ruleset, fog, mood, seed = name.split("-")
    rules = load_ruleset(ruleset)
    game = seeded_game(rules, Setup((Entrant(),) * min(NATIONS, rules.contest.nations[1]), 30, Fog(fog)), int(seed))
    if mood == "stirred":
        stir(game.first, game.rules, Random(name))
    return game


def sheets(world, rules, random, *, thorough):
    """A thorough sheet tries hard for one order of every kind."""
    effort = (len(MAKERS), 8) if thorough else (RANDOM_ORDERS, 1)
    views = [view_for(world, number, rules) for number in world.standings]
    drafts = [draft_of(view, plan(view, random.choice(list(Skill)))) for view in views]
    return {draft.view.nation.id: random_sheet(draft, random, *effort) for draft in drafts}


@cache
def steps(name):
    game, random, played = opening(name), Random(name), []
    world = game.world
    while len(played) < TURNS and not world.victory:
        orders = sheets(world, game.rules, random, thorough=len(played) in (0, 2))
        played.append(Step(game.rules, world, orders, *resolve(world, orders, game.rules)))
        world = played[-1].after
    return played


def digest_of(name):
    return digest(steps(name))


def stir(world, rules, random):
    """Bring about at once what a short game would never reach: wars, riches, revolts, fleets, a fall, a spaceship."""
    world.turn = rules.diplomacy.protection + 1
    *players, fallen = world.players()
    hand_over(world, world.cities[fallen.capital], FREE)
    fallen.armies, fallen.capital, fallen.fell = {}, None, 1
    wars = ((1, 2), (1, 3), (2, 3))
    world.relations = tuple(Relation(pair, Stance.WAR, -rules.diplomacy.truce) for pair in wars)
    troops = [key for key, troop in rules.troops.items() if troop.domain is Domain.LAND]
    for nation in players:
        nation.technologies = tuple(rules.technologies)[: random.randint(0, len(rules.technologies))]
        nation.stocks = dict.fromkeys(nation.stocks, 2000 * UNIT)
        for key in troops:
            if rules.troops[key].settles or rules.troops[key].strike_range:
                for _ in range(3):
                    _muster(world, rules, nation, key, nation.capital, random)
        _arm(world, rules, nation, random)
    fighters = [key for key in troops if rules.troops[key].attack and not rules.troops[key].strike_range]
    for a, b in (*wars, *(pair[::-1] for pair in wars), (FREE, 2), (1, 3), (2, 3)):
        _muster(world, rules, world.nations[a], random.choice(fighters), world.nations[b].capital, random)
    players[0].technologies = tuple(rules.technologies)
    world.cities[players[1].capital].revolt = 1
    world.cities[players[2].capital].revolt = rules.revolt.turns
    if rules.space:
        players[0].parts = {key: part.count for key, part in rules.space.parts.items()}
    publish_standings(world, rules)
    remember(world, rules)


def _arm(world, rules, nation, random):
    """A commander with a worn guard, captives, roads, a laden fleet on the nearest water, and aircraft."""
    guard = next(army for army in nation.armies.values() if army.fortified)
    guard.commander = Commander("Ada", nation.civilization, *(random.randrange(10) for _ in range(3)))
    troop = guard.regiments[0].troop
    guard.regiments += (Regiment(troop, 30, veteran=True),)
    nation.policies = replace(nation.policies, captives="on")
    nation.captives = {other.id: 100 * random.randint(1, 4) for other in world.players() if other is not nation}
    for tile in world.cities[nation.capital].land:
        if not rules.terrain_list[world.land.terrain[tile]].is_water:
            world.land.works[tile] |= world.land.works[nation.capital]
    wet = (tile for tile in range(world.grid.size) if rules.terrain_list[world.land.terrain[tile]].is_water)
    taken = {army.tile for army in world.armies()}
    berth = min(set(wet) - taken, key=lambda tile: (world.grid.distance(tile, nation.capital), tile))
    ships = [key for key, ship in rules.troops.items() if ship.carries and ship.cargo is Domain.LAND]
    fleet = _place(nation, berth, Regiment(random.choice(ships), 200))
    _place(nation, berth, Regiment(troop, 100)).aboard = fleet.id
    for key in (key for key, wing in rules.troops.items() if wing.domain is Domain.AIR):
        _place(nation, nation.capital, Regiment(key, 100))


def _place(nation, tile, regiment):
    nation.armies[nation.next_army] = army = Army(nation.next_army, nation.id, tile, (regiment,))
    nation.next_army += 1
    return army


def _muster(world, rules, nation, troop, near, random):
    held = {army.tile for army in world.armies() if army.owner != nation.id} | world.cities.keys()
    dry = [tile for tile in world.grid.within(near, 3) if not rules.terrain_list[world.land.terrain[tile]].is_water]
    soldiers = rules.troops[troop].size * random.randint(1, 3)
    _place(nation, random.choice([tile for tile in dry if tile not in held]), Regiment(troop, soldiers))


if __name__ == "__main__":
    print(*map(digest_of, sys.argv[1:]))
