"""The printed figures of the troops."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.rules.kits import cost_of
from hegemon_engine.rules.soldiers import Kind, profile_of
from tests.support.battles import EPOCHS, REALMS

OF_EPOCHS = """
settler 0 1 1 40 - 0; warrior 1 1 1 10 - 0; phalanx 1 2 1 20 bronze_working 0; legion 4 2 1 40 iron_working 0
horsemen 2 1 2 20 horseback_riding 0; chariot 3 1 2 30 wheel 0; catapult 6 1 1 40 mathematics 0
pikemen 1 2 1 20 feudalism 0; knights 4 2 2 40 chivalry 0; musketeer 2 3 1 30 gunpowder 0
riflemen 3 5 1 30 conscription 0; mechanized_infantry 6 6 3 50 labor_union 0; armor 10 5 3 80 automobile 0
cannon 8 1 1 40 metallurgy 0; artillery 12 2 2 60 robotics 0; fighter 4 2 10 60 flight 0
bomber 12 1 8 120 advanced_flight 0; trireme 1 1 3 40 map_making 2; sail 1 1 3 40 navigation 3
frigate 2 2 3 40 magnetism 4; ironclad 4 4 4 60 steam_engine 0; cruiser 6 6 6 80 combustion 0
battleship 18 12 4 160 steel 0; submarine 8 2 3 50 mass_production 0; carrier 1 12 5 160 advanced_flight 8
transport 0 3 4 50 industrialization 8
"""
"""Attack, defence, move, cost, technology and cargo."""
OF_REALMS = {
    "swordsmen": (10, 0, 0, {"food": 20, "iron": 10, "work": 1000}),
    "pikemen": (5, 10, 0, {"food": 20, "wood": 10, "work": 500}),
    "archer": (10, -5, 15, {"food": 20, "wood": 20, "work": 1000}),
    "cavalry": (15, 0, 0, {"food": 40, "iron": 20, "wood": 10, "work": 2000}),
    "axemen": (10, 0, 15, {"food": 20, "iron": 10, "wood": 10, "work": 2000}),
    "scout": (10, 0, 0, {"food": 40, "iron": 10, "work": 1500}),
    "wizard": (20, 0, 25, {"food": 20, "gold": 5, "wood": 10, "work": 4000}),
    "cleric": (5, 0, 0, {"food": 20, "gold": 5, "wood": 10, "work": 4000}),
    "mage": (5, 15, 0, {"food": 20, "gold": 5, "wood": 10, "work": 4000}),
    "enchanter": (5, 0, 0, {"food": 20, "gold": 5, "wood": 10, "work": 4000}),
    "crossbow": (20, 20, 0, {"food": 20, "iron": 30, "wood": 30, "work": 4000}),
    "catapult": (40, -10, 0, {"food": 20, "iron": 10, "wood": 50, "stone": 20, "work": 5000}),
    "trireme": (30, 0, 0, {"food": 20, "iron": 20, "wood": 100, "stone": 10, "work": 10000}),
    "frigate": (40, 0, 0, {"food": 20, "iron": 30, "wood": 150, "stone": 20, "work": 12000}),
}
"""Attack, defence, volley and cost."""


@pytest.mark.parametrize("row", OF_EPOCHS.strip().replace("\n", "; ").split("; "))
def test_each_troop_of_epochs_fights_moves_and_costs_as_printed(row):
    key, *figures, tech, cargo = row.split()
    profile, troop = profile_of(EPOCHS, Kind(key)), EPOCHS.troops[key]

    found = profile.attack, profile.defence, profile.move, cost_of(EPOCHS, Kind(key))["production"]

    assert found == tuple(int(figure) * UNIT for figure in figures)
    assert (profile.factors, troop.tech or "-", troop.carries) == ((), tech, int(cargo))


def test_the_nuclear_missile_is_as_printed():
    missile = EPOCHS.troops["nuclear"]

    assert (missile.attack, missile.defence, missile.strike_range, missile.cost) == (99, 0, 16, {"production": 160})
    assert (missile.tech, missile.wonder) == ("rocketry", "manhattan_project")


@pytest.mark.parametrize("key", OF_REALMS)
def test_each_troop_of_realms_fights_and_costs_as_printed(key):
    attack, defence, volley, cost = OF_REALMS[key]
    profile = profile_of(REALMS, Kind(key))

    assert (profile.attack, profile.defence) == (attack * UNIT, (attack + defence) * UNIT)
    assert (profile.volley, profile.factors) == (volley, ())
    assert cost_of(REALMS, Kind(key)) == {resource: amount * UNIT for resource, amount in cost.items()}


@pytest.mark.parametrize("rules", [EPOCHS, REALMS], ids=["epochs", "realms"])
def test_there_are_five_kinds_of_war_machine(rules):
    assert all(rules.troops[key].breach for key in ("ram", "ballista", "catapult", "siege_tower", "trebuchet"))
