"""Enemies who move at once: who meets whom, who defends, and where the loser goes."""

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import Arrived, March, Pursue, Task
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.scenario import scenario

WAR = ("red", "blue")
ALL_AT_WAR = [("red", "blue"), ("red", "green"), ("blue", "green")]
EPOCHS = load_ruleset("epochs")
LUCKLESS = replace(EPOCHS, barbarians=None, battle=replace(EPOCHS.battle, luck=0))
"""Equal sides always draw."""


def fates(game, battle):
    return {game.colour(side.nation): side.fate for side in battle.sides}


def attackers(game, battle):
    return {game.colour(side.nation) for side in battle.sides if side.attacking}


def ratings(game, battle):
    return {game.colour(side.nation): side.rating for side in battle.sides}


def test_enemies_swapping_tiles_fight_on_the_edge_and_the_winner_advances():
    game = scenario("1 . R B .", R="red: 100 legion on hills", B="blue: 150 warrior on hills", at_war=WAR)

    (battle,) = game.play(red=[March(1, game.at("C1"))], blue=[March(1, game.at("B1"))]).battles

    assert (attackers(game, battle), ratings(game, battle)) == ({"red", "blue"}, {"red": 400, "blue": 150})
    assert (game.where("red"), game.where("blue")) == ("C1", "D1")


def test_after_a_draw_on_the_edge_both_stay():
    game = scenario("1 . R B .", R="red: 100 legion", B="blue: 100 legion", at_war=WAR, ruleset=LUCKLESS)

    (battle,) = game.play(red=[March(1, game.at("C1"))], blue=[March(1, game.at("B1"))]).battles

    assert fates(game, battle) == {"red": "stood", "blue": "stood"}
    assert (game.where("red"), game.where("blue")) == ("B1", "C1")
    assert game.army("red").task is game.army("blue").task is Task.HOLD


def test_the_winner_on_an_edge_must_still_beat_those_who_stayed_behind():
    game = scenario("1 . R B .", R="red: 100 legion", B="blue: 150 warrior + 500 phalanx", at_war=WAR)

    edge, tile = game.play(red=[March(1, game.at("C1"))], blue=[March(1, game.at("B1"))]).battles

    assert (fates(game, edge)["red"], fates(game, tile)["red"]) == ("won", "retreated")
    assert (game.where("red"), game.where("blue", 1), game.where("blue", 2)) == ("B1", "D1", "C1")


def test_the_army_that_steps_sooner_attacks_the_other_in_place():
    game = scenario("1 R B .", R="red: 300 horsemen", B="blue: 100 legion", at_war=WAR)

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("A1"))]).battles

    assert (battle.tile, attackers(game, battle)) == (game.at("B1"), {"red"})


def test_the_first_into_an_empty_tile_defends_it_unfortified():
    game = scenario("1 R h B", R="red: 100 knights", B="blue: 100 legion", at_war=WAR)

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))]).battles

    assert (attackers(game, battle), ratings(game, battle)["red"]) == ({"blue"}, 400)


def test_enemies_entering_a_tile_together_both_attack_and_a_draw_sends_both_back():
    game = scenario("1 R h B", R="red: 100 legion", B="blue: 100 legion", at_war=WAR, ruleset=LUCKLESS)

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))]).battles

    assert attackers(game, battle) == {"red", "blue"}
    assert (game.where("red"), game.where("blue")) == ("A1", "C1")


def test_a_three_way_meeting_is_one_battle_and_a_draw_leaves_the_holder():
    game = scenario(
        "1 R G B", R="red: 100 legion", G="green: 200 legion", B="blue: 100 legion", at_war=ALL_AT_WAR, ruleset=LUCKLESS
    )

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))]).battles

    assert fates(game, battle) == {"red": "stood", "blue": "stood", "green": "stood"}
    assert [game.where(colour) for colour in ("red", "green", "blue")] == ["A1", "B1", "C1"]


def test_in_a_three_way_meeting_each_side_shares_its_blows_among_its_enemies_by_their_size():
    game = scenario(
        """
        1  R . B
        2   G ~ ~
        """,
        R="red: 1000 legion",
        B="blue: 2000 warrior",
        G="green: 1000 warrior",
        at_war=[WAR, ("red", "green")],
        allied=("blue", "green"),
        ruleset=LUCKLESS,
    )

    (battle,) = game.play(**{colour: [March(1, game.at("B1"))] for colour in ("red", "blue", "green")}).battles

    fallen = {game.colour(side.nation): side.killed + side.wounded for side in battle.sides}
    assert fallen["blue"] == pytest.approx(2 * fallen["green"], abs=2)
    assert fallen["green"] > 0


def test_a_host_allied_to_both_looks_on_and_its_walls_shelter_neither():
    game = scenario(
        "1 R C .",
        R="red: 150 legion",
        C="green: city 1000 city_walls + 100 phalanx + blue: 100 phalanx",
        at_war=WAR,
        allied=[("green", "red"), ("green", "blue")],
    )

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    assert ratings(game, battle) == {"red": 600, "blue": 200}
    assert (game.where("green"), game.army("green").soldiers) == ("B1", 100)
    assert game.city("B1").owner == game.id("green")


def test_a_ring_of_moves_succeeds_without_a_fight():
    game = scenario(
        """
        1  R B
        2   G ~
        """,
        R="red: 100 warrior",
        B="blue: 100 warrior",
        G="green: 100 warrior",
        at_war=ALL_AT_WAR,
    )

    turn = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("A2"))], green=[March(1, game.at("A1"))])

    assert not turn.battles
    assert [game.where(colour) for colour in ("red", "blue", "green")] == ["B1", "A2", "A1"]


def test_in_a_ring_of_moves_the_early_mover_meets_the_army_still_in_its_way():
    game = scenario(
        """
        1  R B
        2   G ~
        """,
        R="red: 100 horsemen",
        B="blue: 100 warrior",
        G="green: 100 warrior",
        at_war=ALL_AT_WAR,
    )

    turn = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("A2"))], green=[March(1, game.at("A1"))])

    assert (turn.battles[0].tile, attackers(game, turn.battles[0])) == (game.at("B1"), {"red"})


def chase(order, **terms):
    game = scenario(
        """
        1  R . B . . . . .
        2   . . . . . . . .
        """,
        R="red: 300 horsemen",
        B="blue: 100 legion",
        at_war=WAR,
        **terms,
    )
    return game, game.play(red=[order(1, game.at("C1"))], blue=[March(1, game.at("H1"))])


def test_a_march_misses_an_army_that_has_left():
    game, turn = chase(March)

    assert (turn.battles, game.where("red")) == ([], "C1")


@pytest.mark.parametrize("fog", ["open", "dark"])
def test_a_pursuer_follows_its_quarry_and_is_done_once_they_have_fought(fog):
    game, turn = chase(Pursue, fog=fog)

    assert [battle.tile for battle in turn.battles] == [game.at("D1")]
    assert (game.where("red"), game.army("red").task) == ("D1", Task.HOLD)


def test_leaving_in_the_tick_the_pursuer_arrives_is_an_escape_and_the_chase_goes_on():
    game = scenario("1 R B . . . .", R="red: 100 legion", B="blue: 100 warrior", at_war=WAR)

    turn = game.play(red=[Pursue(1, game.at("B1"))], blue=[March(1, game.at("F1"))])
    assert (turn.battles, game.where("red"), game.army("red").target) == ([], "D1", game.at("E1"))

    assert [battle.tile for battle in game.play().battles] == [game.at("F1")]


def test_pursuit_stops_at_the_last_sighting():
    game = scenario("1 R B" + " ." * 9, R="red: 100 legion", B="blue: 100 armor", at_war=WAR, fog="dark")

    game.play(red=[Pursue(1, game.at("B1"))], blue=[March(1, game.at("K1"))])
    turn = game.play()

    assert turn.of(Arrived) == [Arrived(1, game.at("E1"), to=(game.id("red"),))]


def test_mutual_pursuers_meet():
    game = scenario("1 . R . . B .", R="red: 100 legion", B="blue: 150 warrior", at_war=WAR)

    turn = game.play(red=[Pursue(1, game.at("E1"))], blue=[Pursue(1, game.at("B1"))])

    assert [attackers(game, battle) for battle in turn.battles] == [{"red", "blue"}]


def test_paths_that_cross_at_different_ticks_bring_no_battle():
    game = scenario(
        """
        1  ~ B ~
        2   R . .
        3  ~ ~ .
        """,
        R="red: 100 armor",
        B="blue: 100 warrior",
        at_war=WAR,
    )

    turn = game.play(red=[March(1, game.at("C2"))], blue=[March(1, game.at("C3"))])

    assert (turn.battles, game.where("red"), game.where("blue")) == ([], "C2", "C3")


def test_fighting_ends_an_armys_movement_for_the_turn():
    game = scenario("1 R . . . B . .", R="red: 100 knights", B="blue: 100 warrior", at_war=WAR, fog="dark")

    game.play(red=[March(1, game.at("G1"))])

    assert (game.where("red"), game.army("red").task) == ("E1", Task.MARCH)


def test_an_overrun_does_not_halt_the_march():
    game = scenario("1 R . . . B . .", R="red: 200 knights", B="blue: 100 warrior", at_war=WAR, fog="dark")

    (battle,) = game.play(red=[March(1, game.at("G1"))]).battles

    assert (battle.rounds, fates(game, battle)["blue"], game.where("red")) == (0, "destroyed", "G1")
    assert not game.army("red").regiments[0].veteran


def test_a_handful_of_attackers_cannot_halt_a_host():
    game = scenario(
        """
        1  R . . .
        2   B ~ ~ ~
        """,
        R="red: 500 legion",
        B="blue: 1 horsemen",
        at_war=WAR,
    )

    game.play(red=[March(1, game.at("D1"))], blue=[March(1, game.at("A1"))])

    assert (game.where("red"), game.where("blue")) == ("D1", None)


def test_a_bounced_army_whose_tile_was_filled_retreats_elsewhere():
    game = scenario(
        """
        1  G R B
        2   ~ . ~
        """,
        G="blue: 100 warrior",
        R="red: 100 legion",
        B="blue: 200 phalanx",
        at_war=WAR,
        ruleset=LUCKLESS,
    )

    turn = game.play(red=[March(1, game.at("C1"))], blue=[March(1, game.at("B1"))])

    assert (len(turn.battles), game.where("red"), game.where("blue")) == (1, "B2", "B1")


def test_a_bounced_army_may_return_to_a_tile_that_a_friend_has_filled():
    game = scenario(
        "1 G R B", G="red: 100 warrior", R="red: 100 legion", B="blue: 200 phalanx", at_war=WAR, ruleset=LUCKLESS
    )

    game.play(red=[March(2, game.at("C1")), March(1, game.at("B1"))])

    assert (game.where("red", 1), game.where("red", 2)) == ("B1", "B1")


def test_an_enemy_can_intercept_an_army_on_a_railway():
    game = scenario(
        "1 R . . . . . B .",
        R="red: 100 legion",
        B="blue: 300 phalanx",
        at_war=WAR,
        fog="dark",
        works={"railroad": "A1 B1 C1 D1 E1 F1 G1 H1"},
    )

    (battle,) = game.play(red=[March(1, game.at("H1"))]).battles

    assert (battle.tile, game.where("red")) == (game.at("G1"), "F1")


def test_help_arriving_with_the_attacker_defends_without_the_fortified_bonus():
    game = scenario("1 R B H", R="red: 100 legion", B="blue: 100 phalanx fortified", H="blue: 100 phalanx", at_war=WAR)

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[March(2, game.at("B1"))]).battles

    assert (attackers(game, battle), ratings(game, battle)["blue"]) == ({"red"}, 300 + 200)


def test_an_ally_arriving_with_the_attacker_joins_the_defence():
    game = scenario(
        "1 R B G",
        R="red: 100 legion",
        B="blue: 100 phalanx",
        G="green: 100 phalanx",
        at_war=[WAR, ("red", "green")],
        allied=("blue", "green"),
    )

    (battle,) = game.play(red=[March(1, game.at("B1"))], green=[March(1, game.at("B1"))]).battles

    assert attackers(game, battle) == {"red"}


def test_later_help_fights_a_new_battle():
    game = scenario("1 R B H", R="red: 200 knights", B="blue: 50 warrior", H="blue: 100 legion", at_war=WAR)

    turn = game.play(red=[March(1, game.at("B1"))], blue=[March(2, game.at("B1"))])

    assert [attackers(game, battle) for battle in turn.battles] == [{"red"}, {"blue"}]


def test_an_army_with_nowhere_to_retreat_surrenders_with_its_wounded():
    game = scenario("1 R B", R="red: 100 legion", B="blue: 100 warrior wounded=30", at_war=WAR)

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    loser = battle.sides[1]
    assert (loser.fate, loser.killed, loser.wounded, game.where("blue")) == ("surrendered", 100, 0, None)
    assert loser.abandoned == 30


def test_a_retreat_makes_for_the_nearest_own_city():
    game = scenario(
        """
        1  ~ . . ~ ~ ~
        2   R B . . . C
        3  ~ . . ~ ~ ~
        """,
        R="red: 100 legion",
        B="blue: 100 warrior fortified",
        C="blue: city 1000",
        at_war=WAR,
    )

    game.play(red=[March(1, game.at("B2"))])

    army = game.army("blue")
    assert (game.where("blue"), army.task, army.fortified) == ("C2", Task.HOLD, False)


def test_a_retreat_never_ends_where_a_battle_was_fought_in_the_same_tick():
    game = scenario(
        "1 R B D Q", R="red: 100 legion", B="blue: 100 warrior", D="blue: 500 phalanx", Q="red: 100 legion", at_war=WAR
    )

    west, east = game.play(red=[March(1, game.at("B1")), March(2, game.at("C1"))]).battles

    assert (fates(game, west)["blue"], fates(game, east)["blue"]) == ("surrendered", "won")


def test_a_retreat_prefers_the_way_it_came_to_its_own_land():
    game = scenario(
        "1 R B . . C", R="red: 100 legion", B="blue: 300 phalanx", C="red: city 1000", at_war=WAR, ruleset=LUCKLESS
    )

    game.play(red=[March(1, game.at("B1"))])

    assert game.where("red") == "A1"


def test_a_retreat_never_crosses_a_closed_border():
    game = scenario("1 R B . . C", R="red: 100 legion", B="blue: 100 warrior", C="green: city 1000", at_war=WAR)

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    assert fates(game, battle)["blue"] == "surrendered"


def test_enemies_barred_from_the_tile_that_both_chose_try_their_next_choices():
    game = scenario(
        """
        1  ~ ~ C D ~
        2   ~ ~ ~ ~ ~
        3  ~ ~ ~ ~ ~
        4   ~ ~ ~ ~ ~
        5  ~ ~ . ~ ~
        6   . B R . ~
        7  ~ A ~ Z ~
        """,
        C="blue: city 1000",
        D="red: city 1000",
        A="red: 100 legion",
        B="blue: 100 warrior",
        R="red: 100 warrior",
        Z="blue: 100 legion",
        at_war=WAR,
    )

    game.play(red=[March(2, game.at("B6"))], blue=[March(2, game.at("C6"))])

    assert (game.where("blue", 1), game.where("red", 1)) == ("A6", "D6")


def test_enemies_retreating_to_one_tile_are_both_barred_from_it():
    game = scenario(
        "1 A B . R Z",
        A="red: 100 legion",
        B="blue: 100 warrior",
        R="red: 100 warrior",
        Z="blue: 100 legion",
        at_war=WAR,
    )

    west, east = game.play(red=[March(1, game.at("B1"))], blue=[March(2, game.at("D1"))]).battles

    assert fates(game, west)["blue"] == fates(game, east)["red"] == "surrendered"
