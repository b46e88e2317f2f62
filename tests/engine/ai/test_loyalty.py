"""Rivals court free cities, keep their own, and decide incidents."""

from msgspec.structs import replace

from hegemon_engine.ai.strength import dangers
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.ambitions import Challenge
from hegemon_engine.model.armies import March
from hegemon_engine.model.incidents import Decide, Dilemma
from hegemon_engine.model.loyalty import Aid, Bribe, Court, CourtingOrder, Quest
from hegemon_engine.model.production import Build
from tests.support.planning import advised, planned, play
from tests.support.scenario import scenario

VALLEY = """
       a b c d e f g h
    1  f f . . . . . .
    2   f R . . . . F .
    3  f f . . . . . .
    """
HOME = "red: city 6000 + 200 phalanx fortified"
TOWN = "free: city 2000 + 100 warrior fortified"


def valley(home=HOME, town=TOWN, gold=150, civilization="babylonians", **terms):
    game = scenario(VALLEY, R=home, F=town, turn=10, **terms)
    game.nation("red").civilization, game.nation("red").stocks["gold"] = civilization, gold * UNIT
    return game


def test_a_gentle_leader_wins_a_free_city_without_a_battle():
    events = play(game := valley(), 8)
    assert game.owner("G2") == "red"
    assert "Battle" not in events


def test_an_army_in_its_grounds_wins_it_for_less_gold():
    game = valley(f"{HOME}, 200 legion")
    turns = [game.play(red=planned(game)) for _ in range(6)]
    assert [event.claim for turn in turns for event in turn.events if type(event).__name__ == "CityWentOver"] == [
        "command"
    ]


def test_a_warlike_leader_storms_it_unless_gold_is_plentiful_or_honours_are_at_stake():
    def warlike(gold):
        return valley(f"{HOME}, 400 legion", gold=gold, civilization="germans")

    assert "CityCaptured" in play(warlike(100), 3)
    assert planned(warlike(100), CourtingOrder) == []
    assert planned(warlike(1000), CourtingOrder)
    game = warlike(100)
    game.world.challenges = (Challenge("beloved", 1, (game.id("red"),)),)
    assert planned(game, CourtingOrder)


def test_a_player_is_advised_to_court_a_free_city():
    assert Bribe(valley().at("G2")) in advised(valley(), Bribe)


def test_a_free_garrison_threatens_nobody():
    drawing = VALLEY.replace("R . . . . F", "R . . F . .")
    assert dangers(scenario(drawing, R=HOME, F="free: city 9000 + 900 legion").view("red")) == {}


def test_goods_are_sent_for_a_quest_only_if_they_can_be_spared():
    game = valley(quests=True)
    tile = game.at("G2")
    for amount, orders in ((5, [Aid(tile)]), (15, [])):
        game.world.quests = {tile: Quest("goods", 15, amount, "food", asked=(game.id("red"),))}
        assert planned(game, Aid) == orders


def test_a_guard_is_sent_for_a_quest():
    game = valley(f"{HOME}, 200 legion", gold=0, quests=True)
    game.world.quests = {game.at("G2"): Quest("guard", 15, 100, asked=(game.id("red"),))}
    play(game, 3)
    assert game.loyalty("red", "G2") > -10


def test_a_wavering_city_gets_troops_and_a_bribe_and_stays():
    game = valley(f"{HOME}, 400 legion", "red: city 4000 red=5 blue=60 + 100 warrior fortified")
    game.play()
    assert game.city("G2").leaning == game.id("blue")
    assert Bribe(game.at("G2")) in advised(game, Bribe)
    assert game.at("G2") in [order.tile for order in planned(game, March)]
    play(game, 4)
    assert game.owner("G2") == "red"


def test_a_city_that_prefers_another_keeps_enough_soldiers_to_hold_it():
    game = valley(town="red: city 8000 red=-5 blue=60 + 400 legion fortified", at_war=("red", "blue"))
    game.play()
    assert planned(game, March) == []


def test_families_are_won_back_and_given_what_they_wish_for():
    game = valley(town="red: city 4000 red=30 house=Thorn/peace/blue/50 house=Ash/walls + 100 phalanx fortified")
    game.nation("red").technologies = ("masonry",)
    game.nation("red").stocks["wood"] = 500 * UNIT
    game.world.turn = 60 - game.at("G2") % 6
    assert planned(game, Court) == [Court(game.at("G2"), "Thorn")]
    assert Build(game.at("G2"), ("city_walls",)) in planned(game, Build)


def test_an_incident_is_decided_by_what_can_be_paid():
    choices = []
    for gold in (500, 0):
        game = valley(gold=gold, chance=True)
        fever = game.rules.incidents["fever"]
        game.rules = replace(game.rules, incidents={"fever": replace(fever, options=fever.options[:2])})
        game.nation("red").dilemma = Dilemma("fever", game.at("B2"), 6)
        choices += planned(game, Decide)
        assert advised(game, Decide) == choices[-1:]
    assert choices == [Decide(1), Decide(0)]


def test_a_rich_rival_courts_two_cities_at_once():
    def courted(gold):
        game = scenario(VALLEY.replace("f R . . . . F .", "F . . R . . . G"), R=HOME, F=TOWN, G=TOWN, turn=10)
        game.nation("red").civilization, game.nation("red").stocks["gold"] = "babylonians", gold * UNIT
        return {order.city for order in planned(game, Bribe)}

    assert len(courted(150)) == 1
    assert len(courted(1000)) == 2


def test_an_ambition_to_win_cities_over_is_advised_even_from_the_reserve():
    game = valley(gold=45)
    game.world.turn = 12
    game.world.challenges = ()
    assert advised(game, CourtingOrder) == []
    game.world.challenges = (Challenge("beloved", 1, (game.id("red"),)),)
    assert advised(game, CourtingOrder)
