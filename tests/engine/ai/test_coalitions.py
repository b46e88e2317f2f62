"""Whom rivals league against, bear a grudge and bully."""

from msgspec.structs import replace

from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.skill_levels import TALENTS
from hegemon_engine.ai.war.objectives import appetite
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import Deal, Pledge, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.rules.draft import draft_of
from tests.engine.ai.test_answers import HOME, court, rate
from tests.engine.ai.test_statecraft import offers_to_blue, over
from tests.support.planning import planned


def scored(game, **scores):
    for colour, score in scores.items():
        rate(game, colour, score=score)
    return game


def wish(game, colour, skill=Skill.NORMAL):
    return appetite(Counsel(draft_of(game.view("red")), TALENTS[skill], ruling=True), game.id(colour))


def test_a_runaway_lead_draws_the_wish_for_war_from_the_others_but_easy_rivals_miss_it():
    level, led = (scored(court(), red=100, blue=100, green=score) for score in (100, 125))
    assert wish(led, "green") > wish(level, "green")
    assert wish(led, "blue") < wish(level, "blue")
    assert wish(led, "green", Skill.EASY) < wish(level, "green", Skill.EASY)


def test_an_alliance_is_offered_against_a_runaway_and_never_to_it():
    game = scored(court(), red=100, blue=100, green=150)
    alliances = {order.nation for order in over(game, range(20, 40), Propose) if order.deal == Deal(Stance.ALLIANCE)}
    assert alliances == {game.id("blue")}
    assert Deal(Stance.ALLIANCE) not in offers_to_blue(scored(court(), red=100, blue=100, green=100))


def test_even_a_mild_leader_makes_war_on_a_spaceship_that_it_can_reach_in_time():
    for arrives, orders in ((25, [DeclareWar(2)]), (22, [])):
        game = court(f"{HOME}, 400 legion", allied=("red", "blue"))
        game.nation("red").civilization = "indians"
        rate(game, "blue", ship_arrives=arrives)
        assert planned(game, DeclareWar) == orders


def test_a_nation_with_a_ship_in_flight_calls_its_army_to_the_capital():
    game = court(army="red: 800 legion", at_war=("red", "blue"))
    assert game.at("B2") not in [order.tile for order in planned(game, March)]
    rate(game, "red", ship_arrives=25)
    assert [order.tile for order in planned(game, March)] == [game.at("B2")]


def test_a_nation_that_began_the_last_war_is_the_likelier_to_be_attacked():
    game = scored(court(at_war=("red", "blue")), red=100, blue=100, green=100)
    game.world.relations = tuple(replace(each, stance=Stance.PEACE, aggressor=2) for each in game.world.relations)
    assert wish(game, "blue") > wish(game, "green")


def test_only_a_fierce_leader_with_an_army_at_hand_demands_gold():
    def demands(civilization, army):
        game = scored(court(army=army, at_war=("red", "green")), red=100, blue=80, green=100)
        game.nation("red").civilization = civilization
        return [deal for deal in offers_to_blue(game, range(30, 40)) if deal.give == Pledge() != deal.take]

    assert [deal.take.gold_each_turn > 0 for deal in demands("romans", "red: 400 legion")] == [True]
    assert demands("romans", "red: 10 warrior") == demands("indians", "red: 400 legion") == []
