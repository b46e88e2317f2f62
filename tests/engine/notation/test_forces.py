"""Reading the forces and the ground of a what-if battle."""

import pytest

from hegemon_engine.model.armies import Regiment
from hegemon_engine.notation.forces import read_force, read_ground
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.what_if import Ground
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.battles import tried

EPOCHS, REALMS, CONQUEROR = map(load_ruleset, ("epochs", "realms", "conqueror"))


@pytest.mark.parametrize(
    ("rules", "text", "regiment"),
    [
        (EPOCHS, "100 legion veteran", Regiment("legion", 100, veteran=True)),
        (EPOCHS, " 1,200  Veteran LEGIONS ", Regiment("legion", 1200, veteran=True)),
        (EPOCHS, "5 mechanized infantry elite", Regiment("mechanized_infantry", 5, tier=2)),
        (EPOCHS, "5 armor", Regiment("armor", 5)),
        (EPOCHS, "5 legion in heavy armor and no shield", Regiment("legion", 5, kit=Kit("", "heavy", shield="none"))),
        (EPOCHS, "5 legion medium armour", Regiment("legion", 5)),
        (EPOCHS, "5 great axes", Regiment("company", 5, kit=Kit("great_axe"))),
        (EPOCHS, "5 men-at-arms with maces", Regiment("company", 5, kit=Kit("mace", "medium", "helmet", "regular"))),
        (REALMS, "5 crossbow", Regiment("crossbow", 5)),
        (REALMS, "5 levy", Regiment("levy", 5)),
        (REALMS, "5 levy crossbow company", Regiment("company", 5, kit=Kit("crossbow"))),
        (REALMS, "5 professional archers", Regiment("archer", 5)),
        (CONQUEROR, "60 archer level 2", Regiment("archer_2", 60)),
        (CONQUEROR, "60 archers level 3", Regiment("archer_3", 60)),
        (CONQUEROR, "60 archer", Regiment("archer_1", 60)),
    ],
)
def test_a_regiment_is_a_number_and_words_in_any_order(rules, text, regiment):
    assert read_force(rules, text).everyone == (regiment,)


@pytest.mark.parametrize("rules", [EPOCHS, REALMS, CONQUEROR], ids=lambda rules: rules.name)
def test_every_troop_and_preset_is_read_by_its_name(rules):
    for key, troop in rules.troops.items():
        assert read_force(rules, f"7 {troop.name}").everyone == (Regiment(key, 7),)
    for preset in rules.presets.values():
        assert read_force(rules, f"7 {preset.name}").everyone[0].kit.weapon in ("", preset.kit.weapon)


@pytest.mark.parametrize("between", [", ", ",", " + ", " and ", "; "])
def test_only_the_regiment_that_says_so_is_fortified(between):
    force = read_force(EPOCHS, f"100 phalanx fortified{between}500 warrior")

    assert (force.regiments, force.fortified) == ((Regiment("warrior", 500),), (Regiment("phalanx", 100),))


def test_a_comma_after_a_level_parts_regiments():
    assert len(read_force(CONQUEROR, "60 archer level 2,100 infantry level 3,40 cavalry").everyone) == 3


def test_tactics_or_reputation_give_the_force_a_commander():
    commander = read_force(EPOCHS, "100 legion tactics 5, reputation 30").command.commander

    assert (commander.tactics, commander.reputation) == (5, 30)


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        (EPOCHS, " , ", "needs soldiers"),
        (EPOCHS, "legion", "needs a number"),
        (EPOCHS, "100", "needs a number and then a troop"),
        (EPOCHS, "0 legion", "1 to 1,000,000"),
        (EPOCHS, "9" * 500 + " legion", "1 to 1,000,000"),
        (EPOCHS, "-5 legion", "not a whole number"),
        (EPOCHS, "1.5 legion", "not a whole number"),
        (EPOCHS, "100 legoin", "Did you mean Legion?"),
        (EPOCHS, "100 legion vetran", "Did you mean veteran?"),
        (EPOCHS, "100 veteran", "names no troop"),
        (EPOCHS, "100 legion phalanx", "more than one troop"),
        (EPOCHS, "100 legion 50 warrior", "comma"),
        (EPOCHS, "100 great axe with a shield", "takes both hands"),
        (EPOCHS, "100 legion axe", "only armour, headgear and shield"),
        (EPOCHS, "100 musketeer helmet", "no kit"),
        (EPOCHS, "100 frigate elite", "cannot have Elite training"),
        (EPOCHS, "100 legion tactics 11", "at most 10"),
        (EPOCHS, "1 legion," * 21, "at most 20 regiments"),
        (EPOCHS, "1 legion " * 300, "at most 2,000 characters"),
        (REALMS, "100 archer levy", "Choose Professional or Elite."),
        (CONQUEROR, "60 archer level 4", "Levels run from 1 to 3."),
        (CONQUEROR, "60 archer veteran", "No troops in Conqueror are veteran"),
        (CONQUEROR, "60 archer tactics 1", "no commanders"),
        (CONQUEROR, "1 archer," * 11, "at most 10 regiments"),
    ],
    ids=lambda each: each[:24] if isinstance(each, str) else each.name,
)
def test_what_cannot_be_read_is_refused_with_the_way_out(rules, text, reason):
    with pytest.raises(RefusedError) as refused:
        read_force(rules, text)

    assert reason in str(refused.value)


def test_the_ground_is_a_terrain_and_buildings_by_name():
    assert read_ground(REALMS, "Hill", ["City Walls, moat", "castle"], 2) == Ground(
        "hills", ("city_walls", "moat", "castle"), 2
    )


@pytest.mark.parametrize(
    ("ground", "reason"),
    [
        (("hils",), "Did you mean Hills?"),
        (("", ["walls"]), "Did you mean City Walls?"),
        (("", ["city walls"], 4), "0 to 3 turns"),
        (("", ["fortress"], 1), "Only a city is besieged"),
    ],
)
def test_impossible_ground_is_refused(ground, reason):
    with pytest.raises(RefusedError, match=reason.rstrip("?")):
        read_ground(EPOCHS, *ground)


def test_grassland_names_the_meadows_of_any_ruleset():
    assert [read_ground(rules, "Grassland").terrain for rules in (REALMS, CONQUEROR)] == ["grass", "plains"]


def test_a_siege_with_no_walls_can_be_imagined_and_starves_the_garrison():
    fresh, besieged = (tried("100 legion", "1000 phalanx", siege=turns) for turns in (0, 1))
    left = 100 - EPOCHS.siege.starvation

    assert besieged.defender.rating == fresh.defender.rating * left // 100
    assert f"The siege has starved {1000 - 10 * left} of the 1,000 defenders." in besieged.notes
