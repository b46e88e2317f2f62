"""Makes the database of a format, by playing through the real bot until every table has rows."""

import contextlib
import lzma
import sqlite3
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.workers.jobs import strikes_in
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage.rows.records import Rating
from hegemon_engine import NOBODY, Fog, SavedGame, World, unpack
from tests.support.bot import Host, ManualClock
from tests.support.council import sitting_of
from tests.support.foreign import add_goods, offer_gold
from tests.support.keepsakes import facts
from tests.support.notices import settle
from tests.support.table import Upload, open_table

DAILY = "daily at 20:00 UTC"
SPRING_TURNS, RIVER_TURNS = 5, 3


async def make_database(folder):
    """Returns what the tests should find in it."""
    clock = ManualClock()
    with TemporaryDirectory() as scratch, Workers(1) as workers:
        path = Path(scratch, "hegemon.db")
        async with (
            open_table(clock=clock, requests_per_second=10_000, answer_within=120, patience=600) as table,
            Host(table, clock, workers, path) as host,
        ):
            found = {"finished": await _finish_a_game(host)}
            found |= await _play_two_campaigns(host, folder)
            found |= {"solo": await _stop_in_a_battle(host), "own": await _keep_things(host, folder)}
            found["queued"] = await _leave_a_post_unsent(host)
        (folder / "hegemon.db.xz").write_bytes(lzma.compress(_checked(path), preset=9))
    return found | {"now": clock.now.isoformat()}


def _checked(path):
    """Of a chronicle's pictures, which are large and are drawn again when missing, only the smallest is kept."""
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        pictures = "SELECT rowid FROM chronicles WHERE part != 'story' ORDER BY length(data) LIMIT -1 OFFSET 1"
        database.execute(f"DELETE FROM chronicles WHERE rowid IN ({pictures})")
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        empty = [name for name in tables if not database.execute(f"SELECT 1 FROM {name}").fetchone()]
        assert not empty, f"Nothing was stored in {empty}. Have {Path(__file__).name} do something that fills them."
        database.execute("VACUUM")
    return path.read_bytes()


async def _open(host, players, files=(), **options):
    first, channel = players[0], players[0].channel
    lobby, options = host.campaigns.lobby, Options(schedule=DAILY, **options)
    campaign = await lobby.create(Person(first.id, first.name), channel.guild.id, channel.id, options)
    for file in files:
        await first.press(await first.command("host mods", file=Upload(file.name, file.read_bytes())), "Use it")
    for player in players:
        await lobby.join(campaign.id, Person(player.id, player.name))
    await lobby.start(campaign.id, Person(first.id, first.name))
    await host.all_posted(channel)


async def _take_advice(player):
    council = await player.command("play")
    if "Accept all" in council.buttons:
        await player.press(council, "Accept all")


async def _write(player, sheet):
    await player.command("play")
    answer = await player.command("orders write", file=Upload("orders.txt", sheet.encode()))
    assert "1 order given" in answer.text, answer.text


async def _pass_a_day(host, *channels):
    before = [await host.campaign(channel) for channel in channels]
    host.clock.set(before[0].deadline)
    for campaign, channel in zip(before, channels, strict=True):
        await host.resolved(campaign, channel)


async def _view(host, player):
    return (await sitting_of(host, player)).view


async def _world(host, channel):
    return facts(unpack((await host.campaigns.archive.packed_turn(await host.campaign(channel))).world, World))


async def _finish_a_game(host):
    tavern = host.table.channel("tavern")
    ana, ben = players = [host.table.user(name, channel=tavern) for name in ("Ana", "Ben")]
    await _open(host, players, name="Old feud", nations=2, turns=3, fog=Fog.DARK)
    await _write(ana, f"ally with {(await _view(host, ana)).standings[2].name}")
    await _write(ben, f"accept {(await _view(host, ben)).standings[1].name}")
    for _ in range(3):
        await _take_advice(ana)
        await ben.command("play")
        await _pass_a_day(host, tavern)
    campaign = await host.campaign(tavern)
    ratings = {name: Rating(mu).points for name, mu in _rows(host, "SELECT player, mu FROM results")}
    public = await host.campaigns.archive.view(campaign, NOBODY)
    chronicle = next(each for each in host.table.messages(tavern) if "Rematch" in each.buttons).button("hronicle")
    return {
        "name": campaign.name,
        "winners": [public.standings[nation].name for nation in public.victory.winners],
        "ratings": ratings,
        "chronicle": chronicle["custom_id"],
        "world": await _world(host, tavern),
    }


async def _play_two_campaigns(host, folder):
    table, war_room = host.table, host.table.channel("war-room")
    ana, ben, cleo = players = [table.user(name) for name in ("Ana", "Ben", "Cleo")]
    dev = table.user("Dev", channel=war_room)
    await _open(
        host, players, [folder / "ruleset.toml", folder / "plague.wasm"], name="Spring war", nations=4, turns=30
    )
    for turn in range(1, SPRING_TURNS + 1):
        if turn == SPRING_TURNS - RIVER_TURNS + 1:
            await _open(
                host, [dev], [folder / "map.txt", folder / "hill.wat"], name="River war", ruleset="realms", nations=2
            )
        begun = turn > SPRING_TURNS - RIVER_TURNS
        for player in (*players, *[dev] * begun):
            await _take_advice(player)
        if turn == SPRING_TURNS:
            await offer_gold(ben, (await _view(host, ben)).standings[1].name, 7)
        await _pass_a_day(host, table.general, *[war_room] * begun)
    await settle(host, (await host.campaign()).deadline - timedelta(hours=1))
    await _change_seats(host, cleo)
    view = await _view(host, dev)
    await _write(dev, f'rename {view.cities[view.nation.capital].name} to "Devonport"')
    realms = {"name": "River war", "renamed": "Devonport", "world": await _world(host, war_room)}
    return {"epochs": await _leave_things_pending(host, ana, ben), "realms": realms}


async def _change_seats(host, leaver):
    table = host.table
    await leaver.press(await leaver.command("campaign leave"), "Give up my seat")
    await table.user("Eve").command("campaign watch")
    await table.user("Finn").command("campaign join", name="Latins")


async def _leave_things_pending(host, ana, ben):
    view = await _view(host, ana)
    hers, his, rival = (view.standings[nation].name for nation in (1, 2, 4))
    await _write(ana, f'rename {view.cities[view.nation.capital].name} to "Anapolis"')
    await ana.command("diplomacy letter", nation=his, text=(letter := "Meet me at the ford, by moonlight"))
    await add_goods(ana, await ana.command("diplomacy deal", nation=rival), "You get", 4321)
    await ana.command("host rename", what="nation:3", to="Sea Kings")
    await ana.press(await ana.command("host export"), "Call the vote")
    await host.all_posted()
    vote = next(each for each in reversed(host.table.messages()) if "Yes" in each.buttons)
    return {
        "name": "Spring war",
        "renamed": "Anapolis",
        "letter": {"from": hers, "text": letter},
        "sketch": {"nation": rival, "amount": "4,321"},
        "deadline": (await host.campaign()).deadline.isoformat(),
        "retitled": "Sea Kings",
        "yes": vote.button("Yes")["custom_id"],
        "council": host.gazettes()[0].button("Council")["custom_id"],
        "world": await _world(host, host.table.general),
    }


async def _stop_in_a_battle(host):
    gus = host.table.user("Gus")
    gus = gus.at(gus.dms)
    offer = await gus.command("solo", ruleset="Conqueror")
    council = await gus.press(await gus.choose(offer, "Sparta"), "Start in Sparta")
    await gus.press(council, "Accept all")
    saves = await gus.press(await gus.command("play", switch=True), "Saves")
    await gus.submit(await gus.press(saves, "Save as"), name="Dawn")
    (file,) = (await gus.press(await gus.command("play", switch=True), "Export")).files
    council = await gus.command("play")
    while "Strike at…" not in council.menus:
        for label in ("Accept all", "Accept all", "Command battles by hand"):
            council = await gus.press(council, label) if label in council.buttons else council
        council = await gus.press(council, "End turn")
    await gus.choose(council, council.options("Strike at")[-1], menu="Strike at")
    campaign = (await sitting_of(host, gus)).campaign
    assert campaign.battle
    assert campaign.strikes
    saved = {"name": "Dawn", "orders": facts(unpack(file.data, SavedGame).orders)}
    return {"save": saved, "turn": campaign.turn, "strikes": facts(strikes_in(campaign.strikes))}


async def _keep_things(host, folder):
    ben = host.table.user("Ben")
    await ben.submit(await ben.press(await ben.command("settings"), "Change"), zone="Tokyo")
    await ben.press(
        await ben.command("mods", file=Upload("plague.wasm", (folder / "plague.wasm").read_bytes())), "Use it"
    )
    await ben.command("mods", file=Upload("hill.wat", (folder / "hill.wat").read_bytes()))
    zeno = host.table.user("Zeno")
    await zeno.press(await zeno.press(await zeno.command("settings"), "Delete my data"), "Delete for good")
    return {"zone": "Tokyo"}


async def _leave_a_post_unsent(host):
    war_room = host.table.channel("war-room")
    host.table.fail("POST", f"/channels/{war_room.id}/messages", times=10**6)
    await host.table.user("Dev", channel=war_room).command("host extend", by="1h")
    await host.stop()
    ((text,),) = _rows(host, "SELECT text FROM outbox WHERE kind = 'notice'")
    return text.partition(".")[0]


def _rows(host, query):
    with contextlib.closing(sqlite3.connect(host.path)) as database:
        return database.execute(query).fetchall()
