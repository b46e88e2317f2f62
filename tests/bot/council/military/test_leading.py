"""Plans, commanders, refitting, and regiments that are numbered."""

from hegemon_engine.model.armies import Merge, Plan, SetPlan, Split
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.recruiting import Refill, Upgrade
from tests.support.council import orders_of, sitting_of
from tests.support.military import about, begin, border, enriched, suggested
from tests.support.scenario import scenario


async def test_a_plan_is_changed_one_part_at_a_time(host, ana):
    page = await ana.choose(await begin(host, ana, border("100 phalanx", "300 horsemen")), "Battle plan")
    assert about(page, "Horse first") == "300 in sight · your spears counter them"
    page = await ana.choose(await ana.choose(page, "Horse first"), "Withdraw at 20%")
    assert await orders_of(host, ana) == (SetPlan(1, Plan("horse", 20)),)
    assert "strike horse first and withdraw at 20% lost" in (await ana.press(page, "Back")).text
    await ana.command("army plan", army="1", first="nobody")
    assert await orders_of(host, ana) == (SetPlan(1, Plan("", 20)),)
    assert "Did you mean Horse?" in (await ana.command("army plan", army="1", first="hrose")).text


async def test_a_commander_is_appointed_and_builds_one_tier_a_turn(host, ana):
    page = await begin(host, ana, enriched(border(home=" + 100 legion")))
    page = await ana.press(await ana.choose(page, "Appoint a commander"), "Appoint")
    assert "Tactics 0 of 10" in page.text
    page = await ana.press(page, "Build")
    assert await orders_of(host, ana) == (Appoint(1), Entrench(1))
    assert "Build" in page.disabled_buttons
    assert "one tier of fortification a turn" in page.text
    assert "Led by Captain" in (await ana.press(page, "Back")).text


async def test_a_commander_who_cannot_be_paid_for_says_so(host, ana):
    page = await ana.choose(await begin(host, ana, enriched(border(home=" + 100 legion"), gold=1)), "Appoint a")
    assert "Appoint" in page.disabled_buttons
    assert "and you have 1" in page.text


async def test_refilling_and_upgrading_show_their_price_or_what_stands_in_the_way(host, ana):
    page = await begin(host, ana, enriched(border("60 warrior", home=" + 60 warrior"), "gunpowder"))
    assert "adds 40 soldiers" in about(page, "Refill")
    assert " gold · Warrior to Musketeer" in about(page, "Upgrade")
    page = await ana.choose(await ana.choose(page, "Refill"), "Upgrade")
    assert "100 Musketeer" in page.text
    assert not {"Refill", "Upgrade"} & set(page.options())
    assert "March Army 2 to one first" in about(await ana.command("army show", army="2"), "Refill")


async def test_the_commands_of_the_barracks_suggest_only_armies_that_need_them(host, ana):
    await begin(host, ana, enriched(border("100 legion", home=" + 60 warrior"), "gunpowder"))
    assert await suggested(ana, "army refill", army="") == await suggested(ana, "army upgrade", army="") == ["1"]
    for command in ("refill", "upgrade", "appoint", "entrench"):
        await ana.command(f"army {command}", army="1")
    assert await orders_of(host, ana) == (Refill(1), Upgrade(1), Appoint(1), Entrench(1))


async def test_an_armys_keep_is_that_of_its_task(host, ana):
    page = await begin(host, ana, border("1000 legion", pace=1))
    assert "Eats 0.5 food" in page.text
    assert "0.5 idle, 0.7 marching, 1 besieging" in (await ana.choose(page, "Regiments and rating")).text
    await ana.command("army march", army="1", to="A1")
    assert "Eats 0.7 food" in (await ana.command("army show", army="1")).text


def legions():
    ours, theirs = "red: city 1000 + 60 archer_1, 35 archer_1, 50 infantry_1", "free: city 1000 + 60 archer_1"
    return scenario("1  R . . C", ruleset="conqueror", order=("red",), R=ours, C=theirs)


async def test_numbered_regiments_leave_whole_and_stay_apart_when_merged(host, ana):
    page = await ana.choose(await begin(host, ana, legions()), "Split…")
    assert "Exact numbers…" not in page.options()
    page = await ana.choose(await ana.choose(page, "2 regiments of Archer"), "Merge into Army 1")
    assert await orders_of(host, ana) == (Split(1, 2, (("archer_1", 95),)), Merge(2, 1))
    assert len((await sitting_of(host, ana)).view.armies[1].regiments) == 3
    assert "detach 60 " in (await ana.command("army split", army="1", troop="archer_1", soldiers=1)).text


async def test_where_battles_are_duels_kills_are_shown_and_no_rating(host, ana):
    page = await begin(host, ana, legions())
    assert "Attack" not in page.text
    assert "a strike kills" in (await ana.choose(page, "Regiments")).text
    assert "% to win" in (await ana.command("odds", army="1")).text


async def test_a_player_alone_may_choose_to_command_duels_by_hand(host, ana):
    await ana.choose(await ana.choose(await begin(host, ana, legions()), "Battle plan"), "by hand")
    assert await orders_of(host, ana) == (SetPlan(1, Plan(by_hand=True)),)


async def test_one_regiment_is_picked_from_among_several_of_its_troop(host, ana):
    await ana.choose(await ana.choose(await begin(host, ana, legions()), "Split…"), "The regiment of 35 Archer")
    armies = (await sitting_of(host, ana)).view.armies
    assert [[each.soldiers for each in armies[number].regiments] for number in (1, 2)] == [[60, 50], [35]]
