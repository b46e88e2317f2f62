"""Each event, as it is given to a nation, holds only what that nation may know."""

from typing import get_args

import pytest

from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.events import Event, events_for
from hegemon_engine.model.game import Fog
from hegemon_engine.model.loyalty import QuestEnded, QuestOffered
from hegemon_engine.model.spies import Spy
from tests.support.games import GAMES, steps

every_game = pytest.mark.parametrize("game", GAMES)

PROCLAIMED = {
    *("war_declared", "treaty_signed", "alliance_renounced", "war_resumed", "subjugated", "rebelled", "freed"),
    *("ambitions_set", "honoured", "era_reached", "government_changed", "wonder_built", "ship_launched", "ship_lost"),
    *("nation_fell", "started_over", "game_ended", "nuclear_strike"),
    *("admitted", "turned_away", "sheltered", "shelter_ended", "nation_retitled", "concluded", "mod_failed"),
}
RUMOURED = {"battle", "city_captured", "city_sacked", "city_razed", "city_founded", "city_went_over", "broke_away"}
RUMOURED |= {"besieged", "siege_lifted", "city_retitled"}
"""Public unless the game is played in the dark. Every other kind is private."""


def holders(step, event):
    """Whoever held the event's city at some moment of the turn."""
    takers = (each.taker for each in step.events if hasattr(each, "taker") and each.city == event.city)
    return {
        *takers,
        *(world.cities[event.city].owner for world in (step.world, step.after) if event.city in world.cities),
    }


def spymasters(step, event):
    return {n for n, sheet in step.orders.items() if any(isinstance(o, Spy) and o.city == event.city for o in sheet)}


def asked(step, event):
    quests = (world.quests.get(event.city) for world in (step.world, step.after))
    return {nation for quest in quests if quest for nation in quest.asked}


PARTIES = {
    "deal_proposed": lambda _, e: {e.proposal.sender, e.proposal.receiver},
    "deal_declined": lambda _, e: {e.proposal.sender, e.proposal.receiver},
    "deal_made": lambda _, e: {e.nation},
    "paid": lambda _, e: {e.payer, e.receiver},
    "pact_ended": lambda _, e: {e.pact.giver, e.pact.receiver},
    "ally_called": lambda _, e: {e.summons.caller, e.summons.ally},
    "call_ended": lambda _, e: {e.summons.caller, e.summons.ally},
    "cease_fire_ending": lambda _, e: set(e.nations),
    "reputation_changed": lambda _, e: {e.nation},
    "decreed": lambda _, e: {e.overlord, e.decree.nation},
    "decree_obeyed": lambda _, e: {e.overlord, e.decree.nation},
    "city_wavers": lambda _, e: {e.owner, e.toward},
    "city_steadied": lambda _, e: {e.owner, e.toward},
    "family_turned": lambda step, e: {e.patron, e.former, *holders(step, e)},
    "quest_offered": asked,
    "quest_ended": lambda step, e: {*asked(step, e), *e.heroes},
    "spied": spymasters,
    "investigated": spymasters,
    "spy_caught": lambda _, e: {e.sender, e.nation},
    "undermined": holders,
    "incident_arose": holders,
    "incident_ended": holders,
}
"""Who may be told of each secret dealing."""


def given(game):
    for step in steps(game):
        for nation in (NOBODY, *step.after.standings):
            yield from ((step, nation, event) for event in events_for(step.events, nation))


def test_the_tables_here_name_only_real_events():
    assert PROCLAIMED | RUMOURED | PARTIES.keys() <= {kind.__struct_config__.tag for kind in get_args(Event)}


@every_game
def test_only_what_is_proclaimed_or_rumoured_reaches_onlookers(game):
    dark = steps(game)[0].world.terms.fog is Fog.DARK
    heard = {event.kind for _, nation, event in given(game) if nation not in event.to}
    assert heard <= (PROCLAIMED if dark else PROCLAIMED | RUMOURED)


@every_game
def test_a_secret_dealing_is_told_only_to_its_parties(game):
    for step, nation, event in given(game):
        assert event.kind not in PARTIES or nation in PARTIES[event.kind](step, event), event


@every_game
def test_no_event_tells_a_nation_who_else_was_told(game):
    """It would give away who has found a city that asks for help, or has scouts near a band of barbarians."""
    for step, nation, event in given(game):
        assert set(event.to) - {FREE} <= {nation}, (step.world.turn, event)
        assert not isinstance(event, QuestOffered | QuestEnded) or not event.quest.asked
