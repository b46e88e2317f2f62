"""Settlers' pages and commands."""

import pytest

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from tests.support.council import orders_of, seat
from tests.support.scenario import scenario

VALLEY = """
   a b c d e f g h i
1  ~ . h . . . . . .
2  ~ . R . . . S . .
3  ~ f . . . . . . .
4  ~ . . . . . . . .
"""
both_rulesets = pytest.mark.parametrize("ruleset", ["epochs", "realms"])


@pytest.fixture
def ana(table):
    return table.user("Ana")


async def opened(host, ana, settler, ruleset="epochs"):
    """Settler 1 is in the capital, and settler 2 on free land."""
    game = scenario(VALLEY, ruleset=ruleset, R="red: city 3000 + 1000 settler", S="red: 1000 settler")
    await seat(host, game, ana)
    await ana.command("play")
    return game, await ana.command("settler show", settler=settler)


@both_rulesets
async def test_the_first_letter_founds_a_city(host, ana, ruleset):
    game, page = await opened(host, ana, "1", ruleset)
    assert "Found here" not in page.buttons
    await ana.choose(page, "A · Found a city")
    [order] = await orders_of(host, ana)
    assert isinstance(order, Found)
    assert f"A at {game.world.grid.label(order.tile)}" in page.alt


async def test_a_city_can_be_named_and_a_bad_name_leaves_the_order_standing(host, ana):
    game, page = await opened(host, ana, "2")
    page = await ana.press(page, "Found here")
    page = await ana.submit(await ana.press(page, "Name it"), name="Washington")
    assert "already have a city called Washington" in page.text
    assert await orders_of(host, ana) == (Found(2, game.at("G2")),)
    page = await ana.submit(await ana.press(page, "Name it"), name=" *New*  Hope ")
    assert await orders_of(host, ana) == (Found(2, game.at("G2"), "*New* Hope"),)
    assert r"Founding \*New\* Hope at G2 this turn" in page.text


@both_rulesets
async def test_the_page_of_works_finds_a_site_for_each(host, ana, ruleset):
    game, page = await opened(host, ana, "1", ruleset)
    page = await ana.press(page, "Works")
    assert {"Mine", "Outpost"} <= {label.rpartition(" · ")[2] for label in page.options()}
    page = await ana.choose(page, "Mine")
    assert await orders_of(host, ana) == (Improve(1, game.at("C1"), "mine"),)
    assert "Building Mine at C1" in page.text


async def test_the_compass_offers_what_a_tile_can_take(host, ana):
    game, page = await opened(host, ana, "1")
    page = await ana.press(await ana.press(page, "Elsewhere"), "↖️")
    assert "too near C2" in page.text
    assert page.options("Other orders") == ["Road", "Mine"]
    await ana.choose(page, "Road")
    assert await orders_of(host, ana) == (Improve(1, game.at("C1"), "road"),)


async def test_settlers_carry_people_from_a_city_and_join_one(host, ana):
    game, page = await opened(host, ana, "1")
    page = await ana.submit(await ana.choose(page, "Take on people…"), people="9000")
    assert "can spare up to" in page.text
    page = await ana.submit(await ana.choose(page, "Take on people…"), people="500")
    assert "1,500 Settlers" in page.text
    page = await ana.press(await ana.press(page, "Next idle"), "Elsewhere")
    await ana.press(await ana.choose(page, "Washington", menu="Jump"), "Join Washington")
    assert await orders_of(host, ana) == (Gather(1, 500), Join(2, game.at("C2")))


@both_rulesets
async def test_each_settler_order_has_its_command(host, ana, ruleset):
    game, _ = await opened(host, ana, "1", ruleset)
    commands = [
        ("found", {"name": "Ostia"}, Found(2, game.at("G2"), "Ostia")),
        ("found", {"at": "h4"}, Found(2, game.at("H4"))),
        ("improve", {"work": "Mine", "at": "C1"}, Improve(2, game.at("C1"), "mine")),
        ("automate", {}, Automate(2)),
        ("join", {"city": "C2"}, Join(2, game.at("C2"))),
    ]
    for name, options, order in commands:
        await ana.command(f"settler {name}", settler="2", **options)
        assert await orders_of(host, ana) == (order,)
    await ana.command("settler gather", settler="1", people=200)
    assert (await orders_of(host, ana))[-1] == Gather(1, 200)


async def test_suggested_works_suit_the_nation_and_the_tile(host, ana):
    await opened(host, ana, "1")
    anywhere = await ana.autocomplete("settler improve", settler="1", work="")
    assert "Irrigation" in anywhere
    assert "Railroad" not in anywhere
    assert list(await ana.autocomplete("settler improve", settler="1", at="C1", work="")) == ["Road", "Mine"]
    assert await ana.autocomplete("settler improve", settler="1", work="mine", at="") == {"C1 · Hills": "C1"}


@both_rulesets
async def test_a_new_game_offers_its_first_settlers_a_site(host, ana, ruleset):
    await host.campaigns.lobby.start_solo(Person(ana.id, ana.name), Options(ruleset=ruleset, nations=4))
    await ana.command("play")
    [settler] = (await ana.autocomplete("settler found", settler="")).values()
    page = await ana.command("settler show", settler=settler)
    assert page.options("letter")[0].startswith("A · Found a city")
    sites = await ana.autocomplete("settler found", settler=settler, at="")
    assert f"A at {next(iter(sites.values()))}" in page.alt
