from datetime import timedelta

from hegemon_bot.campaigns.outbox import UndeliverableError
from hegemon_bot.storage.rows.campaigns import Pause, Phase


async def test_a_gazette_that_failed_is_tried_again_before_whatever_follows_it(club):
    campaign = await club.begin()
    club.courier.sent.clear()
    club.courier.errors = [ConnectionError()]
    campaign = await club.pass_deadline(campaign)
    await club.lobby.leave(campaign.id, club.ben, for_good=True)
    await club.settled(campaign)
    assert club.courier.sent == []
    club.clock.advance(seconds=2)
    assert (await club.settled(campaign)).deadline == campaign.deadline
    assert [post.kind for post in club.courier.sent] == ["gazette", "notice", "card"]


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

    resumed = await club.settled(await club.turns.resolve_now(campaign.id, club.ana, paused.revision))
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
