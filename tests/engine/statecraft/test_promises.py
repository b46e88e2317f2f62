"""What deals may promise together, how long they run, and what prices do as the game goes on."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.deals import Deal, Grant, PactEnded, Paid, Pledge, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.loyalty import Bribe
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Decree
from hegemon_engine.rules.deals import term_of
from hegemon_engine.rules.pace import next_rise
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_renderer.words.deals import bargain
from hegemon_renderer.words.foreign_news import pact_ended
from hegemon_renderer.words.spans import plain
from tests.support.statecraft import BLUE, BOTH, GREEN, RED, agree, goods, held, powers, refused

RENT = Pledge(gold_each_turn=5 * UNIT)


@pytest.mark.parametrize(("second", "learnt"), [(1, 3), (2, 0)])
def test_the_limit_on_technologies_is_for_all_the_deals_of_a_turn(second, learnt):
    game = powers()
    roots = tuple(key for key, each in game.rules.technologies.items() if not each.requires)
    game.nation("blue").technologies = game.nation("green").technologies = roots
    one, two = (Deal(take=Pledge(technologies=keys)) for keys in (roots[:2], roots[2 : 2 + second]))
    sheets = {"blue": [Propose(RED, one.mirrored())], "green": [Propose(RED, two.mirrored())]}
    game.play(red=[Propose(BLUE, one), Propose(GREEN, two)], **sheets)
    assert len(game.nation("red").technologies) == learnt


def test_gold_under_a_cease_fire_is_paid_as_often_as_its_words_say():
    game, deal = powers(at_war=BOTH), Deal(Stance.CEASE_FIRE, RENT)
    assert "5 gold a turn for 3 turns" in plain(bargain(game.view("red"), deal, "", ()))
    agree(game, deal.treaty, RENT)
    assert game.world.pacts[0].until == game.world.relations[0].until
    turns = [game.play() for _ in range(5)]
    assert sum(len(turn.of(Paid)) for turn in turns) == term_of(game.rules, deal) == 3
    assert sum(len(turn.of(PactEnded)) for turn in turns) == 1


def test_nothing_lasting_is_promised_in_a_cease_fire_without_a_treaty():
    agree(game := powers(at_war=BOTH), Stance.CEASE_FIRE)
    assert "Add peace or a new cease-fire" in refused(game, "red", Propose(BLUE, Deal(None, RENT)))
    assert not refused(game, "red", Propose(BLUE, Deal(Stance.PEACE, RENT)))
    assert not refused(game, "red", Propose(BLUE, Deal(None, goods(gold=5))))


def test_both_sides_hear_which_pacts_a_war_ends():
    agree(game := powers(), give=RENT, take=Pledge(grants=(Grant.PASSAGE,)))
    ended = game.play(blue=[DeclareWar(RED)]).of(PactEnded)
    assert [(set(each.to), each.by_war) for each in ended] == [({RED, BLUE}, True)] * 2
    assert "ar has put an end to" in str(pact_ended(game.view("red"), *ended))
    assert not game.world.pacts


def test_a_vassal_cannot_deal_with_the_nation_that_it_is_decreed_to_attack():
    game, gift = powers(subjects={"red": ("green", "vassalage")}, at_war=("green", "blue")), Deal(give=goods(gold=9))
    assert not refused(game, "red", Propose(BLUE, gift))
    game.play(green=[Decree(RED, "war", BLUE)])
    assert "decreed war" in refused(game, "red", Propose(BLUE, gift))
    assert not refused(game, "red", Propose(GREEN, gift))


@pytest.mark.parametrize(("quarter", "bribe", "embassy"), [(0, 30, 30), (1, 45, 45), (3, 75, 75)])
def test_courting_and_spying_cost_more_in_each_quarter_of_the_game(quarter, bribe, embassy):
    game = powers()
    game.world.turn = 1
    for _ in range(quarter):
        game.world.turn = next_rise(game.view("red"))
    assert (next_rise(game.view("red")) is None) == (quarter == 3)
    game.nation("red").technologies, game.nation("red").stocks["gold"] = ("writing",), 200 * UNIT
    game.play(red=[Bribe(game.at("F1")), Spy(Mission.EMBASSY, game.at("K1"))])
    assert held(game, "red") == 200 - bribe - embassy
