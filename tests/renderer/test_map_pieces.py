from typing import get_args

import pytest
from msgspec.structs import replace

from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.model.mods import Icon, MapMark, Tint
from hegemon_engine.ruleset.kits import Kit
from hegemon_renderer.maps import Camera, draw_map
from hegemon_renderer.pillow import banners, buildings
from hegemon_renderer.pillow.labels import arrivals
from hegemon_renderer.scene.battles import battle_marks
from hegemon_renderer.scene.map_pieces import banners_of, towns_of
from hegemon_renderer.scene.model import Age, Banner, Mark, Power, Quarter, Route, Town
from tests.support.scenario import scenario

REDS = Power("Reds", (214, 40, 40), emblem="crown", pattern="bends")
TOWN = Town(0, "Ur", 1, 6, capital=False, walls=False, own=True)
TROOPS = Banner(0, 1, "sword", 100, "soldiers", fortified=False, numbers=(1,))


def city(**changes):
    return buildings.town(60, replace(TOWN, **changes), REDS, seen=True).image


def test_every_age_culture_and_wall_has_its_own_look():
    plans = [(age, style, walls) for age in get_args(Age) for style in get_args(Quarter) for walls in (False, True)]
    assert len({city(age=age, style=style, walls=walls).tobytes() for age, style, walls in plans}) == 48


def test_the_circle_grows_with_the_city_up_to_a_limit():
    widths = [city(size=size).width for size in (1, 2, 4, 8, 20, 900)]
    assert widths[:5] == sorted(set(widths))
    assert widths[5] < 60 * 1.5


def test_a_city_is_built_in_its_nations_era_and_a_free_one_in_the_most_backward():
    game = scenario("1 C . . B . . F", C="red: city 2000", B="blue: city 2000", F="free: city 2000", fog="open")
    view, eras = game.view("red"), {game.id("red"): "modern", game.id("blue"): "medieval"}
    view = replace(view, standings={nation: replace(view.standings[nation], era=era) for nation, era in eras.items()})
    assert {town.owner: town.age for town in towns_of(view)} == eras | {FREE: "medieval"}


def test_a_banner_takes_the_look_of_the_shield_that_most_carry():
    game = scenario("1 A . B", ruleset="realms", A="red: 200 swordsmen", B="red: 100 archer")
    assert [banner.shield for banner in banners_of(game.view("red"))] == ["round", ""]
    army = next(army for army in game.view("red").armies.values() if army.tile == game.at("A1"))
    kites = replace(army.regiments[0], soldiers=300, kit=Kit(look="kite"))
    game.world.nations[game.id("red")].armies[army.id].regiments += (kites,)
    assert next(banners_of(game.view("red"))).shield == "kite"


def test_all_that_a_banner_tells_changes_its_look():
    changes = [{"shield": look} for look in ("", "round", "kite", "oval", "tower")]
    changes += [{"icon": "spear"}, {"strength": 200}, {"led": True}, {"fortified": True}, {"besieging": True}]
    changes += [{"numbers": numbers} for numbers in ((), (2,), (1, 2))]
    assert len({banners.banner(replace(TROOPS, **each), REDS, 30, False).image.tobytes() for each in changes}) == 13


@pytest.mark.parametrize("draw", [lambda *args: banners.banner(*args, False), banners.garrison])
def test_an_enemy_is_told_by_outline_and_not_by_red_alone(draw):
    friend, foe = (draw(TROOPS, replace(REDS, hostile=hostile), 30).image for hostile in (False, True))
    assert foe.width > friend.width + 4


def battle(tile, *fates):
    sides = tuple(Combatant(nation, not at, (), 0, 0, 0, fate) for at, (nation, fate) in enumerate(fates))
    return Battle(tile=tile, sides=sides, rounds=1, to=())


def test_a_battle_is_marked_as_it_went_for_the_viewer():
    events = [
        battle(1, (1, "won"), (2, "destroyed")),
        battle(2, (1, "won"), (2, "retreated")),
        battle(2, (3, "won"), (1, "retreated")),
        battle(2, (2, "won"), (3, "retreated")),
        battle(3, (2, "won"), (3, "surrendered")),
        battle(4, (1, "stood"), (3, "stood")),
    ]
    assert [mark.battle for mark in battle_marks(events, 1)] == ["won", "lost", "fought", "fought"]


def test_battles_and_the_marks_of_mods_are_drawn():
    game = scenario("1 C . . . .\n2  . . . . .", C="red: city 2000")
    view, tile = game.view("red"), game.at("D2")
    signs = [MapMark(tile, icon, "Hill", tint) for icon, tint in zip(Icon, Tint, strict=True)]
    scenes = [(view, []), (view, [Mark(tile)]), *((view, [Mark(tile, battle=way)]) for way in ("won", "lost"))]
    scenes += [(replace(view, marks=(sign,)), []) for sign in signs]
    assert len({draw_map(each, Camera(0, 0), marks, (480, 360)).data for each, marks in scenes}) == 10


def test_marches_to_one_place_share_a_tag():
    def told(*turns):
        return arrivals(Route((0, 1), "march", turn) for turn in turns)

    assert [told(None), told(7, 7), told(9, None, 7, 8)] == ["", "turn 7", "turns 7\N{EN DASH}9"]
