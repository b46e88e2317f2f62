"""Asks Discord where the bot is, and who is still there."""

import discord

from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.failures import Code


class DiscordLookout:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    @property
    def bot_id(self) -> int:
        assert self._bot.user
        return self._bot.user.id

    def guilds(self) -> frozenset[int]:
        return frozenset(guild.id for guild in self._bot.guilds)

    def covers(self, guild_id: int) -> bool:
        bot = self._bot
        return not isinstance(bot, discord.AutoShardedClient) or (guild_id >> 22) % bot.shard_count in bot.shards

    async def has_bot(self, guild_id: int) -> bool:
        try:
            await self._bot.http.get_guild(guild_id, with_counts=False)
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_GUILD, Code.MISSING_ACCESS):
                raise
            return False
        return True

    async def has_member(self, guild_id: int, user_id: int) -> bool:
        """Only Discord's plain word that they are no member costs somebody a seat."""
        try:
            await self._bot.http.get_member(guild_id, user_id)
        except discord.NotFound as error:
            return error.code != Code.UNKNOWN_MEMBER
        return True
