"""Odds, sieges, raids and the reports of battles."""

import re

import pytest

from hegemon_engine.model.armies import March, Patrol, Pillage, Sentry
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Sortie
from tests.support.council import orders_of, sitting_of
from tests.support.military import about, begin, border, end_turn, suggested
from tests.support.scenario import scenario


def percentages(text):
    return [int(each) for each in re.findall(r"\*\*(\d+)%\*\*", text)]


@pytest.mark.parametrize(
    ("ruleset", "ours", "theirs"),
    [("epochs", "900 legion", "300 phalanx fortified"), ("realms", "1200 swordsmen", "400 pikemen fortified")],
)
async def test_a_city_is_besieged_taken_and_read_about_by_tapping(host, ana, ruleset, ours, theirs):
    game = scenario(
        """
           a b c d e f g h i j k l m n o p
        1  . . . . . . . . ~ ~ ~ ~ ~ ~ . B
        2  . R . . A . C . ~ ~ ~ ~ ~ ~ . .
        3  . . . . . . . . ~ ~ ~ ~ ~ ~ . .
        """,
        R="red: city 5000",
        A=f"red: {ours}",
        B="blue: city 5000",
        C=f"blue: city 2000 city_walls + {theirs}",
        at_war=("red", "blue"),
        ruleset=ruleset,
    )
    game.nation("red").stocks["food"] *= 100
    name, page = game.city("G2").name, await begin(host, ana, game)
    assault, siege = (label for label in page.options("letter") if name in label)
    assert (assault, siege) == (f"{assault[0]} · Assault {name}", f"{assault[0]} · Besiege {name}")
    now, then = (int(re.search(r"(\d+)% to win", about(page, label))[1]) for label in (assault, siege))
    assert now < then
    await ana.choose(page, siege)
    assert await orders_of(host, ana) == (Besiege(1, game.at("G2")),)
    await end_turn(ana)
    page = await ana.command("army show", army="1")
    assert "Lift the siege" in page.options()
    assert not {"Fortify", "Halt"} & set(page.buttons)
    for _ in range(3):
        await end_turn(ana)
    assert game.at("G2") in (await sitting_of(host, ana)).view.cities
    page = await ana.choose(await ana.command("report"), name, menu="battle")
    assert "Victory" in page.text
    assert "Report of turn 4" in (await ana.press(page, "Back")).text


async def test_the_odds_page_explains_both_ratings_and_what_a_siege_and_machines_would_do(host, ana):
    game = border("500 legion", "300 phalanx fortified")
    page = await ana.press(await begin(host, ana, game), "Odds")
    assert "**Your attack: 2,000**" in page.text
    assert "City Walls" in page.text
    one, two, three, rams_now, rams_later = percentages(page.text)
    assert one <= two <= three < rams_later
    assert rams_now < rams_later
    assert "200 Ram" in page.text
    assert "needs Masonry" in page.text
    await ana.press(page, "Assault")
    assert await orders_of(host, ana) == (March(1, game.at("G2")),)


async def test_too_few_to_shut_a_city_in_are_told_how_many_it_takes(host, ana):
    page = await begin(host, ana, border("100 legion", "900 phalanx"))
    assert "It takes 450 soldiers" in about(page, "Besiege")
    assert "It takes 450 soldiers" in (await ana.command("odds")).text


async def test_the_odds_on_a_city_out_of_sight_do_not_depend_on_its_garrison(host, table):
    shown = []
    for name, garrison in (("Ana", "100 warrior"), ("Ben", "900 phalanx")):
        markers = {"R": "red: city 3000 + 400 legion", "C": f"blue: city 2000 + {garrison}"}
        game = scenario("1  R . . . . . . . . C", fog="rumour", at_war=("red", "blue"), **markers)
        player = table.user(name)
        pages = await begin(host, player, game), await player.command("odds", army="1", target="J1")
        shown.append([(page.text, page.buttons, page.options()) for page in pages])
    assert "Defenders unknown" in pages[1].text
    assert shown[0] == shown[1]


async def test_nothing_of_war_is_offered_in_peace(host, ana):
    page = await begin(host, ana, border(at_war=()))
    assert not re.search(
        "Odds|Besiege|Assault|Pillage|Board|Refill|Upgrade|commander", f"{page.buttons}{page.options()}"
    )
    assert "You know of no enemy" in (await ana.command("odds")).text
    assert "no enemy at B1" in (await ana.command("odds", target="B1")).text


async def test_an_imagined_battle_needs_no_game(host, ana):
    page = await ana.command("odds", attacker="100 legion", defender="100 phalanx fortified", terrain="hills")
    assert "**Attack: 400**" in page.text
    assert "**Defence: 600**" in page.text
    assert "Did you mean Legion?" in (await ana.command("odds", attacker="100 legoin", defender="1 warrior")).text
    assert "both attacker and defender" in (await ana.command("odds", attacker="100 legion")).text
    assert await suggested(ana, "odds", attacker="200 legion, 50 phal") == ["200 legion, 50 Phalanx"]
    assert await suggested(ana, "odds", works="city w") == ["City Walls"]


async def test_an_enemys_works_are_lettered_for_pillage(host, ana):
    game = border(works={"road": "F2 C2"})
    page = await begin(host, ana, game)
    assert await suggested(ana, "army pillage", army="1", at="") == ["F2"]
    await ana.choose(page, "Pillage Road")
    assert await orders_of(host, ana) == (Pillage(1, game.at("F2")),)


async def test_a_patrol_is_pointed_out_and_a_sentry_is_not_idle(host, ana):
    game = border("100 legion + 100 legion")
    page = await ana.press(await ana.press(await begin(host, ana, game), "Elsewhere"), "⬅️")
    page = await ana.choose(await ana.press(await ana.choose(page, "Patrol"), "Next idle"), "Sentry")
    assert await orders_of(host, ana) == (Patrol(1, game.at("D2")), Sentry(2))
    assert "none idle" in (await ana.command("army list")).text


async def test_aircraft_are_offered_sorties_with_their_toll(host, ana):
    game = border(home=" + 100 bomber", theirs="300 riflemen")
    page = await begin(host, ana, game)
    assert re.search(r"strike down about \d+, and lose \d+", about(page, "Sortie against"))
    assert await suggested(ana, "army sortie", army="1", at="") == ["G2"]
    await ana.press(await ana.press(page, "Odds"), "Sortie")
    assert await orders_of(host, ana) == (Sortie(1, game.at("G2")),)


async def test_each_order_of_war_has_its_command(host, ana):
    game = border("100 legion" + " + 100 legion" * 4, home=" + 100 bomber", works={"road": "F2"})
    await begin(host, ana, game)
    assert await suggested(ana, "army besiege", army="2", city="") == ["G2"]
    await ana.command("army sortie", army="1", at="G2")
    await ana.command("army besiege", army="2", city=game.city("G2").name)
    await ana.command("army assault", army="3", city="G2")
    await ana.command("army pillage", army="4", at="F2")
    await ana.command("army patrol", army="5", to="Washington")
    await ana.command("army sentry", army="6")
    city = game.at("G2")
    raids = Pillage(4, game.at("F2")), Patrol(5, game.at("B2")), Sentry(6)
    assert await orders_of(host, ana) == (Sortie(1, city), Besiege(2, city), March(3, city), *raids)
    assert "Only a city can be besieged" in (await ana.command("army besiege", army="2", city="A1")).text
    assert "no enemy city at A1" in (await ana.command("army assault", army="2", city="A1")).text
