from functools import cache

import pytest

from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import new_game
from hegemon_renderer.maps import Camera, camera_on, home_camera, pan, zoom
from hegemon_renderer.scene.camera import position, window_of


@cache
def _game(ruleset):
    rules = load_ruleset(ruleset)
    return new_game(rules, Setup((Entrant(),) * 4, size=(60, 48)), b"camera"), rules


@pytest.fixture(params=["epochs", "realms"])
def game(request):
    world, rules = _game(request.param)
    return world.copy(), rules


@pytest.fixture
def view(game):
    world, rules = game
    return view_for(world, 1, rules)


def shows(view, camera, tile):
    return window_of(view.grid, camera).holds(*position(view.grid, tile))


def with_scout(game, distance):
    world, rules = game
    nation = world.nations[1]
    tile = world.grid.within(nation.capital, distance)[-1]
    nation.armies[9] = Army(9, 1, tile, (Regiment("pikemen", 100),))
    return view_for(world, 1, rules), tile


def test_home_frames_the_capital_and_an_army_near_it(game):
    view, scout = with_scout(game, 6)
    assert shows(view, home_camera(view), view.nation.capital)
    assert shows(view, home_camera(view), scout)


def test_home_does_not_shrink_the_nation_for_a_distant_explorer(game, view):
    far, _ = with_scout(game, 28)
    assert home_camera(far) == home_camera(view)


def test_those_with_no_home_see_the_whole_world(game):
    view = view_for(game[0], NOBODY, game[1])
    assert all(shows(view, home_camera(view), tile) for tile in range(view.grid.size))


@pytest.mark.parametrize("labels", ["A1", "K12 M15", "A1 B40", "C3 BH48", "BG47 BH48"])
def test_a_camera_on_tiles_shows_them_all(view, labels):
    tiles = [view.grid.find(label) for label in labels.split()]
    assert all(shows(view, camera_on(view, tiles), tile) for tile in tiles)


@pytest.mark.parametrize(("direction", "corner"), [("nw", "A1"), ("ne", "BH1"), ("sw", "A48"), ("se", "BH48")])
def test_panning_reaches_each_corner_and_stops(view, direction, corner):
    camera = Camera(view.grid.find("AD24"), 2)
    for _ in range(12):
        camera = pan(view, camera, direction)
    assert shows(view, camera, view.grid.find(corner))
    assert pan(view, camera, direction) == camera


def test_panning_from_a_corner_moves_the_picture_at_once(view):
    before = window_of(view.grid, Camera(0, 2))
    after = window_of(view.grid, pan(view, Camera(0, 2), "e"))
    assert after.x - before.x == pytest.approx(before.width / 2, abs=0.5)
    assert after.y == before.y


def test_zooming_stops_at_a_city_and_at_the_world_and_keeps_its_place(view):
    home = home_camera(view)
    world = zoom(view, home, 99)
    assert zoom(view, world, 1) == world
    assert all(shows(view, world, tile) for tile in range(view.grid.size))
    assert zoom(view, world, -99) == Camera(home.centre, 0)
