"""Carries the outbox's posts to Discord."""

import contextlib
import logging
from datetime import timedelta
from http import HTTPStatus

import discord
from discord import ui

from hegemon_bot.campaigns.outbox import UndeliverableError
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.hosting.card import card
from hegemon_bot.chat.hosting.drawing import political_map
from hegemon_bot.chat.hosting.gazette import Gazette
from hegemon_bot.chat.hosting.permissions import shortfall
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, page
from hegemon_bot.chat.routes import COUNCIL
from hegemon_bot.storage.rows import Campaign, Post, PostKind
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Fog
from hegemon_renderer.maps import Picture

CLOCK_ERROR = timedelta(minutes=2)
"""How far this machine's clock may be ahead of Discord's."""
MESSAGES_SEARCHED = 500
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008

log = logging.getLogger(__name__)


class DiscordCourier:
    """Each message has its post's mark as the numeric id of a component."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._campaigns = bot.campaigns

    def serves(self, guild_id: int) -> bool:
        """Not another shard's guild, one that Discord reports as down, or one that has removed the bot."""
        guild = self._bot.get_guild(guild_id)
        return guild is not None and not guild.unavailable

    async def find(self, campaign: Campaign, post: Post) -> int | None:
        assert post.tried_at
        history = self._channel(campaign).history(after=post.tried_at - CLOCK_ERROR, limit=MESSAGES_SEARCHED)
        with contextlib.suppress(discord.Forbidden, discord.NotFound):
            async for message in history:
                if message.author == self._bot.user and post.mark in _component_ids(message):
                    return message.id
        return None

    async def send(self, campaign: Campaign, post: Post) -> int:
        senders = {PostKind.CARD: self._card, PostKind.GAZETTE: self._gazette, PostKind.NOTICE: self._notice}
        try:
            return (await senders[post.kind](campaign, post)).id
        except discord.HTTPException as error:
            if not _is_final(error):
                raise
            raise UndeliverableError(self._reason(campaign, error)) from error

    async def tell_host(self, campaign: Campaign, text: str) -> None:
        try:
            direct = await self._bot.create_dm(discord.Object(campaign.host_id))
            await direct.send(view=page(f"<#{campaign.channel_id}>: {escape(text)}").view())
        except discord.HTTPException as error:
            log.warning("The host of campaign %d could not be told: %s", campaign.id, error)

    async def _card(self, campaign: Campaign, post: Post) -> discord.Message:
        """A card that somebody deleted is posted again."""
        shown = await card(self._campaigns, campaign)
        if campaign.card_id:
            message = self._channel(campaign).get_partial_message(campaign.card_id)
            try:
                # discord.py leaves the client's own setting out of an edit that has no `content`.
                return await message.edit(view=shown.view(), allowed_mentions=discord.AllowedMentions.none())
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        return await self._post(campaign, post, shown)

    async def _notice(self, campaign: Campaign, post: Post) -> discord.Message:
        call = f"<@{campaign.host_id}> " if post.calls_host else ""
        return await self._post(campaign, post, page(call + escape(post.text), colour=None))

    async def _gazette(self, campaign: Campaign, post: Post) -> discord.Message:
        archive = self._campaigns.archive
        public = await archive.view(campaign, NOBODY, post.revision)
        gazette = Gazette(campaign, post.revision, public, await archive.events(campaign, NOBODY, post.revision))
        try:
            return await self._post(campaign, post, gazette.page(await self._map(campaign, post)))
        except discord.HTTPException as error:
            if not _is_final(error):
                raise
            log.warning("The gazette of campaign %d was refused, and goes as plain text: %s", campaign.id, error)
        buttons = ui.View(timeout=None)
        buttons.add_item(
            ui.Button(
                label="Council", custom_id=COUNCIL.id(campaign.id), style=discord.ButtonStyle.primary, id=post.mark
            )
        )
        buttons.stop()
        return await self._channel(campaign).send(gazette.plain_text(), view=buttons, nonce=post.nonce)

    async def _map(self, campaign: Campaign, post: Post) -> Picture | None:
        """In dark fog the public knows no land. A map that cannot be drawn must not hold up the news."""
        if campaign.fog is Fog.DARK:
            return None
        try:
            return await self._campaigns.archive.study(
                campaign, NOBODY, political_map, revision=post.revision, batch=True
            )
        except Exception:
            log.exception("The gazette of campaign %d goes without its map.", campaign.id)
            return None

    async def _post(self, campaign: Campaign, post: Post, shown: Page) -> discord.Message:
        called = [discord.Object(campaign.host_id)] if post.calls_host else []
        return await self._channel(campaign).send(
            view=shown.view(post.mark),
            files=shown.files(),
            nonce=post.nonce,
            allowed_mentions=discord.AllowedMentions(users=called),
        )

    def _channel(self, campaign: Campaign) -> discord.PartialMessageable:
        """By id, because an archived thread is not in the cache."""
        assert campaign.channel_id
        return self._bot.get_partial_messageable(campaign.channel_id, guild_id=campaign.guild_id)

    def _reason(self, campaign: Campaign, error: discord.HTTPException) -> str:
        if error.code == UNKNOWN_CHANNEL:
            return "Its channel has been deleted."
        channel = self._bot.get_channel(self._channel(campaign).id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            held = channel.permissions_for(channel.guild.me)
            if sentence := shortfall(held, in_thread=isinstance(channel, discord.Thread)):
                return sentence
        return f"Discord refused it ({error.text}). Check the bot's permissions there, and the server's AutoMod rules."


def _component_ids(message: discord.Message) -> list[int | None]:
    """A page's mark is on its card, and a plain message's on its button."""
    rows = (each.children if isinstance(each, discord.ActionRow) else [each] for each in message.components)
    return [getattr(component, "id", None) for components in rows for component in components]


def _is_final(error: discord.HTTPException) -> bool:
    """Discord refused the request itself, and would again."""
    passing = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status not in passing
