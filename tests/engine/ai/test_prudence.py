"""Advice that keeps a player from harm, and what one tap may never do."""

import pytest

from hegemon_engine.ai.advice import Advice, Topic, all_accepted, bundled
from hegemon_engine.ai.statecraft.answers import answer
from hegemon_engine.ai.statecraft.opinions import holds_our_city
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Fortify, March, Task
from hegemon_engine.model.deals import Deal, Decline, Pledge, Proposal
from hegemon_engine.model.diplomacy import DeclareWar, Renounce
from hegemon_engine.model.production import Build
from hegemon_engine.model.settlers import Found
from hegemon_engine.model.subjects import Decree, Rebel, Sue
from tests.support.planning import advised, planned
from tests.support.scenario import scenario

BORDER = """
       a b c d e f g h
    1  . . . . . . . .
    2   R . . S . A . B
    3  . . . . . . . .
"""
HOME = "red: city 6000 + 100 phalanx fortified"
WAR = {"at_war": ("red", "blue"), "turn": 11}


@pytest.mark.parametrize("order", [DeclareWar(2), Decline(2), Sue(2), Rebel(2), Renounce(2), Decree(2, "war", 3)])
def test_accept_all_makes_no_war_and_ends_none(order):
    advice = [Advice("Grave", "", (order,), 90), Advice("Slight", "", (Fortify(1),), 10)]
    assert all_accepted(advice) == (Fortify(1),)


def test_a_bundle_names_the_next_matter_that_has_another_reason():
    said = [("Rome", "It is poor."), ("Ostia", "It is poor."), ("Pisa", "It is rich."), ("Capua", "It is old.")]
    [item] = bundled((Topic.QUEUES, Advice(title, reason, (), 40)) for title, reason in said)
    assert item.reason == "Rome. It is poor. Also: Pisa, and 1 more."


@pytest.mark.parametrize(("garrison", "called_off"), [("2000 phalanx fortified", True), ("10 warrior", False)])
def test_a_standing_attack_is_called_off_once_it_is_hopeless(garrison, called_off):
    game = scenario(BORDER.replace("S", "."), R=HOME, A="red: 300 legion", B=f"blue: city 3000 + {garrison}", **WAR)
    army = next(each for each in game.nation("red").armies.values() if each.tile == game.at("F2"))
    army.task, army.target = Task.MARCH, game.at("H2")
    assert (Fortify(army.id) in advised(game)) == called_off


@pytest.mark.parametrize("counsel", [advised, planned])
def test_a_settler_within_an_enemys_march_goes_home(counsel):
    game = scenario(BORDER, R=HOME, S="red: 1000 settler", A="blue: 300 legion", B="blue: city 3000", **WAR)
    assert March(2, game.at("A2")) in counsel(game)
    assert not counsel(game, Found)


def test_a_player_outnumbered_in_war_is_advised_to_raise_troops_and_not_to_sue():
    game = scenario(BORDER.replace("S", "."), R=HOME, A="blue: 3000 legion", B="blue: city 30000", **WAR)
    assert any(key in game.rules.troops for order in advised(game, Build) for key in order.items)
    assert not advised(game, Sue)


def test_a_grudge_is_for_a_city_stormed_whatever_it_is_called():
    game = scenario(BORDER, R=HOME, S="red: city 2000", A="blue: 900 legion", B="blue: city 3000", **WAR)
    game.world.cities[game.at("H2")].name = game.rules.civilizations[game.nation("red").civilization].cities[-1]
    assert not holds_our_city(game.view("red"), game.id("blue"))
    game.play(blue=[March(1, game.at("D2"))])
    game.world.cities[game.at("D2")].name = "Elsewhere"
    assert holds_our_city(game.view("red"), game.id("blue"))


def answered(leader, deal):
    game = scenario(BORDER.replace("S", ".").replace("A", "."), R=HOME, B="blue: city 3000", turn=11)
    game.nation("red").civilization, game.nation("red").stocks["gold"] = leader, 1000 * UNIT
    return answer(game.view("red"), Proposal(game.id("blue"), game.id("red"), deal, 14)).reason


def test_leaders_refuse_in_their_own_manner_and_say_what_would_not_pay():
    promise = Deal(give=Pledge(gold_each_turn=20 * UNIT), take=Pledge(goods=(("gold", 40 * UNIT),)))
    fierce, studious = answered("aztecs", promise), answered("babylonians", promise)
    assert fierce.startswith("Do not try our patience. Promises and favours do not buy that.")
    assert studious.startswith("Our scholars have weighed it. Promises")
