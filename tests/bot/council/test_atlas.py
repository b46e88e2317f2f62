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
