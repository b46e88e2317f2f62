"""Carries the outbox's posts to Discord."""

import contextlib
import logging
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from http import HTTPStatus

import discord
from discord import ui

from hegemon_bot.campaigns.outbox import UndeliverableError
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.endings.posts import chronicle_post
from hegemon_bot.chat.hosting.card import card
from hegemon_bot.chat.hosting.gazette import Gazette
from hegemon_bot.chat.hosting.permissions import shortfall
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, button, page, row
from hegemon_bot.chat.routes import COUNCIL
from hegemon_bot.chat.seats.posts import seat_post
from hegemon_bot.chat.studies import political_map
from hegemon_bot.chat.votes.posts import vote_post
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post, PostKind
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Fog
from hegemon_renderer.maps import Picture

CLOCK_ERROR = timedelta(minutes=2)
"""How far this machine's clock may be ahead of Discord's."""
MESSAGES_SEARCHED = 500
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
COMPOSERS = {PostKind.VOTE: vote_post, PostKind.SEAT: seat_post, PostKind.CHRONICLE: chronicle_post}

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
        places: list[discord.abc.Messageable] = [self._channel(campaign)]
        if player := _called(campaign, post):
            with _unless_passing():
                places.append(await self._bot.create_dm(player))
        for place in places:
            with contextlib.suppress(discord.Forbidden, discord.NotFound):
                async for message in place.history(after=post.tried_at - CLOCK_ERROR, limit=MESSAGES_SEARCHED):
                    if message.author == self._bot.user and post.mark in _component_ids(message):
                        return message.id
        return None

    async def send(self, campaign: Campaign, post: Post) -> int | None:
        senders = {
            PostKind.CARD: self._card,
            PostKind.GAZETTE: self._gazette,
            PostKind.NOTICE: self._notice,
            PostKind.CALL: self._call,
        }
        try:
            message = await senders.get(post.kind, self._composed)(campaign, post)
            return message.id if message else None
        except discord.HTTPException as error:
            if not _is_final(error):
                raise
            raise UndeliverableError(self._reason(campaign, error)) from error

    async def tell_host(self, campaign: Campaign, text: str) -> None:
        """One who takes no direct messages is called in the channel."""
        host = discord.Object(campaign.host_id)
        with contextlib.suppress(discord.HTTPException):
            direct = await self._bot.create_dm(host)
            await direct.send(view=page(f"<#{campaign.channel_id}>: {escape(text)}").view())
            return
        try:
            call = page(f"<@{host.id}> {escape(text)}").view()
            await self._channel(campaign).send(view=call, allowed_mentions=discord.AllowedMentions(users=[host]))
        except discord.HTTPException as error:
            log.warning("The host of campaign %d could not be told: %s", campaign.id, error)

    async def _card(self, campaign: Campaign, post: Post) -> discord.Message:
        """A card that somebody deleted is posted again."""
        await self._fetch(campaign, campaign.revision)
        with _composing(campaign):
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

    async def _composed(self, campaign: Campaign, post: Post) -> discord.Message | None:
        await self._fetch(campaign, campaign.revision)
        with _composing(campaign):
            shown = await COMPOSERS[post.kind](self._campaigns, campaign, post)
        return await self._post(campaign, post, shown) if shown else None

    async def _notice(self, campaign: Campaign, post: Post) -> discord.Message:
        return await self._post(campaign, post, page(escape(post.text), colour=None))

    async def _call(self, campaign: Campaign, post: Post) -> discord.Message:
        """One who takes no direct messages gets a bare mention in the channel."""
        if not (player := _called(campaign, post)):
            raise UndeliverableError("Its player has left.")
        council = row(button("Council", COUNCIL.id(campaign.id), discord.ButtonStyle.primary))
        with _unless_passing():
            notice = page(f"News waits in **{escape(campaign.name)}** (<#{campaign.channel_id}>).", council)
            return await (await self._bot.create_dm(player)).send(view=notice.view(post.mark), nonce=post.nonce)
        return await self._channel(campaign).send(
            view=page(f"<@{player.id}> News waits.", council, colour=None).view(post.mark),
            nonce=post.nonce,
            allowed_mentions=discord.AllowedMentions(users=[player]),
        )

    async def _gazette(self, campaign: Campaign, post: Post) -> discord.Message:
        archive = self._campaigns.archive
        await self._fetch(campaign, post.revision)
        with _composing(campaign):
            gazette = Gazette(campaign, post.revision, await archive.view(campaign, NOBODY, post.revision), None)
        try:
            with _composing(campaign):
                whole = replace(gazette, events=await archive.events(campaign, NOBODY, post.revision))
                shown = whole.page(await self._map(campaign, post))
                shown.view()
            gazette = whole
            return await self._post(campaign, post, shown)
        except UndeliverableError:
            log.warning("The gazette of campaign %d goes as plain text, without its headlines.", campaign.id)
        except discord.HTTPException as error:
            if not _is_final(error):
                raise
            log.warning("The gazette of campaign %d was refused, and goes as plain text: %s", campaign.id, error)
        with _composing(campaign):
            text = gazette.plain_text()
        buttons = ui.View(timeout=None)
        buttons.add_item(
            ui.Button(
                label="Council", custom_id=COUNCIL.id(campaign.id), style=discord.ButtonStyle.primary, id=post.mark
            )
        )
        buttons.stop()
        return await self._channel(campaign).send(text, view=buttons, nonce=post.nonce)

    async def _fetch(self, campaign: Campaign, revision: int) -> None:
        """Fills the archive's cache, so that a database that is busy is not taken for a fault in composing."""
        await self._campaigns.archive.packed_rules(campaign)
        if revision:
            await self._campaigns.archive.packed_turn(campaign, revision)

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
        users = list(dict.fromkeys([campaign.host_id] * post.calls_host + [*post.mentions]))[:100]
        called = [discord.Object(user) for user in users]
        shown = replace(shown, parts=(" ".join(f"<@{user}>" for user in users), *shown.parts))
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


@contextlib.contextmanager
def _composing(campaign: Campaign) -> Iterator[None]:
    """What cannot be put into words now never will be, however often it is tried."""
    try:
        yield
    except Exception as error:
        log.exception("A post of campaign %d could not be composed.", campaign.id)
        raise UndeliverableError(
            "The bot failed to write it: whoever runs the bot has the cause in its log."
        ) from error


@contextlib.contextmanager
def _unless_passing() -> Iterator[None]:
    """Suppresses a refusal that would be made again."""
    try:
        yield
    except discord.HTTPException as error:
        if not _is_final(error):
            raise


def _called(campaign: Campaign, post: Post) -> discord.Object | None:
    return next((discord.Object(seat.user_id) for seat in campaign.seats if seat.nation == post.nation), None)


def _component_ids(message: discord.Message) -> list[int | None]:
    """A page's mark is on its card, and a plain message's on its button."""
    rows = (each.children if isinstance(each, discord.ActionRow) else [each] for each in message.components)
    return [getattr(component, "id", None) for components in rows for component in components]


def _is_final(error: discord.HTTPException) -> bool:
    """Discord refused the request itself, and would again."""
    passing = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status not in passing
