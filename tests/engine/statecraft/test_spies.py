"""The five missions."""

import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.spies import Investigated, Spied, Spy, SpyCaught, Undermined
from hegemon_engine.rules.research import technology_cost
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.turn import resolve
from tests.support.peace import stock, teach
from tests.support.statecraft import (
    BLUE,
    BOTH,
    RED,
    STILL,
    deeds,
    held,
    powers,
    previewed,
    refused,
)


def rigged(chance):
    missions = {key: replace(terms, chance=chance) for key, terms in STILL.spies.missions.items()}
    return replace(STILL, spies=replace(STILL.spies, missions=missions))


SURE, DOOMED = rigged(100), rigged(0)


def spying(ruleset=SURE, **options):
    game = powers(ruleset=ruleset, B="blue: city 3000 granary + 100 phalanx", **options)
    teach(game, "red", "writing")
    stock(game, gold=500)
    return game


def send(game, mission):
    return game.play(red=[Spy(mission, game.at("K1"))])


def test_a_spy_opens_an_embassy_for_its_price():
    game = spying()

    send(game, Mission.EMBASSY)

    assert (list(game.view("red").dossiers), held(game, "red")) == ([BLUE], 470)


def test_an_investigation_shows_a_city_and_its_owner_never_knows():
    turn = send(spying(), Mission.INVESTIGATE)

    (found,) = turn.of(Investigated)
    assert (found.buildings, found.garrison[0].soldiers, found.to, turn.of(Undermined)) == (
        ("granary",),
        100,
        (RED,),
        [],
    )


def test_a_stolen_technology_costs_half_its_science_and_the_thief_is_not_named():
    game = spying()
    teach(game, "blue", "pottery")
    half = technology_cost(game.world.terms, game.nation("red"), "pottery") // 2

    turn = send(game, Mission.STEAL)

    assert "pottery" in game.nation("red").technologies
    assert game.nation("red").science == pytest.approx(-half, abs=UNIT // 10)
    assert [each.to for each in turn.of(Spied) + turn.of(Undermined)] == [(RED,), (BLUE,)]
    assert "last lesson" in refused(game, "red", Spy(Mission.STEAL, game.at("K1")))


def test_sabotage_destroys_a_building_and_the_work_in_hand():
    game = spying()
    game.city("K1").progress = 5 * UNIT

    send(game, Mission.SABOTAGE)

    assert (game.city("K1").buildings, game.city("K1").progress) == ((), 0)


def test_inciting_costs_the_owner_loyalty():
    game, control = spying(), spying()

    send(game, Mission.INCITE)
    control.play()

    assert control.loyalty("blue", "K1") - game.loyalty("blue", "K1") == STILL.spies.incitement


def test_a_spy_who_fails_is_caught_and_named():
    game = spying(DOOMED)

    turn = send(game, Mission.SABOTAGE)

    assert ([each.to for each in turn.of(SpyCaught)], deeds(turn)) == ([(RED, BLUE)], [(RED, "spying")])
    assert game.city("K1").buildings == ("granary",)


def test_spies_do_best_under_communism_and_succeed_as_often_as_previewed():
    game, odds = spying(STILL), {}
    order = Spy(Mission.SABOTAGE, game.at("K1"))
    for government in STILL.governments:
        game.nation("red").government = government
        odds[government] = previewed(game, "red", order).odds
    assert (odds.pop("communism"), set(odds.values())) == (70, {45})

    game.nation("red").government = "communism"
    turns = (resolve(replace(game.world, secret=bytes([seed])), {RED: [order]}, STILL) for seed in range(60))
    assert 34 <= sum(isinstance(event, Spied) for turn in turns for event in turn.events) <= 50


@pytest.mark.parametrize(
    ("options", "city", "reason"),
    [({"allied": BOTH}, "K1", "your allies"), ({"turn": 5}, "K1", "first 5 turns"), ({}, "U1", "too far")],
)
def test_where_a_spy_cannot_go(options, city, reason):
    game = spying(**options)

    assert reason in refused(game, "red", Spy(Mission.SABOTAGE, game.at(city)))
