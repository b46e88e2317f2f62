import asyncio

import pytest

from hegemon_bot.campaigns.errors import CampaignError, StaleStrikeError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.workers import jobs
from hegemon_engine.ai.strikes import ranked_strikes
from hegemon_engine.model.battle import Choice
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.turn import resolve
from hegemon_engine.world import World
from tests.support.bot import Host, eventually
from tests.support.campaigns import MeddledWorkers, fail
from tests.support.council import orders_of, sitting_of
from tests.support.domestic import at_the_gates
from tests.support.shortcuts import sparing_threads
from tests.support.table import Upload

SHEET = Upload("orders.txt", b"disband 1")


@pytest.fixture
async def host(table, clock, workers, tmp_path):
    with sparing_threads():
        async with Host(table, clock, MeddledWorkers(workers), tmp_path / "hegemon.db") as host:
            yield host


@pytest.fixture
def ana(host, table):
    return table.user("Ana")


async def start_in(ana, city, **options):
    offer = await ana.command("solo", ruleset="Conqueror", **options)
    return await ana.press(await ana.choose(offer, city), f"Start in {city}")


async def strikes_of(host, ana):
    return jobs.strikes_in((await sitting_of(host, ana)).campaign.strikes)


async def test_the_starts_say_what_each_faces_and_the_map_sets_the_turns(host, ana):
    offer = await ana.press(await ana.command("help"), "Play Conqueror")
    assert offer.options("Choose your city") == ["Cairo", "Rome", "Sparta"]
    cairo = offer.menu("Choose your city")["options"][0]
    assert cairo["description"] == "Faces 2,340 defenders. Sparta, 5 turns away, has 1,390"
    assert await host.campaigns.ledger.of_user(ana.id) == []
    await ana.choose(offer, "The Mediterranean")
    assert (await ana.choose(offer, "Tyre")).text.count("defenders") == 11
    council = await ana.press(offer, "Start in Tyre")
    assert "**1 of 12** cities · **50 turns** left" in council.text
    assert not {"Research", "Diplomacy"} & set(council.options())


async def test_it_is_no_campaign_and_takes_no_options_of_other_games(host, ana):
    form = await ana.command("campaign new")
    assert not any("Conqueror" in label for label in form.options("Game"))
    assert "Conqueror is for one player: see /solo" in str(form.interaction.form)
    with pytest.raises(CampaignError, match="played alone"):
        await host.campaigns.lobby.create(Person(ana.id, "Ana"), 1, 1, Options(ruleset="conqueror", nations=1))
    assert "Leave out nations and fog" in (await ana.command("solo", ruleset="conqueror", nations=3, fog="dark")).text


async def test_a_building_acts_once_a_turn_and_raises_three_units(host, ana):
    await start_in(ana, "Rome")
    city = await ana.command("city show", city="Rome")
    assert (city.buttons.count("Build"), city.menus) == (5, [])
    await ana.press(city, "Build", nth=0)
    city = await ana.press(city, "Build", nth=1)
    assert "**2,000** gold · income +1,000" in city.text
    assert (city.disabled_buttons.count("Upgrade"), city.menus) == (2, [])
    assert "one action this turn" in (await ana.command("city build", city="Rome", item="market")).text
    await ana.command("orders ready")
    city = await ana.choose(await ana.command("city show", city="Rome"), "2 × Archer Level 1")
    assert "2 of 3 units this turn" in city.text
    assert "upkeep −120" in city.text
    assert city.options() == ["1 × Archer Level 1 · 400 gold"]
    answer = await ana.command("city recruit", city="Rome", troop="archers", units=2)
    assert "raises 3 units a turn" in answer.text
    assert [order.item for order in await orders_of(host, ana)] == ["archer_1"] * 3
    await ana.press(await ana.command("city show", city="Rome"), "Undo")
    assert "raises Archer Level 1 · garrison 120" in (await ana.command("city list")).text


async def test_commands_for_queues_and_people_say_what_to_use_instead(host, ana):
    await start_in(ana, "Rome")
    for name, options in {"clear": {}, "focus": {"focus": "balanced"}, "jobs": {"job": "x", "amount": "1"}}.items():
        assert "/city build and /city recruit" in (await ana.command(f"city {name}", city="Rome", **options)).text
    assert "is no troop" in (await ana.command("city recruit", city="Rome", troop="farm")).text
    assert "one of each building" in (await ana.command("city build", city="Rome", item="farm", times=2)).text
    offered = await ana.autocomplete("city build", city="Rome", item="farm")
    assert offered == {"Farm Level 1 · 1,000 gold · gives 500 food a turn": "farm_1"}
    await ana.command("city buy", city="Rome", item="farm_1")
    assert await orders_of(host, ana) == (Commission((await sitting_of(host, ana)).view.nation.capital, "farm_1"),)


async def test_spending_all_without_a_market_is_warned_of_and_time_runs_out(host, ana):
    await start_in(ana, "Rome", turns=2)
    await ana.command("city build", city="Rome", item="stable")
    assert "Leaves too little to start an income" in (await ana.command("city show", city="Rome")).text
    assert "never earn again" in (await ana.command("city build", city="Rome", item="barracks")).text
    question = await ana.command("orders ready")
    assert "never earn again" in question.text
    assert (await sitting_of(host, ana)).campaign.turn == 1
    assert "This is the last turn" in (await ana.press(question, "End turn anyway")).text
    ending = await ana.press(question, "End turn")
    assert all(part in ending.text for part in ("You have lost", "Time ran out", "**1 of 3 cities**", "Sparta"))


async def test_a_game_is_won_with_a_battle_commanded_by_hand_across_a_restart(host, ana):
    council = await start_in(ana, "Sparta")
    while "Strike at…" not in council.menus:
        for label in ("Accept all", "Command battles by hand"):
            council = await ana.press(council, label) if label in council.buttons else council
        council = await ana.press(council, "End turn")
    sitting = await sitting_of(host, ana)
    assert " each**" in council.text
    opening, twin = jobs.battle_in(sitting.campaign.battle), await ana.command("play")

    await ana.choose(council, council.options("Strike with")[-1], menu="Strike with")
    council = await ana.choose(council, council.now().options("Strike at")[-1], menu="Strike at")
    assert "The last strikes" in council.text
    made = await strikes_of(host, ana)
    assert [choice.striker for choice in made] == [len(opening.ours) - 1]
    await host.restart()

    assert (await ana.command("play")).text == council.text
    assert "already been decided" in (await ana.press(twin, "⚔️")).text
    assert "orders are sealed" in (await ana.command("orders write", file=SHEET)).text
    assert (await ana.command("orders ready")).text == council.text
    assert await strikes_of(host, ana) == made
    council = await ana.press(council, "⚔️")
    made = await strikes_of(host, ana)
    while (await sitting_of(host, ana)).campaign.revision == sitting.campaign.revision:
        council = await ana.press(council, "×5")
    assert "beat" in council.text.split("\n")[0]

    archive, campaign = host.campaigns.archive, (await sitting_of(host, ana)).campaign
    record = unpack((await archive.packed_turn(campaign)).record, TurnRecord)
    assert (len(made), record.choices[:2]) == (2, made)
    before = unpack((await archive.packed_turn(sitting.campaign)).world, World)
    assert resolve(before, record.orders, await archive.rules(campaign), record.choices).events == record.events

    while "You have" not in council.text.split("## ")[1]:
        for label in ("Accept all", "End turn", "Finish…", "At random"):
            council = await ana.press(council, label) if label in council.buttons else council
    assert "You have won" in council.text
    assert "**all 3 cities**" in council.text
    assert f"on turn {(await sitting_of(host, ana)).view.turn - 1}." in council.alt


async def test_a_strike_pressed_twice_at_once_is_made_once(host, ana):
    first = await at_the_gates(host, ana)
    second = await ana.command("play")
    answers = await asyncio.gather(ana.press(first, "⚔️"), ana.press(second, "⚔️"))
    assert sorted("already been decided" in each.text for each in answers) == [False, True]
    assert len(await strikes_of(host, ana)) == 1


async def test_a_strike_is_on_disk_before_it_is_played_and_a_stop_does_not_reopen_it(host, ana):
    await at_the_gates(host, ana)
    campaign = (await sitting_of(host, ana)).campaign
    with host.workers.holding() as waiting:
        await host.campaigns.turns.strike(campaign.id, ana.id, campaign.revision, 0, Choice(1, 0))
        await waiting.wait()
        await host.stop()
    await host.start()
    with pytest.raises(StaleStrikeError):
        await host.campaigns.turns.strike(campaign.id, ana.id, campaign.revision, 0, Choice(0, 0))

    async def waits():
        return (await sitting_of(host, ana)).campaign.battle

    blow = jobs.battle_in(await eventually(waits)).blows[0]
    assert (blow.striker, blow.target) == (1, 0)
    with pytest.raises(CampaignError, match="not standing"):
        await host.campaigns.turns.strike(campaign.id, ana.id, campaign.revision, 1, Choice(9, 0))


async def test_a_turn_that_fails_in_mid_battle_keeps_its_strike_and_its_seal(host, ana):
    council = await at_the_gates(host, ana)
    host.workers.instead = fail
    assert "every order and strike is kept" in (await ana.press(council, "⚔️")).text
    assert "orders are sealed" in (await ana.command("army halt", army="1")).text
    host.workers.instead = None
    assert "The last strikes" in (await ana.press(council, "Try again")).text
    assert len(await strikes_of(host, ana)) == 1


async def test_a_battle_finished_as_suggested_stores_every_strike_and_replays(host, ana):
    council = await at_the_gates(host, ana)
    archive, opening = host.campaigns.archive, (await sitting_of(host, ana)).campaign
    await ana.press(council, "Finish…")
    assert "You beat " in (await ana.press(council, "As suggested")).text

    campaign = (await sitting_of(host, ana)).campaign
    record = unpack((await archive.packed_turn(campaign)).record, TurnRecord)
    rules, before = await archive.rules(campaign), unpack((await archive.packed_turn(opening)).world, World)
    assert len(record.choices) > 1
    for made, choice in enumerate(record.choices):
        need = resolve(before, record.orders, rules, record.choices[:made])
        assert choice == Choice(*ranked_strikes(rules, need)[0])
    assert resolve(before, record.orders, rules, record.choices).events == record.events


async def test_a_battle_finishes_itself_only_after_asking(host, ana):
    council = await at_the_gates(host, ana)
    await ana.press(council, "Finish…")
    await ana.press(council, "Keep command")
    assert await strikes_of(host, ana) == ()
    await ana.press(council, "Finish…")
    assert " beat " in (await ana.press(council, "At random")).text
    assert (await sitting_of(host, ana)).campaign.turn == 2
