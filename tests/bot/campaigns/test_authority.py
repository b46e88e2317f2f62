from dataclasses import replace
from datetime import timedelta

import pytest

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.hosting import motions, votes
from hegemon_bot.campaigns.hosting.votes import Motion, Need
from hegemon_bot.campaigns.schedules.durations import read_duration, write_duration
from hegemon_bot.storage.rows.campaigns import Pause
from hegemon_bot.storage.rows.votes import Result
from tests.support.bot import eventually

DAY = timedelta(days=1)


async def result_of(club, vote):
    async def closed():
        return (await club.votes.get(vote.id)).result

    return await eventually(closed, "the vote to close")


@pytest.mark.parametrize(
    ("typed", "written"),
    [("90m", "1 hour 30 minutes"), ("an hour", "1 hour"), ("+1.5 Days", "1 day 12 hours"), ("for a week", "7 days")],
)
def test_a_length_of_time_is_read_as_people_say_it(typed, written):
    assert write_duration(read_duration(typed)) == written


@pytest.mark.parametrize("typed", ["3", "-3h", "soon", "0m", "31d", "9" * 39 + "w", " "])
def test_what_is_no_length_of_time_is_refused_with_examples(typed):
    with pytest.raises(CampaignError, match="“3h”"):
        read_duration(typed)


def test_ending_takes_more_than_a_bare_majority():
    assert [motions.END.need.of(voters) for voters in (2, 3, 4, 5, 12, 64)] == [2, 3, 3, 4, 9, 48]


async def test_a_person_has_one_ballot_and_a_host_has_none_in_their_own_motion(club):
    campaign = await club.begin(4)
    ana, ben, cleo, dev = campaign.seats
    seats = (ana, replace(ben, away_until=club.clock()), replace(cleo, user_id=ben.user_id), replace(dev, missed=3))
    campaign = replace(campaign, seats=seats)
    by_most, by_all = (Motion("test", need, None, True, None) for need in (Need.MAJORITY, Need.ALL))
    assert votes.voters(campaign, motions.END, ana.user_id) == {ana.user_id, ben.user_id}
    assert votes.voters(campaign, by_most, ana.user_id) == {ben.user_id}
    assert votes.voters(campaign, by_most, 9) == set()
    assert votes.voters(campaign, by_all, 9) == {ana.user_id, ben.user_id}


async def test_those_who_vanish_cannot_keep_a_campaign_paused_but_their_silence_never_ends_it(club):
    campaign = await club.begin(4)
    await club.hosting.pause(campaign.id, club.ana)
    resume = await club.motions.move(campaign.id, club.ben, motions.RESUME)
    end = await club.motions.move(campaign.id, club.ben, motions.END)
    await club.votes.cast(end.id, club.cleo.id, yes=True)
    club.clock.set(resume.closes_at)
    assert (await result_of(club, resume), await result_of(club, end)) == (Result.CARRIED, Result.LOST)
    assert (await club.settled(campaign)).pause is None

    alone = await club.motions.move(campaign.id, club.ben, motions.PAUSE, 30 * DAY)
    club.clock.set(alone.closes_at)
    assert await result_of(club, alone) is Result.LOST


async def test_a_vote_is_void_once_its_turn_has_passed_or_it_cannot_be_done(club):
    campaign = await club.begin(nations=2)
    extend = await club.motions.move(campaign.id, club.ben, motions.EXTEND, DAY)
    end = await club.motions.move(campaign.id, club.ben, motions.END)
    await club.hosting.pause(campaign.id, club.ana)
    assert (await club.votes.cast(extend.id, club.ana.id, yes=True)).result is Result.VOID
    await club.ready(campaign, club.ben)
    await club.turns.resolve_now(campaign.id, club.ana, campaign.revision)
    assert await result_of(club, end) is Result.VOID
    with pytest.raises(CampaignError, match="has closed"):
        await club.votes.cast(end.id, club.ana.id, yes=True)
    after = await club.settled(campaign)
    assert (after.turn, after.pause) == (2, Pause.CALLED)
    assert not any("carried" in notice for notice in club.courier.notices)
    assert any("is void. Spring war is paused" in notice for notice in club.courier.notices)
