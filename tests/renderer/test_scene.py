import pytest

from hegemon_engine.model.armies import March, Task
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.maps import Camera, Mark, camera_on
from hegemon_renderer.scene.alt_text import describe_map
from hegemon_renderer.scene.camera import window_of
from hegemon_renderer.scene.model import Sight
from hegemon_renderer.scene.staging import stage
from tests.support.scenario import scenario

FRONTIER = """
   a b c d e f g h i j k l m n
1  . . . . . . . . . . . . . .
2   . C R . . f . . . . . . B .
3  . . . . h ~ ~ . . . . . . .
"""


def frontier(**options):
    pieces = {
        "C": "red: city 3000 city_walls + 100 warrior + 200 legion + 1000 settler",
        "R": "red: 100 legion",
        "B": "blue: city 2000 + 100 phalanx",
    }
    return scenario(FRONTIER, **(pieces | options))


def whole(view, marks=()):
    return stage(view, window_of(view.grid, camera_on(view, ())), marks)


def plot(scene, label):
    return next(plot for plot in scene.plots if plot.tile == scene.ground.grid.find(label))


def ways(scene, bits):
    return {way for bit, way in enumerate(scene.ground.grid.directions) if bits >> bit & 1}


def test_a_plot_is_drawn_as_its_terrains_first_landscape():
    scene = whole(frontier().view("red"))
    assert [plot(scene, label).landscape for label in ("F2", "E3", "F3")] == [
        Landscape.FOREST,
        Landscape.HILLS,
        Landscape.SEA,
    ]


def test_a_town_shows_its_size_walls_and_rank():
    towns = whole(frontier().view("red")).towns
    assert [(town.size, town.walls, town.capital, town.own) for town in towns] == [
        (3, True, True, True),
        (2, False, True, False),
    ]


def test_a_tiles_soldiers_share_a_banner_and_its_settlers_have_another():
    game = frontier()
    soldiers, settlers = (banner for banner in whole(game.view("red")).banners if banner.tile == game.at("B2"))
    assert (soldiers.icon, soldiers.strength, soldiers.numbers) == (game.rules.troops["legion"].icon, 300, (1, 2))
    assert (settlers.arm, settlers.numbers) == ("settlers", (3,))


def test_foreign_banners_carry_no_numbers():
    game = frontier()
    assert [banner.numbers for banner in whole(game.view("red")).banners if banner.owner == game.id("blue")] == [()]


@pytest.mark.parametrize(("fog", "sight", "sizes"), [("dark", Sight.UNKNOWN, [3]), ("rumour", Sight.RUMOURED, [3, 0])])
def test_unexplored_land_shows_no_plots_and_no_armies(fog, sight, sizes):
    game = frontier(fog=fog)
    scene = whole(game.view("red"))
    assert scene.ground.sight[game.at("M2")] == sight
    assert game.at("M2") not in {plot.tile for plot in scene.plots}
    assert [town.size for town in scene.towns] == sizes
    assert {banner.owner for banner in scene.banners} == {game.id("red")}


def test_land_left_behind_is_remembered():
    game = frontier(fog="dark")
    game.army("red", 4).tile = game.at("H1")
    game.play()
    game.army("red", 4).tile = game.at("C2")
    scene = whole(game.view("red"))
    assert scene.ground.sight[game.at("I1")] == Sight.REMEMBERED
    assert not plot(scene, "I1").seen


def test_roads_join_each_other_and_cities():
    scene = whole(frontier(works={"road": "C2 D2 J1"}).view("red"))
    assert [ways(scene, plot(scene, label).road) for label in ("B2", "C2", "D2", "J1")] == [
        {"e"},
        {"e", "w"},
        {"w"},
        set(),
    ]
    assert plot(scene, "M2").road is None


def test_three_roads_that_touch_make_no_triangle():
    scene = whole(frontier(works={"road": "I1 J1 I2"}).view("red"))
    assert sorted(plot(scene, label).road.bit_count() for label in ("I1", "J1", "I2")) == [1, 1, 2]


def test_a_river_knows_its_mouth():
    scene = whole(frontier(rivers=["D3 E3 F3"]).view("red"))
    assert ways(scene, plot(scene, "E3").river) == {"e", "w"}
    assert ways(scene, plot(scene, "E3").mouths) == {"e"}


def test_works_and_pollution_are_shown_by_their_looks():
    scene = whole(frontier(works={"mine": "E3", "fortress": "E3", "polluted": "A1"}).view("red"))
    assert plot(scene, "E3").works == ("mine", "fort")
    assert plot(scene, "A1").polluted


def test_a_border_faces_only_outward():
    game = frontier()
    scene = whole(game.view("red"))
    borders = {border.tile: border for border in scene.borders}
    assert game.at("B2") not in borders
    assert ways(scene, borders[game.at("D2")].outside) == {"ne", "e", "se"}


def test_a_march_shows_the_turn_in_which_it_really_arrives():
    game = frontier()
    order = March(4, game.at("J1"))
    [route] = whole(draft_of(game.view("red"), [order]).view).routes
    assert (route.tiles[0], route.tiles[-1], route.purpose) == (game.at("C2"), game.at("J1"), "march")
    game.play(red=[order])
    while game.where("red", 4) != "J1" and game.world.turn < 10:
        game.play()
    assert route.arrives == game.world.turn - 1


def test_a_march_on_an_enemy_is_an_attack():
    game = frontier(at_war=("red", "blue"), turn=10)
    scene = whole(draft_of(game.view("red"), [March(4, game.at("M2"))]).view)
    assert [route.purpose for route in scene.routes] == ["attack"]
    assert scene.powers[game.id("blue")].hostile


def test_work_on_the_spot_is_shown():
    game = frontier()
    settlers = game.army("red", 3)
    settlers.task, settlers.target = Task.IMPROVE, settlers.tile
    assert [(route.tiles, route.purpose) for route in whole(game.view("red")).routes] == [((settlers.tile,), "work")]


def test_what_lies_outside_the_window_is_left_out():
    game = frontier()
    view = game.view("red")
    scene = stage(view, window_of(view.grid, Camera(game.at("B2"), 0)), [Mark(game.at("M2"), "A")])
    assert [town.tile for town in scene.towns] == [game.at("B2")]
    assert scene.marks == ()


def test_a_nation_is_hostile_only_at_war():
    games = frontier(), frontier(at_war=("red", "blue"))
    assert [whole(game.view("red")).powers[game.id("blue")].hostile for game in games] == [False, True]


def test_alt_text_names_targets_enemies_and_cities():
    game = frontier(at_war=("red", "blue"))
    alt = describe_map(whole(game.view("red"), [Mark(game.at("F2"), "A")]))
    assert "from A1 to N3" in alt
    assert "Marked: A at F2." in alt
    assert "with 100 soldiers at M2" in alt.partition("Enemies:")[2].partition(".")[0]
    assert f"{game.city('B2').name} at B2, size 3" in alt
