"""Cease-fires, alliances and their calls, and what the world remembers."""

import pytest

from hegemon_engine.model.armies import March
from hegemon_engine.model.base import FREE
from hegemon_engine.model.deals import (
    Deal,
    Propose,
)
from hegemon_engine.model.diplomacy import (
    AllianceRenounced,
    AllyCalled,
    CallAlly,
    CallEnded,
    CeaseFireEnding,
    DeclareWar,
    Renounce,
    Stance,
    WarResumed,
)
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.loyalty import Propaganda
from hegemon_engine.rules.deals import acceptance
from hegemon_engine.rules.diplomacy import force_name, holder_name, treaty_with
from hegemon_engine.rules.warnings import Trouble
from tests.support.statecraft import (
    BLUE,
    BOTH,
    GREEN,
    RED,
    STILL,
    YELLOW,
    agree,
    deeds,
    goods,
    held,
    powers,
    previewed,
    refused,
    still,
    warned,
)


def attacked(**options):
    """Green has declared war on red, who has called its ally blue."""
    game = powers(allied=BOTH, **options)
    game.play(green=[DeclareWar(RED)])
    (called,) = game.play(red=[CallAlly(BLUE, GREEN)]).of(AllyCalled)
    assert called.summons.defence
    return game


def test_a_cease_fire_holds_four_turns_and_the_war_goes_on_after_a_warning():
    game = powers(at_war=BOTH)
    agree(game, Stance.CEASE_FIRE)
    assert (treaty_with(game.view("red"), BLUE), game.stance(*BOTH)) == (Stance.CEASE_FIRE, Stance.PEACE)
    assert not warned(game, "red", Trouble.CEASE_FIRE)

    game.play()
    assert game.play().of(CeaseFireEnding)
    assert "from turn 14" in warned(game, "blue", Trouble.CEASE_FIRE)[0].text
    assert game.play().of(WarResumed)
    assert (game.world.turn, game.stance(*BOTH)) == (14, Stance.WAR)


def test_ruling_26_a_treaty_halts_an_attack_and_both_are_told():
    game = still("1 R B .", R="red: 100 legion", B="blue: 100 warrior", at_war=BOTH)

    turn = agree(game, Stance.PEACE, red=[March(1, game.at("B1"))])

    assert (turn.battles, {each.to for each in turn.of(OrderFailed)}) == ([], {(RED,), (BLUE,)})


def test_ruling_27_a_declaration_cancels_a_trade_and_drags_in_no_ally():
    game = powers(allied=("blue", "green"))
    game.play(red=[Propose(BLUE, Deal(give=goods(gold=10)))])

    turn = game.play(red=[DeclareWar(BLUE)], blue=[acceptance(game.world.proposals[0])])

    assert (held(game, "blue"), game.stance("red", "green"), len(turn.failures)) == (100, Stance.PEACE, 2)


@pytest.mark.parametrize(("terms", "points"), [({}, 5), ({"allied": BOTH}, 30)])
def test_a_declaration_costs_the_reputation_previewed_and_that_fades(terms, points):
    game = powers(**terms)
    assert f"costs you {points} reputation" in previewed(game, "red", DeclareWar(BLUE)).warning

    game.play(red=[DeclareWar(BLUE)])
    assert game.world.standings[RED].reputation == -points
    game.play()
    assert game.world.standings[RED].reputation == 1 - points


def test_breaking_a_cease_fire_is_a_betrayal():
    game = powers(at_war=BOTH)
    agree(game, Stance.CEASE_FIRE)

    assert deeds(game.play(red=[DeclareWar(BLUE)])) == [(RED, "betrayal")]


@pytest.mark.parametrize(("wait", "shame"), [(0, [(RED, "renouncing")]), (4, [])])
def test_only_a_fresh_alliance_is_shameful_to_leave(wait, shame):
    game = powers()
    agree(game, Stance.ALLIANCE)
    game.world.turn += wait
    assert bool(previewed(game, "red", Renounce(BLUE)).warning) is bool(shame)

    turn = game.play(red=[Renounce(BLUE)])

    assert (deeds(turn), len(turn.of(AllianceRenounced)), game.stance(*BOTH)) == (shame, 1, Stance.PEACE)


@pytest.mark.parametrize(("government", "chance"), [("republic", "50%"), ("democracy", "90%")])
def test_the_senates_chance_is_previewed_but_it_has_no_say_in_an_allys_defence(government, chance):
    game = attacked()
    game.nation("blue").government = government
    assert chance in previewed(game, "blue", DeclareWar(YELLOW)).warning
    assert "senate" not in previewed(game, "blue", DeclareWar(GREEN)).warning

    turn = game.play(blue=[DeclareWar(GREEN)])

    assert ([each.answered for each in turn.of(CallEnded)], deeds(turn)) == ([True], [(BLUE, "rescue")])


def test_ignoring_a_call_to_defence_is_desertion_after_a_warning():
    game = attacked()
    game.play()
    game.play()
    assert "by turn 14" in warned(game, "blue", Trouble.CALL)[0].text

    assert (deeds(game.play()), game.world.summonses) == ([(BLUE, "desertion")], ())


def test_a_vassal_that_may_not_answer_a_call_is_not_blamed():
    game = attacked(subjects={"blue": ("yellow", "vassalage")})

    assert [deed for _ in range(3) for deed in deeds(game.play())] == []
    assert not game.world.summonses


@pytest.mark.parametrize("answer", [[], [DeclareWar(GREEN)]])
def test_a_call_to_attack_is_free_to_ignore_and_free_to_answer(answer):
    game = powers(allied=BOTH)
    game.play(red=[DeclareWar(GREEN)])
    assert "call to attack" in previewed(game, "red", CallAlly(BLUE, GREEN)).note
    game.play(red=[CallAlly(BLUE, GREEN)])

    turns = [game.play(blue=answer), game.play(), game.play()]

    assert [each.answered for turn in turns for each in turn.of(CallEnded)] == [bool(answer)]
    assert not any(map(deeds, turns))


def test_a_call_lapses_when_the_war_ends():
    game = attacked()

    game.play(red=[Propose(GREEN, Deal(Stance.PEACE))], green=[Propose(RED, Deal(Stance.PEACE))])

    assert game.world.summonses == ()


def test_a_team_can_neither_fight_nor_part():
    game = powers(teams=BOTH)

    for order in (DeclareWar(BLUE), Renounce(BLUE), Propose(BLUE, Deal(Stance.PEACE))):
        assert "one team" in refused(game, "red", order)


def test_the_free_peoples_are_a_free_city_its_garrison_or_barbarians():
    game = still("1 F . R", F="free: city 2000 name=Tyre + 100 warrior", R="free: 100 warrior")
    view = game.view("red")

    assert [force_name(view, FREE, game.at(at)) for at in ("A1", "C1")] == ["garrison of Tyre", "Barbarians"]
    assert [holder_name(view, nation, "Tyre") for nation in (FREE, BLUE)] == ["free city of Tyre", "Aztecs"]


def test_propaganda_is_previewed_with_its_last_turn_and_its_effect():
    game, law = powers(), STILL.loyalty

    preview = previewed(game, "red", Propaganda(game.at("K1")))

    assert (preview.done, preview.note) == (9 + law.propaganda_turns, f"It adds {law.propaganda} loyalty a turn.")


def test_marching_out_of_a_city_held_only_by_soldiers_says_what_will_become_of_it():
    game = powers(S="red: city 3000 red=0 + 100 legion")
    game.city("F1").occupied = True

    assert "obeys only your soldiers" in previewed(game, "red", March(1, game.at("C1"))).note
    game.play(red=[March(1, game.at("C1"))])
    assert warned(game, "red", Trouble.WAVERING)


def test_a_deal_comes_to_nothing_in_the_turn_that_one_side_renounces_the_alliance():
    game = powers()
    agree(game, Stance.ALLIANCE)
    game.play(red=[Propose(BLUE, gift := Deal(give=goods(gold=10)))])

    turn = game.play(red=[Renounce(BLUE)], blue=[Propose(RED, gift.mirrored())])

    assert (held(game, "red"), game.stance(*BOTH)) == (100, Stance.PEACE)
    assert "events overtook it" in turn.failures[0]
