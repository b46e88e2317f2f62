"""The three settings of fog, and what a nation remembers."""

import pytest

from hegemon_engine.model.armies import Disband, March
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.land import RUMOURED_LAND, RUMOURED_WATER, UNKNOWN
from hegemon_engine.model.settlers import CityFounded, Found, Improve
from hegemon_engine.systems.fog import remember, view_for
from tests.support.peace import CALM, by_hand

SIGHT = CALM.movement.sight
FOGGY = pytest.mark.parametrize("fog", ["dark", "rumour"])


def world(fog, scout=".", **options):
    """Red is far from blue, unless it has a scout at K1."""
    return by_hand(
        f"""
           a b c d e f g h i j k l m n o p q r s t
        1  R . . . . . . . . . {scout} . S B ~ . . . . T
        """,
        R="red: city 1000",
        A="red: 100 warrior",
        S="blue: 1000 settler",
        B="blue: city 3000 city_walls library + 100 phalanx",
        T="blue: 1000 settler",
        fog=fog,
        works={"road": "M1"},
        **options,
    )


def test_in_the_dark_nothing_is_known_beyond_sight():
    game = world("dark")
    view = game.view("red")
    assert [view.land.explored(tile) for tile in range(20)] == [True] * (SIGHT + 1) + [False] * (19 - SIGHT)
    assert (view.land.terrain[game.at("O1")], view.land.owner[game.at("N1")]) == (UNKNOWN, NOBODY)
    assert (view.foreign_cities, view.foreign_armies) == ({}, ())


@pytest.mark.parametrize("viewer", [1, NOBODY], ids=["red", "the public"])
def test_rumour_tells_coasts_borders_and_names_and_nothing_else(viewer):
    game = world("rumour")
    view, tile = view_for(game.world, viewer, game.rules), game.at("N1")
    assert list(view.land.terrain[tile : tile + 2]) == [RUMOURED_LAND, RUMOURED_WATER]
    assert view.land.owner == game.world.land.owner
    city = view.foreign_cities[tile]
    assert (city.name, city.owner, city.size, city.defences) == (game.city("N1").name, game.id("blue"), 0, ())
    assert (view.foreign_armies, view.land.works[game.at("M1")]) == ((), 0)


def test_in_the_open_the_whole_map_and_every_army_is_seen():
    game = world("open")
    view = game.view("red")
    assert view.land == game.world.land
    assert len(view.foreign_armies) == 3
    assert (view.foreign_cities[game.at("N1")].size, view.foreign_cities[game.at("N1")].defences) == (
        3,
        ("city_walls",),
    )


@FOGGY
def test_land_out_of_sight_is_remembered_as_last_seen_until_it_is_seen_again(fog):
    game = world(fog, "A", pace=20)
    tile, capital = game.at("M1"), game.at("N1")
    game.world.land.special[tile] = list(CALM.specials).index("cattle") + 1
    remember(game.world, game.rules)
    seen = game.view("red")
    game.play(red=[March(1, game.at("H1"))])
    game.city("N1").people = 8000
    game.play(blue=[Improve(1, tile, "plant")])
    game.play(blue=[Improve(1, tile, "clear")])
    game.play(blue=[Improve(1, game.at("L1"), "road")])
    game.play(blue=[Improve(1, game.at("L1"), "plant")])
    view = game.view("red")
    assert (view.visible[tile], view.foreign_armies, view.foreign_cities[capital].size) == (0, (), 3)
    for layer in ("terrain", "special", "works"):
        truth, before, now = (getattr(each.land, layer)[tile - 1 : tile + 1] for each in (game.world, seen, view))
        assert now == before != truth, layer
    game.play(red=[March(1, game.at("K1"))])
    view = game.view("red")
    assert (view.foreign_cities[capital].size, view.land.works[tile]) == (8, game.world.land.works[tile])


@FOGGY
def test_what_a_lost_army_saw_is_not_forgotten(fog):
    game = world(fog, "A")
    game.play(red=[Disband(1)])
    view = game.view("red")
    assert view.land.explored(game.at("N1"))
    assert (view.visible[game.at("N1")], view.foreign_cities[game.at("N1")].size) == (0, 3)


@pytest.mark.parametrize("fog", ["dark", "rumour", "open"])
def test_a_distant_new_city_is_news_except_in_the_dark(fog):
    game = world(fog)
    (founded,) = game.play(blue=[Found(3, game.at("T1"))]).of(CityFounded)
    known = (founded.known_to(game.id("red")), game.at("T1") in game.view("red").foreign_cities)
    assert known == (fog != "dark",) * 2


@FOGGY
def test_allies_share_their_sight(fog):
    game = world(fog, allied=("red", "blue"))
    assert game.view("red").visible == game.view("blue").visible
    assert len(game.view("red").foreign_armies) == 3
