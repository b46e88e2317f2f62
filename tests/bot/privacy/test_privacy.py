"""What is deleted is gone from every table and from the file, and nothing else is."""

import contextlib
import sqlite3
from datetime import timedelta

import discord
from sqlalchemy import BigInteger

from hegemon_bot.localtable.wire import stable_id
from hegemon_bot.storage import erasure, presence, seats
from hegemon_bot.storage.database import open_database
from hegemon_bot.storage.tables import metadata
from hegemon_engine.model.game import Fog
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.games import SavedGame, verify
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.world import World
from tests.support.bot import Host, eventually

SMALL = {"nations": 2, "fog": Fog.DARK}

# A new table belongs in one of these once erasure.py deletes what it should of it, and docs/privacy.md says so.
OF_A_CAMPAIGN = {
    *("campaigns", "turns", "orders", "edicts", "dealings", "letters", "notices", "votes", "ballots"),
    *("seats", "followers", "vacancies", "insiders", "outbox", "directs", "reminder_plans"),
    *("tenures", "endings", "results", "chronicles", "awards", "saves", "petitions", "uploads"),
}
OF_A_SERVER = {"servers", "heartbeats", "names"}
OF_A_PERSON = {"preferences", "trials", "shelves"}
SHARED = {"rulesets", "deletions"}
NOBODYS_IDS = {"guild_id", "channel_id", "visited_in", "card_id", "message_id", "role_id", "bot_id"}


def test_every_table_and_every_id_is_considered():
    def hangs_from_campaigns(table):
        parents = (key.column.table for key in table.foreign_keys)
        return table.name == "campaigns" or any(map(hangs_from_campaigns, parents))

    tables = metadata.tables
    assert set(tables) == OF_A_CAMPAIGN | OF_A_SERVER | OF_A_PERSON | SHARED
    assert {name for name, table in tables.items() if hangs_from_campaigns(table)} == OF_A_CAMPAIGN
    assert all("guild_id" in tables[name].c for name in OF_A_SERVER)
    assert all("user_id" in tables[name].c for name in OF_A_PERSON)
    ids = {column.name for table in tables.values() for column in table.c if isinstance(column.type, BigInteger)}
    assert ids == {*erasure.THEIRS, *erasure.BLANKED, *NOBODYS_IDS}


def rows(host):
    with contextlib.closing(sqlite3.connect(host.path)) as database:
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in metadata.tables}


def traces(host, *sought):
    """The tables that hold any of these, and "file" if the bytes on disk do."""
    found = {name for name, held in rows(host).items() if any(str(each) in repr(held) for each in sought)}
    on_disk = b"".join(path.read_bytes() for path in host.path.parent.glob(f"{host.path.name}*"))
    forms = [str(each).encode() for each in sought] + [each.to_bytes(8) for each in sought if isinstance(each, int)]
    return found | ({"file"} if any(form in on_disk for form in forms) else set())


async def verdicts(host, campaign):
    archive = host.campaigns.archive
    stored = [await archive.packed_turn(campaign, each + 1) for each in range(campaign.revision)]
    first, last = (unpack(stored[each].world, World) for each in (0, -1))
    records = [unpack(turn.record, TurnRecord) for turn in stored[1:]]
    game = SavedGame(rules=await archive.rules(campaign), first=first, world=last, rivals={}, turns=records)
    return [verdict.outcome for verdict in verify(game)]


async def test_a_person_deletes_their_data_and_the_others_play_on(host, table):
    zeno, ben = table.user("Zenobia"), table.user("Ben")
    await host.start_campaign(zeno, ben, nations=2, fog=Fog.OPEN)
    standings = (await host.campaigns.archive.view(await host.campaign(), 0)).standings
    past, lobby = table.channel("past"), table.channel("lobby")
    await host.start_campaign(zeno.at(past), ben.at(past), **SMALL, name="")
    await zeno.at(past).press(await zeno.at(past).command("host end"), "End")
    await zeno.at(lobby).submit(await zeno.at(lobby).command("campaign new"))
    await zeno.command("diplomacy letter", nation=standings[2].name, text="Meet me in Palmyra")
    await ben.command("diplomacy letter", nation=standings[1].name, text="Gladly, neighbour")
    await host.pass_deadline()
    solo = await zeno.at(zeno.dms).command("solo", nations=2)
    await zeno.choose(settings := await zeno.command("settings"), (await zeno.command("settings")).options()[1])
    await host.all_posted()
    stuck = table.fail("POST", "/channels/*/messages", times=1000)
    zeno.user.name = "Queen (of the East)"
    await zeno.command("campaign vote", to="pause", time="2 days")
    await zeno.command("host pause")
    zeno.user.name = "Septimia"
    sought = (zeno.id, "Zenobia", "of the East", "Septimia", "Palmyra")
    expected = {"campaigns", "seats", "notices", "outbox", "letters", "votes", "ballots", "results", "preferences"}
    assert traces(host, *sought) >= expected | {"file"}

    asked = await zeno.press(settings, "Delete my data")
    for loss in ("seat in **Spring war**", "host of **Spring war** and **Zenobia’s campaign**", "your solo game"):
        assert loss in asked.text
    assert (await zeno.press(asked, "Keep my data")).text == "Nothing was deleted."
    assert traces(host, *sought) >= expected
    asked = await zeno.press(await zeno.command("profile"), "Delete my data")
    assert "is deleted" in (await zeno.press(asked, "Delete for good")).text
    assert traces(host, *sought) == set()
    assert "letters" in traces(host, "Gladly")
    assert "results" in traces(host, ben.id)

    stuck.times = 0
    host.clock.advance(minutes=5)
    await table.wait_for_message(containing="The host left the campaign. Ben now hosts Spring war.")
    await table.wait_for_message(containing="Somebody paused")
    assert "Somebody’s campaign" in (await ben.at(lobby).command("campaign status")).text
    await ben.command("host resume")
    await host.pass_deadline()
    assert await verdicts(host, await host.campaign()) == ["replayed"] * 2
    assert traces(host, *sought) == set()

    assert "no longer exists" in (await zeno.at(zeno.dms).press(solo, "End turn")).text
    history = await ben.at(past).command("campaign history")
    assert "Somebody’s campaign" in history.text
    assert "Zenobia" not in history.text

    # Neither a namesake nor a word taken for a nickname strikes out what others did.
    host.clock.advance(minutes=1)
    log = rows(host)["notices"]
    for nickname in ("paused", "Ben"):
        (vandal := table.user("Vandal")).user.name = nickname
        await vandal.press(await vandal.press(await vandal.command("settings"), "Delete my data"), "Delete for good")
    assert rows(host)["notices"] == log


async def test_deleting_is_no_way_into_an_enemys_seat(host, table):
    ana, ben, cat = (table.user(name) for name in ("Ana", "Ben", "Cat"))
    await host.start_campaign(ana, ben, cat, **SMALL | {"nations": 3})
    for player in (ben, cat):
        await player.press(await player.press(await player.command("settings"), "Delete my data"), "Delete for good")
    campaign = await host.campaign()
    async with host.campaigns.ledger.database.read() as connection:
        assert await seats.known_to(connection, campaign.id, ben.id) == {2}
    await ana.press(await ana.command("host end"), "End")
    host.clock.advance(days=1)

    async def unmarked():
        return not rows(host)["insiders"]

    await eventually(unmarked)


async def servers(host):
    async with host.campaigns.ledger.database.read() as connection:
        return await presence.known(connection)


async def removal_noted(host, channel):
    async def noted():
        return (await servers(host))[channel.guild.id].removed

    await eventually(noted)


async def test_a_server_is_deleted_thirty_days_after_a_removal_but_not_after_a_return_or_an_outage(host, table, clock):
    kicked, offline, down = (table.channel("general", guild=name) for name in ("Kicked", "Offline", "Down"))
    for channel in (table.general, kicked, offline, down):
        await host.start_campaign(table.user("Ana", channel=channel), **SMALL, name=f"{channel.guild.name} war")
    await table.user("Ana", channel=kicked).command("campaign status")

    async def deleted(channel):
        return not traces(host, channel.guild.id, channel.id, f"{channel.guild.name} war")

    with table.outage(down):
        for channel in (table.general, kicked):
            table.remove_bot(channel)
            await removal_noted(host, channel)
        clock.advance(days=1)
        await host.stop()
        table.remove_bot(offline)
        await host.start()
        clock.advance(days=28, hours=23)
        table.invite_bot()
        await table.wait_for_message(containing="grace period")
        assert not await deleted(kicked)
        clock.advance(hours=1)
        await eventually(lambda: deleted(kicked))
        assert not await deleted(offline)
        clock.advance(days=1)
        await eventually(lambda: deleted(offline))

    await table.wait_for_message(down, containing="grace period")
    await table.until(lambda: len(host.gazettes()) == 2)
    assert len(host.gazettes(down)) == 1
    await host.pass_deadline(down)
    kept = {table.general.guild.id, down.guild.id}
    assert {each.guild_id for each in (await servers(host)).values() if not each.removed} == kept
    assert {row[0] for row in rows(host)["turns"]} == {1, 4}


async def test_no_removal_is_seen_in_another_shard_or_by_another_bot(table, clock, workers, tmp_path, monkeypatch):
    async def no_pause(*_, **__):
        pass

    monkeypatch.setattr(discord.Client, "before_identify_hook", no_pause)
    bot_id, overdue = table.directory.bot.id, clock() - timedelta(days=1)
    ours, other_shards = 2 << 22, 3 << 22
    before = [
        presence.Server(ours, bot_id, False, overdue),
        presence.Server(other_shards, bot_id, False, overdue),
        presence.Server(4 << 22, bot_id + 1, False, overdue),
    ]
    table.channel("general", guild=next(name for name in "ABCDEFGH" if not (stable_id("guild", name) >> 22) % 2))
    async with open_database(tmp_path / "hegemon.db") as database, database.write() as connection:
        await presence.put(connection, before)
    async with Host(table, clock, workers, tmp_path / "hegemon.db", shard_count=2, shard_ids=[0]) as host:
        assert [each.guild_id for each in (await servers(host)).values() if each.removed] == [ours]
