from msgspec.structs import replace

from hegemon_bot.chat import shared_maps
from hegemon_engine.model.mods import MapMark
from hegemon_engine.rules.draft import draft_of
from hegemon_renderer.maps import Camera
from hegemon_renderer.scene.look import Look
from tests.support.council import open_council
from tests.support.scenario import scenario

WIDE = "\n".join(
    f"{row} " + " ".join("R" if (row, x) == (9, 8) else "B" if (row, x) == (9, 28) else "." for x in range(30))
    for row in range(1, 21)
)


def wide_world(fog="dark", blue="blue: city 3000 + 100 phalanx"):
    """Red's capital is at I9 and blue's at AC9."""
    return scenario(WIDE, R="red: city 3000 + 100 warrior on hills", B=blue, fog=fog)


def picture(reply):
    return reply.files[0].data


async def test_the_map_pans_zooms_and_comes_home(host, table):
    ana = table.user("Ana")
    realm = await ana.press(await open_council(host, wide_world(), ana), "Map")
    seen = [realm, *[await ana.press(realm, label) for label in ("➡️", "Closer", "World")]]
    assert len({picture(each) for each in seen}) == 4
    assert {"Wider", "World", "➡️", "⬅️"} <= set(seen[-1].disabled_buttons)
    assert picture(await ana.press(realm, "Realm")) == picture(realm)
    assert "around C3" in (await ana.command("map", place="c3", zoom="close")).text


async def test_a_look_tells_what_is_on_a_tile_and_leads_to_its_neighbours(host, table):
    ana, game = table.user("Ana"), wide_world()
    await open_council(host, game, ana)
    assert list((await ana.autocomplete("look", place="")).values()) == ["I9"]
    look = await ana.command("look", place=game.city("I9").name)
    assert all(words in look.text for words in ("I9 ·", "your capital", "100 Warrior", "Yields", "Your land"))
    assert look.options() == [game.city("I9").name, "Army 1"]
    assert "J9 · Grassland" in (await ana.press(look, "J9")).text


async def test_a_look_into_the_dark_tells_nothing(host, table):
    ana = table.user("Ana")
    await open_council(host, wide_world(), ana)
    city, meadow = await ana.command("look", place="AC9"), await ana.command("look", place="Y9")
    assert "Unexplored" in city.text
    assert city.text.replace("AC9", "Y9") == meadow.text
    assert city.menus == []


async def test_a_foreign_city_in_sight_shows_its_troops(host, table):
    ana = table.user("Ana")
    await open_council(host, wide_world("open"), ana)
    look = await ana.choose(await ana.command("map"), "AC9")
    assert all(words in look.text for words in ("the capital of", "size 3", "100 Phalanx", "Land of"))


async def test_a_place_off_the_map_is_refused_with_the_maps_bounds(host, table):
    ana = table.user("Ana")
    await open_council(host, wide_world(), ana)
    assert "runs from A1 to AD20" in (await ana.command("look", place="A99")).text
    atlas = await ana.command("map")
    assert "off the map" in (await ana.submit(await ana.press(atlas, "Find a tile"), place="ZZ1")).text
    assert "B2 ·" in (await ana.submit(await ana.press(atlas, "Find a tile"), place="b 2")).text


async def test_sharing_asks_first_and_posts_no_orders(host, table):
    ana = table.user("Ana")
    await open_council(host, wide_world(), ana)
    idle = picture(await ana.command("map", place="I9", zoom="near"))
    await ana.submit(await ana.command("orders write"), sheet="march 1 to A9")
    marching = await ana.command("map", place="I9", zoom="near")
    assert picture(marching) != idle
    assert picture(await ana.press(marching, "Share")) == idle
    assert table.messages() == []
    await ana.press(marching, "Post it")
    assert picture(await table.wait_for_message(containing="Ana shares a map")) == idle


async def test_a_layer_is_kept_through_panning_looking_and_sharing(host, table):
    ana = table.user("Ana")
    realm = await ana.press(await open_council(host, wide_world(), ana), "Map")
    panned = await ana.press(await ana.choose(realm, "Loyalty"), "➡️")
    assert "Loyalty map" in panned.text
    back = await ana.press(await ana.choose(panned, "I9"), "Map")
    assert "Loyalty map" in back.text
    asked = await ana.press(back, "Share")
    assert "each city's loyalty to you" in asked.text
    assert picture(asked) == picture(back) != picture(await ana.command("map", place="I9"))
    await ana.press(asked, "Post it")
    assert picture(await table.wait_for_message(containing="Ana shares a map")) == picture(back)


async def test_a_game_without_loyalty_has_no_such_layer(host, table):
    ana = table.user("Ana")
    game = scenario("1 R . .", R="red: city 3000")
    game.rules = replace(game.rules, loyalty=None)
    await open_council(host, game, ana)
    military = await ana.command("map", layer="military")
    assert "Military map" in military.text
    assert "Layer: Loyalty" not in military.options()
    assert "no loyalty in this game" in (await ana.command("map", layer="loyalty")).text


def test_a_shared_map_has_no_standing_rally_point_and_no_mods_mark():
    game = wide_world()
    camera = Camera(game.at("I9"), 1)
    plain = shared_maps.to_post(draft_of(game.view("red")), Look(), camera)
    game.city("I9").rally = game.at("J9")
    marked = replace(game.view("red"), marks=(MapMark(game.at("H9"), "star", "Treasure", "#ff0000"),))
    assert shared_maps.to_post(draft_of(marked), Look(), camera) == plain
