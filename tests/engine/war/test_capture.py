"""Taking cities."""

from functools import partial

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.battle import CityCaptured
from hegemon_engine.model.nations import ShipLost
from hegemon_engine.model.production import Built, Buy
from hegemon_engine.model.revolts import NationFell
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support import scenario as drawing

scenario = partial(drawing.scenario, victory="destruction")
"""So that a last city is not handed back."""
WAR = ("red", "blue")


def storm(city="blue: city 3000", **terms):
    game = scenario("1 R C . . . . D", R="red: 100 legion", C=city, D="blue: city 1000", at_war=WAR, **terms)
    return game, lambda: game.play(red=[March(1, game.at("B1"))])


def test_an_empty_city_falls_with_its_land_and_its_share_of_the_treasury():
    game, play = storm()

    (capture,) = play().of(CityCaptured)

    assert capture.plunder == 50_000 * 3 // 4
    assert game.city("B1").owner == game.world.land.owner[game.at("C1")] == game.id("red")


@pytest.mark.parametrize(("walls", "owner"), [("", "red"), ("city_walls", "blue")])
def test_city_walls_turn_an_assault(walls, owner):
    game, play = storm(f"blue: city 3000 {walls} + 70 phalanx fortified")

    play()

    assert game.city("B1").owner == game.id(owner)


def test_a_captured_city_finishes_nothing_and_forgets_its_queue():
    game, play = storm()
    game.city("B1").queue, game.city("B1").progress = ("barracks",), 40_000

    turn = play()

    assert not [event for event in turn.of(Built) if event.city == game.at("B1")]
    assert "barracks" not in game.city("B1").buildings


def test_recruits_bought_in_the_turn_of_an_attack_defend_the_city():
    game, _ = storm()
    game.nation("blue").stocks["gold"] = 900_000

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[Buy(game.at("B1"), "warrior")]).battles

    assert battle.sides[1].troops == (("warrior", 100),)


def test_a_city_keeps_its_owner_when_both_sides_are_wiped_out():
    epochs = load_ruleset("epochs")
    deadly = replace(epochs, barbarians=None, battle=replace(epochs.battle, luck=0, melee=100))
    game, play = storm("blue: city 3000 + 200 legion", ruleset=deadly)

    (battle,) = play().battles

    assert ([side.fate for side in battle.sides], game.city("B1").owner) == (["destroyed"] * 2, game.id("blue"))


def test_only_land_fighters_take_a_city():
    game = scenario("1 R C . . . . D", R="red: 1000 settler", C="blue: city 1000", D="blue: city 1000", at_war=WAR)

    turn = game.play(red=[March(1, game.at("B1"))])

    assert (turn.failures, game.city("B1").owner) == (["Settler 1 cannot fight its way in. Send soldiers."], 2)


def test_an_ally_only_passing_through_leaves_a_city_to_the_one_sent_to_take_it():
    game = scenario(
        "1 R C G",
        R="red: 100 legion",
        C="blue: city 1000",
        G="green: 300 legion",
        at_war=[WAR, ("green", "blue")],
        allied=("red", "green"),
    )
    passer = game.army("green")
    passer.task, passer.target, passer.route = Task.MARCH, game.at("A1"), (game.at("B1"), game.at("A1"))

    game.play(red=[March(1, game.at("B1"))])

    assert (game.city("B1").owner, game.where("green")) == (game.id("red"), "B1")


def test_a_lost_citys_regiments_move_to_the_nearest_home():
    game = scenario(
        "1 R C . . D . . E",
        R="red: 100 legion",
        C="blue: city 1000",
        D="blue: city 1000",
        E="blue: city 1000 + 100 warrior home=B1",
        at_war=WAR,
    )

    game.play(red=[March(1, game.at("B1"))])

    assert game.army("blue").regiments[0].home == game.at("E1")


def test_a_lost_citys_regiments_cost_their_new_home_nothing_in_that_turn():
    def work_done(home):
        game = scenario(
            "1 R C . . . . D",
            R="red: 100 legion",
            C="blue: city 9000",
            D=f"blue: city 3000 + 400 warrior {home}",
            at_war=WAR,
            pace=1,
        )
        game.city("G1").queue = ("barracks",)
        game.play(red=[March(1, game.at("B1"))])
        return game.city("G1").progress

    assert work_done("home=B1") == work_done("") > work_done("home=G1")


def test_losing_the_capital_loses_the_palace_and_the_spaceship():
    game, play = storm("blue: city 3000 palace temple")
    game.nation("blue").parts, game.nation("blue").launched = {"structural": 8}, 1

    turn = play()

    blue = game.nation("blue")
    assert turn.of(ShipLost) == [ShipLost(blue.id, public=True)]
    assert (blue.parts, blue.launched, blue.capital) == ({}, 0, game.at("G1"))
    assert game.city("B1").buildings == ("temple",)


def test_nations_that_swap_their_last_cities_both_live_and_plunder_the_old_treasuries():
    game = scenario(
        "1 C B . . R D", C="red: city 1000", B="blue: 100 legion", R="red: 100 legion", D="blue: city 1000", at_war=WAR
    )
    game.nation("red").stocks["gold"] = 7000

    turn = game.play(red=[March(1, game.at("F1"))], blue=[March(1, game.at("A1"))])

    assert {game.colour(each.taker): each.plunder for each in turn.of(CityCaptured)} == {"red": 50_000, "blue": 7000}
    assert not turn.of(NationFell)


def test_a_city_retaken_in_the_same_turn_is_plundered_once():
    game = scenario(
        "1 R C B . D", R="red: 10 horsemen", C="blue: city 1000", B="blue: 100 legion", D="blue: city 1000", at_war=WAR
    )

    turn = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))])

    assert [capture.plunder for capture in turn.of(CityCaptured)] == [25_000, 0]


@pytest.mark.parametrize(("soldiers", "taker"), [(99, "red"), (101, "green")])
def test_allies_who_take_a_city_together_leave_it_to_the_stronger(soldiers, taker):
    game = scenario(
        "1 R C G",
        R="red: 100 legion",
        C="blue: city 1000",
        G=f"green: {soldiers} legion",
        at_war=[WAR, ("green", "blue")],
        allied=("red", "green"),
    )

    game.play(red=[March(1, game.at("B1"))], green=[March(1, game.at("B1"))])

    assert game.city("B1").owner == game.id(taker)
    assert game.where("red") == game.where("green") == "B1"


def test_rivals_for_a_city_fight_each_other_first():
    game = scenario(
        "1 R C G",
        R="red: 100 legion",
        C="blue: city 1000",
        G="green: 300 legion",
        at_war=[WAR, ("green", "blue"), ("red", "green")],
    )

    turn = game.play(red=[March(1, game.at("B1"))], green=[March(1, game.at("B1"))])

    assert (len(turn.battles), game.city("B1").owner, game.where("red")) == (1, game.id("green"), "A1")


def test_a_guest_at_peace_with_the_taker_is_put_out_of_the_city():
    game = scenario(
        "1 R C . . . .",
        R="red: 100 legion",
        C="blue: city 1000 + green: 100 phalanx",
        at_war=WAR,
        allied=("blue", "green"),
    )

    turn = game.play(red=[March(1, game.at("B1"))])

    assert (turn.battles, game.city("B1").owner, game.where("green")) == ([], game.id("red"), "E1")


def test_ships_in_a_stormed_port_put_to_sea():
    game = scenario(
        "1 R C ~ ~ D", R="red: 100 legion", C="blue: city 1000 city_walls + 100 sail", D="blue: city 1000", at_war=WAR
    )

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    assert battle.sides[1].rating == 100
    assert game.where("blue") in ("C1", "B2")


def test_a_captured_city_is_renamed_if_its_taker_has_one_of_that_name():
    game, play = storm()
    game.city("B1").name = "WASHINGTON"

    play()

    assert game.city("B1").name == "New York"


def test_anybody_may_take_a_city_that_broke_away():
    game = scenario("1 R C", R="red: 100 warrior", C="free: city 2000")

    (capture,) = game.play(red=[March(1, game.at("B1"))]).of(CityCaptured)

    assert (capture.plunder, game.city("B1").owner) == (0, game.id("red"))


@pytest.mark.parametrize(("fog", "public"), [("open", True), ("rumour", True), ("dark", False)])
def test_a_capture_is_public_except_in_the_dark(fog, public):
    _, play = storm(fog=fog)

    (capture,) = play().of(CityCaptured)

    assert (capture.public, set(capture.to)) == (public, {1, 2})
