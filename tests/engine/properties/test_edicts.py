"""What always holds, in generated games that are interrupted by every kind of edict."""

from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec.structs import asdict

from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.deals import DealMade
from hegemon_engine.model.edicts import Admit, Conclude, Edict, Retitle, Shelter
from hegemon_engine.model.events import events_for
from hegemon_engine.rules.shelter import gives_away
from hegemon_engine.saves.encoding import digest, pack, unpack
from hegemon_engine.systems.edicts import under_edicts
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.invariants import check_invariants
from hegemon_engine.turn import resolve
from hegemon_engine.world import World
from hegemon_renderer.words.reports import report
from tests.engine.properties.test_determinism import seatings
from tests.engine.properties.test_news import PROCLAIMED
from tests.support.disguises import renumbered, with_other_secrets
from tests.support.games import Step, opening, sheets
from tests.support.ledger import unexplained

pytestmark = pytest.mark.parametrize("game", ["epochs-dark-entangled-6"])

OPENERS = {"sheltered", "nation_retitled", "city_retitled", "concluded"}


@cache
def interrupted(name):
    """Each turn with its edicts. The first orders are given before the takeover is known."""
    game, random, played = opening(name), Random(name), []
    world, rules = game.world, game.rules
    city = world.cities[world.nations[3].capital]
    names = Retitle(world.standings[2].name, "Sea Kings", 2), Retitle(city.name, "Fairhaven", city=city.tile)
    for at, edicts in enumerate([(Shelter(1), Admit(), *names), (), (Shelter(4),), (), (), (Admit(), Conclude())]):
        orders = sheets(name, at + 2, under_edicts(world, rules, edicts) if at else world, rules, random)
        played.append((Step(rules, world, orders, *resolve(world, orders, rules, edicts=edicts)), edicts))
        world = played[-1][0].after
    return played


def test_every_kind_of_edict_is_carried_out_and_leaves_a_sound_world_whose_books_balance(game):
    played = interrupted(game)
    assert {type(edict) for _, edicts in played for edict in edicts} == set(get_args(Edict))
    told = {event.kind for step, _ in played for event in step.events}
    assert told >= {*OPENERS, "admitted", "turned_away", "shelter_ended", "game_ended"}
    for (rules, world, orders, after, events), edicts in played:
        check_invariants(after, rules)
        later = [event for event in events if event.kind not in OPENERS]
        assert not unexplained(rules, under_edicts(world, rules, edicts), orders, after, later)


def test_neither_storing_nor_renumbering_changes_what_edicts_do(game):
    for step, edicts in interrupted(game)[::2]:
        stored, kept = unpack(pack(step.world), World), unpack(pack(edicts), tuple[Edict, ...])
        assert digest(resolve(stored, step.orders, step.rules, edicts=kept)) == digest((step.after, step.events))
        assert stored == step.world
        seats = seatings(step, Random(game))
        orders = {seats[nation]: renumbered(sheet, seats) for nation, sheet in step.orders.items()}
        after, _ = resolve(renumbered(step.world, seats), orders, step.rules, edicts=renumbered(edicts, seats))
        assert renumbered(after, {}) == renumbered(step.after, seats)


def test_edicts_give_nothing_hidden_away(game):
    step, _ = interrupted(game)[0]
    for viewer in step.after.standings:
        view, other = (
            view_for(step.after, viewer, step.rules),
            with_other_secrets(step.after, viewer, step.rules, Random(1)),
        )
        assert asdict(view_for(other, viewer, step.rules)) == asdict(view)
        assert report(view, step.events)
    heard = {event.kind for step, _ in interrupted(game) for event in events_for(step.events, NOBODY)}
    assert heard <= PROCLAIMED


def test_a_sheltered_nation_fights_no_nation_and_gives_nothing_away(game):
    for step, edicts in interrupted(game):
        standings = under_edicts(step.world, step.rules, edicts).standings
        sheltered = {number for number, standing in standings.items() if standing.sheltered}
        assert sheltered
        for event in step.events:
            if isinstance(event, Battle) and FREE not in (sides := {side.nation for side in event.sides}):
                assert not sides & sheltered, event
            assert not (isinstance(event, DealMade) and event.nation in sheltered and gives_away(event.deal.give))
