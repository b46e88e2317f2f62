"""Whole worlds on every kind of land, with their free cities. scripts/survey_maps.py measures many more."""

from collections import Counter
from functools import cache
from statistics import mean

import pytest
from msgspec.structs import replace

from hegemon_engine.model.game import Entrant, Setup, SetupError
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.worldgen.game import check_setup, new_game
from hegemon_engine.worldgen.lands import lands_of
from tests.support.surveys import Survey

EPOCHS = load_ruleset("epochs")
GAMES = [
    *((name, land, 6) for name in ("epochs", "realms") for land in lands_of(EPOCHS)),
    ("epochs", "continents", 2),
    ("realms", "sickle", 2),
    ("epochs", "islands", 64),
]


@cache
def made(ruleset, land, nations, size=None, biome=""):
    rules = load_ruleset(ruleset)
    setup = Setup((Entrant(biome=biome),) * nations, land=land, size=size)
    return Survey(rules, new_game(rules, setup, f"{ruleset} {land}".encode()))


@pytest.fixture(params=GAMES, ids=str)
def survey(request):
    return made(*request.param)


def test_starts_are_fair_and_none_is_stranded(survey):
    assert survey.stranded() == []
    assert survey.worth_gap() <= 0.1


def test_rivers_reach_water(survey):
    assert any(survey.land.river)
    assert not survey.lost_rivers()


def test_every_start_has_about_four_free_neighbours_and_room_of_its_own(survey):
    assert set(survey.neighbours()) <= {3, 4, 5}
    assert min(survey.room()) >= 4


def test_every_free_city_has_a_garrison_and_a_plain_name_of_its_own_culture(survey):
    assert len({city.name for city in survey.world.cities.values()}) == len(survey.world.cities)
    assert all(city.name in survey.rules.cultures[city.culture].cities for city in survey.free.values())
    assert survey.free.keys() <= {army.tile for army in survey.world.armies()}


def test_forests_have_many_small_cities_open_land_middling_ones_and_deserts_only_large_ones_by_water():
    tiles, people = Counter(), {}
    for survey in (made(*game) for game in GAMES):
        tiles += survey.settings()
        for setting, counts in survey.people().items():
            people.setdefault(setting, []).extend(counts)
    assert tiles[None]
    assert None not in people
    density = {setting: len(counts) / tiles[setting] for setting, counts in people.items()}
    for middling in ("plain", "coast"):
        assert density["forest"] > density[middling] > density["upland"]
        assert mean(people["forest"]) < mean(people[middling]) < mean(people["oasis"])


@pytest.mark.parametrize(("land", "lands"), [("mainland", 1), ("sisters", 1), ("continents", 2)])
def test_nations_share_the_lands_of_the_kind_chosen(land, lands):
    assert len(made("epochs", land, 6).homelands()) == lands


def test_an_island_has_one_or_two_nations():
    assert set(map(len, made("epochs", "islands", 64).homelands())) == {1, 2}


def test_islands_stay_small_on_a_map_that_is_too_large_for_its_nations():
    survey = made("realms", "islands", 2, (100, 100))
    assert all(len(survey.walk(capital)) < 400 for capital in survey.capitals)
    assert survey.stranded() == []


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
@pytest.mark.parametrize("land", EPOCHS.landmasses)
def test_a_ready_made_landmass_keeps_its_shape(ruleset, land):
    survey, rows = made(ruleset, land, 6), EPOCHS.landmasses[land].rows
    grid = survey.grid
    alike = [
        (grid.at(2 + x * (grid.width - 4) // len(row), 2 + y * (grid.height - 4) // len(rows)) in survey.dry)
        == (sign != "~")
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
    ]
    assert mean(alike) > 0.85


def test_waterside_nations_beyond_what_the_coast_holds_get_lakes():
    survey = made("epochs", "mainland", 20, biome="waterside")
    assert not any(survey.dry.issuperset(survey.grid.neighbours[capital]) for capital in survey.capitals)


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_a_desert_island_is_given_oases_for_its_free_cities(ruleset):
    survey = made(ruleset, "islands", 8, biome="desert")
    assert min(survey.neighbours()) == 4
    assert None not in survey.people()


def test_a_ruleset_without_ships_offers_no_seas_to_cross():
    rules = replace(EPOCHS, troops={key: troop for key, troop in EPOCHS.troops.items() if not troop.carries})
    with pytest.raises(SetupError, match=r"no land called 'islands'\. Choose mainland, sickle"):
        check_setup(rules, Setup((Entrant(),) * 2, land="islands"))


def test_a_ruleset_of_drawn_maps_offers_no_land():
    with pytest.raises(SetupError, match="This ruleset has none, so leave it out"):
        check_setup(load_ruleset("conqueror"), Setup((Entrant(),), land="mainland"))
