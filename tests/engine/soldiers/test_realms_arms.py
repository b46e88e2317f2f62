"""What a Realms city needs before it can arm its soldiers: a blacksmith for iron, and learning for machines."""

import pytest

from hegemon_engine.model.production import Build
from hegemon_engine.model.recruiting import SetArmoury
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.production import materials, options
from hegemon_engine.ruleset.kits import Kit
from tests.support.peace import REALMS
from tests.support.scenario import scenario

WORKSHOPS = "barracks blacksmith siege_workshop"


def forge(buildings, breakthroughs=0, **kit):
    game = scenario("1 R", R=f"red: city 4000 {buildings}", ruleset="realms")
    game.nation("red").breakthroughs = tuple(REALMS.breakthroughs)[:breakthroughs]
    game.city("A1").armoury = Kit(**kit)
    return game.view("red"), game.city("A1")


@pytest.mark.parametrize("preset", REALMS.presets)
def test_nothing_raised_without_a_blacksmith_takes_iron_whatever_the_armoury_says(preset):
    view, city = forge("barracks archery_range stables siege_workshop magic_school", 4)
    city.armoury = REALMS.presets[preset].kit
    troops = [key for key in options(view, city) if key in REALMS.troops]

    assert {"company", "pikemen"} <= set(troops)
    assert [key for key in troops if "iron" in materials(view, key, city)] == []


def test_a_blacksmiths_gear_takes_iron_and_the_rest_wood():
    view, city = forge("blacksmith", weapon="sword", armour="light")
    assert materials(view, "company", city) == {"food": 20_000, "iron": 3_000, "wood": 5_000}


@pytest.mark.parametrize(("machine", "needed"), [("ballista", 1), ("siege_tower", 2), ("trebuchet", 4)])
def test_war_machines_come_with_breakthroughs(machine, needed):
    early, city = forge(WORKSHOPS, needed - 1)

    assert "Scholars find them" in check(draft_of(early), Build(city.tile, (machine,))).reason
    assert {"ram", "catapult", "crossbow"} <= set(options(early, city))
    assert machine in options(*forge(WORKSHOPS, needed))


def test_an_armoury_makes_crossbows_after_two_breakthroughs():
    early, late = (check(draft_of(forge(WORKSHOPS, made)[0]), SetArmoury(0, Kit("crossbow"))) for made in (1, 2))

    assert early.reason == "Crossbow needs 2 breakthroughs, and you have made 1. Scholars find them."
    assert not hasattr(late, "reason")
