"""Every kind of pledge, and the rules that stop friends rigging a game."""

import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, figure
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import (
    Deal,
    DealMade,
    Grant,
    PactEnded,
    Paid,
    Pledge,
    Propose,
)
from hegemon_engine.model.diplomacy import (
    DeclareWar,
    Stance,
)
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.land import UNKNOWN
from hegemon_engine.model.loyalty import Bribe
from hegemon_engine.model.research import Discovered
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.deals import acceptance
from hegemon_engine.rules.research import technology_cost
from hegemon_engine.rules.warnings import Trouble
from tests.support.peace import stock, teach
from tests.support.scenario import COLOURS
from tests.support.statecraft import (
    BLUE,
    BOTH,
    GREEN,
    RED,
    YELLOW,
    agree,
    deeds,
    goods,
    held,
    powers,
    previewed,
    refused,
    warned,
    with_ages,
)

ALPHABET = Pledge(technologies=("alphabet",))


def granting(*grants):
    return Pledge(grants=grants)


def test_goods_cross_at_the_deadline_and_only_the_parties_hear():
    game = powers()

    turn = agree(game, give=goods(wood=30, food=5), take=goods(gold=20))

    assert [held(game, colour, good) for colour in BOTH for good in ("gold", "wood", "food")] == [
        120,
        70,
        95,
        80,
        130,
        105,
    ]
    assert sorted((each.to, each.public) for each in turn.of(DealMade)) == [((RED,), False), ((BLUE,), False)]


def test_tribute_can_be_demanded_and_paid():
    game = powers()
    game.play(red=[Propose(BLUE, Deal(take=goods(gold=40)))])
    (demand,) = game.view("blue").proposals

    game.play(blue=[acceptance(demand)])

    assert (demand.deal.is_demand, held(game, "red"), held(game, "blue")) == (True, 140, 60)


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        (Deal(), "empty"),
        (Deal(Stance.WAR), "declared, not proposed"),
        (Deal(Stance.CEASE_FIRE), "no fire to cease"),
        (Deal(give=goods(gold=101)), "you have 100"),
        (Deal(give=goods(gold=-1)), "above 0"),
        (Deal(take=Pledge(gold_each_turn=-1)), "above 0"),
        (Deal(give=goods(silk=1)), "cannot be traded"),
        (Deal(give=Pledge((("gold", 1), ("gold", 1)))), "named twice"),
        (Deal(give=ALPHABET), "do not know Alphabet"),
        (Deal(take=Pledge(technologies=("writing",))), "without Alphabet"),
        (Deal(take=Pledge(technologies=("alphabet", "pottery", "wheel", "masonry"))), "at most 3"),
        (Deal(give=Pledge(cities=(0,))), "your capital"),
        (Deal(take=Pledge(cities=(1,))), "no city of the Aztecs"),
        (Deal(take=Pledge(cities=(9999,))), "off the map"),
        (Deal(give=Pledge(submits=Bond.TRIBUTE)), "submits only to one that besieges"),
    ],
)
def test_a_deal_that_cannot_be_is_refused_with_the_reason(deal, reason):
    assert reason in refused(powers(), "red", Propose(BLUE, deal))


def test_gold_each_turn_is_paid_ten_times_from_the_next_turn():
    game = powers()
    agree(game, give=Pledge(gold_each_turn=3 * UNIT))

    payments = [len(game.play().of(Paid)) for _ in range(11)]

    assert (payments, held(game, "red"), held(game, "blue"), game.world.pacts) == ([1] * 10 + [0], 70, 130, ())


def test_a_payment_that_cannot_be_met_is_forecast_and_then_ends_in_shame():
    game = powers()
    agree(game, give=Pledge(gold_each_turn=40 * UNIT))
    assert not warned(game, "red", Trouble.DEFAULT)
    game.play()
    assert [alert.early for alert in warned(game, "red", Trouble.DEFAULT)] == [True]
    game.play()
    assert [alert.early for alert in warned(game, "red", Trouble.DEFAULT)] == [False]

    turn = game.play()

    assert ([each.broken for each in turn.of(PactEnded)], deeds(turn)) == ([True], [(RED, "default")])
    assert (held(game, "red"), held(game, "blue")) == (20, 180)


def test_ruling_28_a_trade_holds_and_the_purchase_fails_as_the_preview_warned():
    game = powers()
    offer, bribe = Propose(BLUE, Deal(give=goods(gold=90))), Bribe(game.at("F1"))
    assert not previewed(game, "red", bribe).warning
    short = previewed(game, "red", bribe).cost["gold"] - 10 * UNIT
    assert f"promise {figure(short)} gold more" in previewed(game, "red", bribe, offer).warning

    turn = agree(game, give=goods(gold=90), red=[bribe])

    assert (held(game, "red"), held(game, "blue")) == (10, 190)
    assert ["and you have 10" in reason for reason in turn.failures] == [True]


def test_ruling_28_goods_promised_twice_fail_every_deal_that_promises_them():
    game, gift, other = powers(), Deal(give=goods(gold=60)), Deal(give=goods(wood=60))

    turn = game.play(
        red=[Propose(BLUE, gift), Propose(GREEN, gift), Propose(YELLOW, other)],
        blue=[Propose(RED, gift.mirrored())],
        green=[Propose(RED, gift.mirrored())],
        yellow=[Propose(RED, other.mirrored())],
    )

    assert [held(game, colour) for colour in COLOURS] == [100] * 4
    assert held(game, "yellow", "wood") == 160
    told = sorted((each.to, "120 gold, of 100" in each.reason) for each in turn.of(OrderFailed))
    assert told == [((RED,), True), ((RED,), True), ((BLUE,), False), ((GREEN,), False)]


def test_ruling_28_goods_received_cannot_fund_another_trade():
    game, onward = powers(), Deal(give=goods(gold=100))
    game.play(blue=[Propose(GREEN, onward)])
    stock(game, "blue", gold=0)

    agree(game, give=goods(gold=100), green=[Propose(BLUE, onward.mirrored())])

    assert [held(game, colour) for colour in COLOURS] == [0, 100, 100, 100]


def test_a_traded_technology_costs_half_its_science_as_previewed():
    game, lessons = powers(), Pledge(technologies=("writing", "alphabet"))
    teach(game, "blue", "writing")
    half = sum(technology_cost(game.world.terms, game.nation("red"), None, ahead) for ahead in (0, 1)) // 2
    assert f"costs {figure(half)} science" in previewed(game, "red", Propose(BLUE, Deal(take=lessons))).warning

    agree(game, take=lessons)

    assert game.nation("red").technologies == ("alphabet", "writing")
    assert game.nation("red").science == pytest.approx(-half, abs=UNIT // 10)


def test_nobody_is_taught_again_before_the_last_lesson_is_paid_for():
    game = powers()
    teach(game, "blue", "writing")
    agree(game, take=ALPHABET)

    assert "last lesson" in refused(game, "red", Propose(BLUE, Deal(take=Pledge(technologies=("writing",)))))


def test_ruling_25_research_spent_on_a_technology_gained_by_trade_is_kept_and_two_teachers_cost_as_one():
    game = powers()
    teach(game, "blue", "alphabet")
    teach(game, "green", "alphabet")
    cost = technology_cost(game.world.terms, game.nation("red"), "alphabet")
    game.nation("red").goal, game.nation("red").science = "alphabet", cost - UNIT

    turn = agree(
        game, take=ALPHABET, red=[Propose(GREEN, Deal(take=ALPHABET))], green=[Propose(RED, Deal(give=ALPHABET))]
    )

    assert turn.of(Discovered) == [Discovered("alphabet", "deal", to=(RED,))]
    assert game.nation("red").science == pytest.approx(cost // 2 - UNIT, abs=UNIT // 10)


def test_ruling_25_a_traded_technology_cannot_be_passed_on_in_the_same_turn():
    game = powers()
    teach(game, "blue", "alphabet")

    agree(game, take=ALPHABET, red=[Propose(GREEN, Deal(give=ALPHABET))], green=[Propose(RED, Deal(take=ALPHABET))])

    assert (game.nation("red").technologies, game.nation("green").technologies) == (("alphabet",), ())


@pytest.mark.parametrize(("knowers", "share"), [(COLOURS[2:], 100), (COLOURS[1:], 75)])
def test_what_most_nations_know_is_cheaper_for_the_rest(knowers, share):
    game = powers()
    for colour in knowers:
        teach(game, colour, "pottery")
    game.play()

    common, rare = (technology_cost(game.world.terms, game.nation("red"), key) for key in ("pottery", "wheel"))
    assert 100 * common == share * rare


def test_a_city_can_be_bought_and_not_sold_on_for_five_turns():
    game = powers(S="red: city 3000 + 100 phalanx")
    city = Pledge(cities=(game.at("F1"),))

    agree(game, give=city, take=goods(gold=50))

    assert (game.owner("F1"), held(game, "red"), game.where("red") != "F1") == ("blue", 150, True)
    assert "before turn 16" in refused(game, "blue", Propose(GREEN, Deal(give=city)))


def test_a_city_threatened_since_it_was_offered_is_not_ceded_and_is_not_paid_for():
    game = powers(G="green: city 3000 + 100 legion", at_war=("red", "green"))
    game.play(red=[Propose(BLUE, Deal(give=Pledge(cities=(game.at("F1"),)), take=goods(gold=50)))])
    game.army("green").tile = game.at("H1")

    turn = game.play(blue=[acceptance(game.world.proposals[0])])

    assert (game.owner("F1"), held(game, "blue")) == ("red", 100)
    assert {each.to: "threatened" in each.reason for each in turn.of(OrderFailed)} == {(RED,): True, (BLUE,): False}


@pytest.mark.parametrize(("turn", "counts"), [(55, True), (56, False)])
def test_gifts_of_the_last_five_turns_score_nothing(turn, counts):
    game, control = powers(turn=turn), powers(turn=turn)
    teach(game, "red", "alphabet")
    gift = Pledge(technologies=("alphabet",), cities=(game.at("F1"),))
    assert ("scores nothing" in previewed(game, "blue", Propose(RED, Deal(take=gift))).warning) is not counts

    agree(game, give=gift)
    control.play()

    assert (game.world.standings[BLUE].score != control.world.standings[BLUE].score) is counts


def test_gifts_count_toward_no_ambition():
    game = powers(ruleset=with_ages("wide_realm", "learning", "multitude"))
    teach(game, "red", "alphabet")

    agree(game, give=Pledge(technologies=("alphabet",), cities=(game.at("F1"),)))

    assert (game.owner("F1"), game.nation("blue").technologies) == ("blue", ("alphabet",))
    assert {each.ambition: each.best for each in game.world.challenges if BLUE in each.leaders} == {}


def test_passage_opens_the_land_one_way_but_never_a_city():
    game = powers(S="red: city 3000 + 100 legion", B="blue: city 3000 + 100 legion")
    assert "borders are closed" in refused(game, "red", March(1, game.at("I1")))

    agree(game, take=granting(Grant.PASSAGE))

    assert "only to allies" in refused(game, "red", March(1, game.at("K1")))
    assert "borders are closed" in refused(game, "blue", March(1, game.at("G1")))
    assert (game.play(red=[March(1, game.at("I1"))]).failures, game.where("red")) == ([], "I1")


def test_an_embassy_shows_a_nations_affairs_until_war_ends_it():
    game = powers()
    agree(game, take=granting(Grant.EMBASSY))
    assert (game.view("red").dossiers[BLUE].people, game.view("blue").dossiers) == (game.city("K1").people, {})

    game.play(blue=[DeclareWar(RED)])

    assert game.view("red").dossiers == {}


def test_sight_is_shared_by_a_grant_one_way_and_by_an_alliance_both_ways():
    def sees(game):
        return bool(game.view("red").visible[game.at("K1")]), bool(game.view("blue").visible[game.at("A1")])

    game = powers(fog="dark")
    assert sees(game) == (False, False)
    agree(game, take=granting(Grant.SIGHT))
    assert sees(game) == (True, False)
    agree(game, Stance.ALLIANCE)
    assert sees(game) == (True, True)


def test_maps_show_what_the_giver_has_explored_and_give_no_sight():
    game = powers(fog="dark")

    agree(game, give=granting(Grant.MAPS), take=granting(Grant.MAPS))

    view = game.view("red")
    assert (list(view.foreign_cities), view.visible[game.at("K1")]) == ([game.at("K1")], 0)
    assert view.land.terrain[game.at("M1")] != UNKNOWN == view.land.terrain[game.at("P1")]
    assert game.at("A1") in game.view("blue").foreign_cities


@pytest.mark.parametrize(("reds", "blues", "name"), [(5, 3, "Ours"), (3, 5, "Theirs")])
def test_of_two_sightings_of_a_city_maps_leave_the_fresher(reds, blues, name):
    game = powers(fog="dark")
    far = game.at("U1")
    for nation, seen, called in ((RED, reds, "Ours"), (BLUE, blues, "Theirs")):
        game.world.memories[nation].cities[far] = replace(
            powers().view("red").foreign_cities[far], name=called, seen=seen
        )

    agree(game, give=granting(Grant.MAPS), take=granting(Grant.MAPS))

    assert [game.view(colour).foreign_cities[far].name for colour in BOTH] == [name, name]
