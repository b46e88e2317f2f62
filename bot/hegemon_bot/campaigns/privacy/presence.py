"""Finds out who has left a server, and which servers have removed the bot.

Discord tells an unprivileged bot nothing of members, so each server's players are looked up once a day.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol

from hegemon_bot.campaigns.background import BackgroundTasks
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.privacy import departures
from hegemon_bot.storage import erasure, presence
from hegemon_bot.storage.presence import Server

ROLL_CALLS = timedelta(days=1)
KEPT_AFTER_REMOVAL = timedelta(days=30)
SECOND_TRY = timedelta(hours=1)


class Lookout(Protocol):
    """What a chat service says of its guilds. When it cannot tell, it raises."""

    @property
    def bot_id(self) -> int: ...

    def guilds(self) -> frozenset[int]:
        """Those that the bot is in, down or not, among those that this process `covers`."""

    def covers(self, guild_id: int) -> bool:
        """Whether this process would hear of the guild, and not another shard."""

    async def has_bot(self, guild_id: int) -> bool: ...

    async def has_member(self, guild_id: int, user_id: int) -> bool: ...


class Presence:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._lookout: Lookout | None = None
        self._noted: frozenset[int] | None = None
        self._tasks: BackgroundTasks[int] = BackgroundTasks()
        # One server at a time, which leaves the rate limit to gazettes.
        self._asking = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def watching(self, lookout: Lookout) -> AsyncIterator[None]:
        """Enter once the service has listed its guilds. Outside the block, nobody is taken to have left."""
        self._lookout, self._noted = lookout, None
        try:
            await self._note_guilds(lookout)
            yield
        finally:
            self._lookout = None
            await self._tasks.stop()

    async def attend(self, serves: Serves) -> datetime | None:
        if (lookout := self._lookout) is None:
            return None
        await self._note_guilds(lookout)
        now = self._ledger.clock()
        async with self._ledger.database.read() as connection:
            due, next_due = await presence.due(connection, now), await presence.next_due(connection, now)
        for server in due if self._lookout else ():
            if server.removed and _is_ours(server, lookout):
                self._tasks.start(server.guild_id, partial(self._delete, server, lookout))
            elif not server.removed and serves(server.guild_id):
                self._tasks.start(server.guild_id, partial(self._call_roll, server, lookout))
        return next_due

    async def _note_guilds(self, lookout: Lookout) -> None:
        """Comparing with what is stored also finds a removal that happened while the bot was off."""
        if (guilds := lookout.guilds()) == self._noted:
            return
        now, bot_id = self._ledger.clock(), lookout.bot_id
        async with self._ledger.database.write(bot_id) as connection:
            known = await presence.known(connection)
            ours = {each.guild_id for each in known.values() if not each.removed and _is_ours(each, lookout)}
            came = [Server(guild_id, bot_id, False, now + ROLL_CALLS) for guild_id in guilds - ours]
            went = [Server(guild_id, bot_id, True, now + KEPT_AFTER_REMOVAL) for guild_id in ours - guilds]
            await presence.put(connection, came + went)
        self._noted = guilds

    async def _delete(self, server: Server, lookout: Lookout) -> None:
        """The gateway may have been silent for long, so the service is asked once more."""
        database = self._ledger.database
        if (claimed := await self._put_off(server, SECOND_TRY)) is None or await lookout.has_bot(server.guild_id):
            return
        async with database.read() as connection:
            doomed = await erasure.server_campaigns(connection, server.guild_id)
        # One at a time, since overwriting them all would hold up every other write.
        for campaign_id in doomed:
            async with database.write_campaign(campaign_id) as connection:
                if not await presence.claim(connection, claimed, claimed.due_at):
                    return
                await erasure.erase_campaign(connection, campaign_id)
        async with database.write() as connection:
            if await presence.claim(connection, claimed, claimed.due_at):
                await erasure.erase_server(connection, server.guild_id)
        await database.wipe_log()

    async def _call_roll(self, server: Server, lookout: Lookout) -> None:
        async with self._asking:
            if (claimed := await self._put_off(server, SECOND_TRY)) is None:
                return
            unfinished = await self._ledger.in_server(server.guild_id)
            everyone = {user_id for campaign in unfinished for user_id in departures.people_of(campaign)}
            gone = {each for each in everyone if not await lookout.has_member(server.guild_id, each)}
            for campaign in unfinished:
                await self._see_off(campaign.id, gone)
            async with self._ledger.database.write(server.guild_id) as connection:
                await erasure.drop_spent_marks(connection, server.guild_id)
            await self._put_off(claimed, ROLL_CALLS)

    async def _see_off(self, campaign_id: int, gone: set[int]) -> None:
        async with self._ledger.changing(campaign_id) as change:
            await departures.see_off(change, gone, "left the server")

    async def _put_off(self, server: Server, wait: timedelta) -> Server | None:
        until = self._ledger.clock() + wait
        async with self._ledger.database.write(server.guild_id) as connection:
            claimed = await presence.claim(connection, server, until)
        self._ledger.alarm.ring()
        return server._replace(due_at=until) if claimed else None


def _is_ours(server: Server, lookout: Lookout) -> bool:
    return server.bot_id == lookout.bot_id and lookout.covers(server.guild_id)
