"""The council loses nothing that it has confirmed, and hides nothing that it asks the player to accept."""

import asyncio

from hegemon_bot.chat.council.proposals import proposals
from hegemon_bot.storage import games
from hegemon_engine.ai.advice import Advice
from hegemon_engine.model.armies import Fortify, March, Split
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from hegemon_engine.saves.encoding import pack
from tests.support.council import open_council, orders_of, sitting_of
from tests.support.domestic import open_with, two_cities
from tests.support.scenario import scenario


async def test_items_queued_at_the_same_moment_all_stand(host, table):
    ana, game = table.user("Ana"), two_cities()
    queue = await ana.press(await open_with(host, game, ana, "city show", city="Rome"), "Build")
    typed = [ana.command("city build", city="Rome", item="warrior") for _ in range(2)]
    await asyncio.gather(*typed, ana.choose(queue, "Warrior", menu="Add troops"))
    assert await orders_of(host, ana) == (Build(game.at("B2"), ("warrior",) * 3),)


async def test_a_late_sheet_can_still_be_given_after_seeing_the_turn(host, table):
    ana = table.user("Ana")
    council = await open_council(host, two_cities(), ana)
    form = await ana.command("orders write")
    await ana.press(council, "End turn")
    question = await ana.submit(form, sheet="research writing")
    seen = await ana.press(question, "See the turn first")
    assert (seen.id != question.id, seen.ephemeral, "End turn" in seen.buttons) == (True, True, True)
    await ana.press(question, "Go ahead")
    assert await orders_of(host, ana) == (Research("writing"),)


async def test_a_stored_order_that_the_rules_now_refuse_is_told_of(host, table):
    ana = table.user("Ana")
    await open_council(host, two_cities(), ana)
    async with host.campaigns.ledger.database.write() as connection:
        await games.put_orders(connection, (await sitting_of(host, ana)).key, pack((Fortify(9), Research("writing"))))
    assert "1 order that you gave can no longer be carried out" in (await ana.command("play")).text
    assert "can no longer" in (await ana.command("city rename", city="Rome", name="Roma")).text
    assert "can no longer" not in (await ana.command("play")).text


def test_grouped_advice_names_its_attacks_first_and_counts_those_it_has_no_room_for():
    game = scenario("1  R A B", R="red: city 3000", A="red: 400 warrior", B="blue: 50 warrior", at_war=("red", "blue"))
    view, foe = game.view("red"), game.at("C1")
    split = Split(army=1, troops=(("warrior", 200),), into=8)
    lines = proposals(view, Advice("Enemies", "", (split, Fortify(1), March(8, foe)), 50))
    assert lines == ["Army 1: detach 200 Warrior to attack C1", "Army 1: fortify"]
    lines = proposals(view, Advice("Enemies", "", (split, Fortify(1), March(8, foe), March(9, foe)), 50), most=1)
    assert lines == ["Army 1: detach 200 Warrior to attack C1, and 2 more, 1 attack among them"]


async def test_an_idle_city_is_not_listed_as_a_trouble(host, table):
    ana = table.user("Ana")
    await open_with(host, two_cities(), ana, "nation policy", policy="building", setting="off")
    assert "all well · 2 idle" in (await ana.command("city list")).text


async def test_buying_soldiers_says_that_they_come_out_of_the_people(host, table):
    answer = await open_with(host, two_cities(gold=500), table.user("Ana"), "city buy", city="Rome", item="warrior")
    assert "of Rome's 3,000 people, which cuts its output" in answer.text
