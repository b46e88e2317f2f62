"""No stock, head count or plot is created or lost except by a stated rule."""

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March, Strike
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.battle import NuclearStrike
from hegemon_engine.model.captives import CaptivesReturned
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.fog import view_for
from tests.support.games import GAMES, WITH_SOLO, steps
from tests.support.ledger import unexplained
from tests.support.peace import by_hand, town


@pytest.mark.parametrize("game", WITH_SOLO)
def test_the_books_balance_in_every_turn_of_generated_games(game):
    for step in steps(game):
        assert not unexplained(*step), f"turn {step.world.turn}"


@pytest.mark.parametrize("game", GAMES)
def test_no_city_passes_its_size_limit_in_generated_games(game):
    for step in steps(game):
        if any(isinstance(event, CaptivesReturned) for event in step.events):
            continue  # Freed captives are always taken in.
        for nation in step.after.players():
            view = view_for(step.after, nation.id, step.rules)
            for tile, city in view.cities.items():
                was = step.world.cities.get(tile) or replace(city, people=0)
                # It may have grown under a building that was then sold, razed or sabotaged.
                built = replace(city, buildings=(*city.buildings, *was.buildings))
                assert city.people <= max(was.people, bonuses_in(view, built).value(Stat.SIZE_LIMIT))


def test_the_books_balance_when_a_strike_hits_several_nations_and_the_free_peoples():
    game = by_hand(
        """
           a b c d e f
        1  R . . F B G
        2   . . . H . .
        """,
        R="red: city 1000 + 100 nuclear + 500 legion",
        B="blue: city 5001 + 100 warrior wounded=30",
        G="green: 100 warrior",
        F="free: 70 warrior",
        H="free: city 3000",
        at_war=[("red", "blue"), ("red", "green")],
        turn=10,
    )
    (strike,) = game.play(red=[Strike(1, game.at("E1")), March(2, game.at("B1"))]).of(NuclearStrike)
    assert strike.deaths == 2500 + 130 + 100 + 70 + 1500


TAMPERINGS = {
    "nation 1: gold +1": lambda game: game.nation("red").stocks.update(gold=game.nation("red").stocks["gold"] + 1),
    "nation 1: people -1": lambda game: setattr(game.city("C3"), "people", game.city("C3").people - 1),
    "nation 1: troops -120": lambda game: game.nation("red").armies.clear(),
    "nation 1: captives +1": lambda game: game.nation("red").captives.update({2: 1}),
    "B3 passed from 1 to 0": lambda game: game.world.land.owner.__setitem__(game.at("B3"), NOBODY),
    "A1 passed from 0 to 1": lambda game: game.world.land.owner.__setitem__(game.at("A1"), 1),
    "the plots of C3 changed": lambda game: setattr(game.city("C3"), "land", game.city("C3").land[1:]),
}


@pytest.mark.parametrize("error", TAMPERINGS)
def test_the_books_show_the_least_thing_created_or_lost(error):
    game = town("4000 + 100 warrior wounded=20")
    before, turn = game.world, game.play()
    TAMPERINGS[error](game)
    assert unexplained(game.rules, before, {}, game.world, turn.events) == [error]
