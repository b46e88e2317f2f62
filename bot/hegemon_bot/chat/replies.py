"""Answers interactions, always in private, whether or not they have been acknowledged.

Discord allows 3 seconds for a first answer. `keep_alive` watches every interaction, so a handler need not count them.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import aiohttp
from discord import HTTPException, ui

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.failures import Code
from hegemon_bot.chat.page_files import as_wished, within
from hegemon_bot.chat.pages import Page, page
from hegemon_bot.storage.rows.posts import Preferences

PATIENCE = 1.5


@dataclass
class _Progress:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    responded: bool = False
    """Discord has its first answer. discord.py does not know so if the reply to that was lost."""
    thinking: bool = False
    """A placeholder is on show, and the next answer fills it."""


async def reply(interaction: Interaction, answer: Page | str) -> None:
    """A new message. A string is Markdown."""
    shown = await _readied(interaction, answer)
    progress = _progress(interaction)
    async with progress.turn:
        if not progress.responded:
            await _respond(progress, lambda: interaction.response.send_message(view=shown.view(), ephemeral=True))
        elif progress.thinking:
            await interaction.edit_original_response(view=shown.view(), attachments=shown.files())
        else:
            await interaction.followup.send(view=shown.view(), files=shown.files(), ephemeral=True)
        progress.thinking = False
        progress.answered.set()


async def show(interaction: Interaction, answer: Page | str) -> None:
    """Replaces the private message that was pressed, or this interaction's first answer. Failing both, it replies."""
    shown = await _readied(interaction, answer)
    progress = _progress(interaction)
    async with progress.turn:
        if progress.responded:
            await interaction.edit_original_response(view=shown.view(), attachments=shown.files())
        elif _is_from_private_message(interaction):
            await _respond(progress, lambda: interaction.response.edit_message(view=shown.view(), attachments=[]))
        else:
            await _respond(progress, lambda: interaction.response.send_message(view=shown.view(), ephemeral=True))
        progress.thinking = False
        progress.answered.set()


async def ask(interaction: Interaction, form: ui.Modal) -> None:
    """Opens a form. It must be the first answer, so do nothing slow before it, and it cannot answer another form."""
    progress = _progress(interaction)
    async with progress.turn:
        if not progress.responded:
            await _respond(progress, lambda: interaction.response.send_modal(form))
            progress.answered.set()
            return
    await reply(interaction, "The bot was too busy to open the form in time. Please try again.")


async def acknowledge(interaction: Interaction, *, anew: bool = False) -> None:
    """Shows at once that the bot is at work. Call it before something slow; calling it again does nothing.

    With `anew`, the answer will be a new message even if a private one was pressed.
    """
    progress = _progress(interaction)
    async with progress.turn:
        if not progress.responded:
            progress.thinking = anew or not _is_from_private_message(interaction)
            await _respond(progress, lambda: interaction.response.defer(ephemeral=True, thinking=progress.thinking))
            progress.answered.set()


async def keep_alive(interaction: Interaction) -> None:
    """Acknowledges the interaction if its handler has not answered in good time."""
    try:
        async with asyncio.timeout(PATIENCE):
            await _progress(interaction).answered.wait()
    except TimeoutError:
        await acknowledge(interaction)


async def wishes_of(interaction: Interaction) -> Preferences:
    """The presser's settings, read once."""
    if Preferences not in interaction.extras:
        interaction.extras[Preferences] = await interaction.client.campaigns.notifier.preferences(interaction.user.id)
    wishes: Preferences = interaction.extras[Preferences]
    return wishes


async def _respond(progress: _Progress, send: Callable[[], Awaitable[object]]) -> None:
    """A first answer is safe to repeat, as discord.py does after a 5xx: Discord refuses it if the last try arrived."""
    try:
        try:
            await send()
        except aiohttp.ClientConnectionError:
            await send()
    except HTTPException as error:
        if error.code != Code.ALREADY_ACKNOWLEDGED:
            raise
    progress.responded = True


async def _readied(interaction: Interaction, answer: Page | str) -> Page:
    shown = page(answer, colour=None) if isinstance(answer, str) else answer
    if not shown.files():
        return shown
    await acknowledge(interaction)
    return await within(as_wished(shown, await wishes_of(interaction)), interaction.filesize_limit)


def _is_from_private_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _progress(interaction: Interaction) -> _Progress:
    progress: _Progress = interaction.extras.setdefault(_Progress, _Progress())
    return progress
