"""Winning cities over, and keeping one's own, through the council and by command."""

import re

import pytest

from hegemon_engine.model.armies import March, Pursue
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda, Quest
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.council import open_council, orders_of, sitting_of
from tests.support.courting import marches
from tests.support.domestic import open_with, two_cities
from tests.support.scenario import scenario

LAW = load_ruleset("epochs").loyalty


@pytest.fixture
def ana(table):
    return table.user("Ana")


async def test_a_player_wins_a_free_city_without_a_battle_in_the_turn_foretold(host, ana):
    game = marches()
    council = await open_council(host, game, ana)
    page = await ana.choose(await ana.choose(council, "Win cities over"), "Tyre")
    foretold, events = int(re.search(r"yours by turn (\d+)", page.text)[1]), []
    while (sitting := await sitting_of(host, ana)).view.turn < foretold:
        assert game.at("F2") not in sitting.view.cities
        page = await ana.command("court show", city="Tyre")
        for label in ("Spread", "Bribe"):
            if "As things stand" not in page.text and label in page.buttons:
                page = await ana.press(page, label)
        council = await ana.press(await ana.press(page, "Council"), "End turn")
        events += await host.campaigns.desk.events(await sitting_of(host, ana))
    assert sitting.view.cities[game.at("F2")].name == "Tyre"
    assert "Tyre" in council.text
    assert not [event for event in events if isinstance(event, Battle)]


async def test_the_best_prospects_come_first_and_a_capital_last(host, ana):
    listed = await open_with(host, marches(tyre="red=40"), ana, "court list")
    assert [label.split()[0] for label in listed.options()] == ["Tyre", "Utica", "Sidon", "Athens"]
    suggested = await ana.autocomplete("court bribe", city="")
    assert [name.split()[0] for name in suggested] == ["Tyre", "Utica", "Sidon", "Athens", "Rome", "Ostia"]


async def test_each_means_is_one_tap_and_can_be_undone(host, ana):
    game = marches()
    page = await ana.press(await open_with(host, game, ana, "look", place="Tyre"), "Court Tyre")
    await ana.press(await ana.press(await ana.press(page, "Bribe"), "Spread"), "Court", nth=1)
    tyre = game.at("F2")
    assert await orders_of(host, ana) == (Bribe(tyre), Propaganda(tyre), Court(tyre, "Mago"))
    why = await ana.press(await ana.press(page, "Undo", nth=0), "Why?")
    assert ("Propaganda" in why.text, "` Bribe" in why.text, "Mistrust of strangers" in why.text) == (True, False, True)


async def test_commands_give_the_same_orders(host, ana):
    game = marches(quests=True)
    tyre = game.at("F2")
    game.world.quests = {tyre: Quest("goods", 6, 20, "gold", asked=(1,))}
    await open_with(host, game, ana, "court bribe", city="tyre")
    await ana.command("court propaganda", city="Tyre")
    assert list((await ana.autocomplete("court family", city="Tyre", house="")).values()) == ["Barca", "Mago"]
    assert "Choose Barca or Mago" in (await ana.command("court family", city="Tyre", house="Nobody")).text
    await ana.command("court family", city="Tyre", house="house mago")
    assert await ana.autocomplete("court aid", city="") == {"Tyre · send 20 gold": "F2"}
    await ana.press(await ana.command("court show", city="Tyre"), "Send aid")
    assert await orders_of(host, ana) == (Bribe(tyre), Propaganda(tyre), Court(tyre, "Mago"), Aid(tyre))
    assert "no city at C4" in (await ana.command("court show", city="C4")).text


async def test_what_cannot_be_afforded_is_greyed_with_the_reason(host, ana):
    page = await open_with(host, marches(gold=1), ana, "court show", city="Tyre")
    assert {"Bribe", "Spread", "Court"} <= set(page.disabled_buttons)
    assert "You have 1" in page.text


async def test_another_suitor_is_hinted_at_without_a_figure(host, ana):
    page = await open_with(host, marches(tyre="red=-10 blue=17"), ana, "court show", city="Tyre")
    assert "stand higher here than you" in page.text
    assert "17" not in page.text


async def test_an_army_is_sent_to_guard_a_citys_grounds_without_attacking_it(host, ana):
    game = marches(quests=True)
    tyre = game.at("F2")
    game.world.quests = {tyre: Quest("guard", 6, 100, asked=(1,))}
    army = await open_with(host, game, ana, "army show", army="1")
    assert "Guard the grounds of Tyre" in army.options("letter")[0]
    await ana.choose(await ana.press(await ana.command("court show", city="Tyre"), "Answer"), "Guard the grounds")
    (order,) = await orders_of(host, ana)
    assert isinstance(order, March)
    assert order.tile in set(game.city("F2").land) - {tyre}


async def test_a_citys_marauders_are_an_armys_first_target(host, ana):
    game = scenario(
        "1  R . A . M T",
        R="red: city 3000",
        A="red: 300 warrior",
        M="free: 60 warrior",
        T="free: city 2000 name=Tyre + 100 warrior",
        quests=True,
    )
    game.world.quests = {game.at("F1"): Quest("marauders", 6, 60, lair=game.at("E1"), asked=(1,))}
    army = await open_with(host, game, ana, "army show", army="1")
    assert army.options("letter")[0] == "A · Kill the marauders of Tyre"
    await ana.choose(army, "Kill the marauders")
    assert await orders_of(host, ana) == (Pursue(1, game.at("E1")),)


async def test_an_assault_says_what_holding_the_city_will_take(host, ana):
    odds = await ana.choose(await open_with(host, marches(), ana, "court march", city="Tyre"), "Assault Tyre")
    assert "obeys only while your soldiers stay" in odds.text
    assert await orders_of(host, ana) == ()
    assert "obeys only while your soldiers stay" in (await ana.press(odds, "Assault")).text


async def test_a_wavering_city_heads_the_list_and_leads_to_the_ways_to_keep_it(host, ana):
    game = marches(ostia="red=20 blue=70")
    cities = await open_with(host, game, ana, "city list")
    assert "💔 **Ostia" in cities.text.split("Rome")[0]
    city = await ana.choose(cities, "Ostia")
    assert city.text.count("prefers the") == 1
    keeping = await ana.press(city, "Keep it")
    assert "Wish: A Temple (not met)" in keeping.text
    kept = await ana.choose(await ana.press(keeping, "Send an army"), "Garrison Ostia")
    assert await orders_of(host, ana) == (March(1, game.at("B5")),)
    assert "Ostia: loyalty" in kept.text


async def test_a_rivals_city_leads_to_its_rulers_a_purchase_and_spies(host, ana):
    game = scenario("1  B . R . . N", B="blue: city 3000", R="red: city 3000", N="blue: city 2000 name=Naxos")
    game.nation("red").technologies = (game.rules.spies.tech,)
    page = await open_with(host, game, ana, "court show", city="Naxos")
    assert ("Its rulers" in page.buttons, "Send an army" in page.buttons) == (True, False)
    assert "Spies in Naxos" in (await ana.press(page, "Spy")).text
    assert "Naxos" in (await ana.press(await ana.command("court show", city="Naxos"), "Buy it")).text
    assert "not at war" in (await ana.command("court march", city="Naxos")).text


async def test_with_no_city_in_reach_the_home_is_silent_and_the_list_says_what_to_do(host, ana):
    council = await open_council(host, two_cities(fog="dark"), ana)
    assert "Win cities over" not in council.options()
    assert "Send an army to explore" in (await ana.command("court list")).text


async def test_conqueror_has_no_courting_and_its_nation_page_no_people_or_focus(host, ana):
    await ana.press(await ana.choose(await ana.command("solo", ruleset="Conqueror"), "Rome"), "Start in Rome")
    assert "won only by force" in (await ana.command("court list")).text
    page = await ana.command("nation show")
    assert not re.search("People|focus|Reputation", page.text + "".join(page.options()))
    assert "Policies" not in page.buttons
