from datetime import UTC, datetime, timedelta

import pytest

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.posts.quiet_hours import quiet_spell, read_zone, reminder_time
from hegemon_bot.storage import campaigns, direct_messages, seats
from hegemon_bot.storage.rows.posts import PostKind, Preferences
from hegemon_bot.storage.rows.seats import Follower, Place
from hegemon_renderer.words.news import News, Severity
from hegemon_renderer.words.spans import text
from tests.support.notices import at, begin, dm_attempts, dms, ready, settle


async def test_only_those_who_are_waited_for_are_reminded_once_and_told_what_waits(host, table):
    ana, ben, cy, di, ed, flo = players = [table.user(name) for name in ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")]
    await begin(host, *players)
    campaign = await host.campaign()
    await ready(host, ben)
    async with host.campaigns.ledger.changing(campaign.id) as change:
        for nation, state in {3: {"fallen": True}, 4: {"missed": 3}, 5: {"away_until": at(30, 0)}}.items():
            await campaigns.change_seat(change.connection, campaign.id, nation, **state)
    await flo.choose(await flo.command("settings"), "No reminders")
    await host.campaigns.correspondence.write(await host.campaigns.desk.sit(campaign.id, ben.id), 1, "A secret")
    await settle(host, at(5, 16, 59))
    assert ["News waits" in each for each in dms(ana)] == [True]

    await host.restart()
    await settle(host, at(5, 17))
    reminder = table.messages(ana.dms)[1]
    assert f"Turn 1 ends <t:{campaign.deadline.timestamp():.0f}:R>" in reminder.text
    assert "1 letter to read" in reminder.text
    assert " to decide" in reminder.text
    assert "secret" not in reminder.text
    assert not (await host.campaign()).seats[0].present
    await host.campaigns.turns.set_ready(campaign.id, ben.id, 1, ready=False)
    await settle(host, at(5, 19))
    assert [len(dms(each)) for each in (ana, ben, cy, di, ed, flo)] == [2, 0, 0, 0, 0, 0]
    assert "Ready" in (await ana.at(ana.dms).press(reminder, "Council")).buttons


async def test_a_reminder_follows_the_deadline_and_is_never_late(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await begin(host, ana, ben)
    campaign = await host.campaign()

    async def move(deadline):
        async with host.campaigns.ledger.changing(campaign.id) as change:
            await change.update(deadline=deadline)

    await ben.choose(await ben.command("settings"), "1 hour before")
    await move(at(5, 23))
    await settle(host, at(5, 19, 59))
    assert dms(ana) == []
    await settle(host, at(5, 20))
    assert (len(dms(ana)), dms(ben)) == (1, [])
    await move(None)
    await settle(host, at(5, 22, 30))
    assert dms(ben) == []
    await move(at(6, 20))
    await settle(host, at(6, 19))
    assert (len(dms(ana)), len(dms(ben))) == (1, 1)

    await host.pass_deadline()
    fault = table.fail("POST", f"/channels/{ana.dms.id}/messages", times=9)
    await settle(host, at(7, 17))
    await ready(host, ana)
    fault.times = 0
    await settle(host, at(7, 17, 1))
    await host.pass_deadline()
    await settle(host)
    assert (len(dms(ana)), len(dms(ben)), table.pinged) == (1, 1, [])


async def test_closed_dms_get_one_mention_together_and_are_not_tried_again_until_a_setting_changes(host, table):
    ana, ben, cy = table.user("Ana"), table.user("Ben", dms_open=False), table.user("Cy", dms_open=False)
    await begin(host, ana, ben, cy, schedule="every 5m")
    await ben.press(await ben.command("settings"), "Turn on")
    for turn in (1, 2):
        deadline = (await host.campaign()).deadline
        await settle(host, deadline - timedelta(seconds=75))
        mention = table.messages()[-1]
        assert mention.text == f"{ben.mention} {cy.mention}\nTurn {turn} ends <t:{deadline.timestamp():.0f}:R>."
        assert (mention.pinged, len(dms(ana))) == ({"Ben", "Cy"}, turn)
        await host.pass_deadline()
    assert (dm_attempts(ben), dm_attempts(cy)) == (1, 1)
    assert not any("Report of" in message.text for message in table.messages())

    ben.user.dms_open = True
    assert "Try again" not in (await ben.press(await ben.command("settings"), "Try again")).buttons
    await settle(host, (await host.campaign()).deadline - timedelta(seconds=75))
    assert (len(dms(ben)), table.messages()[-1].pinged) == (1, {"Cy"})


async def test_a_failing_dm_holds_up_nobody_and_one_whose_answer_was_lost_comes_once(host, table, clock):
    ana, ben = table.user("Ana"), table.user("Ben")
    await begin(host, ana, ben)
    for player in (ana, ben):
        await player.press(await player.command("settings"), "Turn on")
    fault = table.fail("POST", f"/channels/{ana.dms.id}/messages", times=99)
    for seconds in (0, 2, 6):
        await settle(host, at(5, 17) + timedelta(seconds=seconds))
        assert len(dms(ben)) == 1
    assert (dm_attempts(ana), table.pinged) == (3, ["Ana"])

    assert "Turn 2" in (await host.pass_deadline()).text
    await settle(host)
    assert (dms(ana), len(dms(ben))) == ([], 2)
    fault.times = 0
    table.fail("POST", f"/channels/{ana.dms.id}/messages", carried_out=True)
    await settle(host, at(5, 20, 1))
    await settle(host, at(5, 21))
    assert ["Report of turn 1" in each for each in dms(ana)] == [True]
    async with host.campaigns.ledger.database.read() as connection:
        assert await direct_messages.matching(connection) == []


async def test_quiet_hours_bring_a_reminder_forward_hold_a_call_and_silence_a_report(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await begin(host, ana, ben)
    campaign = await host.campaign()
    page = await ana.command("settings")
    refusal = await ana.submit(await ana.press(page, "Change"), zone="Tokio")
    assert "Did you mean Asia/Tokyo?" in refusal.text
    page = await ana.submit(await ana.press(page, "Change"), zone="tokyo")
    assert "Asia/Tokyo, where it is 16:00" in page.text
    page = await ana.choose(await ana.choose(page, "From 23:00"), "Until 07:00")
    await ana.press(page, "Turn on")

    await settle(host, at(5, 13, 44))
    assert dms(ana) == []
    await settle(host, at(5, 13, 45))
    assert ["Turn 1 ends" in each for each in dms(ana)] == [True]
    await settle(host, at(5, 15))
    await host.campaigns.correspondence.write(await host.campaigns.desk.sit(campaign.id, ben.id), 1, "Awake?")
    await host.pass_deadline()
    await settle(host, at(5, 21, 59))
    _, report = table.messages(ana.dms)
    assert ("Report of turn 1" in report.text, report.message.flags & 4096) == (True, 4096)
    await settle(host, at(5, 22))
    assert "News waits" in dms(ana)[2]


def test_quiet_hours_keep_local_time_across_a_clock_change():
    berliner = Preferences(zone="Europe/Berlin", quiet_from=22, quiet_until=8)
    start, end = datetime(2026, 3, 28, 21, tzinfo=UTC), datetime(2026, 3, 29, 6, tzinfo=UTC)
    assert quiet_spell(berliner, start) == quiet_spell(berliner, end - timedelta(seconds=1)) == (start, end)
    assert quiet_spell(berliner, end) is quiet_spell(berliner, start - timedelta(seconds=1)) is None


@pytest.mark.parametrize(
    ("minutes", "chosen", "warning"),
    [(5, None, 1.25), (60, None, 15), (1440, None, 180), (4320, None, 540), (10080, None, 1260), (60, 180, 30)],
)
def test_the_warning_suits_the_length_of_the_turn(minutes, chosen, warning):
    period, deadline = timedelta(minutes=minutes), at(20, 0)
    when = reminder_time(Preferences(warning=chosen), deadline - period, deadline, period)
    assert deadline - when == timedelta(minutes=warning)


def test_a_zone_reads_back_and_nothing_else_is_taken_for_one():
    for each in ("UTC", "New York", "pst", "UTC+5:30", "gmt-3", "America/Port-au-Prince", "Etc/GMT+5"):
        assert read_zone(str(read_zone(each))) == read_zone(each)
    for each in ("monday", "8pm", "Narnia"):
        with pytest.raises(CampaignError, match="is not a time zone"):
            read_zone(each)


async def test_guests_are_reminded_too_and_a_holder_who_lent_the_seat_is_not(host, table):
    ana, ben, cy, di = (table.user(name) for name in ("Ana", "Ben", "Cy", "Di"))
    await begin(host, ana, ben)
    async with host.campaigns.ledger.changing((await host.campaign()).id) as change:
        for guest, nation, until in ((cy, 1, None), (di, 2, at(30, 0))):
            follower = Follower(
                user_id=guest.id, player=guest.name, place=Place.GUEST, since=change.now, nation=nation, until=until
            )
            await seats.follow(change.connection, change.campaign.id, follower)
        await change.post(PostKind.CARD)
    await settle(host, at(5, 17))
    assert [len(dms(each)) for each in (ana, ben, cy, di)] == [1, 0, 1, 1]


async def test_a_report_is_the_readers_own_and_a_long_one_is_attached_whole(host, table, monkeypatch):
    ana, ben = table.user("Ana"), table.user("Ben")
    await begin(host, ana, ben)
    await ben.press(await ben.command("settings"), "Turn on")
    await ben.press(await ben.command("play"), "Accept all")
    await host.pass_deadline()
    await settle(host)
    (sent,) = table.messages(ben.dms)
    in_council = (await ben.command("report")).text.splitlines()
    assert sent.text.splitlines()[1:-1] == in_council
    assert (sent.buttons, sent.files, dms(ana)) == (["Council", "Settings"], [], [])

    lines = [f"City {number} has finished its granary and its walls." for number in range(300)]
    told = [News("🏗️", min(Severity), text(line)) for line in lines]
    monkeypatch.setattr("hegemon_bot.chat.notices.dms.report", lambda *_: told)
    await host.pass_deadline()
    await settle(host)
    (attached,) = table.messages(ben.dms)[-1].files
    assert attached.data.decode().splitlines() == lines
