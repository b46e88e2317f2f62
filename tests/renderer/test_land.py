import pytest
from PIL import ImageStat

from hegemon_engine.rules.city_facts import facts_of
from hegemon_engine.rules.health import firewood
from hegemon_engine.rules.pace import is_winter
from hegemon_engine.ruleset.land import Climate
from hegemon_renderer.pillow.layout import Box, Layout
from hegemon_renderer.pillow.player_map import paint_land
from hegemon_renderer.scene.camera import Camera, window_of
from hegemon_renderer.scene.land import ground_of
from hegemon_renderer.scene.rivers import Rivers
from hegemon_renderer.scene.staging import stage
from tests.support.scenario import scenario

SHORE = "\n".join(f"{row} {'C' if row == 2 else '.'} . . . . . . . ~" for row in range(1, 5))
SUMMER, WINTER = 6, 7


def shore(climate=Climate.COLD, **options):
    game = scenario(SHORE, C="red: city 3000", **options)
    game.world.land.climate[:] = bytes([climate]) * len(game.world.land.climate)
    return game


@pytest.mark.parametrize("turn", [SUMMER, WINTER])
@pytest.mark.parametrize("climate", Climate)
def test_snow_lies_just_where_and_when_cities_burn_firewood(climate, turn):
    game = shore(climate, turn=turn)
    view, tile = game.view("red"), game.at("A2")
    burns = is_winter(game.rules, turn) and firewood(facts_of(view)[tile]) > 0
    assert any(ground_of(view).snow) == burns == (turn == WINTER and climate is not Climate.HOT)


def test_no_snow_lies_on_the_sea_or_on_rumoured_land():
    seen, rumoured = shore(turn=WINTER), shore(turn=WINTER, fog="rumour")
    assert [ground_of(seen.view("red")).snow[seen.at(label)] for label in ("H2", "I2")] == [2, 0]
    assert [ground_of(rumoured.view("red")).snow[rumoured.at(label)] for label in ("B2", "H2")] == [2, 0]


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_a_meadow_is_whiter_the_deeper_its_snow(ruleset):
    def blue_of(climate):
        game = shore(climate, turn=WINTER, ruleset=ruleset)
        view = game.view("red")
        window = window_of(view.grid, Camera(game.at("F2"), 0))
        layout = Layout(view.grid, window, Box(0, 0, 300, 200))
        image = paint_land(layout, stage(view, window), (300, 200))
        return ImageStat.Stat(image.crop(Box.around(layout.centre(game.at("F2")), (30, 30)))).mean[2]

    assert blue_of(Climate.HOT) + 60 < blue_of(Climate.TEMPERATE) < blue_of(Climate.COLD)


def test_a_river_grows_toward_the_sea_and_is_of_one_width_where_two_tiles_meet():
    labels = ["B3", "C3", "D3", "E3", "F3", "G3", "H3"]
    game = shore(rivers=[" ".join([*labels, "I3"])])
    flows = [Rivers(game.view("red").land).flow(game.at(label)) for label in labels]
    assert [flow[0] for flow in flows] == [1, 2, 3, 4, 5, 5, 5]
    assert [flow[1] for flow in flows[:-1]] == [flow[2] for flow in flows[1:]]
