from io import BytesIO

import pytest
from PIL import Image, ImageStat

from hegemon_engine.model.armies import March
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.loyalty import loyalty_in
from hegemon_renderer.maps import camera_on, draw_map
from hegemon_renderer.pillow.layout import Box, Layout
from hegemon_renderer.pillow.map_legend import fitted
from hegemon_renderer.pillow.player_map import map_area
from hegemon_renderer.scene.camera import window_of
from hegemon_renderer.scene.legend import Entry, legend_of
from hegemon_renderer.scene.look import Layer, Look
from hegemon_renderer.scene.overlays import layered
from hegemon_renderer.scene.staging import stage
from hegemon_renderer.scene.threats import threats_to
from tests.support.scenario import scenario

SIZE = (900, 600)
MARCHES = """
   a b c d e f g h i j k l m n
1  . . . . . . . . . . . . . .
2   . C . . E . . . . . . . B .
3  . f h . . . . . . . . . . .
4   R . . . . . . . . . . . . .
5  ~ ~ . . . . . . . . . . . .
"""


def marches(**options):
    pieces = {"C": "red: city 3000", "R": "red: 100 pikemen", "E": "blue: 200 pikemen", "B": "blue: city 2000"}
    return scenario(MARCHES, **(pieces | options))


def shown(view, layer):
    scene, overlay = layered(view, stage(view, window_of(view.grid, camera_on(view, ())), look=Look(layer)))
    return scene, overlay, {entry.name: entry.note for entry in legend_of(view, scene, overlay).entries}


def drawn(view, layer):
    return draw_map(view, camera_on(view, ()), size=SIZE, look=Look(layer))


def colour_of(view, layer, label):
    area = map_area(SIZE)
    layout = Layout(view.grid, window_of(view.grid, camera_on(view, ()), area.width / area.height), area)
    image = Image.open(BytesIO(drawn(view, layer).data))
    return ImageStat.Stat(image.crop(Box.around(layout.centre(view.grid.find(label)), (24, 24)))).mean


@pytest.mark.parametrize("layer", Layer)
def test_what_is_hidden_changes_no_byte_of_any_layer(layer):
    war = {"fog": "dark", "at_war": ("red", "blue"), "turn": 7}
    plain, changed = marches(**war), marches(**war, B="blue: city 9000 red=20 + 900 legion", works={"road": "K2 L2"})
    changed.world.land.climate[changed.at("L3")] = 2
    assert drawn(plain.view("red"), layer) == drawn(changed.view("red"), layer)


def test_only_the_military_layer_and_the_whole_map_show_troops():
    view = marches().view("red")
    assert [layer for layer in Layer if shown(view, layer)[0].banners] == [Layer.ALL, Layer.MILITARY]


def test_the_legend_names_only_the_terrain_in_view():
    *_, key = shown(marches().view("red"), Layer.TERRAIN)
    assert key == {"Grassland": "", "Forest": "move 2, +50%", "Hills": "move 2, +100%", "Ocean": ""}


def test_the_political_legend_says_who_is_at_war():
    game = marches(at_war=("red", "blue"))
    view = game.view("red")
    enemy = view.standings[game.id("blue")].name
    assert shown(view, Layer.POLITICAL)[2][enemy] == "at war"
    assert f"{enemy} (at war)" in drawn(view, Layer.POLITICAL).alt


def test_yields_are_given_for_explored_tiles_alone():
    game = marches(fog="dark", ruleset="realms")
    _, overlay, key = shown(game.view("red"), Layer.YIELDS)
    assert overlay.harvests[game.at("B3")] == (("wood", 5000),)
    assert game.at("L3") not in overlay.harvests
    assert list(key)[:3] == ["Food", "Iron", "Wood"]
    assert "B3, 5 wood" in drawn(game.view("red"), Layer.YIELDS).alt


def test_a_city_that_seethes_is_red_and_one_that_is_steadfast_blue():
    angry, content = (marches(C=f"red: city 3000 red={level}").view("red") for level in (-40, 90))
    (hot, _, little), (cool, _, much) = (colour_of(view, Layer.LOYALTY, "D2") for view in (angry, content))
    assert hot > little + 40
    assert much > cool + 40
    assert "seething at −40 and rising" in drawn(angry, Layer.LOYALTY).alt


def test_a_foreign_city_has_a_loyalty_only_if_it_can_be_courted():
    game = marches(E="blue: city 2000 red=10")
    view = game.view("red")
    foreign = {each.tile: each.loyalty for each in shown(view, Layer.LOYALTY)[1].allegiances if not each.own}
    assert foreign == {game.at("E2"): loyalty_in(view, view.foreign_cities[game.at("E2")])}


def test_an_enemys_reach_ends_where_its_march_would():
    game = marches(at_war=("red", "blue"), turn=10)
    threats = threats_to(game.view("red"))
    order = March(1, game.at("L2"))
    route = draft_of(game.view("blue"), [order]).view.armies[1].route
    game.play(blue=[order])
    stop = route.index(game.army("blue").tile)
    assert [threats[tile] for tile in route[stop : stop + 2]] == [200, 0]


def test_a_city_in_an_enemys_reach_is_named_and_none_is_in_peace():
    game = marches(at_war=("red", "blue"))
    assert f"In enemy reach: {game.city('B2').name}, by 200 soldiers." in drawn(game.view("red"), Layer.MILITARY).alt
    assert not threats_to(marches().view("red"))


def test_a_crowded_legend_keeps_its_first_entries_in_two_rows():
    entries = tuple(Entry("river", f"Nation {number}") for number in range(64))
    _, (upper, lower) = fitted(entries, 1200)
    assert 8 < len(upper + lower) < 20
    assert tuple(upper + lower) == entries[: len(upper + lower)]
