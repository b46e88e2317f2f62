"""Refilling worn regiments, and bringing outdated ones up to date."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import Split
from hegemon_engine.model.production import Buy
from hegemon_engine.model.recruiting import Refill, Upgrade
from hegemon_engine.ruleset.kits import Kit
from tests.support.asking import refused
from tests.support.peace import CALM, CALM_REALMS, PLENTY, accounts, by_hand, stock, teach, town


def spent(game, *orders):
    turn = game.play(red=list(orders))
    assert not turn.failures
    held, changes = game.nation("red").stocks, accounts(turn).stocks
    return {key: gone for key in held if (gone := PLENTY * UNIT + changes[key] - held[key])}


def ranks(game):
    return [(each.troop, each.soldiers + each.wounded) for each in game.army("red").regiments]


def test_a_refill_makes_up_whole_units_from_the_citys_people_and_the_wounded_keep_their_places():
    game = town("4000 + 130 warrior, 60 legion wounded=15, 100 phalanx")
    spent(game, Refill(1))
    assert ranks(game) == [("warrior", 200), ("legion", 100), ("phalanx", 100)]
    assert game.city("C3").people == 4000 - 70 - 25


def test_a_refill_costs_its_share_of_the_materials_and_gold_for_the_work():
    cost, rate = CALM_REALMS.troops["swordsmen"].cost, milli(CALM_REALMS.refit.refill)
    due = {"food": cost["food"] * UNIT // 4, "iron": cost["iron"] * UNIT // 4, "gold": cost["work"] * rate // 4}
    assert spent(town("4000 barracks blacksmith + 75 swordsmen", ruleset=CALM_REALMS), Refill(1)) == due


def test_splitting_a_unit_and_refilling_both_halves_is_no_cheaper_than_buying_one():
    bought = town()
    teach(bought, "red", "iron_working")
    doubled = spent(town("4000 + 100 legion"), Split(1, 2, (("legion", 50),)), Refill(1), Refill(2))
    assert doubled == spent(bought, Buy(bought.at("C3"), "legion"))


@pytest.mark.parametrize(("left", "has", "veteran"), [(51, "", True), (50, "", False), (50, "barracks", True)])
def test_veterans_keep_their_edge_only_if_they_outnumber_the_raw_recruits(left, has, veteran):
    game = town(f"4000 {has} + {left} warrior veteran")
    spent(game, Refill(1))
    assert game.army("red").regiments[0].veteran is veteran


def test_elites_are_refilled_only_at_a_staffed_academy():
    assert "only where they are trained" in town("4000 academy + 1 warrior elite").play(red=[Refill(1)]).failures[0]
    spent(game := town("4000 academy militia=300 + 1 warrior elite"), Refill(1))
    assert [(each.soldiers, each.tier) for each in game.army("red").regiments] == [(100, 2)]


def test_a_fortress_refills_from_the_nearest_city_and_open_country_does_not():
    def posted(**works):
        return by_hand("1 R . . . S . . . A", R="red: city 4000", S="red: city 4000", A="red: 60 warrior", works=works)

    assert "cities or fortresses" in posted().play(red=[Refill(1)]).failures[0]
    spent(game := posted(fortress="I1"), Refill(1))
    assert (game.city("A1").people, game.city("E1").people) == (4000, 3960)


@pytest.mark.parametrize(
    ("marker", "state", "reason"),
    [
        ("4000 + 100 warrior", "", "full strength"),
        ("4000 + 900 settler", "", "gather people"),
        ("530 + 60 warrior", "", "cannot spare 40 people"),
        ("4000 + 60 warrior", "siege", "besieged"),
        ("4000 + 60 warrior", "revolt", "in revolt"),
        ("4000 + 10 battleship", "", "and you have 100"),
    ],
)
def test_an_impossible_refill_is_refused_with_its_reason(marker, state, reason):
    game = town(marker)
    stock(game, gold=100)
    if state:
        setattr(game.city("C3"), state, 1)
    assert reason in game.play(red=[Refill(1)]).failures[0]


def test_an_upgrade_goes_to_the_newest_troop_known_and_keeps_experience_and_training_but_not_the_kit():
    game = town("4000 + 150 warrior veteran elite armour=light, 100 catapult")
    teach(game, "red", "gunpowder", "conscription")
    more = CALM.troops["riflemen"].cost["production"] - CALM.troops["warrior"].cost["production"]
    assert spent(game, Upgrade(1)) == {"gold": more * milli(CALM.refit.upgrade) * 3 // 2}
    assert ranks(game) == [("riflemen", 150), ("catapult", 100)]
    regiment = game.army("red").regiments[0]
    assert (regiment.veteran, regiment.tier, regiment.kit) == (True, 2, Kit())


def test_an_upgrade_to_a_troop_that_is_no_dearer_still_costs_a_quarter():
    game = town("4000 + 100 catapult")
    teach(game, "red", "metallurgy")
    assert spent(game, Upgrade(1)) == {
        "gold": CALM.troops["cannon"].cost["production"] * milli(CALM.refit.upgrade) // 4
    }


def test_an_upgrade_needs_something_newer_a_city_and_the_gold():
    game = by_hand("1 R A", R="red: city 4000 + 100 warrior", A="red: 100 warrior")
    assert "Nothing in Army 1 is outdated" in game.play(red=[Upgrade(1)]).failures[0]
    teach(game, "red", "gunpowder")
    stock(game, gold=5)
    too_poor, afield = game.play(red=[Upgrade(1), Upgrade(2)]).failures
    assert ("and you have 5" in too_poor, "one of your cities" in afield) == (True, True)


def test_a_city_refills_only_troops_that_it_has_the_buildings_for():
    game = town("4000 + 1 wizard", ruleset=CALM_REALMS)

    assert "Barracks and Magic School" in refused(game, Refill(1))
