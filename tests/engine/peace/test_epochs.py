"""Epochs at its printed figures."""

import pytest

from tests.support.peace import ALL_SCIENCE, ALL_TAX, EPOCHS, outlook, town

COSTS = {
    40: "barracks temple",
    60: "granary",
    80: "city_walls courthouse library marketplace",
    100: "colosseum",
    120: "aqueduct bank cathedral",
    160: "mass_transit power_plant research_lab stock_exchange university",
    200: "factory palace recycling_center sdi_defense pyramids hanging_gardens colossus lighthouse",
    240: "hydro_plant nuclear_plant",
    300: "oracle great_wall great_library copernicus_observatory darwins_voyage michelangelos_chapel",
    320: "manufacturing_plant",
    400: "newtons_college bachs_cathedral magellans_expedition shakespeares_theater",
    600: "apollo_program cure_for_cancer hoover_dam manhattan_project seti_program united_nations womens_suffrage",
}
ERAS = {
    "ancient": "pottery bronze_working wheel alphabet writing",
    "classical": "iron_working mathematics currency republic monarchy",
    "medieval": "feudalism chivalry theology",
    "renaissance": "democracy invention navigation",
    "industrial": "railroad steam_engine industrialization",
    "modern": "rocketry computers space_flight nuclear_fission",
}


def test_terrains_give_their_printed_food_production_and_trade():
    yields = {key: [each.yields[of] for of in ("food", "production", "trade")] for key, each in EPOCHS.terrains.items()}
    assert yields == {
        "grassland": [2, 0, 0],
        "plains": [1, 1, 0],
        "desert": [0, 1, 0],
        "tundra": [1, 0, 0],
        "forest": [1, 2, 0],
        "hills": [1, 2, 0],
        "mountains": [0, 1, 0],
        "ocean": [1, 0, 2],
    }


def test_every_building_and_all_21_wonders_have_their_printed_costs():
    printed = {key: {"production": cost} for cost, keys in COSTS.items() for key in keys.split()}
    assert {key: EPOCHS.structures[key].cost for key in printed} == printed
    assert len(EPOCHS.wonders) == 21


def test_the_later_buildings_of_a_line_need_the_earlier():
    needs = {"bank": "marketplace", "stock_exchange": "bank", "university": "library", "research_lab": "university"}
    assert all(EPOCHS.buildings[key].needs == (first,) for key, first in (needs | {"cathedral": "temple"}).items())


def test_69_technologies_lie_in_six_eras_and_none_needs_one_of_a_later_era():
    eras, tree = list(EPOCHS.eras), EPOCHS.technologies
    assert (eras, len(tree)) == (list(ERAS), 69)
    assert all(tree[key].era == era for era, keys in ERAS.items() for key in keys.split())
    assert all(eras.index(tree[key].era) <= eras.index(tech.era) for tech in tree.values() for key in tech.requires)


@pytest.mark.parametrize(
    ("buildings", "resource", "percent"),
    [
        ("library", "science", 150),
        ("library university research_lab", "science", 250),
        ("copernicus_observatory", "science", 150),
        ("seti_program", "science", 150),
        ("library newtons_college", "science", 300),
        ("marketplace", "gold", 150),
        ("marketplace bank stock_exchange", "gold", 250),
        ("factory", "production", 150),
        ("factory power_plant", "production", 200),
        ("factory manufacturing_plant nuclear_plant", "production", 250),
        ("hoover_dam", "production", 100),
    ],
)
def test_percentages_add_up_before_anything_is_doubled(buildings, resource, percent):
    def output(marker):
        game = town(marker)
        game.nation("red").rates = ALL_TAX if resource == "gold" else ALL_SCIENCE
        return outlook(game).output.gross[resource]

    assert output(f"9000 {buildings}") == pytest.approx(output("9000") * percent / 100, abs=3)


def test_a_courthouse_halves_corruption():
    plain, judged = (outlook(town(marker)).output.corruption.total for marker in ("4000", "4000 courthouse"))
    assert plain == 2 * judged > 0


@pytest.mark.parametrize("ground", ".~")
def test_the_colossus_adds_one_trade_to_every_square(ground):
    plain, grand = (outlook(town(marker, ground)).facts.fields.plots for marker in ("4000", "4000 colossus"))
    assert [b.yields["trade"] - a.yields["trade"] for a, b in zip(plain, grand, strict=True)] == [1000] * 18
