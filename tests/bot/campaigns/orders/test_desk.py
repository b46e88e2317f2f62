import asyncio

import pytest

from hegemon_bot.campaigns.errors import CampaignError, NotSeatedError, SealedError, TurnPassedError
from hegemon_bot.storage import games
from hegemon_engine.model.armies import Disband, Fortify, Halt
from hegemon_engine.model.base import NOBODY, Refusal
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.production import Build
from hegemon_engine.rules.draft import MOST_ORDERS, Preview
from hegemon_engine.rules.production import own_queue
from tests.support.campaigns import orders_and_nation
from tests.support.postgres import on_both

FORTIFY = Fortify(1)


@pytest.fixture
async def campaign(club):
    return await club.begin()


@pytest.fixture
async def sitting(club, campaign):
    return await club.desk.sit(campaign.id, club.ana.id)


async def orders_of(club, campaign, person):
    return (await club.desk.sit(campaign.id, person.id)).draft.orders


async def test_each_order_gets_its_own_answer_and_the_good_ones_stand(club, campaign, sitting):
    answers, _ = await club.desk.give(sitting, [Fortify(99), FORTIFY, Halt(98)])
    assert [type(answer.outcome) for answer in answers] == [Refusal, Preview, Refusal]
    assert await orders_of(club, campaign, club.ana) == (FORTIFY,)
    assert await orders_of(club, campaign, club.ben) == ()


async def test_orders_ready_and_what_was_seen_survive_a_restart(club, campaign, sitting):
    await club.desk.give(await club.desk.mark_seen(sitting, 1), [FORTIFY])
    await club.ready(campaign, club.ana)
    await club.stop()
    await club.start()
    sitting = await club.desk.sit(campaign.id, club.ana.id)
    assert (sitting.draft.orders, sitting.seat.ready, sitting.unseen) == ((FORTIFY,), True, False)


async def test_an_order_that_could_not_be_stored_is_not_confirmed_or_remembered(club, campaign, sitting, monkeypatch):
    async def disk_full(*_):
        raise OSError("disk full")

    monkeypatch.setattr(games, "put_orders", disk_full)
    with pytest.raises(OSError, match="disk full"):
        await club.desk.give(sitting, [FORTIFY])
    assert await orders_of(club, campaign, club.ana) == ()


@on_both
async def test_orders_given_at_the_same_moment_all_stand_even_from_two_processes(club, campaign, sitting):
    orders = [FORTIFY, Disband(2), Propose(2, Deal(Stance.ALLIANCE)), Propose(3, Deal(Stance.ALLIANCE))]
    async with club.process(club.courier) as other:
        desks = [club.desk, other.desk] * 2
        await asyncio.gather(*(desk.give(sitting, [order]) for desk, order in zip(desks, orders, strict=True)))
    assert set(await orders_of(club, campaign, club.ana)) == set(orders)


async def test_orders_made_from_the_view_at_the_same_moment_build_on_each_other(club, campaign, sitting):
    tile = sitting.view.nation.capital

    def one_more(view):
        return Build(tile, (*own_queue(view, view.cities[tile]), "warrior"))

    await asyncio.gather(*(club.desk.give(sitting, one_more) for _ in range(3)))
    assert await orders_of(club, campaign, club.ana) == (Build(tile, ("warrior",) * 3),)


async def test_cancelling_twice_takes_out_only_the_order_meant(club, campaign, sitting):
    _, sitting = await club.desk.give(sitting, [FORTIFY, Disband(2)])
    assert (await club.desk.cancel(sitting, [FORTIFY]))[0] == [FORTIFY]
    assert (await club.desk.cancel(sitting, [FORTIFY]))[0] == []
    assert await orders_of(club, campaign, club.ana) == (Disband(2),)


async def test_too_many_orders_are_refused_whole(club, sitting):
    with pytest.raises(CampaignError, match=f"at most {MOST_ORDERS}"):
        await club.desk.give(sitting, [FORTIFY] * (MOST_ORDERS + 1))


async def test_an_order_edited_while_the_turn_resolves_is_refused_and_never_slips_into_the_next(
    club, campaign, sitting
):
    with club.workers.holding() as resolving:
        club.clock.set(campaign.deadline)
        await resolving.wait()
        with pytest.raises(SealedError, match="Turn 1 is being resolved"):
            await club.desk.give(sitting, [Disband(1)])
    assert (await club.settled(campaign)).turn == 2
    with pytest.raises(TurnPassedError, match="now turn 2"):
        await club.desk.give(sitting, [Disband(1)])
    after = await club.desk.sit(campaign.id, club.ana.id)
    assert after.draft.orders == ()
    assert 1 in after.view.armies


async def test_yesterdays_button_does_nothing_today(club, campaign):
    await club.pass_deadline(campaign)
    with pytest.raises(TurnPassedError):
        await club.ready(campaign, club.ana)


async def test_a_new_turn_is_unseen_until_it_is_shown(club, campaign, sitting):
    await club.pass_deadline(campaign)
    await club.desk.mark_seen(sitting, 1)
    today = await club.desk.sit(campaign.id, club.ana.id)
    assert today.unseen
    await club.desk.mark_seen(today, 1)
    await club.desk.mark_seen(sitting, 1)
    assert not (await club.desk.sit(campaign.id, club.ana.id)).unseen


async def test_a_stranger_has_no_seat(club, campaign):
    with pytest.raises(NotSeatedError):
        await club.desk.sit(campaign.id, club.cleo.id)
    with pytest.raises(NotSeatedError):
        await club.ready(campaign, club.cleo)


async def test_a_nation_is_told_only_of_the_events_it_knows(club, campaign, sitting):
    await club.desk.give(sitting, [Propose(2, Deal(Stance.ALLIANCE))])
    campaign = await club.pass_deadline(await club.pass_deadline(campaign))

    async def proposals(nation, revision):
        events = await club.archive.events(campaign, nation, revision)
        return sum(event.kind == "deal_proposed" and event.proposal.sender == 1 for event in events)

    assert [await proposals(nation, 2) for nation in (2, 3, NOBODY)] == [1, 0, 0]
    assert await club.archive.events(campaign, 2, 1) == []


async def test_a_worker_studies_the_players_own_draft(club, campaign):
    _, sitting = await club.desk.give(await club.desk.sit(campaign.id, club.ben.id), [FORTIFY])
    assert await club.desk.study(sitting, orders_and_nation, "extra") == ((FORTIFY,), 2, "extra")
