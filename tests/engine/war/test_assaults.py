"""What a siege is reckoned to do is what it does."""

from msgspec.structs import replace

from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.assaults import best_machine, siege_odds
from hegemon_engine.rules.odds import odds
from tests.support.scenario import scenario

WAR = ("red", "blue")


def test_the_odds_foretold_for_each_turn_of_a_siege_are_those_shown_when_it_comes():
    ours, theirs = "red: 700 legion, 100 ram", "blue: city 2000 city_walls + 400 phalanx fortified"
    game = scenario("1  R . A C", R="red: city 9000", A=ours, C=theirs, at_war=WAR, pace=1)
    city, shown = game.at("D1"), []
    game.nation("red").stocks["food"] = game.nation("blue").stocks["food"] = 10**6
    game.nation("blue").policies = replace(game.nation("blue").policies, building="off")
    foretold = siege_odds(game.view("red"), game.army("red"), city)
    for orders in ([Besiege(1, city)], [], []):
        game.play(red=orders)
        shown.append(odds(game.view("red"), game.army("red"), city))
    assert foretold[0] < foretold[-1]
    assert all(abs(a - b) <= 2 for a, b in zip(foretold, shown, strict=True))


def test_the_machine_proposed_is_the_best_that_the_nation_knows():
    game = scenario("1  R .", R="red: city 3000")
    assert best_machine(game.view("red")) == "ram"
    game.nation("red").technologies += ("masonry", "construction")
    assert best_machine(game.view("red")) == "siege_tower"
