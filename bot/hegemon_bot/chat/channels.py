"""What the bot can learn of a channel.

The gateway leaves out archived threads, and private ones that the bot is not in. Of a channel that the bot cannot view,
it gives a false name and false permissions.
"""

from typing import NamedTuple

import discord
from cachetools import TTLCache

from hegemon_bot.chat.failures import FAILURES

REMEMBERED = 3600
"""Seconds."""


class _Door(NamedTuple):
    """Whoever has that permission in that channel may read what is behind it."""

    channel_id: int
    permission: str


class Channels:
    def __init__(self) -> None:
        self._doors: TTLCache[int, _Door | bool] = TTLCache(10_000, REMEMBERED)

    async def is_open_to(self, member: discord.Member, channel_id: int) -> bool:
        """A channel that is gone is open to all, and one that Discord will say nothing of to nobody."""
        guild = member.guild
        known = guild.get_channel_or_thread(channel_id)
        door = _door_of(known) if known else await self._asked(guild, channel_id)
        if isinstance(door, bool):
            return door
        channel = guild.get_channel(door.channel_id)
        return channel is None or bool(getattr(channel.permissions_for(member), door.permission))

    async def _asked(self, guild: discord.Guild, channel_id: int) -> _Door | bool:
        if (door := self._doors.get(channel_id)) is None:
            try:
                door = _door_of(await guild.fetch_channel(channel_id))
            except (discord.NotFound, discord.Forbidden) as error:
                door = isinstance(error, discord.NotFound)
            except FAILURES:
                return False
            self._doors[channel_id] = door
        return door


def name_of(guild: discord.Guild | None, channel_id: int | None) -> str | None:
    """None if it is deleted, archived or hidden from the bot."""
    channel = guild and guild.get_channel_or_thread(channel_id or 0)
    return channel.name if channel and channel.permissions_for(channel.guild.me).view_channel else None


def count_hidden(guild: discord.Guild) -> int:
    """The channels and categories that the bot cannot view."""
    return sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def _door_of(channel: discord.abc.GuildChannel | discord.Thread) -> _Door:
    """Who is in a private thread is not told to an unprivileged bot."""
    if isinstance(channel, discord.Thread):
        return _Door(channel.parent_id, "manage_threads" if channel.is_private() else "view_channel")
    return _Door(channel.id, "view_channel")
