"""Rivals explore, settle and invade beyond the sea."""

from msgspec.structs import replace

from hegemon_engine.model.armies import Explore
from tests.support.planning import planned, play
from tests.support.scenario import scenario

ISLANDS = """
       a b c d e f g h i j k l
    1  f f ~ ~ ~ ~ ~ ~ . f . .
    2   f R ~ ~ ~ ~ ~ ~ . . f .
    3  f . ~ ~ ~ ~ ~ ~ . f . .
    """
OCEAN = """
       a b c d e f g h i j k l m n o p q
    1  f f ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . . .
    2   f R ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . B .
    3  f f ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . . .
    """
HOME = "red: city 6000 + 200 phalanx fortified"


def islander(home=HOME, **terms):
    game = scenario(ISLANDS, R=home, turn=9, **terms)
    game.nation("red").technologies = ("map_making", "navigation")
    return game


def test_a_nation_with_no_room_builds_a_ship_and_founds_a_city_overseas():
    game = islander()
    assert "Boarded" in play(game, 12)
    assert any(tile % game.world.grid.width >= 8 for tile in game.world.cities_of(game.id("red")))


def test_a_ship_explores_when_no_site_is_known():
    assert planned(islander(f"{HOME} + 100 sail", fog="dark"), Explore) == [Explore(2)]


def test_a_city_beyond_marching_range_is_invaded_by_sea():
    home, weak = f"{HOME}, 400 legion + 200 sail", "blue: city 2000 + 100 warrior fortified"
    game = scenario(OCEAN, R=home, B=weak, at_war=("red", "blue"), turn=41)
    game.world.relations = tuple(replace(each, since=41) for each in game.world.relations)
    game.nation("red").technologies = ("navigation",)
    play(game, 6)
    assert game.view("red").standings[game.id("blue")].serves(game.id("red"))
