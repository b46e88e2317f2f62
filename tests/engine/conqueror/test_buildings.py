import pytest

from hegemon_engine import check, draft_of, forecast
from hegemon_engine.model.armies import Merge
from hegemon_engine.model.production import Build
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.building_actions import ruin
from hegemon_engine.rules.warnings import alerts
from tests.support.one_player import alone, begin, refusal, sizes, stock


def home(buildings="", troops="", **more):
    return alone("1  R . . . . F", R=f"red: city 6000 {buildings}{troops}", F="free: city 6000 + 60 archer_1", **more)


def orders(*items):
    return [Commission(0, item) for item in items]


@pytest.mark.parametrize(
    ("building", "prices", "gold", "food"),
    [
        ("farm", [1000, 500, 700], [0, 0, 0], [500, 700, 1000]),
        ("market", [1500, 700, 1000], [1000, 1500, 2000], [0, 0, 0]),
        ("archery_range", [1500, 800, 700], [0, 0, 0], [0, 0, 0]),
        ("barracks", [2000, 1000, 1500], [0, 0, 0], [0, 0, 0]),
        ("stable", [2500, 1500, 2000], [0, 0, 0], [0, 0, 0]),
    ],
)
def test_each_level_has_its_price_replaces_the_last_and_yields_the_same_turn(building, prices, gold, food):
    game = home()
    for level in range(3):
        before = stock(game, "gold"), stock(game, "food")
        game.play(red=orders(key := f"{building}_{level + 1}"))
        assert game.city("A1").buildings == (key,)
        assert stock(game, "gold") - before[0] == gold[level] - prices[level]
        assert stock(game, "food") - before[1] == food[level]


@pytest.mark.parametrize(
    ("building", "troop", "prices", "soldiers"),
    [
        ("archery_range", "archer", [400, 450, 500], [60, 60, 70]),
        ("barracks", "infantry", [500, 550, 600], [50, 50, 60]),
        ("stable", "cavalry", [600, 650, 700], [40, 40, 60]),
    ],
)
def test_a_unit_has_its_price_and_size_and_takes_no_people(building, troop, prices, soldiers):
    for level in range(3):
        game = home(f"{building}_{level + 1}", gold=5000)
        game.play(red=orders(f"{troop}_{level + 1}"))
        assert sizes(game, "red") == [soldiers[level]]
        assert stock(game, "gold") == 5000 - prices[level] - soldiers[level]
        assert game.city("A1").people == 6000


def test_a_city_left_alone_builds_nothing_and_yields_nothing():
    game = begin()
    cities = game.world.copy().cities
    game.play()
    assert (stock(game, "gold"), stock(game, "food"), game.world.cities) == (5000, 0, cities)


@pytest.mark.parametrize(
    ("buildings", "items", "reason"),
    [
        ("", ["market_2"], "needs Market Level 1"),
        ("market_1", ["market_3"], "needs Market Level 2"),
        ("market_1", ["market_1"], "already has Market Level 1."),
        ("market_3", ["market_1"], "already has Market Level 3."),
        ("", ["archer_1"], "needs Archery Range Level 1 in Cairo. Build that first."),
        ("archery_range_1", ["archer_2"], "needs Archery Range Level 2"),
        ("archery_range_2", ["archer_1"], "raises Archer Level 2. Recruit that instead."),
        ("", ["farm_1", "farm_2"], "Farm Level 1 in Cairo has had its one action"),
        ("", ["stable_1", "cavalry_1"], "has had its one action"),
        ("stable_1", ["stable_2", "cavalry_2"], "has had its one action"),
        ("stable_1", ["cavalry_1", "stable_2"], "has had its one action"),
        ("stable_1", ["cavalry_1"] * 4, "raises 3 units a turn"),
        ("", ["catapult"], "no troop or building called catapult"),
    ],
)
def test_what_cannot_be_commissioned_is_refused_with_its_reason(buildings, items, reason):
    assert reason in refusal(home(buildings), *orders(*items))


def test_each_building_has_its_own_action_and_has_it_again_next_turn():
    game = home("stable_1 barracks_1")
    troops = ["cavalry_1"] * 3 + ["infantry_1"] * 3
    assert not game.play(red=orders(*troops, "farm_1", "market_1")).failures
    assert not game.play(red=orders(*troops, "farm_2", "market_2")).failures
    assert len(sizes(game, "red")) == 12


def test_what_the_treasury_lacks_cannot_be_had():
    assert "costs 1,500 gold, and you have 1,499" in refusal(home(gold=1499), *orders("market_1"))


def test_cities_have_no_queues():
    assert "no queues" in refusal(home(), Build(0, ("farm_1",)))


def test_an_army_holds_ten_regiments_and_the_eleventh_starts_another():
    game = home("stable_1", " + " + ", ".join(["40 cavalry_1 fortified"] * 9))
    game.play(red=orders("cavalry_1", "cavalry_1"))
    assert [len(army.regiments) for army in game.nation("red").armies.values()] == [10, 1]
    assert "at most 10 regiments" in refusal(game, Merge(2, 1))


def test_the_order_that_leaves_too_little_for_a_market_is_warned_of():
    preview, draft = check(draft_of(home(gold=5000).view("red")), *orders("stable_1"))
    assert not preview.warning
    preview, draft = check(draft, *orders("barracks_1"))
    assert "without the 1,500 gold for a Market Level 1" in preview.warning
    assert preview.warning in [alert.text for alert in alerts(draft.view, forecast(draft.view))]


@pytest.mark.parametrize(
    ("buildings", "troops", "gold", "warned"),
    [("", "", 1500, False), ("", " + 60 archer_1", 1559, True), ("market_2", "", 0, False)],
)
def test_the_warning_counts_this_turns_wages_and_ends_with_a_market(buildings, troops, gold, warned):
    assert bool(ruin(home(buildings, troops, gold=gold).view("red"))) is warned
