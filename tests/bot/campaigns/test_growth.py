"""Many campaigns at once, and long ones. Work is counted, never timed."""

import asyncio

import pytest
from sqlalchemy import event, text

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.campaigns.turns import resolution
from hegemon_bot.campaigns.turns.lifecycle import LEASE
from hegemon_bot.campaigns.workers.pool import MOST_PASSED_OVER, Workers
from hegemon_bot.storage import campaigns
from hegemon_bot.storage.database import open_database
from hegemon_engine.model.research import Research


async def test_a_backlog_renews_all_its_leases_before_any_lapses(club, monkeypatch):
    monkeypatch.setattr(resolution, "CROWD", 2)
    begun = [await club.begin(1, early=True, nations=2, channel=channel) for channel in (1, 2)]
    with club.workers.holding():
        sealed = [await club.ready(campaign, club.ana) for campaign in begun]
        club.clock.advance(seconds=LEASE.total_seconds() / 2)
        await club.turns.renew_backlog()
        renewed = [await club.ledger.get(campaign.id) for campaign in sealed]
    assert [(each.lease, each.lease_until) for each in renewed] == [
        (each.lease, club.clock() + LEASE) for each in sealed
    ]
    assert [(await club.turns.finished(campaign)).turn for campaign in sealed] == [2, 2]


async def test_players_cannot_hold_up_batch_work_for_ever():
    finished = []

    async def job(name):
        finished.append(await workers.run(str, name, batch=name == "turn"))

    with Workers(1) as workers:
        await asyncio.gather(*map(job, ["map", "turn", *["map"] * 20]))
    assert finished.index("turn") == 1 + MOST_PASSED_OVER


async def lengthen(club, campaign, revisions):
    """Its first world stands in for every turn."""
    async with club.ledger.changing(campaign.id) as change:
        rows = [{"id": campaign.id, "revision": revision} for revision in range(2, revisions + 1)]
        for copy in (
            "turns (campaign_id, revision, follows, link, world) SELECT :id, :revision, :revision - 1, link, world"
            " FROM turns WHERE campaign_id = :id AND revision = 1",
            "orders (campaign_id, revision, nation, data) VALUES (:id, :revision - 1, 1, '')",
        ):
            await change.connection.execute(text(f"INSERT INTO {copy}"), rows)
        await campaigns.change(change.connection, campaign.id, revision=revisions)


async def steps_of_a_day(club, campaign_id):
    """The instructions that SQLite runs for a visit to the council and an order, and then for a turn."""
    steps = []

    def count(connection, *_):
        connection.run_async(lambda driver: driver.set_progress_handler(lambda: steps.append(1), 1))

    async with open_database(club.address) as database:
        for engine in (database._readers, database._writer):
            event.listen(engine.sync_engine, "checkout", count)
        service = Campaigns(database, club.workers, club.clock)
        sitting = await service.desk.mark_seen(await service.desk.sit(campaign_id, club.ana.id), 1)
        assert len(await service.ledger.lineage(sitting.campaign)) == sitting.campaign.revision
        await service.desk.events(sitting)
        await service.desk.give(sitting, [Research("pottery")])
        for_taps = len(steps)
        after = await service.turns.finished(
            await service.turns.set_ready(campaign_id, club.ana.id, sitting.campaign.revision)
        )
        assert after.revision == sitting.campaign.revision + 1
    return for_taps, len(steps) - for_taps


@pytest.mark.parametrize("address", ["sqlite"], indirect=True)
async def test_a_tap_and_a_turn_cost_the_database_no_more_after_650_turns(club):
    young, old = [await club.begin(1, early=True, nations=2, channel=channel) for channel in (1, 2)]
    await lengthen(club, young, 3)
    await lengthen(club, old, 650)
    await club.stop()
    few, many = await steps_of_a_day(club, young.id), await steps_of_a_day(club, old.id)
    assert all(0 < late < 1.1 * early for early, late in zip(few, many, strict=True))
