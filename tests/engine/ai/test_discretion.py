"""A rival is not held off by trifles, and its answers tell little."""

import pytest

from hegemon_engine import Entrant, Setup, load_ruleset, new_game
from hegemon_engine.ai.planner import plan
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.deals import Deal, Grant, Pact, Pledge, Propose
from hegemon_engine.model.diplomacy import DeclareWar, DiplomaticOrder, Renounce, Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.model.subjects import Bond, Rebel, Sue
from hegemon_engine.rules.mail import with_mail
from hegemon_engine.systems.treaties import relate
from tests.engine.ai.test_answers import HOME, ask, court, goods, menaced, rate

RED, BLUE = 1, 2


def fierce(home=HOME):
    game = court(home)
    rules = game.rules
    game.nation("red").civilization = max(rules.playable, key=lambda key: rules.civilizations[key].temper.aggression)
    return game


def toward_blue(orders):
    return [order for order in orders if isinstance(order, DiplomaticOrder) and order.nation == BLUE]


def about_to(kind):
    if kind is Rebel:
        return court(subjects={"red": ("blue", "vassalage")})
    if kind is Sue:
        return menaced(at_war=("red", "blue"))
    if kind is Renounce:
        relate((game := court()).world, (RED, BLUE), Stance.ALLIANCE, 1)
        rate(game, "blue", reputation=-90)
        return game
    game = fierce(f"{HOME} + 3000 legion")
    for _ in range(8):
        if DeclareWar(BLUE) in (orders := plan(game.view("red"), Skill.HARD)):
            break
        game.play(red=list(orders))
    return game


@pytest.mark.parametrize("kind", [DeclareWar, Rebel, Sue, Renounce])
def test_neither_junk_nor_a_trifle_stays_its_hand(kind):
    game = about_to(kind)
    for give, take in ((Pledge(), goods(gold=999)), (goods(gold=1), Pledge()), (goods(gold=1), goods(food=5))):
        reply, sheets = ask(game, give, take), {BLUE: [Propose(RED, Deal(None, give, take))]}
        assert toward_blue(plan(with_mail(game.view("red"), sheets), Skill.HARD, [reply.order])) == [kind(BLUE)]


def test_a_deal_that_it_took_at_a_real_price_does_stay_its_hand():
    game = about_to(Rebel)
    reply, sheets = ask(game, goods(gold=100)), {BLUE: [Propose(RED, Deal(give=goods(gold=100)))]}
    assert reply.verdict == "accept"
    assert toward_blue(plan(with_mail(game.view("red"), sheets), Skill.HARD, [reply.order])) == [reply.order]


@pytest.mark.parametrize("trifle", [goods(gold=1), Pledge(gold_each_turn=UNIT), Pledge(grants=(Grant.PASSAGE,))])
def test_it_spurns_a_trifle_alike_with_an_army_ready_and_with_none(trifle):
    reply = ask(fierce(f"{HOME} + 3000 legion"), trifle)
    assert reply.verdict == "decline"
    assert ask(fierce(), trifle) == reply


def test_the_most_that_it_will_sell_is_a_secret_share_of_its_stock():
    game, limits = court(), set()
    for caprice in range(8):
        game.nation("red").caprice = caprice
        lots = range(30, 75, 5)
        limits.add(max(lot for lot in lots if ask(game, goods(gold=300), goods(food=lot)).verdict == "accept"))
    assert len(limits) > 2
    assert limits <= set(range(35, 70, 5))


def test_each_nation_of_each_game_has_a_caprice_of_its_own():
    rules, setup = load_ruleset("realms"), Setup((Entrant(),) * 2)
    worlds = [new_game(rules, setup, secret) for secret in (b"one", b"two")]
    assert len({nation.caprice for world in worlds for nation in world.players()}) == 4


def test_a_demand_to_kneel_does_not_tell_what_it_could_pay():
    demand = Pledge(goods=goods(food=99).goods, submits=Bond.TRIBUTE)
    games = [court(stocks={"food": held}, at_war=("red", "blue")) for held in (98, 100)]
    for game in games:
        rate(game, "blue", score=500)
    assert ask(games[0], take=demand) == ask(games[1], take=demand)


@pytest.mark.parametrize("side", ["give", "take"])
def test_only_an_embassy_gets_an_answer_that_tells_what_it_knows(side):
    game, terms = court(), {"take": goods(gold=25), side: Pledge(technologies=("pottery",))}
    ignorant = ask(game, **terms)
    game.nation("red").technologies = ("pottery",)
    assert ask(game, **terms) == ignorant
    game.world.pacts = (Pact(RED, BLUE, Grant.EMBASSY),)
    assert ask(game, **terms) != ignorant


def test_it_takes_no_more_lessons_than_a_turn_has_room_for():
    game = court()
    roots = tuple(key for key, each in game.rules.technologies.items() if not each.requires)
    first, second = ask(game, Pledge(technologies=roots[:3])), Pledge(technologies=roots[3:4])
    assert first.verdict == ask(game, second, sender="green").verdict == "accept"
    assert ask(game, second, sender="green", given=[first.order]).verdict == "decline"


def test_its_counter_offer_stands_for_as_long_as_it_says():
    game, offer = court(stocks={"food": 30}), Deal(None, goods(gold=3), goods(food=10))
    reply = ask(game, offer.give, offer.take)
    game.play(red=[reply.order], blue=[Propose(RED, offer)])
    assert toward_blue(plan(game.view("red"), Skill.NORMAL)) == []


def test_goods_that_it_has_no_use_for_are_declined_and_not_demanded():
    assert ask(court(stocks={"wood": 900}), goods(wood=300), goods(gold=12)).verdict == "decline"
