"""A campaign goes on past a fault beside it, and past awkward meetings of its own rules."""

from datetime import timedelta

import pytest

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.hosting import motions
from hegemon_bot.campaigns.posts import outbox
from hegemon_bot.storage import campaigns
from hegemon_bot.storage.database import open_database
from hegemon_engine.model.game import Entrant


async def look(club, campaign, person):
    await club.desk.mark_seen(await club.desk.sit(campaign.id, person.id), 1)


async def test_a_campaign_that_cannot_be_read_keeps_no_other_from_its_grace(club):
    broken, sound = await club.begin(2, nations=2), await club.begin(2, nations=2, guild=2, channel=2)
    await club.stop()
    async with open_database(club.address) as database, database.write() as connection:
        await campaigns.change(connection, broken.id, schedule="daily at 21:00 Gone/Zone")
    club.clock.set(sound.deadline + timedelta(hours=1))
    await club.start()
    graced = await club.settled(sound)
    assert (graced.turn, graced.graces) == (1, 1)
    assert (await club.pass_deadline(graced)).turn == 2


async def test_a_notice_that_always_fails_is_dropped_and_the_gazette_follows(club, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_TRIES", 3)
    campaign = await club.begin(2, nations=2)
    club.courier.failing, club.courier.errors = "notice", [ValueError("Never.")] * 3
    await club.hosting.extend(campaign.id, club.ana, campaign.revision, timedelta(hours=1))
    for _ in range(3):
        campaign = await club.settled(campaign)
        club.clock.set(club.clock() + timedelta(minutes=1))
    assert (await club.pass_deadline(campaign)).turn == 2
    assert len(club.courier.gazettes) == 2
    assert not [each for each in club.courier.notices if "extended" in each]


async def test_a_vote_to_extend_is_counted_at_the_deadline_unless_it_came_too_late_to_oppose(club):
    campaign = await club.begin(4)
    for notice, turn in ((timedelta(hours=6), 1), (timedelta(minutes=5), 2)):
        club.clock.set(campaign.deadline - notice)
        vote = await club.motions.move(campaign.id, club.ana, motions.EXTEND, timedelta(days=1))
        await club.votes.cast(vote.id, club.ben.id, yes=True)
        campaign = await club.pass_deadline(campaign)
        assert campaign.turn == turn


async def test_a_founder_plays_on_when_the_last_player_leaves(club):
    campaign = await club.begin(1, nations=2)
    await club.seating.apply(campaign.id, club.ben, 0, Entrant())
    [asking] = (await club.ledger.get(campaign.id)).followers
    await club.seating.decide(campaign.id, club.ana, asking.id, approved=True)
    await club.seating.leave(campaign.id, club.ana)
    campaign = await club.pass_deadline(await club.settled(campaign))
    assert (campaign.pause, [seat.player for seat in campaign.seats]) == (None, ["Ben"])


async def test_a_rollback_forgives_the_misses_in_its_turns_and_the_pause_that_they_caused(club):
    campaign = await club.begin(1, nations=2)
    await look(club, campaign, club.ana)
    for _ in range(4):
        campaign = await club.pass_deadline(campaign)
    assert campaign.pause
    await club.rollbacks.ask(campaign.id, club.ana, campaign.revision, 2)
    campaign = await club.settled(campaign)
    assert (campaign.turn, campaign.pause, campaign.seats[0].missed, list(campaign.offered)) == (3, None, 1, [])


async def test_nobody_plays_on_alone_while_the_others_are_away(club):
    campaign = await club.begin(2, nations=2, early=True)
    await club.seating.go_away(campaign.id, club.ben.id, campaign.deadline + timedelta(days=2))
    assert not (await club.turns.set_ready(campaign.id, club.ana.id, campaign.revision)).sealed
    with pytest.raises(CampaignError, match="Not ready: Ben"):
        await club.turns.resolve_now(campaign.id, club.ana, campaign.revision)


async def test_a_vote_to_resume_lapses_with_its_pause(club):
    campaign = await club.begin(3)
    await club.hosting.pause(campaign.id, club.ana, None)
    await club.motions.move(campaign.id, club.ben, motions.RESUME)
    await club.hosting.resume(campaign.id, club.ana)
    await club.hosting.pause(campaign.id, club.ana, None)
    club.clock.set(club.clock() + timedelta(days=1))
    assert (await club.settled(campaign)).pause


async def test_a_rollback_leaves_half_a_period_and_no_extra_day(club):
    campaign = await club.pass_deadline(await club.begin(1, nations=2))
    club.clock.set(campaign.deadline - timedelta(hours=13))
    await club.rollbacks.ask(campaign.id, club.ana, campaign.revision, 1)
    assert (await club.settled(campaign)).deadline == campaign.deadline
