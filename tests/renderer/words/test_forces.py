import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import Army, Plan, Regiment
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_renderer.words.forces import armoury_words, army_notes, troops
from hegemon_renderer.words.government import policy_name, setting_meaning
from tests.support.samples import F7, RAGNA, sample_view

VIEW = sample_view()
RULES = VIEW.rules


def test_a_plain_army_has_nothing_to_add():
    assert army_notes(VIEW, VIEW.armies[1]) == []


def test_an_army_tells_its_training_commander_kit_ammunition_and_plan():
    bowmen = Regiment("company", 100, veteran=True, tier=2, kit=Kit("bow", "light"), loosed=1)
    army = Army(1, 1, F7, (bowmen,), commander=RAGNA, plan=Plan("horse", 20))
    assert troops(RULES, army.regiments) == "100 veteran elite Bow Company"
    assert army_notes(VIEW, army) == [
        "Led by Colonel Ragna Thornwick (tactics 3, reputation 12)",
        "Kit of the Bow Company: bow, light armour",
        f"Bow Company: {RULES.weapons['bow'].shots - 1} of {RULES.weapons['bow'].shots} volleys left",
        "Plan: strike horse first and withdraw at 20% lost",
    ]


def test_a_fleet_tells_its_cargo_and_its_room():
    fleet, cargo = Army(1, 1, F7, (Regiment("trireme", 100),)), replace(VIEW.armies[2], tile=F7, aboard=1)
    view = replace(VIEW, nation=replace(VIEW.nation, armies={1: fleet, 2: cargo}))
    assert army_notes(view, fleet) == ["Carries Army 2", "Room for 1 unit of troops"]


@pytest.mark.parametrize(
    ("kit", "words"),
    [
        (Kit(), "Standard kit"),
        (Kit("bow", "light", "cap", "none", "none"), "Bowmen (bow, light armour, cap)"),
        (Kit("mace", "none", "", "regular", "horse", "kite"), "Mace, no armour, kite shield, horse"),
    ],
)
def test_an_armoury_is_told_by_its_preset_or_its_pieces(kit, words):
    assert armoury_words(RULES, kit) == words


@pytest.mark.parametrize("name", ["epochs", "realms", "conqueror"])
def test_every_setting_of_every_policy_has_a_meaning_that_fits_a_menu(name):
    rules = load_ruleset(name)
    for policy, values in policy_choices(rules).items():
        meanings = {setting_meaning(rules, policy, value) for value in values}
        assert policy_name(policy)
        assert len(meanings) == len(values)
        assert policy == "focus" or max(map(len, meanings)) <= 100
