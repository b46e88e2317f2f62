import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.model.loyalty import Quest
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import new_game
from hegemon_renderer.maps import camera_on, draw_map, draw_political
from hegemon_renderer.pillow import political_map
from hegemon_renderer.scene.alt_text import describe_map
from hegemon_renderer.scene.camera import window_of
from hegemon_renderer.scene.staging import stage
from tests.support.scenario import scenario

MARCHES = """
   a b c d e f g h i j k l m n
1  . . . . . . . . . . . . . .
2   . C . . D . . F M . . . B .
3  . . . . . . . . . . . . . .
"""


def marches(**options):
    pieces = {
        "C": "red: city 3000",
        "D": "red: city 2000 name=Dover",
        "F": "free: city 3000 name=Tyre + 150 warrior",
        "M": "free: 60 warrior",
        "B": "blue: city 2000",
    }
    return scenario(MARCHES, barbarians=True, **(pieces | options))


def whole(view):
    return stage(view, window_of(view.grid, camera_on(view, ())))


def picture(game, nation="red"):
    view = game.view(nation)
    return draw_map(view, camera_on(view, ()), size=(800, 300))


def test_a_free_citys_garrison_is_no_enemy_and_a_band_beside_it_is():
    scene = whole(marches().view("red"))
    assert {each.strength: scene.power_of(each).hostile for each in scene.banners} == {150: False, 60: True}
    assert "Enemies: Barbarians with 60 soldiers at I2." in describe_map(scene)
    assert "Free cities: Tyre at H2, size 3, garrison 150." in describe_map(scene)


@pytest.mark.parametrize("city", ["B2", "E2", "H2"], ids=["capital", "town", "free"])
def test_each_culture_builds_in_its_own_way(city):
    game, looks = marches(), set()
    for culture in game.rules.cultures:
        game.city(city).culture = culture
        looks.add(picture(game).data)
    assert len(looks) == 4


def test_a_wavering_city_is_marked_for_its_owner_and_for_no_onlooker():
    game = marches()
    before = picture(game), picture(game, "blue")
    game.city("E2").leaning = game.id("blue")
    assert picture(game).data != before[0].data
    assert "Wavering: Dover." in picture(game).alt
    assert picture(game, "blue") == before[1]


def test_a_quest_and_its_marauders_are_marked_only_for_those_who_were_asked():
    game = marches()
    before = picture(game), picture(game, "blue")
    game.world.quests = {game.at("H2"): Quest("marauders", 9, 60, lair=game.at("I2"), asked=(game.id("red"),))}
    assert picture(game).data != before[0].data
    assert "Quests: Tyre. Marauders: I2." in picture(game).alt
    assert picture(game, "blue") == before[1]


def test_a_subject_is_edged_on_the_chart_until_it_rebels():
    game = marches(subjects={"blue": ("red", "tribute")})
    view, blue = view_for(game.world, NOBODY, game.rules), game.id("blue")
    standing = view.standings[blue]
    risen = replace(standing, subjection=replace(standing.subjection, rebelled=1))
    served, free = (draw_political(replace(view, standings=view.standings | {blue: s})) for s in (standing, risen))
    assert served.data != free.data
    assert f"subject to the {view.standings[game.id('red')].name}" in served.alt
    assert "subject" not in free.alt


def test_a_chart_of_64_nations_names_every_realm_and_fits_a_message(monkeypatch):
    rules, named = load_ruleset("realms"), []
    world = new_game(rules, Setup((Entrant(),) * 64, land="islands"), b"crowd")
    paint = political_map.paint_realms
    monkeypatch.setattr(political_map, "paint_realms", lambda *args: named.extend(paint(*args).values()))
    drawn = draw_political(view_for(world, NOBODY, rules))
    assert sum(named) == 64
    assert len(drawn.data) < 500 * 1024
    assert len(drawn.alt) <= 1000


def test_alt_text_that_must_be_cut_keeps_the_orders_and_counts_the_rest():
    rows = [f"{row + 1} " + " ".join("C" if row % 3 == x % 3 == 1 else "." for x in range(24)) for row in range(21)]
    game = scenario("\n".join(rows), C="red: city 12000 + 100 legion")
    alt = describe_map(whole(draft_of(game.view("red"), [March(1, game.at("D4"))]).view))
    assert len(alt) <= 1000
    assert "Orders: march to D4." in alt
    cities = alt.partition("Your cities: ")[2].partition(" more.")[0]
    assert cities.count(", size") + int(cities.rpartition(" ")[2]) == 56


@pytest.mark.parametrize(
    ("climate", "look"),
    [(Climate.COLD, Landscape.TUNDRA), (Climate.TEMPERATE, Landscape.MEADOW), (Climate.HOT, Landscape.STEPPE)],
)
def test_a_terrain_of_many_landscapes_takes_the_look_of_its_climate(climate, look):
    game = scenario("1 C . .", ruleset="realms", C="red: city 1000")
    game.world.land.climate[2] = climate
    assert whole(game.view("red")).plots[2].landscape is look
