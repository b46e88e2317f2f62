import asyncio
import contextlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.turns.lifecycle import LEASE
from hegemon_bot.storage import campaigns, posts
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_engine.model.armies import Disband, Fortify
from tests.support.bot import eventually
from tests.support.campaigns import NotingCourier, die, fail
from tests.support.postgres import on_both


def january(day, hour):
    return datetime(2026, 1, day, hour, tzinfo=UTC)


async def test_the_scheduler_wakes_the_bot_by_itself_when_the_deadline_comes(club):
    campaign = await club.begin()
    club.clock.set(campaign.deadline - timedelta(milliseconds=50))
    await club.settled(campaign)
    club.clock.now = campaign.deadline
    assert (await club.settled(campaign)).turn == 2


@pytest.mark.parametrize("head_start", range(4))
async def test_the_deadline_the_last_ready_and_the_host_at_once_make_one_turn(club, head_start):
    campaign = await club.ready(await club.begin(early=True), club.ben)
    elsewhere = NotingCourier()
    elsewhere.absent_from.add(campaign.guild_id)
    async with club.process(elsewhere) as other:
        club.clock.now = campaign.deadline
        acts = [
            club.turns.attend_to(campaign.id),
            other.turns.set_ready(campaign.id, club.ana.id, campaign.revision),
            club.turns.resolve_now(campaign.id, club.ana, campaign.revision),
            other.turns.attend_to(campaign.id),
        ]
        outcomes = await asyncio.gather(*acts[head_start:], *acts[:head_start], return_exceptions=True)

        async def resolved():
            return (await club.ledger.get(campaign.id)).turn > 1

        await eventually(resolved)
        club.alarm.ring()
        assert (await club.settled(campaign)).turn == 2
    assert all(isinstance(each, CampaignError) for each in outcomes if isinstance(each, Exception))
    assert (club.workers.turns_begun, club.courier.gazettes) == (1, [1, 2])


@pytest.mark.parametrize("rival", ["ready", "deadline"])
async def test_an_extension_raced_from_another_process_either_happens_or_is_refused(club, rival):
    elsewhere = NotingCourier()
    elsewhere.absent_from.add(1)
    async with club.process(elsewhere) as other:
        for channel, order in enumerate(["together", "extension first", "extension last"], 1):
            campaign = await club.ready(await club.begin(early=True, channel=channel, nations=2), club.ana)
            extension = other.hosting.extend(campaign.id, club.ana, campaign.revision, timedelta(days=30))
            if rival == "deadline":
                club.clock.now = campaign.deadline
            ending = club.ready(campaign, club.ben) if rival == "ready" else club.turns.attend_to(campaign.id)
            groups = {"together": [(extension, ending)], "extension first": [(extension,), (ending,)]}
            outcomes = []
            for acts in groups.get(order, [(ending,), (extension,)]):
                outcomes += await asyncio.gather(*acts, return_exceptions=True)
            club.alarm.ring()
            after = await club.settled(campaign)
            refusals = [each for each in outcomes if isinstance(each, Exception)]
            assert all(isinstance(each, CampaignError) for each in refusals)
            extended = after.deadline == campaign.deadline + timedelta(days=30)
            assert (after.turn, len(refusals)) == ((1, 0) if extended else (2, 1))
            assert order == "together" or extended == (order == "extension first")


async def test_with_a_clock_being_ready_resolves_nothing_unless_the_host_allowed_it(club):
    assert not (await club.ready(await club.begin(), club.ana, club.ben)).sealed


async def test_ready_can_be_taken_back(club):
    campaign = await club.ready(await club.begin(early=True), club.ana)
    await club.turns.set_ready(campaign.id, club.ana.id, campaign.revision, ready=False)
    assert not (await club.ready(campaign, club.ben)).sealed


async def test_the_fallen_are_not_waited_for_but_nobody_active_is_not_everybody_ready(club):
    campaign = await club.begin(early=True)
    ana, ben = campaign.seats
    assert replace(campaign, seats=(replace(ana, ready=True), replace(ben, fallen=True))).all_ready
    async with club.ledger.changing(campaign.id) as change:
        for seat in campaign.seats:
            await campaigns.change_seat(change.connection, campaign.id, seat.nation, fallen=True)
    assert not (await club.ready(campaign, club.ana, club.ben)).sealed


async def test_when_ready_waits_72_hours_for_several_players_and_for_ever_for_one(club):
    alone = await club.begin(1, schedule="when ready", channel=2)
    several = await club.begin(2, schedule="when ready")
    assert (alone.deadline, several.deadline) == (None, club.clock() + timedelta(hours=72))
    assert (await club.pass_deadline(several)).turn == 2


async def test_a_turn_cut_off_by_a_stop_resolves_once_at_the_next_start(club):
    campaign = await club.begin(early=True)
    await club.desk.give(await club.desk.sit(campaign.id, club.ana.id), [Disband(1)])
    with club.workers.holding() as resolving:
        await club.ready(campaign, club.ana, club.ben)
        await resolving.wait()
        await club.stop()
    await club.start()
    assert (await club.settled(campaign)).turn == 2
    assert 1 not in (await club.desk.sit(campaign.id, club.ana.id)).view.armies
    assert club.courier.gazettes == [1, 2]


@on_both
async def test_a_lapsed_lease_is_taken_over_and_its_first_holder_stores_nothing(club):
    campaign = await club.begin(early=True)
    stalled = NotingCourier()
    stalled.absent_from.add(campaign.guild_id)
    async with club.process(stalled) as other:
        with club.workers.holding() as resolving:
            await club.ready(campaign, club.ana)
            first = await other.turns.set_ready(campaign.id, club.ben.id, campaign.revision)
            await resolving.wait()
            resolving.clear()
            club.clock.advance(seconds=LEASE.total_seconds())
            club.alarm.ring()
            await resolving.wait()
        with contextlib.suppress(CampaignError):
            await other.turns.finished(first)
    assert (await club.settled(campaign)).turn == 2
    assert (club.workers.turns_begun, club.courier.gazettes) == (2, [1, 2])


async def test_a_slow_turn_keeps_its_lease(club):
    campaign = await club.begin(early=True)
    with club.workers.holding() as resolving:
        sealed = await club.ready(campaign, club.ana, club.ben)
        await resolving.wait()
        club.clock.advance(minutes=5)
        await club.turns.attend_to(campaign.id)
    assert (await club.turns.finished(sealed)).turn == 2
    assert club.workers.turns_begun == 1


async def test_a_turn_that_cannot_be_stored_sends_nothing_and_is_tried_again(club, monkeypatch):
    async def disk_full(*_, **__):
        raise OSError("disk full")

    campaign = await club.begin(early=True)
    with club.workers.holding():
        sealed = await club.ready(campaign, club.ana, club.ben)
        monkeypatch.setattr(posts, "queue", disk_full)
    with pytest.raises(CampaignError, match="tried again shortly"):
        await club.turns.finished(sealed)
    assert club.courier.gazettes == [1]
    monkeypatch.undo()
    club.clock.advance(minutes=1)
    assert (await club.settled(campaign)).turn == 2
    assert club.courier.gazettes == [1, 2]


@pytest.mark.parametrize("fault", [fail, die])
async def test_a_failure_pauses_that_campaign_alone_and_tells_its_host_once(club, fault):
    campaign, other = await club.begin(), await club.begin(channel=2, schedule="daily at 22:00")
    await club.desk.give(await club.desk.sit(campaign.id, club.ana.id), [Disband(1)])
    club.workers.instead = fault
    paused = await club.pass_deadline(campaign)
    assert (paused.pause, paused.turn, paused.deadline) == (Pause.FAILED, 1, None)
    club.workers.instead = fail
    with pytest.raises(CampaignError, match="every order is kept"):
        await club.turns.finished(await club.turns.resolve_now(campaign.id, club.ana, paused.revision))

    club.workers.instead = None
    assert (await club.pass_deadline(other)).turn == 2
    _, sitting = await club.desk.give(await club.desk.sit(campaign.id, club.ana.id), [Disband(2)])
    assert sitting.draft.orders == (Disband(1), Disband(2))
    resumed = await club.turns.finished(await club.hosting.resume(campaign.id, club.ana))
    assert (resumed.phase, resumed.turn, resumed.deadline) == (Phase.RUNNING, 2, january(6, 21))
    assert sum(post.calls_host for post in club.courier.sent) == 1


async def test_a_solo_turn_that_failed_is_tried_again_by_ready(club):
    solo = await club.lobby.start_solo(club.ana, Options(nations=2))
    club.workers.instead = fail
    with pytest.raises(CampaignError, match="Ready tries again"):
        await club.turns.finished(await club.ready(solo, club.ana))
    club.workers.instead = None
    assert (await club.turns.finished(await club.ready(solo, club.ana))).turn == 2


async def test_ending_a_campaign_drops_the_turn_being_resolved(club):
    campaign = await club.begin(early=True)
    with club.workers.holding():
        sealed = await club.ready(campaign, club.ana, club.ben)
        await club.lobby.end(campaign.id, club.ana, campaign.revision)
    with pytest.raises(CampaignError, match="is over"):
        await club.turns.finished(sealed)
    with pytest.raises(CampaignError, match="is over"):
        await club.desk.give(await club.desk.sit(campaign.id, club.ana.id), [Fortify(1)])


async def test_a_host_who_plays_needs_a_majority_of_the_others_to_resolve_early(club):
    campaign = await club.ready(await club.begin(3), club.ana, club.ben)
    with pytest.raises(CampaignError, match=r"1 ready, 2 needed\. Not ready: Cleo"):
        await club.turns.resolve_now(campaign.id, club.ana, campaign.revision)
    campaign = await club.ready(await club.begin(4, channel=2), club.ben, club.cleo)
    assert (await club.turns.resolve_now(campaign.id, club.ana, campaign.revision)).sealed


async def test_a_manager_who_does_not_play_resolves_at_will_and_it_is_announced(club):
    campaign = await club.begin()
    with pytest.raises(CampaignError, match="Manage Server"):
        await club.turns.resolve_now(campaign.id, club.ben, campaign.revision)
    await club.turns.resolve_now(campaign.id, Person(9, "Mod", manages_server=True), campaign.revision)
    assert (await club.settled(campaign)).turn == 2
    assert club.courier.notices[-1] == "Mod called turn 1 early."
