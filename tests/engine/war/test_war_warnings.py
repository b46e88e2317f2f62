"""Warnings of attacks at poor odds, and of plans that do nothing."""

import pytest

from hegemon_engine.model.armies import March, Plan, Regiment, SetPlan
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Board, Disembark
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.war_warnings import POOR_SIEGE
from hegemon_engine.rules.warnings import battle_alerts
from tests.support.asking import previewed
from tests.support.battles import WAR, staged
from tests.support.scenario import scenario


def alerts(game, *orders):
    return list(battle_alerts(draft_of(game.view("red"), orders).view))


@pytest.mark.parametrize(
    ("red", "warning"),
    [
        ("20 legion", "This attack is hopeless. Bring more troops."),
        ("90 legion", "The odds are poor: this attack will probably fail. Bring more troops."),
        ("130 legion", ""),
    ],
)
def test_an_attack_at_poor_odds_is_accepted_with_a_warning(red, warning):
    assert previewed(staged(red, "200 phalanx"), March(1, 1)).warning == warning


def test_a_march_is_warned_of_in_the_turn_that_it_would_meet_a_garrison_that_has_grown():
    game = scenario("1 R . . . . . . B", R="red: 300 legion", B="blue: city 1000 + 100 phalanx", at_war=WAR)
    order = March(1, game.at("H1"))
    seen = previewed(game, order)
    assert (seen.warning, seen.done > game.world.turn) == ("", True)
    game.play(red=[order])
    game.army("blue").regiments = (Regiment("riflemen", 900),)

    while game.world.turn < seen.done:
        assert alerts(game) == []
        game.play()

    assert alerts(game) == [
        f"Army 1 will attack {game.city('H1').name} this turn, at 0% to win. Call it off, or send help."
    ]
    assert game.play().battles


def test_a_forced_assault_is_warned_of_in_its_turn_once_for_all_the_besiegers():
    red, blue = "red: 150 warrior + 150 warrior", "blue: city 1000 city_walls + 300 phalanx fortified"
    game = scenario("1 C . R B", C="red: city 5000", R=red, B=blue, at_war=WAR)
    orders = [Besiege(number, game.at("D1")) for number in (1, 2)]
    assert previewed(game, *orders).warning == POOR_SIEGE

    for given in (orders, [], []):
        assert alerts(game, *given) == []
        game.play(red=given)

    (alert,) = alerts(game)
    assert alert.startswith(f"Army 1 and Army 2 must assault {game.city('D1').name} this turn, at 0%")
    assert game.play().battles


def test_a_doomed_landing_is_warned_of():
    game = scenario("1 R S ~ B", R="red: 100 warrior", S="red: 100 sail", B="blue: 500 phalanx", at_war=WAR)

    (alert,) = alerts(game, Board(1, 2), Disembark(2, game.at("D1")))

    assert alert.startswith("Fleet 2 will attack D1 this turn, at 0%")


def test_a_garrison_out_of_sight_raises_no_alert():
    game = scenario("1 R . . . B", R="red: 10 armor", B="blue: city 1000 + 900 riflemen", at_war=WAR, fog="rumour")

    assert alerts(game, March(1, game.at("E1"))) == []


def test_a_plan_to_withdraw_after_morale_has_broken_is_said_to_do_nothing():
    game = staged("100 legion", "100 phalanx")
    (battle,) = staged("100 legion", "200 phalanx").play(red=[March(1, 1)]).battles
    breaks = battle.sides[0].morale

    assert f"breaks at {breaks}% lost" in previewed(game, SetPlan(1, Plan(withdraw=90))).warning
    assert previewed(game, SetPlan(1, Plan(withdraw=breaks - 1))).warning == ""
