"""How a rival answers an offer, and that it cannot be milked."""

import pytest
from msgspec.structs import replace

from hegemon_engine.ai.planner import plan
from hegemon_engine.ai.statecraft.answers import answer
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import Deal, Decline, Grant, Pledge, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.model.production import Build
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.deals import acceptance, offer_from
from hegemon_engine.rules.mail import with_mail
from hegemon_engine.rules.research import technology_cost
from tests.support.planning import advised, planned
from tests.support.scenario import scenario

BORDER = """
       a b c d e f g h i j k
    1  f f . . . . . . . . .
    2   f R . . A . . B . . G
    3  f f . . . . . . . . .
    """
HOME = "red: city 6000 + 200 phalanx fortified"


def court(home=HOME, army="blue: 10 warrior", stocks=None, **terms):
    game = scenario(BORDER, R=home, A=army, B="blue: city 3000", G="green: city 3000", turn=21, **terms)
    for colour in ("red", "blue", "green"):
        game.nation(colour).stocks = {"gold": 400 * UNIT, "food": 100 * UNIT, "wood": 100 * UNIT}
    game.nation("red").stocks |= {good: amount * UNIT for good, amount in (stocks or {}).items()}
    return game


def rate(game, colour, **standing):
    game.world.standings[game.id(colour)] = replace(game.world.standings[game.id(colour)], **standing)


def menaced(**terms):
    game = court(army="blue: 2000 legion", **terms)
    rate(game, "blue", score=500)
    return game


def goods(**amounts):
    return Pledge(goods=tuple((good, amount * UNIT) for good, amount in amounts.items()))


def ask(game, give=None, take=None, treaty=None, sender="blue", given=()):
    """Red's answer to the sender, who would give `give` and take `take`."""
    order = Propose(game.id("red"), Deal(treaty, give or Pledge(), take or Pledge()))
    view = with_mail(game.view("red"), {game.id(sender): [order]})
    return answer(view, offer_from(view, game.id(sender)), given)


def least_price(game, take):
    return next(gold for gold in range(1, 400) if ask(game, goods(gold=gold), take).verdict == "accept")


def test_a_gift_and_a_good_price_are_accepted_and_an_insult_is_declined():
    game = court(stocks={"food": 30})
    assert ask(game, goods(gold=5)).verdict == "accept"
    assert ask(game, goods(gold=30), goods(food=10)).verdict == "accept"
    assert ask(game, goods(wood=1), goods(gold=150)).verdict == "decline"


def test_a_near_miss_gets_a_counter_offer_that_is_struck_if_taken():
    game = court(stocks={"food": 30})
    reply = ask(game, goods(gold=3), goods(food=10))
    assert reply.verdict == "counter"
    turn = game.play(red=[reply.order], blue=[Propose(game.id("red"), reply.order.deal.mirrored())])
    assert [type(event).__name__ for event in turn.events].count("DealMade") == 2


def test_an_offer_of_an_earlier_turn_is_not_haggled_over():
    game = court(stocks={"food": 30})
    game.play(blue=[Propose(game.id("red"), Deal(None, goods(gold=1), goods(food=10)))])
    assert [order.nation for order in planned(game, Decline)] == [game.id("blue")]


def test_the_words_do_not_tell_what_it_lacks_from_what_it_will_not_give():
    offer = goods(wood=1), goods(gold=150)
    assert ask(court(stocks={"gold": 0}), *offer) == ask(court(stocks={"gold": 900}), *offer)


def test_an_ill_name_pays_more_and_a_team_mate_less():
    prices = []
    for terms, reputation in (({"teams": ("red", "blue")}, 0), ({}, 0), ({}, -20)):
        rate(game := court(**terms), "blue", reputation=reputation)
        prices.append(least_price(game, Pledge(gold_each_turn=5 * UNIT)))
    assert prices[0] < prices[1] < prices[2]


@pytest.mark.parametrize("held", [40, 100, 400])
def test_buying_in_two_lots_is_no_cheaper_and_selling_back_loses(held):
    whole = least_price(court(stocks={"food": held}), goods(food=20))
    halves = sum(least_price(court(stocks={"food": left}), goods(food=10)) for left in (held, held - 10))
    assert halves >= whole
    assert ask(court(stocks={"food": held - 20}), goods(food=20), goods(gold=whole)).verdict != "accept"


def test_promises_maps_and_grants_buy_no_goods():
    words = Pledge(gold_each_turn=40 * UNIT, grants=tuple(Grant))
    assert ask(court(), words, goods(food=5)).verdict != "accept"


def test_gold_each_turn_buys_an_embassy_only_from_a_nation_that_keeps_its_word():
    game, offer = court(), (Pledge(gold_each_turn=5 * UNIT), Pledge(grants=(Grant.EMBASSY,)))
    assert ask(game, *offer).verdict == "accept"
    rate(game, "blue", reputation=-15)
    assert ask(game, *offer).verdict != "accept"


def test_a_technology_that_it_nearly_has_is_worth_nothing():
    game, offer = court(), (Pledge(technologies=("pottery",)), goods(gold=1))
    red = game.nation("red")
    red.goal = "pottery"
    assert ask(game, *offer).verdict == "accept"
    red.science = technology_cost(game.world.terms, red, "pottery") - 1
    assert ask(game, *offer).verdict != "accept"


def test_the_same_goods_are_not_promised_twice():
    game, offer = court(), (goods(gold=100), goods(food=40))
    first = ask(game, *offer)
    assert first.verdict == ask(game, *offer, sender="green").verdict == "accept"
    assert ask(game, *offer, sender="green", given=[first.order]).verdict == "decline"


def test_a_demand_is_paid_only_from_fear_and_only_once():
    assert ask(court(), take=goods(gold=100)).verdict == "decline"
    reply = ask(game := menaced(), take=goods(gold=100))
    assert reply.order.deal == Deal(give=Pledge(gold_each_turn=10 * UNIT))
    game.play(red=[reply.order], blue=[Propose(game.id("red"), reply.order.deal.mirrored())])
    rate(game, "blue", score=500)
    assert ask(game, take=Pledge(gold_each_turn=UNIT)).verdict == "decline"


def test_it_kneels_only_when_its_capital_could_be_taken():
    game = court(at_war=("red", "blue"))
    rate(game, "blue", score=500)
    assert ask(game, take=Pledge(submits=Bond.TRIBUTE)).verdict == "decline"
    assert ask(menaced(at_war=("red", "blue")), take=Pledge(submits=Bond.TRIBUTE)).verdict == "accept"


def test_a_winner_names_a_price_for_peace_and_fights_on_meanwhile():
    game = court(f"{HOME}, 2000 legion", at_war=("red", "blue"))
    game.world.relations = tuple(replace(each, since=20) for each in game.world.relations)
    reply = ask(game, treaty=Stance.PEACE)
    assert reply.verdict == "counter"
    assert reply.order.deal.take.goods
    orders = plan(game.view("red"), Skill.NORMAL, [reply.order])
    marches = (order.tile for order in orders if isinstance(order, March))
    assert any(game.world.grid.distance(tile, game.at("H2")) <= 1 for tile in marches)


@pytest.mark.parametrize("skill", Skill)
def test_the_deadline_gives_the_same_answer_at_every_skill(skill):
    game = court(stocks={"food": 30})
    for price in (goods(gold=30), goods(gold=3), goods(wood=1)):
        sheet = [Propose(game.id("red"), Deal(None, price, goods(food=10)))]
        view = with_mail(game.view("red"), {game.id("blue"): sheet})
        assert plan(view, skill)[0] == ask(game, price, goods(food=10)).order


def test_orders_already_given_are_kept():
    game = court()
    given = (Build(game.at("B2"), ("warrior",)),)
    assert plan(game.view("red"), Skill.NORMAL, given)[:1] == given


def test_a_player_is_advised_to_take_a_good_offer():
    game = court()
    game.play(blue=[Propose(game.id("red"), Deal(None, goods(gold=90), goods(wood=10)))])
    assert acceptance(game.world.proposals[0]) in advised(game, Propose)
