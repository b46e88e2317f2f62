"""Rivals' offers, allies, subjects and spies."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import Deal, Grant, Pact, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce, Stance, Summons
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Decree, Rebel, Sue
from hegemon_engine.ruleset.statecraft import Mission
from tests.engine.ai.test_answers import HOME, court, menaced, rate
from tests.support.planning import advised, planned

WAR = ("red", "blue")


def over(game, turns, kind):
    """What red would order in each of these turns, were nothing to change."""
    found = []
    for game.world.turn in turns:
        found += planned(game, kind)
    return found


def offers_to_blue(game, turns=range(20, 40)):
    return [order.deal for order in over(game, turns, Propose) if order.nation == game.id("blue")]


def test_a_neighbour_hears_at_most_one_offer_in_ten_turns():
    game = court(stocks={"food": 0, "wood": 0})
    assert 1 <= len(offers_to_blue(game)) <= 2


def test_it_offers_to_buy_what_it_is_short_of():
    (deal,) = offers_to_blue(court(stocks={"wood": 0}), range(30, 40))
    assert [good for good, _ in (*deal.give.goods, *deal.take.goods)] == ["gold", "wood"]


def test_it_offers_to_swap_technologies_with_a_nation_whose_learning_it_knows():
    game = court()
    game.world.pacts = (Pact(game.id("blue"), game.id("red"), Grant.EMBASSY),)
    game.nation("red").technologies, game.nation("blue").technologies = ("pottery",), ("masonry", "bronze_working")
    deal = offers_to_blue(game)[0]
    assert deal.give.technologies == ("pottery",)
    assert deal.take.technologies[0] in game.nation("blue").technologies


def test_it_offers_maps_early_in_the_dark():
    game = court(fog="dark")
    game.world.pacts = (Pact(game.id("blue"), game.id("red"), Grant.EMBASSY),)
    assert [deal.take.grants for deal in offers_to_blue(game, range(1, 27))][-1:] == [(Grant.MAPS,)]


def test_it_asks_for_passage_through_a_nation_between_it_and_its_enemy():
    game = court(at_war=("red", "green"))
    assert [deal.take.grants for deal in offers_to_blue(game, range(30, 40))] == [(Grant.PASSAGE,)]


def test_a_frightened_leader_asks_for_a_cease_fire():
    game = menaced(at_war=WAR, victory="destruction")
    assert offers_to_blue(game, range(20, 25)) == [Deal(Stance.CEASE_FIRE), Deal(Stance.PEACE)]


def test_it_sues_when_hopeless_but_not_to_a_destroyer():
    assert planned(menaced(at_war=WAR), Sue) == [Sue(2)]
    assert planned(menaced(at_war=WAR, victory="destruction"), Sue) == []
    assert planned(court(at_war=WAR), Sue) == []


def test_it_calls_its_ally_when_attacked():
    game = court(at_war=WAR, allied=("red", "green"))
    game.world.relations = tuple(replace(each, since=21, aggressor=2) for each in game.world.relations)
    assert planned(game, CallAlly) == [CallAlly(game.id("green"), game.id("blue"))]


def test_a_peaceful_leader_defends_an_ally_but_joins_no_attack():
    game = court(at_war=("green", "blue"), allied=("red", "green"))
    rate(game, "blue", score=30)
    for defence, orders in ((True, [DeclareWar(2)]), (False, [])):
        game.world.summonses = (Summons(game.id("green"), game.id("red"), game.id("blue"), defence, 23),)
        assert planned(game, DeclareWar) == advised(game, DeclareWar) == orders


def test_it_leaves_a_faithless_ally_but_never_a_team_mate():
    for terms, orders in (({"allied": WAR}, [Renounce(2)]), ({"teams": WAR}, [])):
        rate(game := court(**terms), "blue", reputation=-40)
        assert planned(game, Renounce) == orders


def test_a_warlike_leader_spares_a_team_mate_and_a_nation_that_pays_it_and_minds_its_name():
    def wars(reputation=0, pacts=(), **terms):
        game = court(f"{HOME}, 400 legion", **terms)
        game.nation("red").civilization, game.world.pacts = "aztecs", pacts
        rate(game, "red", reputation=reputation)
        return [order for order in planned(game, DeclareWar) if order.nation == 2]

    assert wars() == [DeclareWar(2)]
    assert wars(teams=WAR) == wars(pacts=(Pact(2, 1, gold=UNIT, until=30),)) == wars(reputation=-30) == []


def test_a_vassal_is_sent_to_war_or_else_taxed():
    vassal = {"blue": ("red", "vassalage")}
    assert [order.duty for order in planned(court(subjects=vassal), Decree)] == ["goods"]
    assert planned(court(subjects=vassal, at_war=("red", "green")), Decree) == [Decree(2, "war", 3)]


def test_spare_troops_garrison_a_subject_and_stay():
    game = court(f"{HOME}, 400 legion", subjects={"blue": ("red", "tribute")})
    game.nation("red").civilization = "indians"
    assert [order.tile for order in planned(game, March)] == [game.at("H2")]
    for _ in range(4):
        game.play(red=planned(game))
    assert game.at("H2") in [army.tile for army in game.nation("red").armies.values()]


def test_a_subject_rebels_only_when_it_could_win():
    game = court(subjects={"red": ("blue", "tribute")})
    assert planned(game, Rebel) == [Rebel(2)]
    rate(game, "blue", score=500)
    assert planned(game, Rebel) == []


def test_spies_steal_from_an_enemy_and_only_open_an_embassy_with_a_friend():
    def missions(**terms):
        game = court(**terms)
        game.nation("red").technologies, game.nation("blue").technologies = ("writing",), ("pottery",)
        game.world.relations = tuple(replace(each, since=21) for each in game.world.relations)
        game.world.pacts = (Pact(2, 1, Grant.EMBASSY),) if terms else ()
        return [order.mission for order in over(game, range(21, 26), Spy)]

    assert missions(at_war=WAR) == [Mission.STEAL]
    assert missions() == [Mission.EMBASSY]
