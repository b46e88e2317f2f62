"""What all posting shares. Each message has its post's mark as the numeric id of a component."""

import contextlib
import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

import discord
from sqlalchemy.exc import OperationalError

from hegemon_bot.campaigns.posts.outbox import UndeliverableError
from hegemon_bot.chat.client import Bot
from hegemon_bot.storage.rows.campaigns import Campaign

CLOCK_ERROR = timedelta(minutes=2)
"""How far this machine's clock may be ahead of Discord's."""
MESSAGES_SEARCHED = 500

log = logging.getLogger(__name__)


def channel_for(bot: Bot, campaign: Campaign) -> discord.PartialMessageable:
    """By id, because an archived thread is not in the cache."""
    assert campaign.channel_id
    return bot.get_partial_messageable(campaign.channel_id, guild_id=campaign.guild_id)


async def find_marked(bot: Bot, place: discord.abc.Messageable, mark: int, tried_at: datetime) -> int | None:
    with contextlib.suppress(discord.Forbidden, discord.NotFound):
        async for message in place.history(after=tried_at - CLOCK_ERROR, limit=MESSAGES_SEARCHED):
            if message.author == bot.user and mark in _component_ids(message):
                return message.id
    return None


async def fetch(bot: Bot, campaign: Campaign, revision: int) -> None:
    """Fills the archive's cache, so that a database that is busy is not taken for a fault in composing."""
    await bot.campaigns.archive.packed_rules(campaign)
    if revision:
        await bot.campaigns.archive.packed_turn(campaign, revision)


@contextlib.contextmanager
def composing(campaign: Campaign) -> Iterator[None]:
    """What cannot be put into words now never will be, however often it is tried, unless the database is away."""
    try:
        yield
    except OperationalError:
        raise
    except Exception as error:
        log.exception("A post of campaign %d could not be composed.", campaign.id)
        raise UndeliverableError(
            "The bot failed to write it: whoever runs the bot has the cause in its log."
        ) from error


def _component_ids(message: discord.Message) -> list[int | None]:
    """A page's mark is on its card, and a plain message's on its button."""
    rows = (each.children if isinstance(each, discord.ActionRow) else [each] for each in message.components)
    return [getattr(component, "id", None) for components in rows for component in components]
