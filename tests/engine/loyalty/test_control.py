"""Whom a city obeys: by loyalty, by command, and after an assault."""

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import BountyPaid
from hegemon_engine.model.loyalty import Bribe, CitySteadied, CityWavers, CityWentOver
from hegemon_engine.model.revolts import BrokeAway, Revolted
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.spies import Spied, Spy
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.loyalty_warnings import perils
from hegemon_engine.ruleset.statecraft import Mission
from tests.support.allegiance import LAW, drawn
from tests.support.scenario import scenario

WAR = ("red", "blue")


def contest(city, west="", east="", **options):
    """A city at H1 between two capitals, with whatever stands beside it."""
    row = f"1 R . . . . . {'W' if west else '.'} C {'E' if east else '.'} . . . . . B"
    game = drawn(row, R="red: city 3000", B="blue: city 3000", C=city, W=west, E=east, **options)
    game.nation("blue").capital = game.at("O1")
    return game


def owners(game, turns):
    return [game.play() and game.owner("H1") for _ in range(turns)]


def warnings(game, colour="red", orders=()):
    return list(perils(draft_of(game.view(colour), orders).view))


def test_a_city_warns_both_nations_and_goes_over_a_turn_later():
    game = contest("blue: city 2000 blue=10 red=70")
    (warning,) = game.play().of(CityWavers)
    assert (game.owner("H1"), warning.toward, set(warning.to)) == ("blue", game.id("red"), {1, 2})
    (peril,) = warnings(game, "blue")
    assert ("at this deadline" in peril.text, peril.early) == (True, False)
    (change,) = game.play().of(CityWentOver)
    assert (game.owner("H1"), change.claim, game.city("H1").occupied) == ("red", "loyalty", False)


@pytest.mark.parametrize(
    "city",
    [
        "blue: city 2000 blue=40 red=60",
        "free: city 2000 red=60 blue=60",
        "free: city 2000 red=60 blue=45",
        f"free: city 2000 red={LAW.devoted}",
    ],
)
def test_without_devotion_and_a_clear_margin_nothing_changes(city):
    game = contest(city)
    assert not game.play().of(CityWavers)


def test_a_bribe_in_the_turn_of_warning_steadies_a_city():
    game = contest("blue: city 2000 blue=30 red=65")
    assert game.play().of(CityWavers)
    turn = game.play(blue=[Bribe(game.at("H1"))])
    assert (len(turn.of(CitySteadied)), game.owner("H1"), game.city("H1").leaning) == (1, "blue", None)


@pytest.mark.parametrize(("soldiers", "wavers"), [(99, True), (100, False)])
def test_a_garrison_strong_enough_for_the_city_as_it_was_shown_holds_it(soldiers, wavers):
    game = contest(f"blue: city 2000 blue=0 red=100 + {soldiers} warrior", pace=5)
    assert bool(warnings(game, "blue")) == wavers
    assert bool(game.play().of(CityWavers)) == wavers
    assert game.city("H1").people > 2000


def test_a_garrison_that_arrives_in_the_turn_of_warning_is_in_time():
    game = contest("blue: city 2000 blue=0 red=100", east="blue: 200 warrior")
    assert game.play().of(CityWavers)
    assert not warnings(game, "blue", orders := [March(1, game.at("H1"))])
    assert game.play(blue=orders).of(CitySteadied)


def test_a_weak_garrison_is_shown_out_and_a_free_one_goes_over_with_its_city():
    game, free = contest("blue: city 2000 blue=0 red=100 + 10 warrior"), contest("free: city 2000 red=90 + 100 warrior")
    assert owners(game, 2)[-1] == owners(free, 2)[-1] == "red"
    assert game.where("blue") not in ("H1", None)
    assert (free.where("red"), free.army("red").soldiers >= 100, free.nation("free").armies) == ("H1", True, {})


def test_barbarians_passing_through_do_not_go_over_with_a_city():
    game = contest("free: city 2000 red=90 + 100 warrior + 70 legion")
    game.play()
    game.army("free", 2).task = Task.MARCH
    assert owners(game, 1) == ["red"]
    assert (len(game.nation("red").armies), game.where("free", 2) in ("G1", "I1")) == (1, True)


def test_a_garrison_that_beats_off_an_attack_stays_and_a_band_that_fled_to_it_scatters():
    game = contest("free: city 2000 + 300 phalanx + 9 legion", "red: 150 warrior", barbarians=True, turn=2)
    game.army("free", 2).task = Task.HOLD
    assert game.play(red=[March(1, game.at("H1"))]).battles
    assert list(game.nation("free").armies) == [1]


def test_a_free_garrison_keeps_its_wounded():
    game = contest("free: city 2000 + 10 warrior wounded=30")
    game.play()
    assert game.army("free").soldiers == 60


def test_a_capital_neither_goes_over_nor_rises():
    game = drawn("1 R . . . . B", R="red: city 3000", B="blue: city 3000 blue=-100 red=100")
    turn = game.play()
    assert (turn.of(CityWavers), turn.of(Revolted), warnings(game, "blue")) == ([], [], [])


@pytest.mark.parametrize(
    ("red", "blue", "owner"), [("reputation=90", "", "red"), ("", "reputation=90", "blue"), ("", "tactics=5", "free")]
)
def test_an_indifferent_city_obeys_the_ranking_commander_and_a_tie_leaves_it_free(red, blue, owner):
    game = contest("free: city 2000 red=0 blue=0", f"red: 200 warrior {red}", f"blue: 200 warrior {blue}")
    assert owners(game, 2) == ["free", owner]


@pytest.mark.parametrize(
    ("city", "army"),
    [
        ("", "500 warrior"),
        ("red=0 + 100 warrior", "90 warrior"),
        ("red=0", "1000 settler"),
        ("red=0 blue=24", "500 warrior"),
    ],
)
def test_no_commander_takes_a_city_that_resists_him_outnumbers_him_or_prefers_another(city, army):
    assert owners(contest(f"free: city 2000 {city}", f"red: {army}"), 2) == ["free", "free"]


def test_the_first_commander_keeps_a_city_from_a_greater_one_until_he_leaves():
    game = contest("red: city 2000 red=-10 blue=5", "red: 10 warrior", "blue: 500 warrior reputation=90", allied=WAR)
    assert not game.play().of(CityWavers)
    (warning,) = game.play(red=[March(1, game.at("D1"))]).of(CityWavers)
    assert (warning.claim, owners(game, 1), game.city("H1").occupied) == ("command", ["blue"], True)


def test_a_besieged_free_city_opens_its_gates_once_its_resistance_is_worn_down():
    game = contest("free: city 2000 culture=northern house=Thorn/peace + 100 warrior", "red: 300 warrior")
    game.play(red=[Besiege(1, game.at("H1"))])
    assert owners(game, 2) == ["free", "red"]
    assert [family.name != "Thorn" for family in game.city("H1").families] == [True, True]


def stormed(city="free: city 2000 + 100 warrior", **options):
    game = contest(city, "red: 400 legion", at_war=WAR, **options)
    turn = game.play(red=[March(1, game.at("H1"))])
    assert (game.owner("H1"), game.loyalty("red", "H1"), turn.of(BountyPaid)) == ("red", 0, [])
    return game


def test_a_stormed_free_city_pays_no_bounty_and_widens_its_land():
    assert len(stormed(barbarians=True).city("H1").land) == 5


@pytest.mark.parametrize("loser", ["free: city 2000", *(f"blue: city 2000 blue={each}" for each in (30, 55, 100))])
def test_a_conqueror_who_marches_on_is_warned_twice_and_loses_the_city(loser):
    game = stormed(loser)
    assert not warnings(game)
    away = [March(1, game.at("E1"))]
    assert [peril.early for peril in warnings(game, orders=away)] == [True]
    assert game.play(red=away).of(CityWavers)
    assert [peril.early for peril in warnings(game)] == [False]
    assert owners(game, 1) == ["blue" if "100" in loser else "free"]


def test_a_conqueror_who_turns_back_at_the_warning_keeps_the_city():
    game = stormed()
    game.play(red=[March(1, game.at("E1"))])
    assert not warnings(game, orders=(back := [March(1, game.at("G1"))]))
    assert game.play(red=back).of(CitySteadied)


def test_once_loyalty_has_grown_the_army_may_leave():
    game = stormed()
    owners(game, 3)
    assert not game.city("H1").occupied
    game.play(red=[March(1, game.at("B1"))])
    assert owners(game, 3) == ["red"] * 3


def test_a_city_that_throws_off_its_conqueror_raises_a_whole_garrison():
    game = stormed()
    game.play(red=[March(1, game.at("E1"))])
    game.play()
    (garrison,) = game.nation("free").armies.values()
    assert (garrison.tile, garrison.soldiers >= 100, garrison.fortified) == (game.at("H1"), True, True)


def test_an_incited_city_rises_and_breaks_away_with_a_garrison():
    game = contest("blue: city 2000 blue=-5")
    game.nation("red").technologies = ("writing",)
    game.nation("blue").policies = replace(game.nation("blue").policies, revolts="nothing")
    certain = replace(game.rules.spies.missions[Mission.INCITE], chance=100)
    game.rules = replace(game.rules, spies=replace(game.rules.spies, missions={Mission.INCITE: certain}))
    turn = game.play(red=[Spy(Mission.INCITE, game.at("H1"))])
    assert (len(turn.of(Spied)), [each.to for each in turn.of(Revolted)]) == (1, [(game.id("blue"),)])
    assert [bool(game.play().of(BrokeAway)) for _ in range(3)] == [False, False, True]
    assert [(army.owner, army.soldiers >= 100) for army in game.world.armies()] == [(FREE, True)]


def test_a_revolt_that_can_be_foreseen_is_warned_of():
    game = contest("red: city 2000 red=-60")
    assert ["will revolt" in peril.text for peril in warnings(game)] == [True]
    assert game.play().of(Revolted)


def test_a_free_garrison_is_made_good_in_quiet_turns_and_armed_as_the_age_is():
    game = contest("free: city 2000 + 10 warrior", turn=59)
    game.play()
    assert [(each.troop, each.soldiers) for each in game.army("free").regiments] == [("riflemen", 30)]


def test_no_grievance_of_its_own_making_costs_a_nation_a_settled_city():
    game = drawn("1 R " + ". " * 21 + "P", R="red: city 3000 + 3000 warrior", P="red: city 2000 red=5")
    game.nation("red").repute = -100
    for _ in range(6):
        assert not game.play().of(CityWavers | Revolted)
    assert game.loyalty("red", "W1") < 5


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_a_nation_left_alone_loses_no_city_whatever_befalls_it(ruleset):
    land = ". f h . " * 5
    game = scenario(
        f"1 R {land} P f\n2 f {land} h .", R="red: city 3000", P="red: city 1000", ruleset=ruleset, chance=True
    )
    game.rules = replace(game.rules, chance=replace(game.rules.chance, chance=50))
    for _ in range(40):
        assert not game.play().of(CityWavers | CityWentOver | BrokeAway)
