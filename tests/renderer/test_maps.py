from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageStat

from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Entrant, Fog, Setup
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import new_game
from hegemon_renderer.maps import Camera, Mark, camera_on, draw_map, draw_political, home_camera, zoom
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.labels import place_labels
from hegemon_renderer.pillow.layout import Box, Layout, Space
from hegemon_renderer.pillow.palette import GOLD, NIGHT, RED
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.pillow.player_map import map_area
from hegemon_renderer.pillow.sprite_cache import SpriteCache
from hegemon_renderer.pillow.tokens import brief
from hegemon_renderer.scene.camera import window_of
from hegemon_renderer.scene.model import Banner, Town
from hegemon_renderer.scene.staging import stage
from tests.support.scenario import scenario

SIZE = (1600, 1200)
ISTHMUS = """
   a b c d e f g h i j k l m n o p
1  . . . . . . . . . . . . . . . .
2   . C . ~ ~ . . . . . . . . . B .
3  . . . ~ ~ ~ . . . . . . . . . .
4   . R . ~ ~ . . . . . . . . . . .
5  . . . . . . . . . . . . . . . .
"""


def isthmus(**options):
    pieces = {"C": "red: city 3000", "R": "red: 100 pikemen", "B": "blue: city 2000 + 100 pikemen"}
    return scenario(ISTHMUS, **(pieces | options))


def layout_of(view, camera):
    area = map_area(SIZE)
    return Layout(view.grid, window_of(view.grid, camera, area.width / area.height), area)


def test_the_whole_world_fills_its_picture():
    view = scenario(
        "\n".join(f"{row} {'. ' * 15}{'C' if row == 1 else '.'}" for row in range(1, 13)), C="red: city 3000"
    ).view("red")
    camera = camera_on(view, ())
    area = map_area(Image.open(BytesIO(draw_map(view, camera).data)).size)
    shown = Layout(view.grid, window_of(view.grid, camera, area.width / area.height), area).shown
    assert min(shown.width / area.width, shown.height / area.height) > 0.95


def colour_at(view, label, marks=(), aside=0.0):
    """Of a few pixels at a tile's centre, or so many tile widths east of it."""
    camera = camera_on(view, ())
    layout = layout_of(view, camera)
    x, y = layout.centre(view.grid.find(label))
    image = Image.open(BytesIO(draw_map(view, camera, marks, SIZE).data))
    return ImageStat.Stat(image.crop(Box.around((x + aside * layout.cell.width, y), (3, 3)))).mean


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_sea_is_blue_and_meadow_green_where_the_grid_says(ruleset):
    view = isthmus(ruleset=ruleset, R="red: city 1000", B="blue: city 2000").view("red")
    sea, meadow = colour_at(view, "E3"), colour_at(view, "I3")
    assert sea[2] > sea[0] + 40
    assert meadow[1] > meadow[2] + 40


def test_the_unexplored_is_black():
    assert colour_at(isthmus(fog="dark").view("red"), "M4") == pytest.approx(NIGHT, abs=6)


def test_the_rumoured_is_bare_parchment():
    red, green, blue = colour_at(isthmus(fog="rumour").view("red"), "K4")
    assert red > green > blue > 170


def test_a_lettered_target_is_a_golden_disc_on_its_tile():
    game = isthmus()
    assert colour_at(game.view("red"), "I3", [Mark(game.at("I3"), "I")], aside=0.22) == pytest.approx(GOLD, abs=24)


def test_an_attack_is_drawn_in_red():
    game = isthmus(at_war=("red", "blue"), turn=10)
    view = draft_of(game.view("red"), [March(1, game.at("O2"))]).view
    route = view.armies[1].route
    straight = next(b for a, b, c in zip(route[3:], route[4:], route[5:], strict=False) if b - a == c - b)
    assert colour_at(view, view.grid.label(straight)) == pytest.approx(RED, abs=30)


def test_a_strike_is_drawn_to_its_target():
    game = isthmus()
    game.army("red").task, game.army("red").target = Task.STRIKE, game.at("K4")
    assert colour_at(game.view("red"), "K4") == pytest.approx(RED, abs=30)


@pytest.mark.parametrize("fog", ["dark", "rumour"])
def test_what_is_hidden_changes_no_byte(fog):
    plain = isthmus(fog=fog).view("red")
    changed = isthmus(fog=fog, B="blue: city 9000 city_walls + 900 legion on hills", works={"road": "L2 M2"}).view(
        "red"
    )
    assert draw_map(plain, camera_on(plain, ())) == draw_map(changed, camera_on(changed, ()))


def test_a_view_gives_the_same_bytes_whatever_was_drawn_between():
    view = isthmus().view("red")
    first = draw_map(view, Camera(0, 1))
    draw_map(isthmus(fog="dark").view("blue"), Camera(30, 1))
    assert draw_map(view, Camera(0, 1)) == first


@pytest.mark.parametrize(("ruleset", "fog"), [("epochs", Fog.OPEN), ("realms", Fog.RUMOUR), ("epochs", Fog.DARK)])
def test_every_zoom_and_the_chart_fit_a_message(ruleset, fog):
    rules = load_ruleset(ruleset)
    world = new_game(rules, Setup((Entrant(),) * 4, fog=fog), b"maps")
    view = view_for(world, 1, rules)
    maps = [draw_map(view, zoom(view, home_camera(view), by)) for by in (-9, 0, 2, 3, 9)]
    sizes = [Image.open(BytesIO(picture.data)).size for picture in maps]
    assert sizes[:2] == [SIZE, SIZE]
    assert {width for width, _ in sizes} == {SIZE[0]}
    for picture in (*maps, draw_political(view_for(world, NOBODY, rules))):
        assert len(picture.data) < 500 * 1024
        assert 0 < len(picture.alt) < 1024


def test_the_chart_tints_each_realm_in_its_colour():
    game = isthmus(fog="rumour")
    view = view_for(game.world, NOBODY, game.rules)
    with_blue = Image.open(BytesIO((picture := draw_political(view)).data))
    game.world.land.owner[:] = game.world.land.owner.replace(bytes([game.id("blue")]), b"\0")
    without = Image.open(BytesIO(draw_political(view_for(game.world, NOBODY, game.rules)).data))
    west, east = (0, 0, 704, with_blue.height), (896, 0, 1600, with_blue.height)
    assert with_blue.crop(west).tobytes() == without.crop(west).tobytes()
    assert with_blue.crop(east).tobytes() != without.crop(east).tobytes()
    assert all(standing.name in picture.alt for standing in view.standings.values())


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_in_a_crowd_no_plates_collide_and_no_banner_is_lost(level):
    rows = [
        f"{row + 1} " + " ".join("C" if row % 3 == column % 3 == 1 else "." for column in range(24))
        for row in range(21)
    ]
    game = scenario("\n".join(rows), C="red: city 12000 + 100 legion")
    for city in game.world.cities.values():
        city.name = "Constantinople"
    view = game.view("red")
    camera = Camera(game.at("K11"), level)
    layout = layout_of(view, camera)
    scene = stage(view, window_of(view.grid, camera))
    labels = place_labels(layout, scene, Space(layout.shown))
    plates = [label.box for label in labels if isinstance(label.subject, Town)]
    assert len(plates) >= len(scene.towns) * 0.8
    assert not any(a.overlaps(b) for a, b in combinations(plates, 2))
    assert {label.subject for label in labels if isinstance(label.subject, Banner)} == set(scene.banners)
    assert len(draw_map(view, camera).alt) < 1024


@pytest.mark.parametrize("name", ["Zürich", "Αθήνα", "Київ", "ירושלים", "القاهرة", "दिल्ली"])
def test_common_scripts_are_drawn_as_written(name):
    assert lettering.spelling(name)[1] == name


def test_the_undrawable_is_spelled_in_ascii():
    assert lettering.spelling("Fort\nᚠ")[1] == "Fort f"


def test_chinese_is_spelled_out_without_its_font(monkeypatch):
    monkeypatch.setattr(lettering, "find_spec", lambda name: None)
    assert lettering.spelling("北京")[1] == "BeiJing"


@pytest.mark.parametrize("name", ["W" * 24, "👑" * 24, "\u200b", "e" + "\u0301" * 23, "\u202e{0}%s"])
def test_any_name_makes_a_plate_of_modest_width(name):
    game = isthmus()
    game.city("B2").name = name
    assert lettering.name(name, 40).width <= 40 * 10
    assert name in draw_map(game.view("red"), Camera(0, 1)).alt


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_every_icon_of_a_ruleset_is_in_the_font(ruleset):
    rules = load_ruleset(ruleset)
    unknown = lettering.icon("no-such-icon", 24).tobytes()
    icons = [each.icon for each in (*rules.troops.values(), *rules.specials.values())]
    assert [icon for icon in icons if lettering.icon(icon, 24).tobytes() == unknown] == []


def test_a_strength_is_short_and_never_flatters():
    assert [brief(count) for count in (999, 1000, 1290, 34_900, 2_500_000)] == ["999", "1k", "1.2k", "34k", "2.5M"]


def test_an_impossible_size_is_refused():
    with pytest.raises(ValueError, match="300 to 4096 pixels"):
        draw_map(isthmus().view("red"), Camera(0, 1), size=(20, 90_000))


def test_the_sprite_store_forgets_what_went_longest_unused():
    drawn = []

    @SpriteCache(100_000)
    def square(name):
        drawn.append(name)
        return Sprite(Image.new("RGBA", (100, 100)), 0, 0)

    for name in "abacab":
        square(name)
    assert drawn == list("abcb")
