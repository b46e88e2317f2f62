"""What is seen on the march."""

import pytest

from hegemon_engine.model.armies import Glimpsed, March, Pursue
from hegemon_engine.model.sieges import Besiege
from tests.support.asking import answer
from tests.support.scenario import scenario

WAR = ("red", "blue")


def glimpses(game, turn):
    return {
        (game.colour(event.to[0]), game.world.grid.label(event.tile), event.soldiers) for event in turn.of(Glimpsed)
    }


def test_enemies_whose_paths_cross_without_a_battle_each_get_a_sighting():
    game = scenario(
        """
        1  R . . . . . . . . .
        2   ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        3  . . . . . . . . . B
        """,
        R="red: 100 armor",
        B="blue: 200 armor",
        at_war=WAR,
        fog="dark",
    )

    turn = game.play(red=[March(1, game.at("J1"))], blue=[March(1, game.at("A3"))])

    assert (turn.battles, glimpses(game, turn)) == ([], {("red", "E3", 200), ("blue", "F1", 100)})


@pytest.mark.parametrize(("goal", "seen"), [("A3", {("red", "C3", 200)}), ("E3", set())])
def test_a_city_reports_an_enemy_that_passed_unless_it_is_still_in_sight(goal, seen):
    game = scenario(
        """
        1  ~ ~ ~ ~ C ~ ~ ~ ~ ~
        2   ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        3  . . . . . . . . . B
        """,
        C="red: city 1000",
        B="blue: 200 armor",
        at_war=WAR,
        fog="dark",
    )

    assert glimpses(game, game.play(blue=[March(1, game.at(goal))])) == seen


def test_an_enemy_that_never_came_into_sight_is_not_reported():
    game = scenario("1 R . . . . B . .", R="red: 100 legion", B="blue: 100 legion", at_war=WAR, fog="dark")

    assert not game.play(blue=[March(1, game.at("E1"))]).of(Glimpsed)


@pytest.mark.parametrize(("scouts", "sight"), [(99, 3), (100, 4), (1000, 5), (10_000, 6)])
def test_scouts_see_a_tile_further_for_each_tenfold(scouts, sight):
    game = scenario("1 R" + " ." * 8, R=f"red: {scouts} scout", ruleset="realms", fog="dark")

    assert sum(game.view("red").visible[1:9]) == sight


def test_scouts_map_the_wider_strip_that_they_ride_past():
    rows = "\n".join(f"{row} {'R' if row == 1 else '.'}" + " ." * 7 for row in range(1, 7))
    game = scenario(rows, R="red: 100 scout", ruleset="realms", fog="dark")

    game.play(red=[March(1, game.at("G1"))])

    view = game.view("red")
    assert (view.land.explored(game.at("A5")), view.land.explored(game.at("A6"))) == (True, False)


def test_scouts_pursue_a_quarry_that_only_they_can_see():
    game = scenario(
        "1 R . . . B . .", R="red: 100 scout", B="blue: 100 cavalry", ruleset="realms", at_war=WAR, fog="dark"
    )

    turn = game.play(red=[Pursue(1, game.at("E1"))], blue=[March(1, game.at("G1"))])

    assert [battle.tile for battle in turn.battles] == [game.at("G1")]


@pytest.mark.parametrize("order", [March, Pursue, Besiege])
def test_a_garrison_and_walls_out_of_sight_change_no_preview_or_refusal(order):
    games = [
        scenario("1 R . . . . . C", R="red: 100 legion", C=f"blue: city 3000 {held}", at_war=WAR, fog="rumour")
        for held in ("", "city_walls + 900 phalanx")
    ]
    games[1].city("G1").siege = 3

    assert answer(games[0], order(1, 6)) == answer(games[1], order(1, 6))
