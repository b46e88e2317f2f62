"""Declaring war, making peace and alliances, and leaving land that has closed."""

import pytest

from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.deals import Deal, DealProposed, Propose
from hegemon_engine.model.diplomacy import (
    DeclareWar,
    ReputationChanged,
    SenateRefused,
    Stance,
    TreatySigned,
    WarDeclared,
)
from hegemon_engine.rules.draft import add, draft_of
from tests.support.scenario import scenario

RED, BLUE = 1, 2
BOTH = ("red", "blue")


def neighbours(**terms):
    return scenario("1 R B .", R="red: 100 legion", B="blue: 100 warrior", turn=6, **terms)


def make_peace(game):
    return game.play(red=[Propose(BLUE, Deal(Stance.PEACE))], blue=[Propose(RED, Deal(Stance.PEACE))])


def test_a_declaration_is_published_a_turn_before_it_bites():
    game = neighbours()

    turn = game.play(red=[DeclareWar(BLUE), March(1, game.at("B1"))])
    assert (turn.of(WarDeclared), turn.battles) == ([WarDeclared(RED, BLUE, 7, public=True)], [])

    assert game.play(red=[March(1, game.at("B1"))]).battles


def test_mutual_declarations_act_at_once():
    game = neighbours()

    assert game.play(red=[DeclareWar(BLUE), March(1, game.at("B1"))], blue=[DeclareWar(RED)]).battles


def test_a_declaration_breaks_an_alliance_at_once_and_puts_guests_out_of_the_city():
    game = scenario("1 C . . .", C="blue: city 1000 + red: 100 legion", allied=BOTH, turn=6)

    game.play(red=[DeclareWar(BLUE)])

    assert (game.where("red"), game.city("A1").owner) == ("D1", BLUE)


def test_new_enemies_who_share_a_tile_are_parted_and_the_later_goes():
    game = scenario("1 R B", R="red: 100 legion", B="blue: 100 warrior", allied=BOTH, turn=6)
    game.play(red=[March(1, game.at("B1"))])

    turn = game.play(red=[DeclareWar(BLUE)], blue=[DeclareWar(RED)])

    assert (game.where("red"), game.where("blue"), turn.battles) == ("A1", "B1", [])


def test_a_declaration_cancels_proposals_old_and_new():
    game = neighbours()
    game.play(red=[Propose(BLUE, Deal(Stance.ALLIANCE))])

    turn = game.play(red=[DeclareWar(BLUE)], blue=[Propose(RED, Deal(Stance.ALLIANCE))])

    assert (game.stance(*BOTH), game.world.proposals, turn.of(TreatySigned)) == (Stance.WAR, (), [])


def test_a_senate_may_forbid_a_war_and_tells_only_its_own_nation():
    def refusals(government):
        found = []
        for seed in range(20):
            game = neighbours(secret=bytes([seed]))
            game.nation("red").government = government
            refused = game.play(red=[DeclareWar(BLUE)]).of(SenateRefused)
            assert game.stance(*BOTH) is (Stance.PEACE if refused else Stance.WAR)
            found += refused
        return found

    assert not refusals("despotism")
    assert 0 < len(refusals("republic")) < len(refusals("democracy"))
    assert set(refusals("democracy")) == {SenateRefused(BLUE, to=(RED,))}


def test_a_proposal_is_private_and_is_accepted_by_proposing_the_same():
    game = neighbours(at_war=BOTH)

    (proposed,) = game.play(blue=[Propose(RED, Deal(Stance.PEACE))]).of(DealProposed)
    assert (proposed.public, set(proposed.to), game.stance(*BOTH)) == (False, {RED, BLUE}, Stance.WAR)

    turn = game.play(red=[Propose(BLUE, Deal(Stance.PEACE))])
    assert turn.of(TreatySigned) == [TreatySigned((RED, BLUE), Stance.PEACE, public=True)]
    assert (game.stance(*BOTH), game.world.proposals) == (Stance.PEACE, ())


def test_proposals_that_cross_are_signed_once():
    turn = make_peace(neighbours(at_war=BOTH))

    assert (len(turn.of(TreatySigned)), turn.of(DealProposed)) == (1, [])


def test_a_proposal_can_be_accepted_in_its_last_turn_and_no_later():
    def signed_after(turns):
        game = neighbours()
        game.play(red=[Propose(BLUE, Deal(Stance.ALLIANCE))])
        for _ in range(turns - 1):
            game.play()
        return bool(game.play(blue=[Propose(RED, Deal(Stance.ALLIANCE))]).of(TreatySigned))

    assert signed_after(3)
    assert not signed_after(4)


@pytest.mark.parametrize(("wait", "deed"), [(3, "betrayal"), (4, "war")])
def test_war_within_five_turns_of_a_peace_is_a_betrayal(wait, deed):
    game = neighbours(at_war=BOTH)
    make_peace(game)
    game.world.turn += wait

    assert [each.deed for each in game.play(red=[DeclareWar(BLUE)]).of(ReputationChanged)] == [deed]


def test_an_army_left_in_closed_land_has_two_turns_to_leave():
    game = scenario("1 . . R C", R="red: 100 legion fortified", C="blue: city 1000", at_war=BOTH)

    assert make_peace(game).failures == ["Army 1 is in the land of the Aztecs, and must leave by turn 3."]
    game.play()
    assert game.where("red") == "C1"

    assert game.play().failures == ["Army 1 stayed too long in the land of the Aztecs, and was moved to A1."]
    assert (game.where("red"), game.army("red").task, game.army("red").fortified) == ("A1", Task.HOLD, False)


def test_a_trespasser_is_escorted_out_on_the_side_from_which_it_can_get_home():
    game = scenario("1 H . . . . . C . R . .", H="red: city 1000", C="blue: city 1000", R="red: 100 legion")

    for _ in range(3):
        game.play()

    assert game.where("red") == "D1"


def test_an_army_may_march_out_through_closed_land_but_not_into_a_city():
    game = scenario("1 . . R C", R="red: 100 legion + 100 legion", C="blue: city 1000", at_war=BOTH)
    make_peace(game)

    game.play(red=[March(1, game.at("A1")), March(2, game.at("D1"))])

    assert (game.where("red", 1), game.where("red", 2), game.city("D1").owner) == ("A1", "C1", BLUE)


def test_refusals_call_a_nation_by_its_people():
    game = scenario("1  R . . . . B", ruleset="realms", R="red: city 3000 + 100 levy", B="blue: city 3000")
    draft = draft_of(game.view("red"))
    assert add(draft, Propose(game.id("blue"), Deal(Stance.PEACE))).reason == "You already have peace with the Briners."
    assert "belongs to the Briners" in add(draft, March(1, game.at("E1"))).reason
