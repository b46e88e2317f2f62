"""Battles in rounds that a player commands by hand."""

import pytest

from hegemon_engine.model.armies import March, Plan, SetPlan
from hegemon_engine.model.battle import Battle, Choice, NeedsChoice
from hegemon_engine.model.game import Skill
from hegemon_engine.saves.record import play_turn
from hegemon_engine.turn import resolve
from tests.support.battles import staged
from tests.support.scenario import scenario

EVENLY, WITHDRAW = Choice(first=""), Choice(withdraw=True)
BY_HAND = Plan(by_hand=True)
MIXED = "200 archer, 100 pikemen"


def fight(choices, red="300 cavalry", blue=MIXED, plan=BY_HAND):
    game = staged(red, blue, ruleset="realms", turn=10)
    return resolve(game.world, {1: (SetPlan(1, plan), March(1, game.at("B1")))}, game.rules, choices)


def fought_out(choice, **forces):
    """Every stop, and the battle, when the same choice is made at each."""
    stops = []
    while isinstance(outcome := fight([choice] * len(stops), **forces), NeedsChoice):
        stops.append(outcome)
    return stops, battle_of(outcome)


def battle_of(resolved):
    return next(event for event in resolved.events if isinstance(event, Battle))


def test_the_turn_stops_before_each_round_and_tells_what_the_report_will():
    stops, battle = fought_out(EVENLY)

    assert [stop.lull.round for stop in stops] == list(range(1, battle.rounds + 1))
    last, (red, blue) = stops[-1], battle.sides
    assert (last.lull.ours.fell, last.lull.theirs.fell) == (red.fell[:-1], blue.fell[:-1])
    assert last.ours == (("Cavalry", 300 - sum(red.fell[:-1])),)
    assert 0 < last.lull.ours.lost < last.lull.ours.morale == red.morale
    assert battle == battle_of(fight(None))


def test_only_those_who_shoot_are_asked_about_the_volley():
    assert fight([], red="300 archer").lull.round == 0
    assert fight([]).lull.round == 1


def test_aiming_every_round_is_the_same_as_a_plan_and_the_best_aim_comes_first():
    stops, battle = fought_out(Choice(first="bow"))

    assert [aim.role for aim in stops[0].lull.aims] == ["bow", "", "pike"]
    assert battle == battle_of(fight(None, plan=Plan("bow"))) != battle_of(fight(None))


def test_a_battle_handed_back_follows_its_plan_and_asks_no_more():
    assert battle_of(fight([Choice()], plan=Plan("bow", by_hand=True))) == battle_of(fight(None, plan=Plan("bow")))


def test_a_withdrawal_loses_the_battle_and_saves_soldiers():
    forces = {"blue": "300 swordsmen, 150 pikemen"}
    left, stayed = battle_of(fight([EVENLY, WITHDRAW], **forces)), battle_of(fight(None, **forces))

    assert ([side.fate for side in left.sides], left.rounds) == (["retreated", "won"], 1)
    assert left.sides[0].killed < stayed.sides[0].killed


@pytest.mark.parametrize("choice", [WITHDRAW, Choice(first="magic"), Choice(0, 0), Choice(first="bow", withdraw=True)])
def test_what_the_first_round_does_not_allow_lets_the_battle_finish_itself(choice):
    assert not fight([]).allows(choice)
    assert fight([choice]) == fight(None)


def test_an_overrun_and_an_army_with_no_such_plan_never_stop_the_turn():
    assert battle_of(fight([], blue="10 levy")).rounds == 0
    assert battle_of(fight([], plan=Plan())).rounds


def test_a_defender_commands_too_with_the_militia_at_its_side():
    pieces = {"R": "red: city 3000 + 100 phalanx", "B": "blue: 100 legion"}
    game = scenario("1 R B", **pieces, doctrine="chosen", at_war=("red", "blue"), turn=10)
    orders = {1: (SetPlan(1, Plan(by_hand=True)),), 2: (March(1, game.at("A1")),)}

    need = resolve(game.world, orders, game.rules, [])

    assert (need.nation, need.attacking, need.ours) == (1, False, (("Militia", 120), ("Phalanx", 100)))


def test_nobody_is_asked_to_command_for_a_rival_who_took_over_a_players_armies():
    pieces = {"R": "red: 100 legion", "B": "blue: city 3000 + 100 phalanx", "C": "red: city 3000"}
    game = scenario("1 R B . . C", **pieces, at_war=("red", "blue"), turn=10)
    game.army("blue").plan = BY_HAND

    played = play_turn(game.world, game.rules, {1: [March(1, game.at("B1"))]}, {2: Skill.EASY}, "", [])

    assert not isinstance(played, NeedsChoice)
    assert battle_of(played[1]).rounds
