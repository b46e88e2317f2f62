"""Realms at its printed figures."""

import pytest

from hegemon_engine.core.grid import Shape
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.production import Build, Built, Buy
from hegemon_engine.rules.production import options
from tests.support.peace import CALM_REALMS, REALMS, accounts, amount_of, by_hand, outlook, stock, told, town

UPGRADES = {
    "city_walls": {"stone": 100},
    "moat": {"stone": 100},
    "city_towers": {"stone": 200, "wood": 100},
    "castle": {"stone": 500, "wood": 200},
    "roads": {"stone": 300},
    "saw_mill": {"iron": 50, "wood": 50},
    "farm": {"wood": 100},
    "iron_mine": {"iron": 50, "wood": 50},
    "gold_mine": {"iron": 50, "wood": 50},
    "stone_quarry": {"iron": 50, "wood": 50},
    "fishery": {"food": 100, "wood": 100},
    "aqueduct": {"stone": 400},
    "marketplace": {"wood": 100},
    "hospital": {"stone": 100, "wood": 100},
    "blacksmith": {"stone": 50, "wood": 50},
    "barracks": {"wood": 100},
    "archery_range": {"wood": 100},
    "stables": {"stone": 50, "wood": 100},
    "siege_workshop": {"iron": 50, "wood": 200},
    "magic_school": {"gold": 50, "stone": 200, "wood": 200},
    "shipyard": {"stone": 100, "wood": 100},
}
MAGIC = ({"food": 20, "gold": 5, "wood": 10}, 4000, "magic_school")
TROOPS = {
    "swordsmen": (10, 0, {"food": 20, "iron": 10}, 1000, ""),
    "pikemen": (5, 10, {"food": 20, "wood": 10}, 500, ""),
    "archer": (10, -5, {"food": 20, "wood": 20}, 1000, "archery_range"),
    "cavalry": (15, 0, {"food": 40, "iron": 20, "wood": 10}, 2000, "stables"),
    "axemen": (10, 0, {"food": 20, "iron": 10, "wood": 10}, 2000, ""),
    "scout": (10, 0, {"food": 40, "iron": 10}, 1500, ""),
    "wizard": (20, 0, *MAGIC),
    "cleric": (5, 0, *MAGIC),
    "mage": (5, 15, *MAGIC),
    "enchanter": (5, 0, *MAGIC),
    "crossbow": (20, 20, {"food": 20, "iron": 30, "wood": 30}, 4000, "siege_workshop"),
    "catapult": (40, -10, {"food": 20, "iron": 10, "wood": 50, "stone": 20}, 5000, "siege_workshop"),
    "trireme": (30, 0, {"food": 20, "iron": 20, "wood": 100, "stone": 10}, 10_000, "shipyard"),
    "frigate": (40, 0, {"food": 20, "iron": 30, "wood": 150, "stone": 20}, 12_000, "shipyard"),
}
"""Attack, defence, materials, work, and the building it needs besides barracks and a blacksmith for iron."""
LIMIT = amount_of(REALMS, "size_limit")


def realm(marker="4000", ground=".", **options):
    return town(marker, ground, ruleset=CALM_REALMS, **options)


def gain(game, plain):
    """What the first game's turn adds to the store beyond what the second's does, in whole units."""
    ours, theirs = accounts(game.play()).stocks, accounts(plain.play()).stocks
    return {key: (ours[key] - theirs[key]) / UNIT for key in ours if ours[key] != theirs[key]}


def test_the_map_is_of_squares_up_to_a_hundred_a_side_with_five_terrains_and_five_resources():
    assert (REALMS.map.shape, REALMS.map.largest) == (Shape.SQUARE, 215)
    assert {key: (each.yields, each.move_cost) for key, each in REALMS.terrains.items()} == {
        "grass": ({"food": 5}, 1),
        "forest": ({"wood": 5}, 2),
        "hills": ({"iron": 5}, 2),
        "mountain": ({"gold": 1, "stone": 4}, 3),
        "water": ({"food": 3}, 1),
    }
    assert set(REALMS.stocks) == {"food", "wood", "iron", "stone", "gold"}


@pytest.mark.parametrize(
    ("ground", "job", "resource", "most"),
    [
        (".", "peasants", "food", 45),
        ("~", "peasants", "food", 29),
        ("f", "woodcutters", "wood", 40),
        ("h", "miners", "iron", 40),
        ("^", "quarriers", "stone", 32),
        ("^", "prospectors", "gold", 8),
    ],
)
def test_a_hundred_workers_gather_a_unit_up_to_what_the_three_by_three_gives(ground, job, resource, most):
    for workers, units in ((100, 1), (9000, most)):
        assert gain(realm("9000", ground, jobs={job: workers}), realm("9000", ground)) == {resource: units}


def test_a_thousand_people_eat_one_food_troops_included():
    assert accounts(realm("4000 + 1000 settler + 500 levy wounded=500").play()).stocks["food"] == -6 * UNIT


def test_a_fed_city_grows_one_percent_and_a_starving_one_not_at_all():
    starving = realm()
    stock(starving, food=0)
    assert [accounts(game.play()).born for game in (realm(), realm(pace=2), starving)] == [40, 80, 0]


@pytest.mark.parametrize(("building", "limit"), [("", LIMIT), ("aqueduct", 2 * LIMIT)])
def test_growth_stops_exactly_at_the_limit_which_an_aqueduct_doubles(building, limit):
    game = realm(f"{limit - 7} {building}", pace=4)
    assert [accounts(game.play()).born for _ in range(2)] == [7, 0]


def test_there_are_21_upgrades_and_14_troops_besides_those_that_every_land_has():
    assert set(REALMS.buildings) == {*UPGRADES, "academy"}
    assert set(REALMS.troops) == {*TROOPS, "settler", "levy", "company", "ram", "ballista", "siege_tower", "trebuchet"}


@pytest.mark.parametrize("key", UPGRADES)
def test_an_upgrade_takes_its_materials_from_the_store(key):
    game = realm(ground="~")
    game.city("C3").queue = (key,)
    assert gain(game, realm(ground="~")) == {resource: -amount for resource, amount in UPGRADES[key].items()}
    assert game.city("C3").buildings == (key,)


@pytest.mark.parametrize("key", TROOPS)
def test_a_troop_needs_its_buildings_and_takes_its_materials_work_and_a_hundred_people(key):
    attack, defence, materials, work, school = TROOPS[key]
    needs = {"barracks", school, "blacksmith" * ("iron" in materials)} - {""}
    for missing in needs:
        lacking = realm(f"4000 {' '.join(needs - {missing})}", "~")
        assert key not in options(lacking.view("red"), lacking.city("C3"))
    game, plain = (realm(f"4000 {' '.join(needs)}", "~") for _ in range(2))
    game.city("C3").queue, game.city("C3").progress = (key,), work * UNIT
    assert gain(game, plain) == {resource: -amount for resource, amount in materials.items()}
    assert (game.city("C3").progress, plain.city("C3").people - game.city("C3").people) == (0, 100)
    assert (game.where("red"), game.army("red").soldiers) == ("C3", 100)
    assert (REALMS.troops[key].attack, REALMS.troops[key].defence) == (attack, defence)


@pytest.mark.parametrize(("workers", "built"), [(0, []), (250, [2]), (500, [1])])
def test_only_workers_put_on_the_queue_build_troops(workers, built):
    game = realm("4000 barracks", jobs={"workers": workers})
    game.city("C3").queue = ("pikemen",)
    assert [turn for turn in (1, 2) if told(game.play(), Built)] == built


def test_resources_are_pooled_and_a_waiting_city_keeps_them_from_later_ones():
    game = by_hand("1 R . . S", R="red: city 1000", S="red: city 1000", ruleset=CALM_REALMS)
    stock(game, stone=150)
    assert not game.play(red=[Build(0, ("roads",)), Build(3, ("moat",))]).of(Built)
    assert game.nation("red").stocks["stone"] == 150 * UNIT
    stock(game, stone=400)
    assert [each.item for each in game.play().of(Built)] == ["roads", "moat"]


@pytest.mark.parametrize(
    ("building", "ground", "job", "resource"),
    [
        ("farm", ".", "peasants", "food"),
        ("saw_mill", "f", "woodcutters", "wood"),
        ("iron_mine", "h", "miners", "iron"),
        ("stone_quarry", "^", "quarriers", "stone"),
        ("gold_mine", "^", "prospectors", "gold"),
    ],
)
def test_each_resource_is_doubled_by_its_upgrade_and_again_by_roads(building, ground, job, resource):
    def gathered(buildings):
        return gain(realm(f"4000 {buildings}", ground, jobs={job: 500}), realm(f"4000 {buildings}", ground))[resource]

    assert [gathered(each) for each in ("", building, "roads", f"{building} roads")] == [5, 10, 10, 20]


@pytest.mark.parametrize(("building", "gold"), [("roads", 4), ("marketplace", 8)])
def test_tolls_earn_one_gold_a_thousand_and_a_marketplace_one_for_five_hundred(building, gold):
    assert gain(realm(f"4000 {building}"), realm()) == {"gold": gold}


def test_a_fishery_raises_water_from_three_food_to_six():
    plots = outlook(realm("4000 fishery", "~")).facts.fields.plots
    assert sorted(plot.yields["food"] // UNIT for plot in plots) == [5] + [6] * 8


def test_city_works_give_five_defence_each_and_towers_and_castles_one_sight():
    works = ("city_walls", "moat", "city_towers", "castle")
    figures = [[amount_of(REALMS.buildings[key], stat) // UNIT for key in works] for stat in ("defence", "sight")]
    assert figures == [[5, 5, 5, 5], [0, 0, 1, 1]]


def test_nothing_can_be_bought():
    game = realm()
    assert "Nothing can be bought" in game.play(red=[Buy(game.at("C3"), "levy")]).failures[0]


def test_a_city_in_revolt_does_not_grow_though_it_is_fed():
    calm, risen = realm(), realm()
    risen.city("C3").revolt = 1
    assert accounts(calm.play()).born > accounts(risen.play()).born == 0


def test_the_capital_draws_on_a_scant_store_before_a_larger_city():
    game = by_hand("1 R . . . . S", R="red: city 4000", S="red: city 6000", ruleset=CALM_REALMS)
    stock(game, **UPGRADES["city_walls"])
    game.city("A1").queue = game.city("F1").queue = ("city_walls",)
    game.play()
    assert (game.city("A1").buildings, game.city("F1").buildings) == (("city_walls",), ())
