"""Razing a conquered city."""

import pytest

from hegemon_engine.ai.planner import advise, plan
from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.deals import Deal, Pledge, Proposal
from hegemon_engine.model.diplomacy import ReputationChanged
from hegemon_engine.model.events import events_for
from hegemon_engine.model.game import Skill
from hegemon_engine.model.razing import CityRazed, Raze
from hegemon_engine.model.settlers import Found, Join
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.draft import draft_of
from tests.support.asking import previewed, refused
from tests.support.scenario import scenario

TYRE = 4


def conquest(city="city 2000 + 100 legion home=E1", far="100 warrior", **terms):
    """Red holds Tyre by arms. Blue, who lost it, has an army at the far end."""
    game = scenario(
        "1 R . . ~ T . . . . . . . B . . . C\n2 . . . . . . . . . . . . . . . . .",
        R="red: city 3000 + 1000 settler",
        T="red: " + city.replace("2000", "2000 name=Tyre red=0"),
        B=f"blue: {far}",
        C="blue: city 3000",
        at_war=("red", "blue"),
        **terms,
    )
    game.city("E1").occupied, game.nation("blue").lost = True, (TYRE,)
    return game


def test_a_razed_city_gives_loot_costs_reputation_and_leaves_free_land():
    game = conquest()
    land, seen = game.city("E1").land, previewed(game, Raze(TYRE))

    turn = game.play(red=[Raze(TYRE)])

    (razed,) = turn.of(CityRazed)
    assert (razed.loot, razed.public, TYRE in game.world.cities) == (15 * razed.people, True, False)
    assert {game.world.land.owner[tile] for tile in land} == {NOBODY}
    assert [each.points for each in turn.of(ReputationChanged)] == [-20]
    assert game.army("red", 2).regiments[0].home == game.at("A1")
    assert "20 reputation" in seen.warning
    assert "30 gold" in seen.note


def test_its_site_can_be_settled_again():
    game = conquest()
    game.play(red=[Raze(TYRE)])

    game.play(red=[Found(1, TYRE)])
    game.play()

    assert (game.owner("E1"), game.city("E1").occupied) == ("red", False)


@pytest.mark.parametrize(
    ("city", "reason"),
    [
        ("city 2000 + 49 legion", "takes 50 soldiers"),
        ("city 2000 pyramids + 100 legion", "has the Pyramids"),
        ("city 2000 siege=1 + 100 legion", "is besieged"),
        ("city 2000 + 100 legion + 100 trireme", "Move them out"),
    ],
)
def test_what_saves_a_city(city, reason):
    assert reason in refused(conquest(city), Raze(TYRE))


def test_neither_a_loyal_city_nor_the_capital_can_be_razed():
    game = conquest()
    game.city("A1").occupied, game.city("E1").occupied = True, False

    assert "is loyal" in refused(game, Raze(TYRE))
    assert "your capital" in refused(game, Raze(0))


def test_a_city_is_spared_if_its_soldiers_leave():
    game = conquest()

    turn = game.play(red=[Raze(TYRE), March(2, game.at("G1"))])

    assert (game.owner("E1"), turn.failures[0][:38]) == ("red", "Tyre was not razed. Razing Tyre takes ")


def test_a_city_that_is_won_back_in_that_turn_is_saved():
    game = conquest(far="900 legion")
    game.army("blue").tile = game.at("F1")

    turn = game.play(red=[Raze(TYRE)], blue=[March(1, TYRE)])

    assert (game.owner("E1"), turn.failures) == ("blue", ["Tyre was not razed. It changed hands this turn."])


def test_whoever_was_bound_for_it_halts_and_offers_of_it_are_void():
    game = conquest()
    game.world.proposals = (Proposal(2, 1, Deal(take=Pledge(cities=(TYRE,))), until=3),)

    turn = game.play(red=[Raze(TYRE), Join(1, TYRE)], blue=[Besiege(1, TYRE)])

    assert (game.army("red").task, game.army("blue").task, game.world.proposals) == (Task.HOLD, Task.HOLD, ())
    assert sum("Tyre is no more" in failure for failure in turn.failures) == 4


def test_in_the_dark_only_those_who_knew_it_hear_of_it_and_no_map_keeps_it():
    game = conquest(far="100 warrior + green: 100 warrior", fog="dark")
    game.army("blue").tile = game.at("H1")
    game.play(blue=[March(1, game.at("M1"))])
    assert TYRE in game.view("blue").foreign_cities

    turn = game.play(red=[Raze(TYRE)])

    heard = {
        colour: [bool(each.loot) for each in events_for(turn.of(CityRazed), game.id(colour))]
        for colour in ("red", "blue", "green")
    }
    assert heard == {"red": [True], "blue": [False], "green": []}
    assert TYRE not in game.view("blue").foreign_cities


@pytest.mark.parametrize(
    ("leader", "faithful", "burns"), [("zulus", False, True), ("zulus", True, False), ("indians", False, False)]
)
def test_only_a_ruthless_rival_with_too_many_cities_burns_a_small_conquest(leader, faithful, burns):
    game = scenario(
        "1 R" + " . . C" * 10 + " . . T", R="red: city 3000", C="red: city 1000", T="red: city 1000 red=0 + 100 legion"
    )
    game.nation("red").civilization, game.city("AH1").occupied = leader, True
    view, order = game.view("red"), Raze(game.at("AH1"))

    assert (order in plan(view, Skill.NORMAL, faithful=faithful)) is burns
    assert not any(order in each.orders for each in advise(draft_of(view)))


def test_advice_leaves_the_soldiers_in_a_city_that_is_to_be_razed():
    view = conquest().view("red")

    def spoken_of(*orders):
        return {getattr(order, "army", 0) for each in advise(draft_of(view, orders)) for order in each.orders}

    assert 2 in spoken_of() - spoken_of(Raze(TYRE))
