"""Boarding and landing."""

from hegemon_engine.model.armies import Split
from hegemon_engine.model.transport import Board, Disembark
from tests.support.council import orders_of, sitting_of
from tests.support.military import about, begin, end_turn, suggested
from tests.support.scenario import scenario

STRAIT = """
   a b c d e f g
1  . . ~ ~ ~ . .
2  R A F ~ ~ . C
3  . . ~ ~ ~ . .
"""


def strait(ours="200 legion"):
    markers = {"R": "red: city 3000", "A": f"red: {ours}", "F": "red: 100 frigate", "C": "blue: city 2000"}
    return scenario(STRAIT, at_war=("red", "blue"), **markers)


async def test_an_army_crosses_the_sea_in_two_choices(host, ana):
    game = strait()
    page = await ana.choose(await begin(host, ana, game), "Board Fleet 2")
    assert "Carries Army 1" in page.text
    assert not [label for label in page.buttons if "Next idle" in label]
    await ana.choose(page, "Land near")
    assert await orders_of(host, ana) == (Board(1, 2), Disembark(2, game.at("F2")))
    await end_turn(ana)
    army = (await sitting_of(host, ana)).view.armies[1]
    assert (army.tile, army.aboard) == (game.at("F2"), None)


async def test_a_fleet_calls_an_army_aboard_and_lands_it_wherever_the_compass_points(host, ana):
    game = strait()
    page = await ana.choose(await begin(host, ana, game, army="2"), "Take Army 1 aboard")
    for label in ("Elsewhere", "Stride 1", "➡️"):
        page = await ana.press(page, label)
    assert "🚫" not in page.text
    await ana.press(page, "Land here")
    assert await orders_of(host, ana) == (Board(1, 2), Disembark(2, game.at("F2")))


async def test_an_army_too_large_for_its_fleet_is_told_so(host, ana):
    assert "has room for 4 units" in about(await begin(host, ana, strait("900 legion")), "Board Fleet 2")


async def test_the_commands_suggest_fleets_and_shores(host, ana):
    game = strait()
    await begin(host, ana, game)
    assert await suggested(ana, "army board", army="1", fleet="") == ["2"]
    await ana.command("army board", army="1", fleet="2")
    assert await suggested(ana, "army land", army="") == ["2"]
    assert (await suggested(ana, "army land", army="2", at=""))[0] == "F2"
    await ana.command("army land", army="2", at="F1")
    assert await orders_of(host, ana) == (Board(1, 2), Disembark(2, game.at("F1")))


async def test_a_fleet_is_halved_by_whole_ships_and_one_ship_is_not_split(host, ana):
    game = scenario("1  R F ~", R="red: city 3000", F="red: 300 frigate")
    page = await ana.choose(await ana.choose(await begin(host, ana, game), "Split…"), "Half")
    assert await orders_of(host, ana) == (Split(1, 2, (("frigate", 100),)),)
    assert "Split…" not in page.options()
