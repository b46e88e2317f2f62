"""Ways in which other games' clocks and turns have gone wrong, tried on the real bot."""

import asyncio
import contextlib
import sqlite3
from datetime import timedelta

import pytest
from discord.utils import format_dt

from hegemon_bot.campaigns.posts import reminders
from hegemon_bot.campaigns.posts.outbox import Outbox
from hegemon_bot.storage.rows.campaigns import Pause
from hegemon_engine.model.armies import Fortify
from hegemon_engine.model.research import Research
from tests.support.bot import Host, eventually
from tests.support.campaigns import MeddledWorkers, fail
from tests.support.council import orders_of, seat
from tests.support.foreign import see_turn
from tests.support.notices import at, begin, dms, ready, settle
from tests.support.scenario import scenario


@pytest.fixture
async def host(table, clock, workers, tmp_path):
    async with Host(table, clock, MeddledWorkers(workers), tmp_path / "hegemon.db") as host:
        yield host


@pytest.fixture
async def second_bot(host, table, monkeypatch):
    """On the same database file, with connections of its own. The two take interactions in turn."""
    gateway, deliver = table.server.gateway, table.server.gateway.deliver

    def in_turn(guild, interaction):
        gateway.sessions.reverse()
        deliver(guild, interaction)

    async with Host(table, host.clock, host.workers, host.path):
        monkeypatch.setattr(gateway, "deliver", in_turn)
        yield


async def sit(host, *, early=False):
    """Ana, who hosts, and Ben. Turn 1 ends on Monday the 5th at 20:00."""
    ana, ben = map(host.table.user, ("Ana", "Ben"))
    game = scenario("1  R . . . B", R="red: city 3000 + 100 warrior", B="blue: city 3000", fog="dark")
    await seat(host, game, ana, ben)
    if early:
        await ana.command("host schedule", early=True)
    await host.all_posted()
    return ana, ben


def gazetted(host, channel=None):
    return [int(each.text.split("Turn ")[1].split()[0]) for each in host.gazettes(channel)]


async def played(host, nation):
    return await host.campaigns.archive.orders(await host.campaign(), nation)


@pytest.mark.usefixtures("second_bot")
async def test_the_deadline_the_last_ready_and_the_host_make_one_turn_between_two_bots(host, table, clock):
    (ana, ben), mod = await sit(host, early=True), table.user("Mod", manage_server=True)

    async def deadline(campaign):
        clock.set(campaign.deadline)
        for alarm in clock.alarms:
            alarm.ring()

    for turn in (1, 2, 3):
        before = await host.campaign()
        # Were the clock to leap a day during a press, the press would lapse.
        clock.set(before.deadline - timedelta(seconds=30))
        await ready(host, ana)
        council, question = await ben.command("play"), await mod.command("host resolve")
        acts = [deadline(before), ben.press(council, "Ready"), mod.press(question, "Resolve turn")]
        answers = await asyncio.gather(*acts[turn:], *acts[:turn])
        await host.resolved(before)
        after = await host.campaign()
        assert not any("went wrong" in each.text for each in answers if each)
        assert (after.turn, after.sealed, any(each.ready for each in after.seats)) == (turn + 1, False, False)
        assert host.workers.turns_begun == turn
    assert gazetted(host) == [1, 2, 3, 4]
    assert len({each.text for each in table.messages()}) == len(table.messages())


@pytest.mark.usefixtures("second_bot")
async def test_of_an_extension_and_the_last_ready_at_two_bots_exactly_one_happens(host):
    ana, ben = await sit(host, early=True)
    for first in ("extension", "ready", "neither"):
        before = await host.campaign()
        await ready(host, ana)
        council = await ben.command("play")
        extension, last_ready = ana.command("host extend", by="3h"), ben.press(council, "Ready")
        with host.workers.holding() as resolving:
            if first == "extension":
                answer, readied = await extension, asyncio.create_task(last_ready)
            else:
                readied = asyncio.create_task(last_ready)
                if first == "ready":
                    await resolving.wait()
                answer = await extension
        await readied
        await host.all_posted()
        after, refused = await host.campaign(), "being resolved" in answer.text
        assert first == "neither" or refused == (first == "ready")
        if refused:
            assert (after.turn, after.extended) == (before.turn + 1, False)
        else:
            assert (after.turn, after.sealed) == (before.turn, False)
            assert after.deadline == before.deadline + timedelta(hours=3)
            await host.pass_deadline()
    assert gazetted(host) == [1, 2, 3, 4]


async def test_an_edit_while_the_turn_resolves_is_refused_in_words_and_is_in_neither_turn(host, clock):
    ana, _ = await sit(host)
    await see_turn(host, ana)
    receipt, form = await ana.command("army fortify", army="1"), await ana.command("orders write")
    before = await host.campaign()
    with host.workers.holding() as resolving:
        clock.set(before.deadline)
        await resolving.wait()
        for answer in (await ana.command("army march", army="1", to="B1"), await ana.press(receipt, "Undo")):
            assert "Turn 1 is being resolved, so nothing was changed" in answer.text
        sheet = asyncio.create_task(ana.submit(form, sheet="research writing"))
        await host.table.until(lambda: all(each.settled for each in host.table.server.interactions.by_token.values()))
    await host.resolved(before)
    assert "so nothing is done yet" in (await sheet).text
    assert (gazetted(host), await played(host, 1)) == ([1, 2], (Fortify(1),))
    assert "You have given none this turn" in (await ana.command("orders list")).text


async def test_a_thousand_wakings_across_a_deadline_in_tokyo_make_one_turn(host, table, clock, monkeypatch):
    await begin(host, table.user("Ana"), table.user("Ben"), schedule="daily at 05:15 Asia/Tokyo")
    deadline, alarm, asleep = at(5, 20, 15), host.campaigns.alarm, asyncio.Event()
    assert format_dt(deadline, "F") in host.gazettes()[0].text

    def sleep_until(when):
        assert when > clock() - timedelta(seconds=2), "it would wake again without a pause"
        alarm.set_for = when
        asleep.set()

    monkeypatch.setattr(alarm, "set", sleep_until)
    for second in range(-500, 500):
        clock.now = deadline + timedelta(seconds=second)
        asleep.clear()
        alarm.ring()
        await asyncio.wait_for(asleep.wait(), table.patience)
        assert second >= 0 or not host.workers.turns_begun
    await table.wait_for_message(containing="Gazette · Turn 2")
    await host.all_posted()
    assert (gazetted(host), host.workers.turns_begun) == ([1, 2], 1)
    assert format_dt(at(6, 20, 15), "F") in host.gazettes()[1].text


async def test_after_an_extension_and_a_restart_the_status_the_reminder_and_the_turn_agree(host, table):
    ana, ben = await sit(host)
    await see_turn(host, ana)
    await ana.command("research goal", technology="Writing")
    await ana.command("orders ready")
    await ana.command("host extend", by="3h")
    await host.restart()
    await host.all_posted()
    card = next(each for each in table.messages() if each.pinned)
    for status in (card, await ben.command("campaign status")):
        assert format_dt(at(5, 23), "F") in status.text
        assert "1 of 2 ready" in status.text
    await settle(host, at(5, 19, 59))
    assert dms(ben) == []
    await settle(host, at(5, 20))
    assert (dms(ana), [format_dt(at(5, 23), "R") in each for each in dms(ben)]) == ([], [True])
    await settle(host, at(5, 22, 59))
    assert not host.workers.turns_begun
    host.clock.set(at(5, 23))
    await table.wait_for_message(containing="Gazette · Turn 2")
    assert await played(host, 1) == (Research("writing"),)


async def test_a_turn_that_fails_as_it_is_stored_changes_and_sends_nothing(host, table, clock, monkeypatch):
    ana, _ = await sit(host)
    await ana.press(await ana.command("settings"), "Turn on")
    await see_turn(host, ana)
    await ana.command("army fortify", army="1")
    await settle(host, at(5, 19))
    before, sent = await host.campaign(), len(table.requests)
    with monkeypatch.context() as patch:
        # By then the new world, its deadline and its gazette are all written.
        patch.setattr(reminders, "begin_turn", fail)
        with host.workers.holding() as resolving:
            clock.set(before.deadline)
            await resolving.wait()
            sealed = await host.campaign()
        assert await host.campaigns.turns.settled(sealed) == sealed
    await settle(host)
    assert [each for each in table.requests[sent:] if each.method != "GET"] == []
    assert await orders_of(host, ana) == (Fortify(1),)
    clock.advance(minutes=1)
    await host.resolved(before)
    assert (gazetted(host), sum("Report of turn 1" in each for each in dms(ana))) == ([1, 2], 1)


async def test_a_bot_killed_between_storing_a_turn_and_telling_of_it_posts_the_gazette_once(host, clock, monkeypatch):
    async def stored():
        return (await host.campaign()).turn == 2

    await sit(host)
    left_behind = host.path.with_name("killed.db")
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "attend_to", lambda *_: None)
        clock.set(at(5, 20))
        await eventually(stored)
        # A copy, so that nothing which a clean stop writes can help.
        with (
            contextlib.closing(sqlite3.connect(host.path)) as live,
            contextlib.closing(sqlite3.connect(left_behind)) as copy,
        ):
            live.backup(copy)
        await host.stop()
    assert gazetted(host) == [1]
    host.path = left_behind
    for _ in range(2):
        clock.advance(minutes=20)
        await host.restart()
        await host.all_posted()
        assert (gazetted(host), host.workers.turns_begun) == ([1, 2], 1)


async def test_quick_turns_on_monday_morning_leave_the_deadline_on_tuesday_evening(host, table, clock):
    ana, ben = table.user("Ana"), table.user("Ben")
    await begin(host, ana, ben, schedule="daily at 21:00 UTC", early=True)
    council = await ana.command("play")
    # At 08:00 the same evening is still over half a day away, which is not enough after a quick turn.
    for turn, now in enumerate([at(5, 8), *(at(5, 10, minute) for minute in range(0, 50, 10))], 2):
        clock.set(now)
        await ready(host, ben)
        council = await ana.press(council, "Ready")
        gazette = await table.wait_for_message(containing=f"Gazette · Turn {turn} ")
        assert all(format_dt(at(6, 21), "R") in each.text for each in (gazette, council))


async def test_with_nobody_playing_each_deadline_makes_one_turn_until_the_campaign_pauses(host, clock):
    _, ben = await sit(host, early=True)
    await ben.press(await ben.command("campaign leave"), "Give up my seat")
    for turn in (1, 2, 3):
        await settle(host, at(4 + turn, 19, 59))
        assert host.workers.turns_begun == turn - 1
        await host.pass_deadline()
    assert "**Paused.** Every player is away" in host.gazettes()[-1].text
    await settle(host, clock() + timedelta(days=365))
    assert (gazetted(host), host.workers.turns_begun) == ([1, 2, 3, 4], 3)


async def test_a_vanished_players_nation_is_minded_then_offered_and_can_be_taken_back(host, table):
    (ana, ben), sue = await sit(host), table.user("Sue")
    for turn in (1, 2, 3):
        assert not any("on offer" in each.text.lower() for each in table.messages())
        await see_turn(host, ben)
        await host.pass_deadline()
        assert turn > 1 or Fortify(1) in await played(host, 1)
    offer = await table.wait_for_message(containing="is on offer")
    assert offer.pinged == {"Ana"}
    assert "You missed 3 turns" in (await ana.press(host.gazettes()[-1], "Council")).text
    await table.wait_for_message(containing="Ana’s seat is played again")
    await host.all_posted()
    assert (offer.now().text, offer.now().buttons) == ("🪑 This seat is no longer on offer.", [])
    assert "no longer on offer" in (await sue.forge(offer.now(), offer.button("Take the seat")["custom_id"])).text
    await host.pass_deadline()
    assert (await played(host, 1), (await host.campaign()).seat_of(ana.id).missed) == ((), 0)


async def test_an_offer_of_a_seat_ends_with_its_campaign(host, table):
    ana, ben = await sit(host)
    await ben.press(await ben.command("campaign leave"), "Give up my seat")
    offer = await table.wait_for_message(containing="is on offer")
    await ana.press(await ana.command("host end"), "End the campaign")
    await host.all_posted()
    assert not offer.now().buttons


async def test_a_campaign_whose_turn_fails_pauses_alone_and_tells_its_host_once(host, table, clock):
    ana, _ = await sit(host)
    cleo = table.user("Cleo", channel=(tavern := table.channel("tavern")))
    await begin(host, cleo, table.user("Dev", channel=tavern), schedule="daily at 21:00 UTC")
    host.workers.instead = fail
    clock.set(at(5, 20))
    await table.wait_for_message(containing="could not be resolved, so")
    host.workers.instead = None
    for _ in range(2):
        await host.pass_deadline(tavern)
        await host.restart()
    assert (gazetted(host), gazetted(host, tavern), host.workers.turns_begun) == ([1], [1, 2, 3], 3)
    assert ((await host.campaign()).pause, table.pinged) == (Pause.FAILED, ["Ana"])
    assert "resolved turn 1" in (await ana.command("host resume")).text
