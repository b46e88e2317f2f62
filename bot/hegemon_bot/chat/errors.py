"""The one place where an error becomes a private reply. To refuse something, a handler raises `CampaignError`."""

import logging

import discord
from discord import app_commands

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.failures import FAILURES, has_lapsed
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_TEXT, Page, clip, page
from hegemon_bot.chat.replies import reply
from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.loading import RulesetError

REFUSALS = (CampaignError, SetupError, RulesetError)
"""Their messages are written for players. No other error's text is ever shown."""
RED = 0xC0392B
OUT_OF_DATE = "That command has changed. Reload Discord and try again."
BROKEN = "Something went wrong in the bot, and its log has the cause. Every confirmed order is safe. Please try again."

log = logging.getLogger(__name__)


def refusal(reason: str) -> Page:
    """`reason` is plain text."""
    return page(clip(escape(reason), MOST_TEXT), colour=RED)


async def explain(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError) and error.__cause__:
        error = error.__cause__
    if has_lapsed(error):
        log.warning("An answer came too late for Discord: %s", error)
        return
    if isinstance(error, REFUSALS):
        reason = str(error)
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        reason = OUT_OF_DATE
    else:
        log.error("An interaction failed.", exc_info=error)
        reason = BROKEN
    if interaction.type is not discord.InteractionType.autocomplete:
        try:
            await reply(interaction, refusal(reason))
        except FAILURES as unheard:
            log.warning("An error could not be explained: %s", unheard)
