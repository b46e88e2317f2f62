"""What governors do when materials or food are short."""

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.production import Build, Built
from tests.support.scenario import scenario

VALLEY = """
       a b c
    1  . . ^
    2  . C f
    3  . h f
    """
TWO_VALLEYS = """
       a b c d e f
    1  . . ^ . . .
    2  . C . . D .
    3  . h . . . .
    """
STEPPE = """
       a b c
    1  , , ,
    2   , C ,
    3  , , .
    """


def built(*buildings, **stocks):
    game = scenario(VALLEY, ruleset="realms", C=f"red: city 4000 {' '.join(buildings)} + 100 levy fortified")
    game.nation("red").stocks |= {resource: amount * UNIT for resource, amount in stocks.items()}
    return [event.item for event in game.play().of(Built) if event.city == game.at("B2")]


def test_a_governor_builds_a_cheap_quarry_before_saving_stone_for_roads():
    assert "stone_quarry" in built("farm", "saw_mill", "iron_mine", "marketplace", wood=60, iron=50, stone=0)


def test_a_governor_saving_stone_spends_none_but_builds_with_wood():
    industry = ("farm", "saw_mill", "iron_mine", "gold_mine", "stone_quarry", "marketplace")
    made = built(*industry, wood=300, iron=0, stone=200)
    assert "barracks" in made
    assert not {"city_walls", "moat", "hospital", "blacksmith", "stables"} & set(made)


def test_a_governor_raises_the_best_guard_that_the_store_can_pay_for():
    game = scenario(VALLEY.replace("f", "."), ruleset="realms", C="red: city 4000 barracks")
    game.nation("red").stocks["wood"] = 0
    for _ in range(2):
        game.play()
    assert [regiment.troop for regiment in game.army("red").regiments] == ["levy"]


def test_a_governor_takes_in_no_more_people_than_the_land_feeds_without_tools():
    game = scenario(STEPPE, C="red: city 1500 + 100 warrior fortified", pace=100)
    game.nation("red").tools = 10 * UNIT
    for _ in range(3):
        game.play()
    assert 1500 < game.city("B2").people <= 3000


def test_a_town_leaves_the_stone_for_the_roads_of_a_capital_that_is_busy_with_troops():
    def walled(roads):
        industry = "farm saw_mill iron_mine gold_mine stone_quarry marketplace"
        cities = {"C": f"red: city 4000 {industry} {roads}", "D": f"red: city 2000 {industry} roads"}
        guarded = {key: f"{city} + 100 levy fortified" for key, city in cities.items()}
        game = scenario(TWO_VALLEYS, ruleset="realms", pace=1, **guarded)
        game.nation("red").stocks |= {"stone": 200 * UNIT, "wood": 0, "food": 500 * UNIT}
        made = game.play(red=[Build(game.at("B2"), ("company",) * 5)]).of(Built)
        return any(event.item == "city_walls" for event in made)

    assert not walled("")
    assert walled("roads")
