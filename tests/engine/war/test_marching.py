"""Marching when nobody fights: speed, standing orders, and what halts a step."""

import pytest

from hegemon_engine.model.armies import Arrived, Explore, Fortify, LostAtSea, March, Task
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.routes import arrival
from tests.support.scenario import scenario

WAR = ("red", "blue")


def test_a_march_stands_until_it_arrives():
    game = scenario("1 R . . . . .", R="red: 100 warrior")

    first = game.play(red=[March(1, game.at("F1"))])
    assert (game.where("red"), first.of(Arrived)) == ("D1", [])

    assert game.play().of(Arrived) == [Arrived(1, game.at("F1"), to=(1,))]
    assert (game.army("red").task, game.army("red").target) == (Task.HOLD, None)


def test_an_army_moves_at_the_pace_of_its_slowest():
    game = scenario("1 R . . . . . . .", R="red: 100 horsemen + 100 horsemen, 1 warrior")

    game.play(red=[March(1, game.at("H1")), March(2, game.at("H1"))])

    assert (game.where("red", 1), game.where("red", 2)) == ("G1", "D1")


def test_points_toward_an_unfinished_step_carry_over():
    game = scenario("1 R h h h", R="red: 100 warrior")

    game.play(red=[March(1, game.at("D1"))])
    assert game.where("red") == "B1"
    game.play()
    assert game.where("red") == "D1"


@pytest.mark.parametrize("troop", ["warrior", "horsemen", "armor"])
@pytest.mark.parametrize("works", [{}, {"road": "B1 C1 D1 E1 H1 I1"}, {"railroad": "A1 B1 C1 D1 E1 F1"}])
def test_an_army_arrives_in_the_turn_forecast(troop, works):
    game = scenario("1 R ^ f . h ^ . . f h . ^ .", R=f"red: 100 {troop}", works=works)
    orders = [March(1, game.at("M1"))]
    view = draft_of(game.view("red"), orders).view

    while not game.play(red=orders).of(Arrived):
        orders = []

    assert game.world.turn - 1 == arrival(view, view.armies[1])


def test_railways_carry_an_army_one_step_a_tick():
    rails = " ".join(f"{column}1" for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    game = scenario("1 R" + " ." * 25, R="red: 100 warrior", works={"railroad": rails})

    game.play(red=[March(1, game.at("Z1"))])

    assert game.where("red") == "Y1"


@pytest.mark.parametrize(("biome", "reached"), [("plains", "D1"), ("waterside", "J1")])
def test_river_boats_follow_a_river_as_fast_as_a_road(biome, reached):
    game = scenario("1 R" + " ." * 10, R="red: 100 warrior", rivers=["A1 B1 C1 D1 E1 F1 G1 H1 I1 J1 K1"])
    game.nation("red").biome = biome

    game.play(red=[March(1, game.at("K1"))])

    assert game.where("red") == reached


def test_friendly_armies_swap_tiles_and_share_them():
    game = scenario("1 R B G", R="red: 100 warrior", B="blue: 100 warrior", G="red: 100 warrior", allied=WAR)

    turn = game.play(red=[March(1, game.at("B1")), March(2, game.at("A1"))], blue=[March(1, game.at("A1"))])

    assert (game.where("red", 1), game.where("red", 2), game.where("blue")) == ("B1", "A1", "A1")
    assert not turn.failures


def test_armies_at_peace_pass_each_other_on_neutral_land():
    game = scenario("1 R B . .", R="red: 100 warrior", B="blue: 100 phalanx fortified")

    turn = game.play(red=[March(1, game.at("D1"))])

    assert (game.where("red"), turn.failures) == ("D1", [])


def test_an_army_at_peace_keeps_its_tile_and_the_other_halts():
    game = scenario("1 R . B", R="red: 100 legion", B="blue: 100 warrior")

    turn = game.play(red=[March(1, game.at("C1"))])

    assert (game.where("red"), game.army("red").task, turn.battles) == ("B1", Task.HOLD, [])
    assert turn.failures == ["Army 1 halted at B1: C1 is claimed by an army of the Aztecs, who are at peace with you."]


def test_armies_at_peace_reaching_one_tile_together_both_halt():
    game = scenario("1 R . B", R="red: 100 legion", B="blue: 100 warrior")

    game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))])

    assert (game.where("red"), game.where("blue")) == ("A1", "C1")


def test_rival_founders_reaching_one_site_together_do_not_halt_each_other():
    game = scenario("1 R . B", R="red: 1000 settler", B="blue: 1000 settler")
    for colour in ("red", "blue"):
        settler = game.army(colour)
        settler.task, settler.target, settler.route = Task.FOUND, game.at("B1"), (game.at("B1"),)

    turn = game.play()

    assert not any("halted" in failure for failure in turn.failures)


def test_unseen_water_halts_a_march_which_keeps_its_task():
    game = scenario("1 R . . . ~ .", R="red: 100 horsemen", fog="dark")

    turn = game.play(red=[March(1, game.at("F1"))])

    army = game.army("red")
    assert turn.failures == ["Army 1 halted at D1: E1 is water."]
    assert (army.task, army.target, army.route) == (Task.MARCH, game.at("F1"), ())


def test_an_unseen_border_halts_a_march_and_only_the_marcher_is_told():
    game = scenario("1 R . . . . . C", R="red: 100 horsemen", C="blue: city 1000", fog="dark")

    turn = game.play(red=[March(1, game.at("F1"))])

    reason = "Army 1 halted at D1: E1 belongs to the Aztecs, whose borders are closed to you."
    assert turn.of(OrderFailed) == [OrderFailed(reason, to=(game.id("red"),))]


def test_an_explorer_turns_back_from_an_obstacle_without_complaint():
    game = scenario("1 R . . . ~ .", R="red: 100 horsemen", fog="dark")
    game.nation("red").armies = draft_of(game.view("red"), [Explore(1)]).view.armies

    turn = game.play()

    assert game.where("red") == "D1"
    assert not any("halted" in failure for failure in turn.failures)


def test_a_nation_remembers_what_its_army_passed():
    game = scenario("1 R" + " ." * 12, R="red: 100 armor", fog="dark")

    game.play(red=[March(1, game.at("J1"))])

    view = game.view("red")
    assert view.land.explored(game.at("E1"))
    assert not view.visible[game.at("E1")]


def test_settlers_halt_rather_than_attack():
    game = scenario("1 R . . B", R="red: 1000 settler", B="blue: 100 horsemen", at_war=WAR)

    turn = game.play(red=[March(1, game.at("C1"))], blue=[March(1, game.at("C1"))])

    assert (game.where("red"), turn.battles) == ("B1", [])
    assert turn.failures == ["Settler 1 halted at B1: C1 is barred by the Aztecs."]


def test_a_signed_peace_halts_an_attack_and_both_are_told():
    game = scenario("1 R B", R="red: 100 legion", B="blue: 100 warrior", at_war=WAR)

    turn = game.play(
        red=[March(1, game.at("B1")), Propose(2, Deal(Stance.PEACE))], blue=[Propose(1, Deal(Stance.PEACE))]
    )

    assert (game.where("red"), turn.battles) == ("A1", [])
    assert {event.to for event in turn.of(OrderFailed)} == {(1,), (2,)}


def test_an_army_is_fortified_after_standing_a_turn_and_until_it_moves():
    game = scenario("1 R .", R="red: 100 warrior")

    game.play(red=[Fortify(1)])
    assert game.army("red").fortified
    game.play(red=[March(1, game.at("B1"))])
    assert not game.army("red").fortified


def test_ships_enter_their_own_ports_but_never_attack_land():
    game = scenario(
        "1 C ~ ~ S ~ D", C="red: city 1000", S="red: 100 frigate + 100 frigate", D="blue: city 1000", at_war=WAR
    )

    turn = game.play(red=[March(1, game.at("A1")), March(2, game.at("F1"))])

    assert (game.where("red", 1), game.where("red", 2)) == ("A1", "D1")
    assert turn.failures == ["Fleet 2 cannot go to F1: it is land, and none of your ports."]


@pytest.mark.parametrize(("wonder", "reached"), [("", "K1"), ("magellans_expedition", "N1")])
def test_magellans_expedition_speeds_ships(wonder, reached):
    game = scenario("1 C S" + " ~" * 14, C=f"red: city 1000 {wonder}", S="red: 100 sail")

    game.play(red=[March(1, game.at("P1"))])

    assert game.where("red") == reached


def sinkings(drawing, wonder=""):
    games = (
        scenario(drawing, C=f"red: city 1000 {wonder}", S="red: 100 trireme, 100 sail", secret=bytes([seed]))
        for seed in range(20)
    )
    return [(loss.troop, loss.soldiers) for game in games for loss in game.play().of(LostAtSea)]


def test_triremes_may_sink_away_from_the_coast():
    assert 5 <= len(losses := sinkings("1 C ~ S ~")) <= 15
    assert set(losses) == {("trireme", 100)}
    assert not sinkings("1 C S ~ ~")


def test_the_lighthouse_keeps_triremes_safe():
    assert not sinkings("1 C ~ S ~", "lighthouse")
