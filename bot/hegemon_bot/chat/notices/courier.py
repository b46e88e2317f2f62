"""Carries the outbox's posts to Discord."""

import logging
from dataclasses import replace
from functools import partial

import discord

from hegemon_bot.campaigns.posts.outbox import GoneError, UndeliverableError
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.endings.posts import chronicle_post
from hegemon_bot.chat.failures import FAILURES, Code, is_final, refuses_dms
from hegemon_bot.chat.hosting.card import card
from hegemon_bot.chat.hosting.permissions import shortfall
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.modding.posts import map_post
from hegemon_bot.chat.notices import dms
from hegemon_bot.chat.notices.gazettes import send_gazette
from hegemon_bot.chat.notices.pins import Pins
from hegemon_bot.chat.notices.sending import channel_for, composing, fetch, find_marked
from hegemon_bot.chat.page_files import limit_in, within
from hegemon_bot.chat.pages import Page, page
from hegemon_bot.chat.seats.posts import correct_offers, seat_post
from hegemon_bot.chat.votes.posts import vote_post
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Direct, Post, PostKind
from hegemon_renderer.pictures import Picture

MOST_MENTIONS = 100

log = logging.getLogger(__name__)


async def _card(campaigns: Campaigns, campaign: Campaign, _: Post) -> Page:
    return await card(campaigns, campaign)


async def _notice(_: Campaigns, __: Campaign, post: Post) -> Page:
    return page(escape(post.text), colour=None)


COMPOSERS = {
    PostKind.CARD: _card,
    PostKind.NOTICE: _notice,
    PostKind.CALL: dms.bare_mention,
    PostKind.REMINDER: dms.bare_mention,
    PostKind.VOTE: vote_post,
    PostKind.SEAT: seat_post,
    PostKind.CHRONICLE: chronicle_post,
    PostKind.MAP: map_post,
}
"""Each writes a post's page, or returns None if events have overtaken it."""


class DiscordCourier:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._campaigns = bot.campaigns
        self._pins = Pins(bot)

    def serves(self, guild_id: int) -> bool:
        """Not another shard's guild, one that is down or out of hearing, or one that has removed the bot."""
        guild = self._bot.get_guild(guild_id)
        return guild is not None and not guild.unavailable and self._bot.hears(guild)

    async def find(self, campaign: Campaign, post: Post) -> int | None:
        assert post.tried_at
        return await find_marked(self._bot, channel_for(self._bot, campaign), post.mark, post.tried_at)

    async def send(self, campaign: Campaign, post: Post) -> int | None:
        try:
            if post.kind is PostKind.GAZETTE:
                return (await send_gazette(self._bot, campaign, post)).id
            if post.kind is PostKind.WITHDRAWAL:
                await correct_offers(self._bot, campaign)
                return None
            await fetch(self._bot, campaign, campaign.revision)
            with composing(campaign):
                shown = await COMPOSERS[post.kind](self._campaigns, campaign, post)
            if shown is None:
                return None
            message = await self._edit(campaign, post, shown) or await self._post(campaign, post, shown)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            if error.code == Code.UNKNOWN_MESSAGE:
                # Its nonce is that of an earlier try, which arrived and has been deleted.
                return None
            if error.code == Code.UNKNOWN_CHANNEL:
                raise GoneError("Its channel has been deleted.") from error
            raise UndeliverableError(self._reason(campaign, error)) from error
        if post.kind is PostKind.CARD:
            await self._pins.see_to(campaign, message)
        return message.id

    async def send_direct(self, campaign: Campaign, direct: Direct, *, silent: bool) -> None:
        await dms.send_direct(self._bot, campaign, direct, silent=silent)

    async def tell_host(self, campaign: Campaign, text: str) -> None:
        """One who takes no direct messages is called in the channel."""
        host, notifier = discord.Object(campaign.host_id), self._campaigns.notifier
        if not host.id:
            return
        try:
            if not (await notifier.preferences(host.id)).closed:
                direct = await self._bot.create_dm(host)
                await direct.send(view=page(f"<#{campaign.channel_id}>: {escape(text)}").view())
                return
        except FAILURES as error:
            if refuses_dms(error):
                await notifier.note_closed(host.id)
        try:
            call, pings = page(f"<@{host.id}> {escape(text)}").view(), discord.AllowedMentions(users=[host])
            await channel_for(self._bot, campaign).send(view=call, allowed_mentions=pings)
        except FAILURES as error:
            log.warning("The host of campaign %d could not be told: %s", campaign.id, error)

    async def _edit(self, campaign: Campaign, post: Post, shown: Page) -> discord.Message | None:
        """The card and each vote keep to one message. None if there is none, or somebody has deleted it."""
        message_id = campaign.card_id if post.kind is PostKind.CARD else None
        if post.kind is PostKind.VOTE and post.subject:
            message_id = (await self._campaigns.votes.get(post.subject)).message_id
        if message_id is None:
            return None
        message = channel_for(self._bot, campaign).get_partial_message(message_id)
        # discord.py leaves the client's own setting out of an edit that has no `content`.
        edit = partial(message.edit, view=shown.view(), allowed_mentions=discord.AllowedMentions.none())
        try:
            try:
                return await edit()
            except discord.HTTPException as error:
                if error.code != Code.THREAD_ARCHIVED:
                    raise
            await self._bot.http.edit_channel(message.channel.id, archived=False)
            return await edit()
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            return None

    async def _post(self, campaign: Campaign, post: Post, shown: Page) -> discord.Message:
        """A page whose pictures are refused goes without them."""
        users = list(dict.fromkeys(filter(None, (post.calls_host * campaign.host_id, *post.mentions))))[:MOST_MENTIONS]
        headed = replace(shown, parts=(" ".join(f"<@{user}>" for user in users), *shown.parts))
        headed = await within(headed, limit_in(self._bot.get_guild(campaign.guild_id or 0)))
        try:
            return await channel_for(self._bot, campaign).send(
                view=headed.view(post.mark),
                files=headed.files(),
                nonce=post.nonce,
                allowed_mentions=discord.AllowedMentions(users=[discord.Object(user) for user in users]),
            )
        except discord.HTTPException as error:
            words = tuple(part for part in shown.parts if not isinstance(part, Picture))
            if not is_final(error) or len(words) == len(shown.parts):
                raise
        return await self._post(campaign, post, replace(shown, parts=words))

    def _reason(self, campaign: Campaign, error: discord.HTTPException) -> str:
        if error.code == Code.THREAD_LOCKED:
            return "Its thread is locked: a moderator can unlock it."
        channel = self._bot.get_channel(campaign.channel_id or 0)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            held = channel.permissions_for(channel.guild.me)
            if sentence := shortfall(held, channel):
                return sentence
        return f"Discord refused it ({error.text}). Check the bot's permissions there, and the server's AutoMod rules."
