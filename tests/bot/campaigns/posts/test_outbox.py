import asyncio
from datetime import timedelta

import pytest

from hegemon_bot.campaigns.posts.outbox import HOLD, Outbox, UndeliverableError
from hegemon_bot.storage import direct_messages
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from tests.support.bot import eventually
from tests.support.campaigns import NotingCourier
from tests.support.postgres import on_both


async def test_a_gazette_that_failed_is_tried_again_before_whatever_follows_it(club):
    campaign = await club.begin()
    club.courier.sent.clear()
    club.courier.errors = [ConnectionError()]
    campaign = await club.pass_deadline(campaign)
    await club.seating.leave(campaign.id, club.ben)
    await club.settled(campaign)
    assert club.courier.sent == []
    club.clock.advance(seconds=2)
    assert (await club.settled(campaign)).deadline == campaign.deadline
    assert [post.kind for post in club.courier.sent] == ["gazette", "notice", "card", "seat"]


async def test_no_deadline_passes_while_the_gazette_is_held_up(club):
    campaign = await club.begin()
    club.courier.errors = [ConnectionError()] * 3
    campaign = await club.pass_deadline(campaign)
    for _ in range(3):
        club.clock.advance(hours=31)
        campaign = await club.settled(campaign)
    assert (campaign.turn, club.courier.gazettes) == (2, [1, 2])
    assert campaign.deadline - club.clock() >= timedelta(hours=12)


async def test_a_gazette_that_cannot_be_posted_pauses_the_campaign_until_the_host_resumes_it(club):
    campaign = await club.begin()
    club.courier.errors = [UndeliverableError("No entry.")]
    await club.pass_deadline(campaign)
    club.clock.advance(days=5)
    paused = await club.settled(campaign)
    assert (paused.pause, paused.turn, club.courier.gazettes) == (Pause.UNHEARD, 2, [1])
    assert ["No entry." in text for text in club.courier.told] == [True]

    resumed = await club.settled(await club.campaigns.hosting.resume(campaign.id, club.ana))
    assert (resumed.phase, resumed.turn, club.courier.gazettes) == (Phase.RUNNING, 2, [1, 2])
    assert resumed.deadline > club.clock()


async def test_many_changes_while_a_card_waits_make_one_edit(club):
    campaign = await club.begin(4)
    club.courier.sent.clear()
    club.courier.absent_from.add(campaign.guild_id)
    await club.ready(campaign, *club.people)
    club.courier.absent_from.clear()
    club.alarm.ring()
    await club.settled(campaign)
    assert [post.kind for post in club.courier.sent] == ["card"]


async def test_a_card_that_keeps_failing_does_not_hold_up_the_gazette(club):
    campaign = await club.begin()
    club.courier.failing, club.courier.errors = "card", [ConnectionError()] * 9
    await club.pass_deadline(await club.settled(await club.ready(campaign, club.ana)))
    assert club.courier.gazettes == [1, 2]


class Dawdler(NotingCourier):
    """Its posts stay on their way."""

    async def send(self, campaign, post):
        self.sent.append(post)
        await asyncio.Event().wait()


async def queue_unserved(club):
    """A notice that the club's own process leaves alone."""
    campaign = await club.settled(await club.open_lobby())
    club.courier.absent_from.add(campaign.guild_id)
    async with club.ledger.changing(campaign.id) as change:
        await change.post(PostKind.NOTICE, "Once")
    return campaign


@on_both
async def test_of_two_processes_that_read_a_post_together_one_sends_it(club):
    campaign, courier = await queue_unserved(club), NotingCourier()
    outboxes = [Outbox(club.ledger, courier) for _ in range(2)]
    club.clock.advance(seconds=1)
    await asyncio.gather(*(each._send_all(campaign.id) for each in outboxes))
    assert courier.notices == ["Once"]


@pytest.mark.parametrize("began", ["before", "after"])
async def test_a_post_on_its_way_is_left_to_its_sender_unless_that_may_have_died(club, began):
    async def on_its_way():
        return slow.sent

    campaign, slow, courier = await queue_unserved(club), Dawdler(), NotingCourier()
    old, new = Outbox(club.ledger, slow), Outbox(club.ledger, courier)
    club.clock.advance(seconds=1)
    old.attend_to(campaign.id)
    await eventually(on_its_way)
    await old.stop()
    if began == "before":
        await new._send_all(campaign.id)
        assert courier.notices == []
        club.clock.set(club.clock() + HOLD)
    else:
        new = Outbox(club.ledger, courier)
    await new._send_all(campaign.id)
    assert courier.notices == ["Once"]


async def test_two_processes_remind_each_player_once(club):
    campaign, other = await club.begin(4), NotingCourier()

    async def reminded():
        async with club.ledger.database.read() as connection:
            return len(await direct_messages.matching(connection, due_at=None)) == 4

    async with club.process(other):
        club.clock.set(campaign.deadline - timedelta(hours=3))
        await eventually(reminded)
    assert sorted(each.user_id for each in club.courier.directs + other.directs) == [1, 2, 3, 4]


async def test_a_reminder_that_waited_for_the_channel_leaves_out_whoever_became_ready(club):
    campaign = await club.begin(3)
    club.courier.absent_from.add(campaign.guild_id)
    async with club.ledger.changing(campaign.id) as change:
        await change.post(PostKind.REMINDER, mentions=[club.ana.id])
        await change.post(PostKind.REMINDER, mentions=[club.ben.id, club.cleo.id])
    await club.ready(campaign, club.ana, club.ben)
    club.courier.absent_from.clear()
    club.alarm.ring()
    await club.settled(campaign)
    assert [post.mentions for post in club.courier.kinds("reminder")] == [(club.cleo.id,)]
