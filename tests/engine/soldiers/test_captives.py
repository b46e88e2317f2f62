"""Captives: how many are taken, what they do, and how they come home."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import March
from hegemon_engine.model.base import FREE
from hegemon_engine.model.captives import CaptivesReturned, CaptivesTaken, Ransom, Release
from hegemon_engine.model.cities import Disorder
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.warnings import Trouble
from tests.support.peace import (
    ALL_TAX,
    CALM,
    EPOCHS,
    PLENTY,
    REALMS,
    accounts,
    by_hand,
    outlook,
    stock,
    told,
    troubles,
    without,
)

LAW = CALM.captives
RED, BLUE = 1, 2
TAKE = SetPolicy("captives", "on")


def war(people=4000, held=None, **options):
    """Red's capital is at A1 and its army beside blue's province at G1. Blue's capital is at L1."""
    pieces = {"R": "red: city 4000", "A": "red: 900 legion", "P": f"blue: city {people}", "B": "blue: city 3000"}
    pieces |= {"G": "green: city 1000", "at_war": ("red", "blue"), "turn": 10}
    game = by_hand("1 R . . . . A P . . . . B . . . . G", **pieces | options)
    game.nation("blue").capital, game.nation("red").captives = game.at("L1"), held or {}
    return game


def storm(game, *orders, **sheets):
    return game.play(red=[*orders, March(1, game.at("G1"))], **sheets)


def gained(game, turn, colour):
    """The gold that came or went other than by the cities' accounts."""
    return game.nation(colour).stocks["gold"] - PLENTY * UNIT - accounts(turn, game.id(colour)).stocks["gold"]


def test_no_captives_are_taken_unless_that_is_the_policy():
    assert not storm(war()).of(CaptivesTaken)


@pytest.mark.parametrize(("people", "taken"), [(4000, 40 * LAW.share), (9000, LAW.most), (550, 50), (500, 0)])
def test_a_share_is_taken_up_to_the_limit_and_a_city_is_never_emptied(people, taken):
    game = war(people)
    turn = storm(game, TAKE)
    assert [(each.people, each.to) for each in turn.of(CaptivesTaken)] == [(taken, (RED, BLUE))] * bool(taken)
    assert (game.city("G1").people, game.view("blue").held.get(RED, 0)) == (people - taken, taken)
    assert not game.view("green").held


def test_the_trained_are_not_among_those_taken():
    (taken,) = storm(war(doctrine="everyone"), TAKE).of(CaptivesTaken)
    untrained = 4000 - 40 * CALM.militia.doctrines["everyone"].trained
    assert taken.people == untrained * LAW.share // 100


def test_captives_begin_to_labour_and_eat_only_the_turn_after_they_are_taken():
    game = war()
    promised = forecast(game.view("red")).cities[0].output.net["gold"].total
    calm = war()
    assert accounts(storm(game, TAKE)).stocks == accounts(storm(calm)).stocks
    assert outlook(game, "A1").output.net["gold"].total > promised


def test_captives_labour_in_the_capital_and_eat_from_the_store():
    free, harsh = (forecast(war(held=held).view("red")) for held in ({}, {BLUE: 2000}))
    work = [each.cities[0].output.net["production"].total for each in (free, harsh)]
    assert work[1] - work[0] == 2 * milli(LAW.work)
    assert free.stocks["food"].total - harsh.stocks["food"].total == 2 * milli(LAW.rations)


def test_captives_sour_the_mood_and_releasing_them_averts_the_riot():
    kept, freed = (war(held={BLUE: 1000}, ruleset=without(EPOCHS, "health")) for _ in range(2))
    kept.nation("red").rates = freed.nation("red").rates = ALL_TAX
    assert Trouble.DISORDER in troubles(kept)
    assert told(kept.play(), Disorder)
    assert not told(freed.play(red=[Release(BLUE)]), Disorder)


@pytest.mark.parametrize(("held", "health"), [(1000, 100 - REALMS.captives.harm), (9000, 50)])
def test_in_realms_captives_harm_the_capitals_health_but_never_to_a_revolt(held, health):
    game = war(held={BLUE: held}, ruleset=without(REALMS), A="red: 100 levy")
    for _ in range(3):
        game.play()
    assert game.city("A1").health == health


def test_released_captives_go_home_to_their_capital_for_nothing():
    game = war(held={BLUE: 700, FREE: 50})
    turn = game.play(red=[Release(BLUE)])
    assert turn.of(CaptivesReturned) == [CaptivesReturned(RED, BLUE, 700, BLUE, to=(RED, BLUE))]
    assert (game.city("L1").people, game.nation("red").captives, gained(game, turn, "red")) == (3700, {FREE: 50}, 0)


def test_freed_captives_with_no_nation_stay_as_free_people():
    game = war(held={FREE: 700})
    game.play(red=[Release(FREE)])
    assert (game.city("A1").people, game.nation("red").captives) == (4700, {})


def test_a_ransom_passes_to_the_captor_who_cannot_refuse():
    game, price = war(held={BLUE: 2000}), 2 * LAW.ransom * UNIT
    turn = game.play(blue=[Ransom(RED)])
    assert (gained(game, turn, "red"), gained(game, turn, "blue")) == (price, -price)
    assert (game.city("L1").people, game.view("blue").held) == (5000, {})


def test_a_ransom_is_paid_once_and_handed_back_if_they_were_freed_anyway():
    game = war(held={BLUE: 2000})
    turn = game.play(red=[Release(BLUE)], blue=[Ransom(RED), Ransom(RED)])
    assert ["already set aside" in reason for reason in turn.failures] == [True]
    assert (gained(game, turn, "red"), gained(game, turn, "blue"), game.city("L1").people) == (0, 0, 5000)


def test_a_ransom_frees_none_of_those_taken_in_the_same_turn():
    game = war(held={BLUE: 300})
    storm(game, TAKE, blue=[Ransom(RED)])
    assert (game.city("L1").people, game.nation("red").captives) == (3300, {BLUE: 40 * LAW.share})


def test_impossible_releases_and_ransoms_are_refused_with_their_reasons():
    game = war(held={BLUE: 2000})
    stock(game, "blue", gold=1)
    reasons = game.play(red=[Release(3), Ransom(BLUE)], blue=[Ransom(RED)]).failures
    assert reasons == [
        "You hold no captives of that nation.",
        "That nation holds none of your people.",
        f"The ransom costs {2 * LAW.ransom} gold, and you have 1.",
    ]


def test_the_captives_of_a_captor_who_loses_its_last_city_walk_home():
    game = by_hand(
        "1 R A . . B",
        R="red: city 4000",
        A="blue: 500 legion",
        B="blue: city 3000",
        at_war=("red", "blue"),
        turn=10,
        victory="destruction",
    )
    game.nation("red").captives = {BLUE: 700}
    game.play(blue=[March(1, game.at("A1"))])
    assert (game.city("E1").people, game.nation("red").captives) == (3700, {})
