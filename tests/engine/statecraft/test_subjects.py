"""Defeat: terms, tribute, decrees, and wars of independence."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March, Split
from hegemon_engine.model.deals import (
    Deal,
    Pledge,
    Propose,
)
from hegemon_engine.model.diplomacy import (
    DeclareWar,
    Stance,
)
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.revolts import NationFell, StartOver
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.subjects import Bond, Decree, DecreeObeyed, Freed, Liberate, Rebel, Subjugated, Sue
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.warnings import Trouble
from tests.support.scenario import COLOURS
from tests.support.statecraft import (
    BLUE,
    BOTH,
    GREEN,
    RED,
    agree,
    deeds,
    held,
    previewed,
    refused,
    still,
    tower,
    warned,
)

VASSAL, TRIBUTARY = ({"blue": ("red", bond)} for bond in ("vassalage", "tribute"))


def front(**options):
    """Red's army stands at D1, before blue's only city."""
    markers = {"R": "red: city 3000", "A": "red: 300 legion", "B": "blue: city 3000 palace", "G": "green: city 3000"}
    return still("1 R . . A B . . . . G . . . . . . . .", **markers | options)


def storm(game, *more):
    return game.play(red=[*more, March(1, game.at("E1"))])


def yoke(game, colour="blue"):
    subjection = game.nation(colour).subjection
    return subjection and (game.colour(subjection.overlord), subjection.bond)


def test_ruling_30_the_beaten_keep_their_capital_and_by_default_pay_tribute():
    game = front(at_war=BOTH)

    storm(game)

    assert (yoke(game), game.owner("E1"), game.city("E1").buildings) == (("red", "tribute"), "blue", ("palace",))
    assert (game.where("red"), game.world.standings[BLUE].fallen) == ("E1", False)
    assert (game.play().failures, game.owner("E1"), game.where("red")) == ([], "blue", "E1")


def test_ruling_30_the_victors_standing_order_decides():
    game = front(at_war=BOTH)

    storm(game, SetPolicy("victory", "vassalage"))

    assert yoke(game) == ("red", "vassalage")


def test_the_destroyed_may_start_over_on_free_land():
    game = front(at_war=BOTH, victory="destruction")
    assert [each.nation for each in storm(game).of(NationFell)] == [BLUE]

    game.play(blue=[StartOver()])

    assert (game.owner("E1"), len(game.view("blue").cities), game.stance(*BOTH)) == ("red", 1, Stance.PEACE)


def test_ruling_30_tribute_is_a_fifth_of_opening_stocks_and_cannot_be_spent_first():
    game = front(subjects=TRIBUTARY, A="red: city 1000")
    assert draft_of(game.view("blue")).view.nation.stocks["gold"] == 80 * UNIT

    game.play()

    assert [held(game, colour, good) for colour in BOTH for good in ("gold", "wood")] == [120, 120, 80, 80]


def test_terms_can_be_sought_only_of_one_who_is_far_ahead_or_besieges_the_capital():
    game = front(at_war=[BOTH, ("blue", "green")], B="blue: city 3000 + 100 phalanx")
    assert "besiege your capital" in refused(game, "blue", Sue(RED))

    game.play(red=[Besiege(1, game.at("E1"))])

    assert not refused(game, "blue", Sue(RED))
    assert not refused(game, "red", Propose(BLUE, Deal(take=Pledge(submits=Bond.VASSALAGE))))
    assert refused(game, "blue", Sue(GREEN))
    assert refused(game, "blue", Propose(GREEN, Deal(give=Pledge(submits=Bond.VASSALAGE))))


@pytest.mark.parametrize(("terms", "words"), [("tribute", "20% of your stocks"), ("vassalage", "obey their decrees")])
def test_suing_meets_the_terms_previewed_whatever_the_victor_orders_meanwhile(terms, words):
    game = tower(front(at_war=BOTH, victory=terms), "red")
    assert words in previewed(game, "blue", Sue(RED)).warning

    turn = game.play(blue=[Sue(RED)], red=[SetPolicy("victory", "destruction"), March(1, game.at("E1"))])

    assert (yoke(game), game.owner("E1"), turn.battles) == (("red", terms), "blue", [])


def test_suing_a_destroyer_hands_it_no_city():
    game = tower(front(at_war=BOTH, victory="destruction"), "red")
    assert "destroyed" in previewed(game, "blue", Sue(RED)).warning

    game.play(blue=[Sue(RED)])

    assert (game.owner("E1"), game.world.standings[BLUE].fallen) == ("free", True)


def test_a_nation_that_submits_by_a_deal_cannot_also_sue_another():
    game = tower(tower(front(at_war=("blue", "green")), "red"), "green")

    agree(game, take=Pledge(submits=Bond.TRIBUTE), blue=[Sue(GREEN)])

    assert (yoke(game), game.stance("blue", "green")) == (("red", "tribute"), Stance.WAR)


def test_a_decree_for_goods_is_obeyed_a_turn_later_and_takes_half_at_most():
    game = front(subjects=VASSAL)
    game.play(red=[Decree(BLUE, "goods", good="wood", amount=80 * UNIT)])
    assert held(game, "blue", "wood") == 100
    assert "80 wood at this deadline, unless you rebel" in warned(game, "blue", Trouble.DECREE)[0].text
    assert draft_of(game.view("blue")).view.nation.stocks["wood"] == game.nation("blue").stocks["wood"] // 2

    game.play()

    assert (held(game, "red", "wood"), held(game, "blue", "wood")) == (150, 50)
    assert "next decree on turn 13" in refused(game, "red", Decree(BLUE, "army"))


def test_a_decreed_army_does_not_take_the_number_that_the_overlords_orders_rest_on():
    game = front(subjects=VASSAL, B="blue: city 3000 + 200 phalanx")
    game.play(red=[Decree(BLUE, "army")])

    turn = game.play(red=[Split(1, 2, (("legion", 100),)), March(2, game.at("C1"))])

    assert (turn.failures, game.where("red", 2), game.where("red", 3)) == ([], "C1", "E1")
    assert (game.army("red", 3).soldiers, game.army("blue").soldiers) == (80, 120)


def test_a_vassal_makes_war_by_decree_without_blame_and_not_otherwise():
    game = front(subjects=VASSAL, at_war=("red", "green"))
    game.nation("blue").government = "democracy"
    assert "A vassal makes war only" in refused(game, "blue", DeclareWar(GREEN))
    game.play(red=[Decree(BLUE, "war", GREEN)])

    turn = game.play()

    assert (game.stance("blue", "green"), deeds(turn)) == (Stance.WAR, [])


def test_a_tributary_takes_no_decree():
    assert "tribute, not obedience" in refused(front(subjects=TRIBUTARY), "red", Decree(BLUE, "army"))


def test_an_overlord_sees_its_subject_and_is_not_seen():
    game = front(subjects=VASSAL, fog="dark")

    assert (list(game.view("red").dossiers), game.view("blue").dossiers) == ([BLUE], {})
    assert not game.view("blue").visible[game.at("A1")]


def test_a_new_subject_is_cowed_and_a_garrison_must_be_outnumbered():
    game = front(at_war=BOTH)
    storm(game)
    assert "from turn 14" in refused(game, "blue", Rebel(RED))
    game.world.turn = 14
    assert "Outnumber them" in refused(game, "blue", Rebel(RED))

    game.play(red=[March(1, game.at("D1"))])

    assert not refused(game, "blue", Rebel(RED))


def test_a_rebel_ignores_its_decree_holds_out_and_goes_free_with_honours():
    game = front(subjects=VASSAL)
    game.play(red=[Decree(BLUE, "goods", good="wood", amount=UNIT)])
    assert "through turn 16" in previewed(game, "blue", Rebel(RED)).note

    assert not game.play(blue=[Rebel(RED)]).of(DecreeObeyed)
    assert game.stance(*BOTH) is Stance.WAR
    assert [len(game.play().of(Freed)) for _ in range(5)] == [0, 0, 0, 0, 1]
    assert (yoke(game), game.stance(*BOTH), game.nation("blue").honours) == (None, Stance.PEACE, 25)


@pytest.mark.parametrize(("other", "capital"), [("green", "E1"), ("blue", "J1")])
def test_a_rebel_that_loses_its_capital_is_a_subject_again(other, capital):
    game = still(
        "1 R . . A B . . . . G . . . . Y",
        R="red: city 3000",
        A="red: 300 legion",
        B="blue: city 3000",
        G=f"{other}: city 3000",
        Y="green: city 3000",
        subjects=TRIBUTARY,
    )
    game.play(blue=[Rebel(RED)])

    assert len(storm(game).of(Subjugated)) == 1

    assert (game.nation("blue").subjection.rebelled, game.stance(*BOTH)) == (0, Stance.ALLIANCE)
    assert game.nation("blue").capital == game.at(capital)


def test_letting_a_rebel_go_does_not_cheat_it_of_its_honours():
    game = front(subjects=VASSAL)
    game.play(blue=[Rebel(RED)])

    turn = game.play(red=[Liberate(BLUE)])

    assert (yoke(game), game.nation("blue").honours, deeds(turn)) == (None, 25, [])


def test_peace_with_a_rebel_frees_it_and_honours_come_only_once():
    game = front(subjects=VASSAL)
    game.nation("blue").won_freedom = True
    game.play(blue=[Rebel(RED)])

    agree(game, Stance.PEACE)

    assert (yoke(game), game.nation("blue").honours) == (None, 0)


@pytest.mark.parametrize(("wait", "credit"), [(0, []), (3, [(RED, "liberation")])])
def test_freeing_a_subject_earns_reputation_unless_it_has_only_just_submitted(wait, credit):
    game = tower(front(), "red")
    agree(game, take=Pledge(submits=Bond.TRIBUTE))
    game.world.turn += wait

    assert (deeds(game.play(red=[Liberate(BLUE)])), yoke(game)) == (credit, None)


def test_a_subject_won_by_another_leaves_its_old_overlords_alliance():
    game = front(at_war=BOTH, subjects={"blue": ("green", "tribute")})

    storm(game)

    assert (yoke(game), game.stance("blue", "green")) == (("red", "tribute"), Stance.PEACE)


def test_the_subjects_of_the_destroyed_go_free():
    game = front(at_war=BOTH, subjects={"green": ("blue", "tribute")}, victory="destruction")

    assert [(each.nation, each.cause) for each in storm(game).of(Freed)] == [(GREEN, "overlord_fell")]


def test_ruling_30_a_loop_of_overlords_frees_all_in_it():
    game = front(at_war=BOTH, subjects={"red": ("green", "tribute"), "green": ("blue", "tribute")})

    turn = storm(game)

    assert [each.cause for each in turn.of(Freed)] == ["loop"] * 3
    assert ([yoke(game, colour) for colour in COLOURS[:3]], game.owner("E1")) == ([None] * 3, "blue")
