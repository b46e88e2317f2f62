import pytest

from hegemon_engine.model.production import Build
from hegemon_engine.rules.forecast import forecast
from hegemon_renderer.words.cities import estimate, projects, race
from tests.support.domestic import two_cities


@pytest.mark.parametrize(("ruleset", "item"), [("epochs", "warrior"), ("realms", "levy"), ("realms", "farm")])
def test_what_is_offered_for_this_turn_is_finished_this_turn(ruleset, item):
    game = two_cities(ruleset=ruleset)
    outlook, rome = forecast(game.view("red")), game.at("B2")
    assert estimate(outlook, outlook.cities[rome], [item]) == "this turn"
    turn = game.play(red=[Build(rome, (item,))])
    assert any(event.kind == "built" and (event.city, event.item) == (rome, item) for event in turn.events)


def test_an_item_says_what_it_waits_for():
    game = two_cities(ruleset="realms")
    game.city("B2").queue = ("city_walls", "farm")
    outlook = forecast(game.view("red"))
    walls, farm = projects(outlook, outlook.cities[game.at("B2")])
    assert walls.due.startswith("waits for")
    assert walls.due.endswith("more stone")
    assert farm.due == "after that"


def test_a_race_counts_the_rivals_who_have_reached_the_wonders_era():
    view = two_cities().view("red")
    assert race(view, "colossus").startswith("1 rival")
    assert race(view, "apollo_program") == "No rival has reached its era yet."
