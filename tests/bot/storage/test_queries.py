"""The queries that mostly the chat's tests reach, which run on SQLite alone, give the same answers on PostgreSQL."""

from datetime import timedelta

import pytest

from hegemon_bot.campaigns.lobby.options import Options, columns_of
from hegemon_bot.storage import (
    campaigns,
    dealings,
    direct_messages,
    erasure,
    games,
    gauges,
    names,
    notices,
    posts,
    presence,
    records,
    saves,
    seats,
    uploads,
    votes,
)
from hegemon_bot.storage.database import open_database
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.rows.posts import DirectKind, PostKind
from hegemon_bot.storage.rows.records import Ending, Part, Rating, Result
from hegemon_bot.storage.rows.seats import Follower, Place, Seat
from hegemon_bot.storage.rows.uploads import Upload
from hegemon_bot.storage.tables import metadata
from tests.support.bot import MONDAY_MORNING as NOW
from tests.support.postgres import on_both

GUILD, CHANNEL, ANA, BEN, CLEO = (2**62 + each for each in range(5))
LATER = NOW + timedelta(hours=1)


@pytest.fixture
async def db(address):
    async with open_database(address) as database, database.write() as connection:
        yield connection


async def a_campaign(db):
    place = {"guild_id": GUILD, "channel_id": CHANNEL, "host_id": ANA, "name": "Ana’s campaign"}
    state = {"phase": Phase.RUNNING, "revision": 2, "turn": 2, "ruleset": await games.keep_ruleset(db, b"rules")}
    terms = columns_of(Options(nations=3, turns=30, schedule="every 12h"))
    campaign_id = await campaigns.add(db, deadline=NOW, **place, **state, **terms)
    await campaigns.add_seat(db, campaign_id, Seat(1, ANA, "Ana"))
    await campaigns.add_seat(db, campaign_id, Seat(2, BEN, "Ben"))
    return await campaigns.get(db, campaign_id)


async def letters(db, at):
    for words in ("Peace?", "Please?"):
        await dealings.add_letter(db, at, sender=1, receiver=2, turn=2, text=words, delivered=True, author_id=ANA)
    [last] = await dealings.letters_between(db, at, 2, 1, range(1))
    await dealings.mark_read(db, [last.id])
    await dealings.change(db, at, 2, 1, blocked=True)
    assert (last.text, await dealings.unread(db, at, 2)) == ("Please?", {1: 1})
    assert (await dealings.letters_sent(db, at, 1, 2, 2), await dealings.blocked_by(db, at, 2)) == (2, {1})
    await dealings.clear_desk(db, at, 2)
    assert not (await dealings.get(db, at, 2, 1)).blocked


async def seating(db, at):
    await seats.follow(
        db, at, Follower(user_id=CLEO, player="Cleo", place=Place.GUEST, since=NOW, nation=1, until=LATER)
    )
    await seats.change_guest(db, at, CLEO, visit=4)
    await seats.note_petition(db, at, CLEO, LATER, declined=True)
    await seats.offer(db, at, 3, seats.Vacancy(ANA, NOW, LATER))
    await seats.add_insider(db, at, ANA, 3)
    await seats.square_insiders(db, at, 3, ())
    await names.rename(db, at, BEN, "Benjamin")
    campaign = await campaigns.get(db, at)
    assert (campaign.offered, campaign.seats[1].player, await campaigns.next_visit(db, CLEO)) == ((3,), "Benjamin", 5)
    assert (await seats.was_declined(db, at, CLEO, NOW), await seats.first_ends(db)) == (True, [(at, GUILD, LATER)])
    assert (await seats.on_offer(db, at))[3].former_id == ANA
    await seats.withdraw(db, at, 3)
    assert not await seats.on_offer(db, at)


async def history(db, at):
    for revision in (1, 2):
        await games.add_turn(db, at, revision, games.StoredTurn("", b"world", bytes([revision])), revision - 1)
    assert await games.lineage(db, at, 2) == [1, 2]
    placed = Result(at, ANA, "Ana", 1, Part.WHOLE, 1, True, Rating(25.1, 1 / 3))
    await records.add_ending(db, at, Ending(None, {}, None), [placed])
    await records.put_awards(db, at, {"builder": 1})
    await records.put_part(db, at, "story", "", b"once")
    assert (await records.results_in(db, GUILD), await records.feats_of(db, GUILD, ANA)) == ([placed], {"builder": 1})
    assert (await records.part(db, at, "story", ""), await records.begun_in(db, GUILD)) == (b"once", [(at, CHANNEL)])
    assert (await records.turn_records(db, at, [2]), await records.is_replay(db, at, 2)) == ([b"\2"], False)
    for name in ("Old", "New"):
        await saves.add(db, at, name=name, revision=2, turn=2, saved_at=NOW, sheets=b"")
    await saves.remove(db, at, "Old")
    await saves.drop_ending(db, at)
    assert ([each.name for each in await saves.of_game(db, at)], await records.ending(db, at)) == (["New"], None)


async def files(db, at):
    file = Upload("map", "isle.txt", b"~.~")
    await uploads.put(db, [file], campaign_id=at)
    await uploads.put_trial(db, ANA, file)
    await uploads.put_shelf(db, ANA, b"rules")
    assert (await uploads.held(db, campaign_id=at), await uploads.trial(db, ANA)) == ((file,), file)
    assert await uploads.shelf(db, ANA) == b"rules"


async def business(db, campaign):
    motion = {"motion": "resume", "question": "resume", "detail": 0, "proposer_id": ANA, "closes_at": NOW}
    vote = await votes.add(db, {CLEO: None, BEN: None, ANA: True}, campaign_id=campaign.id, revision=2, **motion)
    await votes.cast(db, vote, ANA, False)
    await votes.keep_voters(db, vote, [ANA, BEN])
    assert list((await votes.get(db, vote)).ballots.items()) == [(ANA, False), (BEN, None)]
    await votes.change(db, vote, message_id=CHANNEL)
    assert [each.message_id for each in await votes.of_turn(db, campaign, "resume")] == [CHANNEL]
    assert await votes.keep_open(db, campaign.id, LATER) == await votes.unpost(db, campaign.id) == [vote]
    assert await votes.void(db, campaign.id, "resume") == [vote]
    await direct_messages.queue(db, campaign, DirectKind.CALL, 1, ANA, LATER)
    await direct_messages.release(db, ANA, NOW)
    await posts.queue(db, campaign, PostKind.NOTICE, NOW, "Ana paused.", mentions=[BEN, ANA, CLEO])
    assert (len(await direct_messages.due(db, NOW)), await posts.readdress(db, campaign.id, NOW)) == (
        1,
        {("notice", None)},
    )
    assert (await gauges.hosted_by(db, ANA, solo=False), await gauges.held_in(db, GUILD)) == (1, 1)
    assert (await gauges.past_deadline(db, NOW), await gauges.waiting_posts(db)) == ([(GUILD, NOW)], (1, NOW))
    assert await gauges.failed(db) == 0


@on_both
async def test_all_that_a_campaign_stores_is_read_back_and_then_erased(db):
    campaign = await a_campaign(db)
    at, server = campaign.id, presence.Server(GUILD, 9, False, NOW)
    for part in (letters, seating, history, files):
        await part(db, at)
    await business(db, campaign)
    await notices.add(db, campaign, NOW, "Ana paused.")
    await names.note(db, ANA, GUILD, "Ana", NOW)
    await presence.put(db, [server])
    assert list((await presence.known(db)).values()) == await presence.due(db, NOW) == [server]
    assert [await presence.claim(db, server, LATER) for _ in range(2)] == [True, False]
    assert await presence.next_due(db, NOW) == LATER
    assert [each.id for each in await campaigns.unfinished_in(db, GUILD)] == [at]

    assert (await erasure.shared_campaigns(db, ANA), await erasure.solo_games(db, ANA)) == ([at], [])
    await erasure.strike_out(db, at, await erasure.names_of(db, [ANA]))
    await erasure.leave_mark(db, at, ANA)
    await erasure.erase_user(db, ANA)
    await erasure.drop_spent_marks(db, GUILD)
    post, [notice] = await posts.first(db, at), await notices.latest(db, at, 0, 5)
    assert (post.text, notice.text, await notices.count(db, at)) == ("Somebody paused.", "Somebody paused.", 1)
    assert (post.mentions, await seats.known_to(db, at, ANA)) == ((BEN, CLEO), {3})
    await erasure.erase_server(db, GUILD)
    assert [table.name for table in metadata.sorted_tables if (await db.execute(table.select())).first()] == []
