"""What SQLite's one writer rules out by itself, and PostgreSQL only by locks."""

import asyncio

import pytest

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.hosting import moving
from hegemon_bot.storage import campaigns, erasure, games, preferences, uploads
from hegemon_bot.storage.addresses import read_url
from tests.support.bot import eventually
from tests.support.campaigns import NotingCourier


@pytest.fixture
def address(cluster, postgres):
    return read_url(cluster.url(postgres))


@pytest.fixture
def behind(cluster, postgres):
    """Starts acts, and returns them gathered once each is waiting for a lock."""

    async def start(*acts):
        async def all_wait():
            query = f"SELECT FROM pg_stat_activity WHERE datname = '{postgres}' AND wait_event_type = 'Lock'"
            return len(await cluster.ask(query)) >= len(acts)

        gathered = asyncio.gather(*acts, return_exceptions=True)
        await eventually(all_wait, "the acts to wait")
        return gathered

    return start


async def test_those_who_waited_for_a_lobby_see_the_seats_taken_meanwhile(club, behind):
    lobby = await club.open_lobby(nations=3)
    await club.settled(lobby)
    async with club.ledger.changing(lobby.id):
        joining = await behind(*(club.lobby.join(lobby.id, person) for person in club.people))
    assert not [each for each in await joining if isinstance(each, Exception)]
    lobby = await club.ledger.get(lobby.id)
    assert ([seat.nation for seat in lobby.seats], len(lobby.followers)) == ([1, 2, 3], 1)


async def test_of_three_campaigns_bound_for_one_channel_two_are_refused_in_words(club, behind):
    elsewhere = await club.settled(await club.open_lobby(channel=2))
    async with club.ledger.changing(elsewhere.id):
        acts = await behind(club.open_lobby(), club.open_lobby(), moving.move(club.ledger, elsewhere.id, club.ana, 1))
    assert [type(each) for each in await acts].count(CampaignError) == 2
    assert len([each for each in await acts if isinstance(each, Exception)]) == 2


async def test_an_erasure_misses_nothing_that_was_being_written(club, behind):
    lobby = await club.settled(await club.open_lobby())
    async with club.ledger.changing(lobby.id) as change:
        await change.update(host_id=club.ben.id)
        forgetting = await behind(club.privacy.forget(club.ben.id))
    assert await forgetting == [None]
    assert (await club.ledger.get(lobby.id)).host_id == erasure.NO_USER


async def test_two_servers_that_reclaim_each_others_players_do_not_deadlock(club):
    lobbies = [await club.open_lobby(1, guild=each, channel=each) for each in (1, 2)]
    together = asyncio.Barrier(2)

    async def reclaim(lobby):
        async with club.ledger.changing(lobby.id) as change:
            await campaigns.change_seat(change.connection, lobby.id, 1, ready=True)
            await together.wait()
            await campaigns.reclaim_channel(change.connection, lobby)
            await together.wait()

    for lobby in lobbies:
        async with club.ledger.changing(lobby.id) as change:
            await campaigns.change_seat(change.connection, lobby.id, 1, visited_in=3 - lobby.channel_id)
    await asyncio.gather(*map(reclaim, lobbies))
    await club.settled(lobbies[0])
    async with club.ledger.changing(lobbies[0].id) as change:
        await campaigns.reclaim_channel(change.connection, change.campaign)
    assert [(await club.ledger.get(each.id)).seats[0].visited_in for each in lobbies] == [2, None]


async def test_two_servers_may_find_at_once_that_somebody_takes_no_messages(club, behind):
    async with club.ledger.database.write(99) as connection:
        await preferences.change(connection, club.ben.id, closed=True)
        noting = await behind(club.notifier.note_closed(club.ben.id))
    assert await noting == [None]
    assert (await club.notifier.preferences(club.ben.id)).closed


async def test_a_turn_resolved_by_another_process_wakes_the_one_that_posts(club):
    campaign, elsewhere = await club.begin(1, nations=2, early=True), NotingCourier()
    elsewhere.absent_from.add(campaign.guild_id)
    async with club.process(elsewhere) as other:
        await other.turns.finished(await other.turns.set_ready(campaign.id, club.ana.id, campaign.revision))
        await club.settled(campaign)
    assert (club.courier.gazettes, elsewhere.sent) == ([1, 2], [])


async def test_a_turn_outlives_every_connection(club, cluster, postgres):
    campaign = await club.begin(1, nations=2, early=True)
    with club.workers.holding() as resolving:
        await club.ready(campaign, club.ana)
        await resolving.wait()
        await cluster.cut(postgres)
    assert ((await club.settled(campaign)).turn, club.courier.gazettes) == (2, [1, 2])


async def test_rules_that_one_server_is_taking_up_are_not_dropped_by_another(club):
    database = club.ledger.database
    async with database.write() as connection:
        digest = await games.keep_ruleset(connection, b"rules")
    async with database.write(1) as taking:
        await games.keep_ruleset(taking, b"rules")
        async with database.write(2) as dropping:
            await uploads.drop_if_unused(dropping, digest)
        assert await games.ruleset(taking, digest) == b"rules"
