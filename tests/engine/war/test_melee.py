"""What holds when many armies of many nations are thrown together at random."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.armies import Fortify, LostAtSea, March, Pursue
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.armies import heads
from hegemon_engine.rules.diplomacy import stance_between
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.diplomacy import settle_affairs
from hegemon_engine.systems.movement import march_armies
from hegemon_engine.systems.orders import carry_out_orders
from tests.support.scenario import COLOURS, check_invariants, scenario

EPOCHS = load_ruleset("epochs")
INDECISIVE = replace(EPOCHS, battle=replace(EPOCHS.battle, rounds=1))
"""Draws are common, and send many armies back at once."""
SIDE = 6
TROOPS = ("warrior", "phalanx", "legion", "horsemen", "knights", "artillery", "settler", "trireme", "nuclear")


def crowded(seed, order=COLOURS):
    draw = random.Random(seed)
    cells = draw.choices(".....hf~", k=SIDE * SIDE)
    markers = {}
    for position, tile in enumerate(draw.sample(range(len(cells)), 22)):
        # Ships and missiles stand alone, because they cannot share every tile with soldiers.
        troops = draw.choice(([draw.choice(TROOPS)], draw.choices(TROOPS[:-2], k=2)))
        armies = [f"{draw.choice((1, 60, 100, 100, 150))} {troop} wounded={draw.randrange(9)}" for troop in troops]
        city = ["city 2000 city_walls"] * (position < 5)
        cells[tile] = marker = chr(ord("A") + position)
        markers[marker] = f"{COLOURS[position % 4]}: {' + '.join(city + armies)}"
    stances = {(a, b): draw.choice("wwwap") for a in COLOURS for b in COLOURS if a < b}
    return scenario(
        "\n".join(f"{row + 1} {' '.join(cells[row * SIDE : (row + 1) * SIDE])}" for row in range(SIDE)),
        at_war=[pair for pair, stance in stances.items() if stance == "w"],
        allied=[pair for pair, stance in stances.items() if stance == "a"],
        fog=draw.choice(list(Fog)),
        turn=6,
        ruleset=INDECISIVE if seed % 2 else EPOCHS,
        order=order,
        secret=str(seed).encode(),
        **markers,
    )


def renumber_armies(game):
    for nation in game.world.nations.values():
        for army in nation.armies.values():
            army.id = nation.next_army - army.id
        nation.armies = {army.id: army for army in reversed(nation.armies.values())}


def likeness(army):
    return repr((army.tile, army.regiments, army.task, army.target, army.route, army.points, army.arrived))


def wage_war(game, seed):
    """Play the phases of war alone, on orders that depend on no number."""
    world, orders = game.world, {}
    for colour in COLOURS:
        draw = random.Random(f"{seed} {colour} {world.turn}")
        other = game.id(draw.choice(COLOURS))
        sheet = orders[game.id(colour)] = [draw.choice((DeclareWar(other), Propose(other, Deal(Stance.PEACE))))]
        for army in sorted(game.nation(colour).armies.values(), key=likeness):
            tile = draw.choice(world.grid.within(army.tile, 2))
            sheet += draw.choices((Fortify(army.id), March(army.id, tile), Pursue(army.id, tile)), (1, 4, 2), k=2)
    turn = Turn(world, world.copy(), game.rules, Dice(world.secret, world.turn), orders)
    for phase in (settle_affairs, carry_out_orders, march_armies):
        phase(turn)
    for nation in world.players():
        nation.capital = min(world.cities_of(nation.id), default=None)
    return turn.events


def position(game):
    armies = Counter((game.colour(army.owner), likeness(army)) for army in game.world.armies())
    cities = [(game.colour(city.owner), city.name) for city in game.world.cities.values()]
    return armies, cities, [game.nation(colour).stocks for colour in COLOURS]


@pytest.mark.parametrize("seed", range(30))
def test_renumbering_nations_and_armies_changes_nothing(seed):
    game, twin = crowded(seed), crowded(seed, order=COLOURS[::-1])
    renumber_armies(twin)

    for _ in range(3):
        for each in (game, twin):
            wage_war(each, seed)
            each.world.turn += 1
        assert position(game) == position(twin)


@pytest.mark.parametrize("seed", range(30))
def test_every_head_is_accounted_for_and_no_enemies_are_left_together(seed):
    game = crowded(seed)
    world = game.world

    for _ in range(3):
        before = sum(heads(army.regiments) for army in world.armies())
        events = wage_war(game, seed)

        fought = [side for event in events if isinstance(event, Battle) for side in event.sides]
        for side in fought:
            assert min(side.killed, side.wounded, side.abandoned) >= 0
            assert side.killed + side.wounded <= sum(count for _, count in side.troops)
        killed = sum(side.killed + side.abandoned for side in fought)
        drowned = sum(event.soldiers for event in events if isinstance(event, LostAtSea))
        assert sum(heads(army.regiments) for army in world.armies()) == before - killed - drowned
        together = {(a.owner, b.owner) for a in world.armies() for b in world.armies() if a.tile == b.tile}
        assert Stance.WAR not in {stance_between(world.relations, world.turn, *pair) for pair in together}
        check_invariants(world, game.rules)
        world.turn += 1
