import re

import pytest

from hegemon_engine.model.cities import Post, Rename, SetFocus, SetJobs
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.revolts import Quell, Remedy
from tests.support.council import orders_of
from tests.support.domestic import open_with, two_cities
from tests.support.scenario import scenario


@pytest.fixture
def ana(table):
    return table.user("Ana")


async def test_the_list_puts_the_worst_city_first_with_one_status(host, ana):
    game = two_cities()
    game.city("G2").revolt, game.city("G2").health = 1, 10
    game.city("B2").queue = ("warrior",)
    page = await open_with(host, game, ana, "city list")
    assert page.options() == ["Antium · size 2", "Rome · size 3"]
    assert "In revolt" in page.text
    assert "Warrior, this turn" in page.text
    page = await ana.choose(page, "Rome")
    assert "## Antium" in (await ana.press(page, "Antium")).text


async def test_a_queue_is_added_to_reordered_and_left_to_the_governor(host, ana):
    game = two_cities(knows=["pottery", "bronze_working"])
    rome = game.at("B2")
    page = await ana.press(await open_with(host, game, ana, "city show", city="rome"), "Build")
    await ana.choose(page, "Granary", menu="Add buildings")
    await ana.choose(page, "Phalanx", menu="Add troops")
    page = await ana.choose(page, "Colossus", menu="Add wonders")
    assert "1 rival may be building it too" in page.text
    await ana.choose(page, "Colossus", menu="Put first")
    assert await orders_of(host, ana) == (Build(rome, ("colossus", "granary", "phalanx")),)
    await ana.choose(page, "Granary", menu="Remove")
    assert await orders_of(host, ana) == (Build(rome, ("colossus", "phalanx")),)
    await ana.press(page, "Leave to governor")
    assert await orders_of(host, ana) == (Build(rome, ()),)


async def test_an_item_is_offered_and_queued_with_the_same_date(host, ana):
    page = await ana.press(await open_with(host, two_cities(knows=["pottery"]), ana, "city show", city="Rome"), "Build")
    (offer,) = (label for label in page.options() if label.startswith("Granary"))
    page = await ana.choose(page, offer)
    date = re.fullmatch(r"Granary · (turn \d+)", offer)[1]
    assert f"**Granary**, {date}" in page.text
    assert f"Done {date}" in page.text


async def test_a_page_of_a_queue_that_has_changed_removes_nothing(host, ana):
    game = two_cities(knows=["pottery"])
    game.city("B2").queue = ("granary", "warrior")
    page = await ana.press(await open_with(host, game, ana, "city show", city="Rome"), "Build")
    await ana.command("city build", city="Rome", item="warrior", first=True)
    assert "queue has changed" in (await ana.choose(page, "Granary", menu="Remove")).text
    assert await orders_of(host, ana) == (Build(game.at("B2"), ("warrior", "granary", "warrior")),)


async def test_removing_a_building_removes_what_needed_it(host, ana):
    game = two_cities(ruleset="realms")
    troop = next(key for key, each in game.rules.troops.items() if each.needs == ("barracks",))
    game.city("B2").queue = ("barracks", troop, "farm")
    await open_with(host, game, ana, "city remove", city="Rome", item="Barracks")
    assert await orders_of(host, ana) == (Build(game.at("B2"), ("farm",)),)


async def test_buying_shows_its_price_and_can_be_undone(host, ana):
    game = two_cities(knows=["pottery", "bronze_working"], gold=130)
    game.city("B2").queue = ("granary",)
    page = await ana.press(await open_with(host, game, ana, "city show", city="Rome"), "Buy")
    assert "and you have 130" in (await ana.choose(page, "Colossus · 800 gold")).text
    page = await ana.press(page, "Buy Granary: 120 gold")
    assert "**10 gold**" in page.text
    assert await orders_of(host, ana) == (Buy(game.at("B2"), "granary"),)
    await ana.press(page, "Undo")
    assert await orders_of(host, ana) == ()


async def test_jobs_are_set_by_share_or_number_and_a_bad_one_loses_nothing(host, ana):
    game = two_cities()
    rome = game.at("B2")
    page = await ana.press(await open_with(host, game, ana, "city show", city="Rome"), "Jobs")
    await ana.submit(await ana.choose(page, "Scholars"), amount="10 %")
    await ana.submit(await ana.choose(page, "Workers"), amount="1,000")
    both = (SetJobs(rome, (Post("scholars", 10, share=True), Post("workers", 1000))),)
    assert await orders_of(host, ana) == both
    for typed, reason in (("lots", "neither a number"), ("-5", "neither a number"), ("90%", "40% of its people")):
        assert reason in (await ana.submit(await ana.choose(page, "Scholars"), amount=typed)).text
    assert await orders_of(host, ana) == both
    await ana.submit(await ana.choose(page, "Scholars"), amount="")
    await ana.choose(page, "Growth focus")
    assert await orders_of(host, ana) == (SetJobs(rome, (Post("workers", 1000),)), SetFocus(rome, "growth"))


async def test_a_citys_new_name_stays_text(host, ana):
    game = two_cities()
    page = await open_with(host, game, ana, "city show", city="B2")
    assert "already have a city" in (await ana.submit(await ana.press(page, "Rename"), name="antium")).text
    page = await ana.submit(await ana.press(page, "Rename"), name=" **@everyone**  ")
    assert "## \\*\\*@\u200beveryone\\*\\*" in page.text
    assert await orders_of(host, ana) == (Rename(game.at("B2"), "**@everyone**"),)


async def test_a_revolt_shows_both_remedies_with_their_costs(host, ana):
    game = two_cities()
    game.city("G2").revolt, game.city("G2").health = 1, 10
    page = await open_with(host, game, ana, "city show", city="Antium")
    assert "kills 160 people" in page.text
    assert "keeps back 50%" in page.text
    assert page.disabled_buttons == ["Use force"]
    page = await ana.press(page, "Agree")
    assert await orders_of(host, ana) == (Quell(game.at("G2"), Remedy.AGREEMENT),)
    assert "Agree" in (await ana.press(page, "Undo")).buttons


async def test_only_a_conquered_city_offers_razing_which_shows_its_price_and_can_be_undone(host, ana):
    game = scenario(
        "1 R . . . T . . . R", R="red: city 3000", T="red: city 2000 name=Tyre red=0 blue=90 revolt=1 + 60 legion"
    )
    game.city("E1").occupied = True
    assert "Raze" not in (await open_with(host, game, ana, "city show", city="A1")).buttons
    page = await ana.press(await ana.command("city show", city="Tyre"), "Raze")
    assert "costs you 20 reputation" in page.text
    page = await ana.press(page, "Raze it")
    assert await orders_of(host, ana) == (Raze(game.at("E1")),)
    await ana.press(page, "Spare it")
    assert await orders_of(host, ana) == ()
    await ana.command("city raze", city="Tyre")
    assert {"Spare it", "Use force", "Keep it"} <= set((await ana.command("city show", city="Tyre")).buttons)


async def test_famine_and_revolt_are_warned_of_before_the_deadline(host, ana):
    game = two_cities("city 4000", ruleset="realms")
    game.nation("red").stocks["food"], game.city("B2").health = 0, 50
    game.city("B2").posts = game.city("G2").posts = (Post("peasants", 0),)
    page = await open_with(host, game, ana, "city show", city="Rome")
    assert "will starve in Rome" in page.text
    assert "Rome will revolt" in page.text
    assert "Antium" not in page.text


async def test_every_order_to_a_city_can_be_typed(host, ana):
    game = two_cities(knows=["pottery"], gold=500)
    rome, antium = game.at("B2"), game.at("G2")
    game.city("G2").revolt = 1
    await open_with(host, game, ana, "city build", city="Rome", item="granary")
    assert list((await ana.autocomplete("city build", city="Rome", item="warr")).values()) == ["warrior"]
    assert await ana.autocomplete("city remove", city="Rome", item="") == {"Granary": "granary"}
    assert await ana.autocomplete("city buy", city="Rome", item="gran") == {"Granary · 120 gold": "granary"}
    assert await ana.autocomplete("city build", item="") == {}
    assert "Did you mean Granary?" in (await ana.command("city build", city="Rome", item="granery")).text
    assert "nothing queued" in (await ana.command("city buy", city="Antium")).text
    await ana.command("city buy", city="Rome")
    await ana.command("city focus", city="Rome", focus="National")
    await ana.command("city jobs", city="Rome", job="scholar", amount="200")
    await ana.command("city quell", city="Antium", by="agreement")
    await ana.command("city clear", city="Antium")
    await ana.command("city rename", city="Antium", name="Ostia")
    assert await orders_of(host, ana) == (
        Build(rome, ("granary",)),
        Buy(rome, "granary"),
        SetFocus(rome, ""),
        SetJobs(rome, (Post("scholars", 200),)),
        Quell(antium, Remedy.AGREEMENT),
        Build(antium, ()),
        Rename(antium, "Ostia"),
    )
