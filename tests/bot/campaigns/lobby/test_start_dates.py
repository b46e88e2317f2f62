import asyncio
from datetime import timedelta

import pytest

from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage.rows.campaigns import Phase
from tests.support.bot import MONDAY_MORNING, eventually
from tests.support.campaigns import fail

DATE = MONDAY_MORNING + timedelta(days=1)


async def after_its_date(club, lobby):
    async def attended():
        return not (await club.ledger.get(lobby.id)).starts_at

    await eventually(attended, "the date to be attended to")
    return await club.settled(lobby)


async def test_two_processes_start_a_lobby_once_with_whoever_joined_meanwhile(club):
    lobby = await club.open_lobby(1, nations=2, starts_at=DATE)
    async with club.process(club.courier):
        with club.workers.holding(jobs.make_world) as making:
            club.clock.set(DATE)
            await making.wait()
            await club.lobby.join(lobby.id, club.ben, biome="desert")
        started = await after_its_date(club, lobby)
    assert (started.revision, started.started_at, club.courier.gazettes) == (1, DATE, [1])
    assert (await club.desk.sit(lobby.id, club.ben.id)).view.nation.biome == "desert"


async def test_a_date_moved_while_the_world_is_being_made_holds(club):
    lobby = await club.open_lobby(1, nations=2, starts_at=DATE)
    with club.workers.holding(jobs.make_world) as making:
        beginning = asyncio.create_task(club.lobby.begin(lobby, "It begins."))
        await making.wait()
        await club.lobby.arrange(lobby.id, club.ana, starts_at=DATE + timedelta(days=1))
    assert await beginning is None
    assert (await club.ledger.get(lobby.id)).phase is Phase.LOBBY


async def test_after_an_outage_a_daily_campaign_starts_and_an_evening_waits_for_its_host(club):
    daily = await club.open_lobby(1, nations=2, starts_at=DATE)
    evening = await club.open_lobby(1, nations=2, starts_at=DATE, schedule="every 5m", channel=2)
    await club.stop()
    club.clock.advance(days=3)
    await club.start()
    daily, evening = await after_its_date(club, daily), await after_its_date(club, evening)
    assert (daily.turn, evening.phase) == (1, Phase.LOBBY)
    assert daily.deadline - club.clock() >= timedelta(hours=12)
    assert any("The bot was away" in notice for notice in club.courier.notices)


@pytest.mark.parametrize(("players", "cause"), [(0, "Nobody had joined"), (1, "world could not be made")])
async def test_a_lobby_that_cannot_start_stays_open_and_calls_its_host_once(club, monkeypatch, players, cause):
    monkeypatch.setattr(jobs, "make_world", fail)
    lobby = await club.open_lobby(players, starts_at=DATE)
    club.clock.set(DATE)
    assert (await after_its_date(club, lobby)).phase is Phase.LOBBY
    assert [(cause in post.text, post.calls_host) for post in club.courier.kinds("notice")] == [(True, True)]
