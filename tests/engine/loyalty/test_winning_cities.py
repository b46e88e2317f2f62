"""What a player is told that winning a city will take is what it takes."""

import pytest

from hegemon_engine.model.armies import March, Regiment
from hegemon_engine.model.loyalty import Bribe, Court, Propaganda
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.winning_cities import holding_terms, suit_of
from tests.support.courting import marches


def suit_at(game, label, *orders):
    view = draft_of(game.view("red"), orders).view
    return suit_of(view, view.rules.loyalty, view.foreign_cities[game.at(label)])


@pytest.mark.parametrize("loyalty", [10, 20, 45])
def test_a_city_comes_over_in_the_turn_foretold_for_the_orders_given(loyalty):
    game = marches(tyre=f"red={loyalty}")
    tyre = game.at("F2")
    game.play()
    orders = [Bribe(tyre), Propaganda(tyre), Court(tyre, "Barca")]
    foretold = suit_at(game, "F2", *orders).unaided
    while game.world.turn <= foretold.turn:
        assert game.owner("F2") == "free"
        game.play(red=orders)
        orders = []
    assert (game.owner("F2"), foretold.gold) == ("red", 0)


def test_a_city_that_is_left_alone_is_never_won_and_a_capital_not_at_any_price():
    game = marches()
    assert (suit_at(game, "F2").unaided, suit_at(game, "K5").keen) == (None, None)
    assert suit_at(game, "F2").keen.gold > suit_at(game, "G5").keen.gold


def test_a_rival_who_is_hinted_at_raises_what_is_needed():
    alone, contested = marches(tyre="red=20"), marches(tyre="red=20 blue=25")
    assert suit_at(contested, "F2").needed > suit_at(alone, "F2").needed == alone.rules.loyalty.devoted


def test_nothing_is_promised_for_after_the_game_ends():
    assert suit_at(marches(turn=59), "F2").keen is None


def test_a_stormed_city_must_be_held_about_as_long_as_was_said():
    game = marches()
    game.army("red").regiments = (Regiment("legion", 400),)
    said = int(holding_terms(game.view("red"), game.at("F2")).split("about ")[1].split()[0])
    game.play(red=[March(1, game.at("F2"))])
    while game.army("red").route:
        game.play()
    for _ in range(said - 1):
        assert game.city("F2").occupied
        game.play()
    game.play()
    game.play()
    assert (game.owner("F2"), game.city("F2").occupied) == ("red", False)
