"""Offers reach their receiver before the deadline, and a deal that both have accepted is locked."""

import pytest

from hegemon_engine.model.deals import (
    Deal,
    DealDeclined,
    DealMade,
    Decline,
    Pledge,
    Propose,
)
from hegemon_engine.model.diplomacy import (
    CallAlly,
    DeclareWar,
    Renounce,
)
from hegemon_engine.model.subjects import Sue
from hegemon_engine.rules.deals import acceptance, rejection, withdrawal
from hegemon_engine.rules.mail import agreed_deals, correspondence, lock_refusal, with_mail
from tests.support.statecraft import (
    BLUE,
    BOTH,
    GREEN,
    RED,
    agree,
    goods,
    powers,
)

SALE = Deal(give=goods(wood=10), take=goods(gold=20))
BARGAIN = Deal(give=goods(wood=10), take=goods(gold=5))
OFFER, ACCEPTANCE = Propose(BLUE, SALE), Propose(RED, SALE.mirrored())


def standing():
    game = powers()
    game.play(red=[OFFER])
    return game


def test_an_offer_reaches_its_receiver_at_once_and_nobody_else():
    game, sheets = powers(), {RED: [OFFER]}

    (offer,) = with_mail(game.view("blue"), sheets).proposals

    assert acceptance(offer) == ACCEPTANCE
    assert with_mail(game.view("green"), sheets) == game.view("green")


@pytest.mark.parametrize("sealed", [DeclareWar(BLUE), Renounce(BLUE), Sue(BLUE), CallAlly(BLUE, GREEN)])
def test_no_other_order_shows(sealed):
    view = standing().view("blue")

    assert with_mail(view, {RED: [sealed]}) == view
    assert list(agreed_deals(view, {RED: [sealed], BLUE: [ACCEPTANCE]})) == [RED]


def test_an_offer_is_free_to_change_until_it_is_accepted_and_then_binds_both():
    game, sheets = powers(), {RED: [OFFER], BLUE: [ACCEPTANCE]}
    assert not agreed_deals(game.view("red"), {RED: [OFFER]})
    assert not lock_refusal(game.view("red"), {RED: [OFFER]}, [])

    assert [list(agreed_deals(game.view(colour), sheets)) for colour in BOTH] == [[BLUE], [RED]]
    for sheet in ([], [Propose(BLUE, BARGAIN)], [Decline(BLUE)], [OFFER, DeclareWar(BLUE)]):
        assert "locked" in lock_refusal(game.view("red"), sheets, sheet).reason
    assert not lock_refusal(game.view("red"), sheets, [OFFER, DeclareWar(GREEN)])


def test_a_standing_offer_once_accepted_binds_its_sender_too():
    view, sheets = standing().view("red"), {BLUE: [ACCEPTANCE]}

    assert agreed_deals(view, sheets) == {BLUE: SALE}
    assert all(lock_refusal(view, sheets, [order]) for order in (withdrawal(BLUE), DeclareWar(BLUE)))
    assert not lock_refusal(view, sheets, [])


@pytest.mark.parametrize("change", [withdrawal(BLUE), Propose(BLUE, BARGAIN)])
def test_ruling_26_withdrawing_or_editing_an_offer_voids_its_acceptance(change):
    game = standing()
    assert SALE not in [offer.deal for offer in with_mail(game.view("blue"), {RED: [change]}).proposals]

    assert not game.play(red=[change], blue=[ACCEPTANCE]).of(DealMade)


def test_a_refusal_arrives_at_once_and_leaves_room_for_a_better_offer():
    game = standing()
    no = rejection(game.world.proposals[0])
    assert [offer.deal for offer in correspondence(game.view("red"), {BLUE: [no]}).declined] == [SALE]

    turn = game.play(red=[Propose(BLUE, BARGAIN)], blue=[no])

    assert (turn.of(DealDeclined), [offer.deal for offer in game.world.proposals]) == ([], [BARGAIN])


def test_a_declined_offer_is_gone_and_both_are_told():
    game = standing()

    (declined,) = game.play(blue=[Decline(RED)]).of(DealDeclined)

    assert (set(declined.to), game.world.proposals) == ({RED, BLUE}, ())


def test_a_counter_offer_takes_the_place_of_the_offer():
    game = standing()

    game.play(blue=[Propose(RED, BARGAIN.mirrored())])

    assert [offer.sender for offer in game.world.proposals] == [BLUE]


def test_a_city_never_seen_can_be_accepted_in_the_turn_it_is_offered():
    game = powers(fog="dark")
    assert game.at("F1") not in game.view("blue").foreign_cities

    agree(game, give=Pledge(cities=(game.at("F1"),)))

    assert game.owner("F1") == "blue"
