"""Finds campaigns, and is the one way to change them."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.clock import Alarm, Clock
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.errors import CampaignError, NotSeatedError
from hegemon_bot.campaigns.limits import Limits
from hegemon_bot.campaigns.log_context import take_in_hand
from hegemon_bot.storage import campaigns, games, notices, posts
from hegemon_bot.storage.database import Database
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.posts import PostKind


@dataclass
class Change:
    """A transaction that holds one campaign's lock. `campaign` follows what is written through `update`."""

    connection: AsyncConnection
    campaign: Campaign
    now: datetime
    wakes: bool = False
    seals: bool = False

    async def update(self, **columns: object) -> None:
        await campaigns.change(self.connection, self.campaign.id, **columns)
        await self.reload()
        self.wakes = True

    async def reload(self) -> None:
        self.campaign = _found(await campaigns.get(self.connection, self.campaign.id))

    async def post(
        self,
        kind: PostKind,
        text: str = "",
        *,
        calls_host: bool = False,
        subject: int | None = None,
        mentions: Iterable[int] = (),
    ) -> None:
        """It is sent only if the transaction commits."""
        await posts.queue(
            self.connection,
            self.campaign,
            kind,
            self.now,
            text,
            calls_host=calls_host,
            subject=subject,
            mentions=mentions,
        )
        self.wakes = True

    async def announce(self, text: str, *, calls_host: bool = False, mentions: Iterable[int] = ()) -> None:
        """In the channel, and in the campaign's log."""
        await notices.add(self.connection, self.campaign, self.now, text)
        await self.post(PostKind.NOTICE, text, calls_host=calls_host, mentions=mentions)
        await self.post(PostKind.CARD)


class Ledger:
    def __init__(self, database: Database, clock: Clock, alarm: Alarm) -> None:
        self.database = database
        self.clock = clock
        self.alarm = alarm
        self.limits = Limits()
        self.serves: Serves = lambda _: False
        """Set by whoever keeps time. Work that is made here for any other guild wakes the process that has it."""
        self.on_seal: Callable[[Campaign], None] = lambda _: None
        """Set by whoever resolves turns. It is given each campaign that was sealed here, once that is committed."""
        database.on_nudge = self._on_nudge

    def _on_nudge(self, guild_id: int | None) -> None:
        if guild_id is None or self.serves(guild_id):
            self.alarm.ring()

    async def get(self, campaign_id: int) -> Campaign:
        async with self.database.read() as connection:
            return _found(await campaigns.get(connection, campaign_id))

    async def in_channel(self, channel_id: int) -> Campaign:
        """The channel's unfinished campaign, or else the last that was played there."""
        async with self.database.read() as connection:
            campaign = await campaigns.latest_in(connection, channel_id)
        if campaign is None:
            raise CampaignError("There is no campaign in this channel. /campaign new makes one.")
        return take_in_hand(campaign)

    async def in_server(self, guild_id: int) -> list[Campaign]:
        """Its unfinished campaigns, the oldest first."""
        async with self.database.read() as connection:
            return await campaigns.unfinished_in(connection, guild_id)

    async def of_user(self, user_id: int) -> list[Campaign]:
        """Every campaign and solo game in which they have a seat, ended or not, the last opened first."""
        async with self.database.read() as connection:
            found = await campaigns.of_user(connection, user_id)
        visits = {campaign.id: seat.visit for campaign in found if (seat := campaign.seat_of(user_id))}
        return sorted(found, key=lambda campaign: (visits[campaign.id], campaign.id), reverse=True)

    async def lineage(self, campaign: Campaign) -> list[int]:
        """The revisions that were not rolled back, one for each turn and oldest first."""
        async with self.database.read() as connection:
            return await games.lineage(connection, campaign.id, campaign.revision)

    async def meant_by(self, user_id: int, channel_id: int | None) -> Campaign:
        """The game that a command typed in this channel is for.

        That is the one last opened among those which belong to the channel or were opened in it, or failing that
        among all the person's games. Games under way go before lobbies, and lobbies before games that have ended.
        Each new turn of the channel's campaign, and its end, make it the only one that its players have opened there.
        """
        theirs = [game for game in await self.of_user(user_id) if game.revision or game.phase is Phase.LOBBY]
        if not theirs:
            await self._refuse_stranger(user_id, channel_id)

        def distance(game: Campaign) -> tuple[bool, bool, bool]:
            seat = game.seat_of(user_id)
            here = channel_id in (game.channel_id, seat and seat.visited_in)
            return not here, game.phase is Phase.ENDED, game.phase is Phase.LOBBY

        return min(theirs, key=distance)

    async def _refuse_stranger(self, user_id: int, channel_id: int | None) -> NoReturn:
        async with self.database.read() as connection:
            local = await campaigns.latest_in(connection, channel_id) if channel_id else None
        if local:
            guards.refuse_latecomer(local, user_id)
        with_others = "join takes a seat here" if local and local.phase is Phase.LOBBY else "new makes one with friends"
        raise NotSeatedError(f"You are in no game. /solo starts one at once, and /campaign {with_others}.")

    async def add(self, connection: AsyncConnection, ruleset: bytes, **columns: object) -> Change:
        """Makes a lobby. Ring the alarm once the transaction is committed, if anything was posted."""
        kept = await games.keep_ruleset(connection, ruleset)
        campaign_id = await campaigns.add(connection, ruleset=kept, phase=Phase.LOBBY, **columns)
        return Change(connection, _found(await campaigns.get(connection, campaign_id)), self.clock())

    @contextlib.asynccontextmanager
    async def changing(self, campaign_id: int) -> AsyncIterator[Change]:
        """An exception undoes everything in the block."""
        async with self.database.write_campaign(campaign_id) as connection:
            change = Change(connection, _found(await campaigns.get(connection, campaign_id)), self.clock())
            yield change
            if change.wakes and (guild_id := change.campaign.guild_id) and not self.serves(guild_id):
                await self.database.nudge(connection, guild_id)
        self.committed(change)

    def committed(self, change: Change) -> None:
        """Starts the work that a change has made. `changing` calls it for its own."""
        if change.wakes:
            self.alarm.ring()
        if change.seals and change.campaign.sealed:
            self.on_seal(change.campaign)


async def require_free_channel(connection: AsyncConnection, channel_id: int) -> None:
    """A channel holds one unfinished campaign."""
    if (other := await campaigns.latest_in(connection, channel_id)) and other.phase is not Phase.ENDED:
        way_on = "Join it on its card, use" if other.phase is Phase.LOBBY else "Use"
        raise CampaignError(
            f"This channel already has a campaign, {other.name}. {way_on} another channel, or /host end this one."
        )


def _found(campaign: Campaign | None) -> Campaign:
    if campaign is None:
        raise CampaignError("That campaign no longer exists. /campaign new makes another.")
    return take_in_hand(campaign)
