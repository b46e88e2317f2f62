import asyncio
from hashlib import sha256

import pytest

from hegemon_bot.campaigns.errors import CampaignError, NotSeatedError, TurnPassedError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby import lobby
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_engine.model.game import Entrant, SetupError
from hegemon_engine.ruleset.loading import RulesetError, load_ruleset

FIRST, SECOND = list(load_ruleset("epochs").civilizations)[:2]


def refusals(outcomes):
    return [each for each in outcomes if isinstance(each, CampaignError)]


async def test_a_channel_holds_one_unfinished_campaign_however_many_ask_at_once(club):
    outcomes = await asyncio.gather(*(club.open_lobby() for _ in range(5)), return_exceptions=True)
    assert len(refusals(outcomes)) == 4
    first = await club.ledger.in_channel(1)
    await club.open_lobby(channel=2)
    await club.lobby.end(first.id, club.ana, 0)
    assert (await club.open_lobby()).id == (await club.ledger.in_channel(1)).id != first.id


@pytest.mark.parametrize(
    "chosen",
    [{"nations": 1}, {"nations": 10**9}, {"turns": -1}, {"ruleset": "chess"}, {"schedule": "soon"}, {"name": "x" * 61}],
)
async def test_bad_options_make_nothing(club, chosen):
    with pytest.raises((CampaignError, SetupError, RulesetError)):
        await club.open_lobby(**chosen)
    with pytest.raises(CampaignError, match="no campaign in this channel"):
        await club.ledger.in_channel(1)


async def test_seats_go_to_the_first_who_ask(club):
    campaign = await club.open_lobby(nations=3)
    joins = (club.lobby.join(campaign.id, person) for person in club.people * 2)
    await asyncio.gather(*joins)
    campaign = await club.ledger.get(campaign.id)
    assert [seat.nation for seat in campaign.seats] == [1, 2, 3]
    assert sorted(each.user_id for each in (*campaign.seats, *campaign.followers)) == [1, 2, 3, 4]


async def test_a_civilization_goes_to_the_first_who_asks_and_is_freed_when_they_leave(club):
    campaign = await club.open_lobby()
    await club.lobby.join(campaign.id, club.ana, FIRST)
    with pytest.raises(CampaignError, match="Ana chose"):
        await club.lobby.join(campaign.id, club.ben, FIRST)
    assert await club.ledger.of_user(club.ben.id) == []
    await club.lobby.leave(campaign.id, club.ana)
    assert (await club.lobby.join(campaign.id, club.ben, FIRST)).seats[0].civilization == FIRST


async def test_choices_can_be_changed_one_at_a_time_and_are_what_the_game_starts_with(club):
    campaign = await club.open_lobby(1)
    await club.lobby.join(campaign.id, club.ben, FIRST, "hills")
    await club.lobby.join(campaign.id, club.ben, SECOND)
    with pytest.raises(SetupError, match="no biome"):
        await club.lobby.join(campaign.id, club.ben, biome="moon")
    await club.lobby.start(campaign.id, club.ana)
    view = (await club.desk.sit(campaign.id, club.ben.id)).view
    assert (view.nation.civilization, view.nation.biome, len(view.standings)) == (SECOND, "hills", 4)


async def test_somebody_who_joins_while_the_world_is_being_made_gets_their_choice(club):
    campaign = await club.open_lobby(1)
    with club.workers.holding(jobs.make_world) as making:
        starting = asyncio.create_task(club.lobby.start(campaign.id, club.ana))
        await making.wait()
        await club.lobby.join(campaign.id, club.ben, SECOND, "desert")
    await starting
    nation = (await club.desk.sit(campaign.id, club.ben.id)).view.nation
    assert (nation.civilization, nation.biome) == (SECOND, "desert")


async def test_a_campaign_starts_once_and_only_with_a_player(club):
    campaign = await club.open_lobby()
    with pytest.raises(CampaignError, match="Nobody has joined"):
        await club.lobby.start(campaign.id, club.ana)
    await club.lobby.join(campaign.id, club.ben)
    starts = [club.lobby.start(campaign.id, club.ana) for _ in range(2)]
    assert len(refusals(await asyncio.gather(*starts, return_exceptions=True))) == 1
    with pytest.raises(CampaignError, match="already started"):
        await club.lobby.join(campaign.id, club.cleo)
    await club.settled(campaign)
    assert club.courier.gazettes == [1]


async def test_the_secret_is_committed_to_at_the_start_and_revealed_only_at_the_end(club):
    running = await club.begin()
    assert running.revealed_secret == ""
    assert running.secret.hex() not in repr(running)
    ended = await club.settled(await club.lobby.end(running.id, club.ana, running.revision))
    assert sha256(bytes.fromhex(ended.revealed_secret)).hexdigest() == running.commitment
    assert ended.revealed_secret in "".join(club.courier.notices)


def test_no_two_secrets_are_alike():
    assert len({lobby.draw_secret() for _ in range(100)}) == 100


async def test_an_end_confirmed_after_the_turn_has_passed_is_refused(club):
    campaign = await club.begin()
    await club.pass_deadline(campaign)
    with pytest.raises(TurnPassedError):
        await club.lobby.end(campaign.id, club.ana, campaign.revision)


async def test_a_player_who_leaves_is_no_longer_waited_for_or_let_in(club):
    campaign = await club.ready(await club.begin(early=True), club.ana)
    with pytest.raises(CampaignError, match="already started"):
        await club.lobby.leave(campaign.id, club.ben)
    await club.seating.leave(campaign.id, club.ben)
    assert (await club.settled(campaign)).turn == 2
    with pytest.raises(NotSeatedError):
        await club.desk.sit(campaign.id, club.ben.id)


async def test_a_campaign_that_everyone_has_left_pauses(club):
    campaign = await club.begin(1, early=True)
    await club.seating.leave(campaign.id, club.ana)
    club.clock.advance(days=9)
    campaign = await club.settled(campaign)
    assert (campaign.pause, campaign.turn) == (Pause.DESERTED, 1)


async def test_solo_games_start_at_once_resolve_on_ready_survive_a_restart_and_post_nothing(club):
    first = await club.lobby.start_solo(club.ana, Options(nations=2, turns=2), Entrant(FIRST))
    second = await club.lobby.start_solo(club.ana, Options(nations=2, ruleset="realms"))
    first = await club.turns.finished(await club.ready(first, club.ana))
    await club.stop()
    club.clock.advance(days=99)
    await club.start()
    assert [(game.id, game.turn) for game in await club.ledger.of_user(club.ana.id)] == [(second.id, 1), (first.id, 2)]
    assert (await club.turns.finished(await club.ready(first, club.ana))).phase is Phase.ENDED
    assert (await club.desk.sit(first.id, club.ana.id)).view.victory
    await club.settled(first)
    assert club.courier.sent == []


async def test_manage_server_gives_no_power_over_a_solo_game(club):
    solo = await club.lobby.start_solo(club.ana, Options(nations=2))
    with pytest.raises(CampaignError, match="host"):
        await club.lobby.end(solo.id, Person(9, "Mod", manages_server=True), solo.revision)


async def test_a_command_is_for_the_game_last_opened_in_its_channel(club):
    async def meant(channel):
        return (await club.ledger.meant_by(club.ana.id, channel)).id

    async def open_in(game, channel):
        await club.desk.mark_seen(await club.desk.sit(game.id, club.ana.id), channel)

    with pytest.raises(NotSeatedError, match="/solo"):
        await meant(1)
    campaign, solo = await club.begin(channel=1), await club.lobby.start_solo(club.ana, Options(nations=2))
    await open_in(solo, 2)
    assert [await meant(1), await meant(2), await meant(3)] == [campaign.id, solo.id, solo.id]
    await open_in(solo, 1)
    assert await meant(1) == solo.id
    await open_in(campaign, 1)
    assert await meant(1) == campaign.id
    await open_in(solo, 1)
    await club.lobby.give_up(solo.id, club.ana)
    assert await meant(1) == campaign.id
