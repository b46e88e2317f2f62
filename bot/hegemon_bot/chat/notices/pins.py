"""Keeps the status card pinned while its campaign is played."""

import logging

import discord
from cachetools import LRUCache

from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.failures import FAILURES, is_final
from hegemon_bot.storage.rows.campaigns import Campaign

log = logging.getLogger(__name__)


class Pins:
    """It asks once for each card, so that it neither fights a moderator who unpins it nor gathers refusals."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._asked: LRUCache[int, bool] = LRUCache(10_000)

    async def see_to(self, campaign: Campaign, card: discord.Message) -> None:
        wanted = campaign.under_way
        if not campaign.revision or self._asked.get(card.id) == wanted:
            return
        try:
            if card.pinned != wanted:
                if not self._may_pin(card.channel.id):
                    return
                await (card.pin() if wanted else card.unpin())
        except FAILURES as error:
            log.info("The pin of campaign %d stays as it is: %s", campaign.id, error)
            if not is_final(error):
                return
        self._asked[card.id] = wanted

    def _may_pin(self, channel_id: int) -> bool:
        """Of a channel that is not in the cache, only Discord can say."""
        channel = self._bot.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            return channel.permissions_for(channel.guild.me).pin_messages
        return True
