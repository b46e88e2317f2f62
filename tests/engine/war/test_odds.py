"""The odds shown before an attack."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March
from hegemon_engine.rules.battle import Side, fight
from hegemon_engine.rules.odds import chance, matchup, odds
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.scenario import scenario

WAR = ("red", "blue")


def shown(game, label="B1"):
    return odds(game.view("red"), game.army("red"), game.at(label))


@pytest.mark.parametrize(
    ("attack", "volley", "answer"), [(70, 0, 0), (100, 0, 0), (127, 0, 0), (90, 14, 0), (150, 0, 30)]
)
def test_the_odds_are_within_three_points_of_every_stroke_of_luck(attack, volley, answer):
    rules = load_ruleset("epochs").battle
    sides = Side(attack * UNIT, volley * UNIT), Side(100 * UNIT, answer * UNIT)
    lucks = range(-rules.luck, rules.luck + 1)

    wins = sum(fight(rules, sides, ((1,), (0,)), (a, b)).holding == {0} for a in lucks for b in lucks)

    assert chance(rules, *sides) == pytest.approx(100 * wins / len(lucks) ** 2, abs=3)


@pytest.mark.parametrize(
    ("ruleset", "red", "blue"),
    [
        ("epochs", "300 legion veteran, 50 artillery", "city 1000 city_walls + 100 phalanx veteran fortified on hills"),
        ("realms", "200 archer, 30 cavalry", "city 1000 moat castle + 100 pikemen, 20 wizard"),
    ],
)
def test_the_ratings_shown_are_those_that_fight_and_add_up(ruleset, red, blue):
    game = scenario("1 R B .", R=f"red: {red}", B=f"blue: {blue}", at_war=WAR, ruleset=ruleset, fog="dark")
    sides = matchup(game.view("red"), game.army("red"), game.at("B1"))

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    assert [side.rating // UNIT for side in sides] == [side.rating for side in battle.sides]
    assert all(side.rating == sum(line.amount for line in side.lines) for side in sides)


def test_an_empty_city_in_sight_is_a_certainty():
    assert shown(scenario("1 R B", R="red: 1 warrior", B="blue: city 1000", at_war=WAR)) == 100


def test_a_city_out_of_sight_has_no_odds():
    game = scenario("1 R . . . . B", R="red: 100 legion", B="blue: city 1000", at_war=WAR, fog="rumour")

    assert shown(game, "F1") is None


@pytest.mark.parametrize(
    ("red", "blue", "at_war"),
    [
        ("100 legion", "100 warrior", ()),
        ("1000 settler", "100 warrior", WAR),
        ("100 frigate", "100 warrior", WAR),
        ("100 legion", "100 frigate", WAR),
    ],
)
def test_there_are_no_odds_where_there_can_be_no_attack(red, blue, at_war):
    assert shown(scenario("1 R B", R=f"red: {red}", B=f"blue: {blue}", at_war=at_war)) is None
