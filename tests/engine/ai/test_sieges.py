"""How rivals besiege, storm, give up, pillage and relieve."""

from hegemon_engine.model.armies import March, Pillage, Plan, Pursue, SetPlan, Task
from hegemon_engine.model.sieges import Besiege, Besieged
from tests.support.planning import advised, planned, play
from tests.support.scenario import scenario

WALLS = """
       a b c d e f g h i j k
    1  f f . . . . . . . . .
    2   f R . . . . A B . . .
    3  f f . . . . . . . . .
    """
WAR = ("red", "blue")
HOME = "red: city 6000 + 200 phalanx fortified"
WALLED = "blue: city 2000 city_walls + 300 phalanx fortified"
TRAIN = "red: 400 legion, 100 ram"


def besieging(troops):
    game = scenario(WALLS, R=HOME, A=troops, B=WALLED, at_war=WAR, turn=9)
    game.play(red=[Besiege(2, game.at("H2"))])
    return game


def test_a_city_that_would_beat_off_a_rush_is_besieged_and_then_taken():
    game = scenario(WALLS, R=HOME, A=TRAIN, B=WALLED, at_war=WAR, turn=9)
    assert planned(game, Besiege) == advised(game, Besiege) == [Besiege(2, game.at("H2"))]
    assert play(game, 4).count(Besieged.__name__) >= 2
    assert game.view("red").standings[game.id("blue")].serves(game.id("red"))


def test_besiegers_who_would_win_now_storm_at_once():
    game = besieging("red: 1500 catapult")
    assert March(2, game.at("H2")) in planned(game)
    assert March(2, game.at("H2")) in advised(game)


def test_besiegers_who_gain_by_waiting_are_left_to_wait():
    game = besieging(TRAIN)
    game.play(red=planned(game))
    assert game.army("red", 2).task is Task.BESIEGE


def test_a_hopeless_siege_is_lifted():
    game = besieging("red: 200 warrior")
    assert planned(game, March) == advised(game, March) == [March(2, game.at("B2"))]


def test_an_army_that_cannot_take_a_city_pillages_its_land_and_is_ready_to_run():
    game = scenario(WALLS, R=HOME, A="red: 400 phalanx", B=WALLED, at_war=WAR, works={"irrigation": "H1"})
    assert planned(game, Pillage) == [Pillage(2, game.at("H1"))]
    assert planned(game, SetPlan) == [SetPlan(2, Plan(withdraw=15))]


def test_a_players_camp_before_a_city_is_called_on_once_it_can_take_it():
    game = scenario(WALLS, R=HOME, A="red: 1500 catapult fortified", B=WALLED, at_war=WAR)
    assert advised(game, March) == [March(2, game.at("H2"))]


def test_a_relief_force_falls_on_the_besiegers_from_two_turns_off():
    drawing = WALLS.replace("R . . . . A B . . .", "R E . . . A . . . B")
    game = scenario(drawing, R=HOME, E="blue: 300 phalanx", A="red: 400 legion fortified", B=WALLED, at_war=WAR)
    assert planned(game, Pursue) == []
    game.play(blue=[Besiege(1, game.at("B2"))])
    assert planned(game, Pursue) == [Pursue(2, game.at("C2"))]


def test_pikes_are_told_to_strike_the_horse_first():
    drawing = WALLS.replace("A B . . .", "A E . . B")
    game = scenario(drawing, R=HOME, A="red: 1500 pikemen", E="blue: 100 knights, 200 legion", B=WALLED, at_war=WAR)
    assert planned(game, SetPlan) == [SetPlan(2, Plan("horse"))]
