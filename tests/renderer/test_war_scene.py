from math import dist
from typing import get_args

import pytest

from hegemon_engine.model.armies import Army, March, Patrol, Pillage, Regiment
from hegemon_engine.model.base import FREE
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Sortie
from hegemon_engine.rules.draft import draft_of
from hegemon_renderer.maps import Camera, Mark, camera_on, draw_map
from hegemon_renderer.pillow import labels, lettering
from hegemon_renderer.pillow.layout import Layout, Space
from hegemon_renderer.pillow.player_map import map_area
from hegemon_renderer.scene.alt_text import describe_map
from hegemon_renderer.scene.camera import window_of
from hegemon_renderer.scene.model import Purpose
from hegemon_renderer.scene.staging import stage
from tests.support.scenario import scenario

GUARD, WING, HOST, FLEET, CARGO = range(1, 6)


def front(**options):
    game = scenario(
        """
           a b c d e f g h i j k l m n
        1  . . . . . . . . . . . . . .
        2   . C . . . R . B . . . . . .
        3  . . . . . . . E . . . . . .
        4   ~ D ~ F ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        """,
        C="red: city 3000 + 100 phalanx + 100 bomber",
        R="red: 900 legion tactics=2",
        D="red: city 1000",
        F="red: 100 transport",
        B="blue: city 2000 + 200 phalanx",
        E="blue: 100 legion",
        works={"road": "G1"},
        at_war=("red", "blue"),
        turn=10,
        **options,
    )
    red = game.world.nations[game.id("red")]
    red.armies[CARGO] = Army(CARGO, red.id, game.at("D4"), (Regiment("legion", 300),), aboard=FLEET)
    red.next_army = CARGO + 1
    return game


def seen(game, *orders, nation="red"):
    view = draft_of(game.view(nation), orders).view
    return stage(view, window_of(view.grid, camera_on(view, ())))


def banners(game, label, nation="red"):
    return [banner for banner in seen(game, nation=nation).banners if banner.tile == game.at(label)]


def test_aircraft_have_a_banner_apart_from_the_garrison():
    assert [(each.arm, each.numbers) for each in banners(front(), "B2")] == [("soldiers", (1,)), ("aircraft", (2,))]


def test_cargo_is_counted_on_its_fleets_banner_for_its_owner_alone():
    game = front()
    for nation, cargo in (("red", 300), ("blue", 0)):
        assert [(each.arm, each.strength, each.cargo) for each in banners(game, "D4", nation)] == [
            ("sailors", 100, cargo)
        ]


def test_a_siege_shows_on_the_city_and_on_its_besiegers():
    game = front()
    [route] = seen(game, Besiege(HOST, game.at("H2"))).routes
    assert (route.purpose, route.tiles[-1]) == ("siege", game.at("H2"))
    game.play(red=[Besiege(HOST, game.at("H2"))])
    assert "under a commander, besieging" in describe_map(seen(game))
    assert f"Besieged: {game.city('H2').name}, for 1 turn." in describe_map(seen(game, nation="blue"))


@pytest.mark.parametrize(
    ("order", "army", "label", "words"),
    [
        (Sortie, WING, "H3", "sortie against H3"),
        (March, WING, "B4", "flight to B4"),
        (Patrol, HOST, "C1", "patrol to C1; patrol to F2"),
        (Pillage, HOST, "G1", "pillage of G1"),
    ],
)
def test_an_order_of_war_is_drawn_and_described(order, army, label, words):
    game = front()
    assert f"Orders: {words}." in describe_map(seen(game, order(army, game.at(label))))


@pytest.mark.parametrize("change", ["siege", "commander", "cargo", "rally"])
def test_each_sign_of_war_changes_the_picture(change):
    game = front()
    before = draw_map(game.view("red"), Camera(game.at("E2"), 1), size=(600, 450)).data
    match change:
        case "siege":
            game.city("B2").siege = 1
        case "commander":
            game.army("red", HOST).commander = None
        case "cargo":
            del game.world.nations[game.id("red")].armies[CARGO]
        case "rally":
            game.city("B2").rally = game.at("D1")
    assert draw_map(game.view("red"), Camera(game.at("E2"), 1), size=(600, 450)).data != before


@pytest.mark.parametrize("level", range(5))
def test_a_letter_stays_on_its_own_tile_however_crowded(level):
    game = front()
    view, area = game.view("red"), map_area((1600, 1200))
    marks = [
        Mark(game.at(label), letter) for label, letter in zip(("H2", "H3", "G2", "G3", "F2"), "ABCDE", strict=True)
    ]
    window = window_of(view.grid, Camera(game.at("G2"), level), area.width / area.height)
    layout = Layout(view.grid, window, area)
    placed = labels.place_labels(layout, stage(view, window, marks), Space(layout.shown))

    def under(point):
        return min(range(view.grid.size), key=lambda tile: dist(layout.centre(tile), point))

    letters = {label.subject: under(label.box.centre) for label in placed if isinstance(label.subject, Mark)}
    assert letters == {mark: mark.tile for mark in marks}


def test_every_order_has_an_icon_that_is_in_the_font():
    unknown = lettering.icon("no-such-icon", 24).tobytes()
    icons = [labels.ORDER_ICONS[purpose] for purpose in get_args(Purpose) if purpose != "march"]
    assert [icon for icon in icons if lettering.icon(icon, 24).tobytes() == unknown] == []


def test_cities_that_never_grow_show_no_size():
    assert "size" not in describe_map(seen(scenario("1 C . .", C="red: city 6000", ruleset="conqueror")))


def test_free_peoples_go_by_the_rulesets_name_for_them():
    game = scenario("1 C . .", C="red: city 6000", ruleset="conqueror")
    assert seen(game).powers[FREE].name == "Free Cities"
