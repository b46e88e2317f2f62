"""Rivals work and claim land, change government with care, and race for wonders and space."""

from msgspec.structs import replace

from hegemon_engine.ai.planner import advise
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Task
from hegemon_engine.model.cities import SetFocus
from hegemon_engine.model.game import Skill
from hegemon_engine.model.nations import ChangeGovernment, Rates, SetPolicy, SetRates
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.research import Research
from hegemon_engine.model.settlers import Found, Gather, Improve
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.research import path_to
from tests.support.planning import advised, planned
from tests.support.scenario import scenario

PLAIN = """
       a b c d e f g h i j k
    1  . . ^ . . . . . . . .
    2  . C . . . D . . . f .
    3  . h . . . . . . . . .
    """
WOODS = """
       a b c d e f g h
    1  f f . . f f . .
    2   f C . . f D . .
    3  f ~ . . f . . .
    """
GUARD = "100 phalanx fortified"
SHIP = ("space_flight", "plastics", "robotics")


def realm(drawing=PLAIN, capital=4000, **terms):
    guard = "100 levy fortified"
    cities = {"C": f"red: city {capital} + 1000 settler + {guard}", "D": f"red: city 1000 + {guard}"}
    return scenario(drawing, ruleset="realms", **cities, **terms)


def woods(capital="", **terms):
    return scenario(WOODS, C=f"red: city 5000 {capital} + {GUARD}", D=f"red: city 4000 + {GUARD}", **terms)


def test_a_settler_plants_a_forest_for_a_town_without_wood_before_it_founds_a_city():
    game = realm(PLAIN.replace("^", "."))
    assert [order.improvement for order in planned(game, Improve)] == ["plant"]
    assert planned(game, Improve, Skill.EASY) == []


def test_a_settler_digs_a_mine_where_stone_is_scarce_and_wood_is_not():
    game = realm(PLAIN.replace(".", "f"))
    assert planned(game, Improve) == [Improve(1, game.at("C1"), "mine")]


def test_a_settler_takes_more_people_from_a_city_that_has_stopped_growing():
    for people, gathered in ((10000, [Gather(1, 1000)]), (5000, [])):
        game = scenario(PLAIN.replace("D", "."), C=f"red: city {people} + 1000 settler + {GUARD}")
        assert planned(game, Found)
        assert planned(game, Gather) == gathered


def test_a_hard_rival_takes_its_workers_off_the_fields_to_claim_land_in_the_middle_of_the_game():
    def claims(skill, turn):
        game = scenario(PLAIN.replace("D", "."), C=f"red: city 5000 + 1000 settler + {GUARD}", turn=turn)
        armies = game.nation("red").armies
        armies[1] = replace(armies[1], task=Task.AUTOMATE, target=game.at("C1"), subject="mine")
        return [order.improvement for order in planned(game, Improve, skill)]

    assert claims(Skill.HARD, 32) == ["outpost"]
    assert claims(Skill.HARD, 16) == claims(Skill.NORMAL, 32) == []


def test_a_change_of_government_names_its_anarchy_and_waits_until_the_treasury_can_bear_it():
    game = woods("colosseum city_walls barracks temple", turn=3, pace=5)
    game.nation("red").technologies, game.nation("red").stocks["gold"] = ("republic",), 500 * UNIT
    (item,) = (each for each in advise(draft_of(game.view("red"))) if ChangeGovernment("republic") in each.orders)
    assert item.reason.endswith("after a turn of Anarchy.")
    game.nation("red").stocks["gold"] = 20 * UNIT
    assert advised(game, ChangeGovernment) == []


def test_a_city_works_its_hardest_for_a_wonder_and_no_longer():
    game = woods()
    game.city("B2").queue = ("pyramids",)
    game.city("F2").focus = "industry"
    assert planned(game, SetFocus) == [SetFocus(game.at("B2"), "industry"), SetFocus(game.at("F2"), "")]


def test_research_makes_for_the_ship_once_it_is_near():
    game = woods(turn=30)
    game.nation("red").technologies = tuple(path_to(game.rules, game.nation("red"), "space_flight")[:-10])
    assert planned(game, Research) == [Research("space_flight")]


def test_work_on_a_lesser_wonder_is_turned_to_the_space_race():
    game = woods(turn=30, pace=5)
    game.nation("red").technologies = (*SHIP, "masonry")
    city = game.city("B2")
    city.queue, city.progress, city.governors_choice = ("great_wall",), 280 * UNIT, False
    assert Build(city.tile, ("apollo_program", "great_wall")) in planned(game, Build)


def racing():
    game = woods("apollo_program", turn=30, pace=5)
    game.nation("red").technologies, game.nation("red").stocks["gold"] = SHIP, 1400 * UNIT
    game.city("B2").queue, game.city("F2").queue = ("module",), ("barracks",)
    return game


def test_gold_goes_to_the_ship_before_anything_cheaper():
    assert [order.item for order in planned(racing(), Buy)] == ["module"]


def test_a_hard_rival_taxes_for_its_ship_and_then_recalls_the_steward():
    game = racing()
    assert planned(game, SetRates) == []
    assert planned(game, SetRates, Skill.HARD) == [SetRates(Rates(100, 0, 0))]
    game = woods()
    game.nation("red").policies = replace(game.nation("red").policies, steward="off")
    assert SetPolicy("steward", "on") in planned(game, SetPolicy, Skill.HARD)
