"""Posts a gazette with its ping: whole if it can be, and else as plain text."""

import logging
from dataclasses import replace

import discord
from discord import ui

from hegemon_bot.campaigns.posts.outbox import UndeliverableError
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.failures import Code, is_final
from hegemon_bot.chat.hosting.gazette import MOST_PLAIN_TEXT, Gazette
from hegemon_bot.chat.notices.roles import role_to_ping
from hegemon_bot.chat.notices.sending import channel_for, composing, fetch
from hegemon_bot.chat.page_files import limit_in, within
from hegemon_bot.chat.pages import button, clip, section
from hegemon_bot.chat.routes import COUNCIL, PING_ME
from hegemon_bot.chat.worker_jobs import political_map
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Fog
from hegemon_engine.view import View
from hegemon_renderer.media import PICTURES, Map

log = logging.getLogger(__name__)


async def send_gazette(bot: Bot, campaign: Campaign, post: Post) -> discord.Message:
    archive, channel = bot.campaigns.archive, channel_for(bot, campaign)
    await fetch(bot, campaign, post.revision)
    replay = await bot.campaigns.records.is_replay(campaign, post.revision)
    role = await role_to_ping(bot, campaign)
    pings = discord.AllowedMentions(roles=[role] if role else False)
    with composing(campaign):
        gazette = Gazette(campaign, post.revision, await archive.view(campaign, NOBODY, post.revision), None, replay)
    try:
        with composing(campaign):
            before = await _before(bot, campaign, post)
            whole = replace(gazette, events=await archive.events(campaign, NOBODY, post.revision), before=before)
            shown = await within(
                whole.page(await _map(bot, campaign, post)), limit_in(bot.get_guild(campaign.guild_id or 0))
            )
            if role:
                toggle = button("Ping me", PING_ME.id(campaign.id), emoji="🔔")
                foot = section(role.mention, toggle) if campaign.under_way else role.mention
                shown = replace(shown, parts=(*shown.parts, foot))
            view = shown.view(post.mark)
        gazette = whole
        return await channel.send(view=view, files=shown.files(), nonce=post.nonce, allowed_mentions=pings)
    except UndeliverableError:
        log.warning("The gazette of campaign %d goes as plain text, without its headlines.", campaign.id)
    except discord.HTTPException as error:
        if not is_final(error) or error.code == Code.UNKNOWN_MESSAGE:
            raise
        log.warning("The gazette of campaign %d was refused, and goes as plain text: %s", campaign.id, error)
    with composing(campaign):
        ping = f"\n{role.mention}" if role else ""
        text = clip(gazette.plain_text(), MOST_PLAIN_TEXT - len(ping)) + ping
    buttons = ui.View(timeout=None)
    buttons.add_item(
        ui.Button(label="Council", custom_id=COUNCIL.id(campaign.id), style=discord.ButtonStyle.primary, id=post.mark)
    )
    buttons.stop()
    return await channel.send(text, view=buttons, nonce=post.nonce, allowed_mentions=pings)


async def _before(bot: Bot, campaign: Campaign, post: Post) -> View | None:
    """A campaign may begin from a save, with no earlier turn on record."""
    earlier = [each for each in await bot.campaigns.ledger.lineage(campaign) if each < post.revision]
    return await bot.campaigns.archive.view(campaign, NOBODY, earlier[-1]) if earlier else None


async def _map(bot: Bot, campaign: Campaign, post: Post) -> Map | None:
    """In dark fog the public knows no land. A map that cannot be drawn must not hold up the news."""
    if campaign.fog is Fog.DARK:
        return None
    try:
        return await bot.campaigns.archive.study(
            campaign, NOBODY, political_map, PICTURES, revision=post.revision, batch=True
        )
    except Exception:
        log.exception("The gazette of campaign %d goes without its map.", campaign.id)
        return None
