"""What happens when several things befall one city, or one site, in the same turn."""

import pytest

from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import Deal, Pledge, Propose
from hegemon_engine.model.loyalty import Bribe, CityWentOver, Propaganda
from hegemon_engine.model.revolts import Revolted
from hegemon_engine.model.settlers import CityFounded, Found
from tests.support.allegiance import LAW, drawn

CITY = 5


def test_a_settler_killed_on_its_site_founds_nothing():
    game = drawn("1 S A", S="red: 1000 settler", A="blue: 500 legion", at_war=("red", "blue"))
    turn = game.play(red=[Found(1, 0)], blue=[March(1, 0)])
    assert (turn.of(CityFounded), game.where("red")) == ([], None)


def test_courtship_is_paid_in_the_order_listed_each_in_full_and_never_from_this_turns_income():
    game = drawn("1 R . . . . C", R="red: city 3000", C="free: city 3000")
    game.nation("red").stocks["gold"] = 6000 * round(LAW.price) - 1
    (failure,) = game.play(red=[Propaganda(CITY), Bribe(CITY)]).failures
    assert (failure.startswith("A bribe"), game.loyalty("red", "F1")) == (True, LAW.propaganda - LAW.resistance)


def ceded(at_war, city=""):
    """Blue hands F1 to green, while red marches on it from farther than would forbid the deal."""
    markers = {
        "B": "blue: city 3000",
        "C": f"blue: city 2000 {city}",
        "A": "red: 300 horsemen",
        "G": "green: city 3000",
    }
    game = drawn("1 B . . . . C . . . A . . . G", **markers, at_war=at_war)
    deal = Deal(give=Pledge(cities=(CITY,)))
    sheets = {"blue": [Propose(game.id("green"), deal)], "green": [Propose(game.id("blue"), deal.mirrored())]}
    turn = game.play(red=[March(1, CITY)] if at_war else [], **sheets)
    assert [each.claim for each in turn.of(CityWentOver)] == ["cession"]
    return game


@pytest.mark.parametrize(("enemies", "owner"), [(["blue"], "green"), (["blue", "green"], "red")])
def test_cession_acts_first_and_the_attack_goes_on_only_against_an_enemy(enemies, owner):
    assert ceded([("red", each) for each in enemies]).owner("F1") == owner


def test_a_bought_city_brings_half_its_loyalty_and_needs_no_army():
    game = ceded([], "blue=16")
    assert game.loyalty("green", "F1") == 8
    assert [game.play() and game.owner("F1") for _ in range(3)] == ["green"] * 3


def test_a_bribe_and_an_attack_are_summed_from_the_figure_as_it_stood():
    city = "blue: city 2000 blue=20 city_walls + 300 phalanx fortified"
    game = drawn("1 B . . . . C A", B="blue: city 3000", C=city, A="red: 300 warrior", at_war=("red", "blue"))
    game.play(red=[March(1, CITY), Bribe(CITY)], blue=[Bribe(CITY)])
    assert game.loyalty("red", "F1") == game.loyalty("blue", "F1") == LAW.bribe


def test_a_tie_for_the_highest_loyalty_keeps_the_owner():
    game = drawn("1 B . . . . C", B="blue: city 3000", C="blue: city 2000 blue=0 red=90 green=90")
    assert [game.play() and game.owner("F1") for _ in range(3)] == ["blue"] * 3


def test_a_seething_city_that_goes_over_does_not_rise_against_its_new_owner():
    game = drawn("1 B . . . . C", B="blue: city 3000", C="blue: city 2000 blue=-90 red=90")
    game.city("F1").leaning = game.id("red")
    assert (game.play().of(Revolted), game.owner("F1"), game.city("F1").revolt) == ([], "red", 0)
