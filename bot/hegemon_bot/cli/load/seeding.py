"""Fills the table with servers and players, and the database with their campaigns as a deadline finds them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns.clock import system_clock
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.lobby.options import Options, columns_of
from hegemon_bot.campaigns.records import results
from hegemon_bot.chat.pages import button, page, row
from hegemon_bot.chat.routes import COUNCIL
from hegemon_bot.cli.load.positions import NATIONS, Game, Position
from hegemon_bot.localtable import LocalTable
from hegemon_bot.localtable.entities import Channel, User
from hegemon_bot.localtable.messages import Draft
from hegemon_bot.localtable.wire import COMPONENTS_V2
from hegemon_bot.storage import campaigns, direct_messages, games, timing
from hegemon_bot.storage.database import Database, open_database
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.rows.seats import Seat
from hegemon_bot.storage.tables.campaigns import campaigns as campaign_rows
from hegemon_bot.storage.tables.games import turns as turn_rows
from hegemon_engine.model.base import NationId
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.record import TurnRecord

SEATED, PLAYING = 5, 4
"""Of the nations, those that people hold, and those whose people gave orders. The caretaker plays the other."""
IN_A_SERVER = 2
WORLDS_KEPT = 3
"""Nothing reads older ones until the chronicle, so only a campaign about to end is given them."""


@dataclass(frozen=True)
class Hosted:
    id: int
    channel: Channel
    card_id: int
    players: list[User]
    """Those whose nations stand."""


async def host(table: LocalTable, database: Database, number: int, position: Position) -> Hosted:
    directory = table.directory
    guild = directory.guild(f"Server {number // IN_A_SERVER}")
    channel = directory.channel(guild, f"campaign-{number}")
    people = {nation: directory.user(f"Player {number}.{nation}") for nation in range(1, SEATED + 1)}
    for user in people.values():
        directory.join(guild, user)
    async with database.write() as connection:
        place = {"name": f"Campaign {number}", "guild_id": guild.id, "channel_id": channel.id}
        campaign_id = await store(connection, position, people, **place)
        layout = page(row(button("Council", COUNCIL.id(campaign_id)))).view().to_components()  # type: ignore[no-untyped-call]
        card = table.messages.send(channel, directory.bot, Draft({"components": layout, "flags": COMPONENTS_V2}))
        table.messages.pin(card)
        await campaigns.change(connection, campaign_id, card_id=card.id)
    fallen = position.game.revisions[position.turn - 1].fallen
    return Hosted(campaign_id, channel, card.id, [user for nation, user in people.items() if nation not in fallen])


async def store(connection: AsyncConnection, position: Position, people: dict[NationId, User], **place: object) -> int:
    """A daily campaign whose reminders have gone out. Its players' orders are those that the rivals gave there."""
    (game, turn), now = position, system_clock()
    campaign_id = await campaigns.add(
        connection,
        host_id=people[1].id,
        ruleset=await games.keep_ruleset(connection, game.ruleset),
        phase=Phase.RUNNING,
        revision=turn,
        turn=turn,
        secret=game.secret,
        started_at=now - timedelta(days=turn),
        opened_at=now - timedelta(days=1),
        deadline=now + timedelta(hours=12),
        **columns_of(Options(nations=NATIONS, turns=game.last_turn, schedule="every 24h")),
        **place,
    )
    kept_from = 0 if turn + WORLDS_KEPT >= len(game.revisions) else turn - WORLDS_KEPT
    past = [
        {"campaign_id": campaign_id, "revision": follows + 1, "follows": follows, "link": each.link}
        | ({"world": each.world, "record": each.record} if follows >= kept_from else {"world": b"", "record": None})
        for follows, each in enumerate(game.revisions[:turn])
    ]
    await connection.execute(insert(turn_rows), past)
    for nation, user in people.items():
        here, fallen = nation <= PLAYING, nation in game.revisions[turn - 1].fallen
        seen = {"seen": turn if here else turn - 1, "seen_before": max(0, turn - 1 - (not here))}
        seat = Seat(nation, user.id, user.name, ready=here, present=here, fallen=fallen, visit=1)
        await campaigns.add_seat(connection, campaign_id, seat)
        await campaigns.change_seat(connection, campaign_id, nation, **seen)
    await _put_orders(connection, campaign_id, position, PLAYING)
    campaign = await campaigns.get(connection, campaign_id)
    assert campaign
    await results.begin_turn(Change(connection, campaign, now))
    await direct_messages.put_plan(connection, campaign, None)
    return campaign_id


async def _put_orders(connection: AsyncConnection, campaign_id: int, position: Position, nations: int) -> None:
    record = unpack(position.game.revisions[position.turn].record or b"", TurnRecord)
    for nation, orders in record.orders.items():
        if 1 <= nation <= nations:
            await games.put_orders(connection, games.OrdersKey(campaign_id, position.turn, nation), pack(orders))


async def all_served(database: Database) -> bool:
    async with database.read() as connection:
        return all((await timing.last_served(connection, await timing.guilds(connection))).values())


async def fall_due(database: Database, now: datetime) -> None:
    async with database.write() as connection:
        await connection.execute(update(campaign_rows).values(deadline=now))


async def bytes_on_disk(game: Game) -> int:
    """What a campaign in its last turn adds to a SQLite file: its rules, every world and record, and all orders."""
    last, people = len(game.revisions) - 1, {each: User(each, f"Player {each}") for each in range(1, NATIONS + 1)}
    with TemporaryDirectory(prefix="hegemon-load-") as folder:
        async with open_database(Path(folder) / "one.db") as database, database.write() as connection:
            empty = await size(connection)
            campaign_id = await store(connection, Position(game, last), people, name="One", guild_id=1, channel_id=1)
            for turn in range(1, last + 1):
                await _put_orders(connection, campaign_id, Position(game, turn), NATIONS)
            final = game.revisions[-1]
            stored = games.StoredTurn(final.link, final.world, final.record)
            await games.add_turn(connection, campaign_id, last + 1, stored, last)
            return await size(connection) - empty


async def size(connection: AsyncConnection) -> int:
    return int(await connection.scalar(text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")))
