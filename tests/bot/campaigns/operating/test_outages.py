from datetime import timedelta

from hegemon_bot.campaigns.clock import system_clock
from hegemon_bot.campaigns.operating import outages
from tests.support.bot import eventually
from tests.support.campaigns import NotingCourier

HOUR = timedelta(hours=1)


async def be_down(club, campaign, since, until):
    club.clock.now = since
    await club.stop()
    club.clock.set(until)
    await club.start()
    return await attended(club, campaign)


async def attended(club, campaign):
    """The campaign once the clock has been round."""
    club.alarm.ring()

    async def set_again():
        return club.alarm.set_for and club.alarm.set_for > club.clock()

    await eventually(set_again)
    return await club.settled(campaign)


async def test_only_an_outage_over_the_deadline_or_the_last_tenth_gives_grace(club):
    campaign = await club.begin(nations=2)
    deadline = campaign.deadline
    for since, until in [(12, 3), (2, 1.9)]:
        assert (await be_down(club, campaign, deadline - since * HOUR, deadline - until * HOUR)).deadline == deadline
    graced = await be_down(club, campaign, deadline - 1.8 * HOUR, deadline - 0.1 * HOUR)
    assert graced.deadline == club.clock() + 2.4 * HOUR

    campaign = await club.pass_deadline(graced)
    assert (campaign.turn, campaign.deadline) == (2, deadline + 24 * HOUR)
    assert [seat.missed for seat in campaign.seats] == [0, 0]
    moment = timedelta(seconds=5)
    restarted = await be_down(club, campaign, campaign.deadline - moment, campaign.deadline + moment)
    assert (restarted.turn, [seat.missed for seat in restarted.seats]) == (3, [1, 1])
    assert sum("grace" in notice for notice in club.courier.notices) == 1


async def test_a_bot_that_keeps_crashing_cannot_put_a_turn_off_for_ever(club, monkeypatch):
    async def killed(_):
        """It writes no last heartbeat."""

    monkeypatch.setattr(outages.Outages, "stop", killed)
    campaign = await club.begin(nations=2)
    turns = []
    for _ in range(outages.MOST_GRACES + 1):
        campaign = await be_down(club, campaign, club.clock(), campaign.deadline + HOUR)
        turns.append(campaign.turn)
    assert turns == [1, 1, 1, 2]
    assert [seat.missed for seat in campaign.seats] == [0, 0]
    assert campaign.deadline - club.clock() >= 12 * HOUR


async def test_each_guild_has_its_own_heartbeat_and_two_processes_give_one_grace(club):
    away, near = await club.begin(guild=1, channel=1, nations=2), await club.begin(guild=2, channel=2, nations=2)
    club.courier.absent_from.add(1)
    near = await club.pass_deadline(near)
    assert (near.turn, near.seats[0].missed, (await club.ledger.get(away.id)).turn) == (2, 1, 1)

    club.clock.advance(hours=1)
    await attended(club, near)
    club.courier.absent_from.clear()
    async with club.process(NotingCourier()):
        away = await attended(club, away)
    assert (away.turn, away.graces, away.deadline) == (1, 1, club.clock() + 12 * HOUR)
    assert (await club.ledger.get(near.id)).graces == 0


async def test_a_machine_that_was_suspended_has_had_an_outage(club, monkeypatch):
    campaign = await attended(club, await club.begin(nations=2))
    monkeypatch.setattr(outages, "system_clock", lambda: system_clock() + 48 * HOUR)
    club.clock.advance(days=2)
    campaign = await attended(club, campaign)
    assert (campaign.turn, campaign.deadline) == (1, club.clock() + 12 * HOUR)
