"""A turn, from sealed orders to the next day's world."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.base import NationId
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems import (
    barbarians,
    cities,
    diplomacy,
    ending,
    fog,
    healing,
    movement,
    nations,
    research,
    revolts,
    settlers,
    strikes,
)
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.orders import carry_out_orders
from hegemon_engine.world import World

RULES_VERSION = 1
"""Rises whenever the same orders would give another world. Turns of other versions cannot be replayed."""

PHASES: tuple[Callable[[Turn], None], ...] = (
    carry_out_orders,
    diplomacy.settle_treaties,
    strikes.launch_strikes,
    movement.march_armies,
    cities.live_a_turn,
    research.advance_knowledge,
    nations.seat_governments,
    settlers.found_cities,
    settlers.join_cities,
    strikes.bring_crews_home,
    settlers.improve_land,
    healing.heal_wounded,
    revolts.run_revolts,
    revolts.start_over,
    barbarians.stir_barbarians,
    ending.settle_fates,
    ending.judge,
)


class Resolved(NamedTuple):
    world: World
    events: tuple[Event, ...]


def resolve(world: World, orders: Mapping[NationId, Sequence[Order]], rules: Ruleset) -> Resolved:
    """Play one turn. The world given is left as it was, and the same input always gives the same result."""
    if world.victory:
        raise ValueError("The game is over: there is no turn to resolve.")
    given = {nation: tuple(sheet) for nation, sheet in orders.items()}
    turn = Turn(world.copy(), rules, Dice(world.secret, world.turn), given)
    for phase in PHASES:
        phase(turn)
    turn.world.turn += 1
    fog.remember(turn.world, rules, turn.trails)
    return Resolved(turn.world, tuple(turn.events))
