"""A turn, from sealed orders to the next day's world."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, overload

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.edicts import Edict
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.rules.mail import Sheets
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems import (
    after_march,
    air,
    ambitions,
    barbarians,
    captives,
    cities,
    commanders,
    deals,
    diplomacy,
    ending,
    fog,
    free_cities,
    healing,
    incidents,
    latecomers,
    loyalty,
    mods,
    movement,
    nations,
    nobles,
    razing,
    reputation,
    research,
    revolts,
    settlers,
    spies,
    strikes,
    transport,
)
from hegemon_engine.systems.by_hand import ChoiceNeededError
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.edicts import end_shelters, proclaim, under_edicts
from hegemon_engine.systems.orders import carry_out_orders
from hegemon_engine.systems.survey import Survey
from hegemon_engine.world import World

RULES_VERSION = 1
"""Rises whenever the same orders would give another world. Turns of other versions cannot be replayed."""

PHASES: tuple[Callable[[Turn], None], ...] = (
    # Treaties and deals, and then every other order.
    diplomacy.settle_affairs,
    carry_out_orders,
    mods.calling("after_orders"),
    # War: missiles, aircraft, and the march with its battles and sieges.
    strikes.launch_strikes,
    air.fly_aircraft,
    movement.march_armies,
    mods.calling("after_battles"),
    # Cities gather, pay their upkeep, build and grow.
    cities.live_a_turn,
    # What armies do where the march has left them.
    after_march.pillage,
    transport.stow_cargo,
    commanders.review_commanders,
    after_march.gather_at_rally_points,
    # Spies, knowledge and government.
    spies.run_spies,
    research.advance_knowledge,
    nations.seat_governments,
    # People settle, come home, work the land and heal.
    settlers.found_cities,
    settlers.join_cities,
    captives.return_captives,
    strikes.bring_crews_home,
    settlers.improve_land,
    healing.heal_wounded,
    healing.fill_quivers,
    # Random events end, and each city decides whom it obeys.
    incidents.end_incidents,
    free_cities.notice_services,
    free_cities.run_quests,
    nobles.sway_families,
    loyalty.shift_loyalty,
    loyalty.settle_control,
    revolts.run_revolts,
    razing.raze_cities,
    revolts.start_over,
    # The world beyond the nations.
    free_cities.widen_grounds,
    free_cities.guard_free_cities,
    free_cities.offer_quests,
    mods.calling("turn_ends"),
    barbarians.stir_barbarians,
    # What runs out, who has fallen, and what the next turn opens with.
    after_march.wake_sentries,
    diplomacy.run_out_cease_fires,
    deals.close_pacts,
    ending.settle_fates,
    incidents.stir_incidents,
    reputation.weigh_deeds,
    end_shelters,
    latecomers.admit_latecomers,
    # Honours, the standings and victory.
    ambitions.pursue_ambitions,
    ending.judge,
)


class Resolved(NamedTuple):
    world: World
    events: tuple[Event, ...]


@overload
def resolve(world: World, orders: Sheets, rules: Ruleset, *, edicts: Sequence[Edict] = ()) -> Resolved: ...
@overload
def resolve(
    world: World, orders: Sheets, rules: Ruleset, choices: Sequence[Choice] | None, *, edicts: Sequence[Edict] = ()
) -> Resolved | NeedsChoice: ...
def resolve(
    world: World,
    orders: Sheets,
    rules: Ruleset,
    choices: Sequence[Choice] | None = None,
    *,
    edicts: Sequence[Edict] = (),
) -> Resolved | NeedsChoice:
    """Play one turn. The world given is left as it was, and the same input always gives the same result.

    Without `choices` every battle finishes itself. With them, a battle commanded by hand takes its strikes from them
    in turn, and when they run out the next one needed is returned: add it, and resolve the turn again.
    """
    return resolve_surveyed(world, Survey(under_edicts(world, rules, edicts), rules), orders, choices, edicts)


def resolve_surveyed(
    world: World, survey: Survey, orders: Sheets, choices: Sequence[Choice] | None, edicts: Sequence[Edict]
) -> Resolved | NeedsChoice:
    """As `resolve`, for a caller that has already surveyed the world as it is `under_edicts`."""
    if world.victory:
        raise ValueError("The game is over: there is no turn to resolve.")
    given = {nation: tuple(sheet) for nation, sheet in orders.items()}
    opening, rules = survey.world, survey.rules
    dice = Dice(world.secret, world.turn)
    turn = Turn(opening.copy(), opening, rules, dice, given, edicts=tuple(edicts), surveyed=survey)
    turn.choices = None if choices is None else iter(choices)
    proclaim(turn, world)
    try:
        for phase in PHASES:
            phase(turn)
    except ChoiceNeededError as stopped:
        return stopped.need
    turn.world.turn += 1
    fog.remember(turn.world, rules, turn.vantages)
    return Resolved(turn.world, tuple(turn.events))


def refused_orders(world: World, orders: Sheets, rules: Ruleset) -> int:
    """How many of the orders `resolve` would turn away before anything moves. A deal that falls through counts."""
    given = {nation: tuple(sheet) for nation, sheet in orders.items()}
    turn = Turn(world.copy(), world, rules, Dice(world.secret, world.turn), given)
    diplomacy.settle_affairs(turn)
    abroad, at_home = sum(isinstance(event, OrderFailed) for event in turn.events), sum(map(len, turn.orders.values()))
    carry_out_orders(turn)
    return abroad + at_home - sum(map(len, turn.orders.values()))
