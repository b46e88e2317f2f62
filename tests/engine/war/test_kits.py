"""Which kits an armoury issues, what they cost, and that none is best at everything."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.rules.kits import cost_of, recruit_of
from hegemon_engine.rules.soldiers import Kind, profile_of
from hegemon_engine.ruleset.kits import Kit
from tests.support.armoury import average, leads, refusal, round_robin
from tests.support.battles import EPOCHS
from tests.support.scenario import scenario


@pytest.mark.parametrize(
    ("kit", "reason"),
    [
        (Kit("great_axe", shield="regular"), "Great Axe takes both hands, so it cannot be borne with a shield."),
        (Kit("bow", shield="formation"), "Bow takes both hands"),
        (Kit("sarissa", shield="regular"), "Only a formation shield"),
        (Kit("sarissa", mount="horse"), "Sarissa is for a line on foot"),
        (Kit(shield="formation", mount="horse"), "Formation Shield is for a line on foot"),
        (Kit(shield="regular", look="tower"), "Shield can be round or kite."),
        (Kit(look="round"), "Only a shield has a look."),
        (Kit("halberd"), "weapon"),
    ],
)
def test_an_impossible_kit_is_refused_with_its_reason(kit, reason):
    assert reason in refusal(kit)


@pytest.mark.parametrize("preset", EPOCHS.presets)
def test_every_preset_can_be_issued(preset):
    assert refusal(EPOCHS.presets[preset].kit) is None


def test_a_named_troop_takes_what_it_can_of_an_armourys_kit():
    city = scenario("1 C", C="red: city 3000").city("A1")
    city.armoury = EPOCHS.presets["pike_block"].kit

    assert recruit_of(EPOCHS, city, "legion").kit == Kit(headgear="helmet", shield="formation")
    assert recruit_of(EPOCHS, city, "horsemen").kit == Kit(armour="medium", headgear="helmet")
    assert recruit_of(EPOCHS, city, "musketeer").kit == Kit()


def test_a_named_troop_pays_for_better_gear_and_saves_at_most_half_on_worse():
    stripped, plated = (Kind("knights", kit=Kit("", "none", "none", "none")), Kind("legion", kit=Kit(armour="heavy")))

    assert [cost_of(EPOCHS, each)["production"] for each in (stripped, plated)] == [20 * UNIT, 53 * UNIT]
    assert profile_of(EPOCHS, stripped).factors == (("Kit", 58),)


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_at_equal_cost_every_weapon_is_best_against_something(ruleset):
    assert [weapon for weapon in EPOCHS.weapons if not any(lead >= 2 for lead, *_ in leads(ruleset, weapon))] == []
    assert all(35 < average(ruleset, weapon) < 60 for weapon in EPOCHS.weapons)


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_at_equal_cost_no_weapon_is_best_against_everything_even_in_one_league(ruleset):
    for contests in round_robin(ruleset).values():
        for weapon in EPOCHS.weapons:
            assert any(scores[weapon] < max(scores.values()) for scores in contests.values())
