"""Readies a page for whoever gets it: only the files that they want, and no more bytes than Discord will take."""

import asyncio
from dataclasses import replace

import discord

from hegemon_bot.chat.pages import Attachment, Caption, Page, Part, Sound
from hegemon_bot.storage.rows.posts import Preferences
from hegemon_renderer.media import Medium
from hegemon_renderer.pictures import Picture
from hegemon_renderer.scene.look import Colours, Layer, Look
from hegemon_renderer.shrinking import shrunk

MOST_FILES = 10
USUAL_LIMIT = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES
"""For one file, where Discord states no other."""
MOST_BYTES = 25 * 2**20 - 2**16
"""For all the files of one request, which also carries the message."""


def medium_of(wishes: Preferences, layer: Layer = Layer.ALL) -> Medium:
    return Medium(Look(layer, Colours(wishes.colours)), wishes.text_only)


def limit_in(guild: discord.Guild | None) -> int:
    return guild.filesize_limit if guild else USUAL_LIMIT


def as_wished(shown: Page, wishes: Preferences) -> Page:
    """For a page that one person sees."""
    parts = (part for part in shown.parts if wishes.sound or not isinstance(part, Sound))
    return replace(shown, parts=tuple(_in_words(part) if wishes.text_only else part for part in parts))


async def within(shown: Page, limit: int) -> Page:
    """With no file over `limit` bytes. Where together they are too much, the largest give way."""
    files = sorted((part for part in shown.parts if isinstance(part, Attachment)), key=lambda file: len(file.data))
    fitted: dict[int, Part] = {id(file): _left_out(file) for file in files[MOST_FILES:]}
    room = MOST_BYTES
    for done, file in enumerate(files := files[:MOST_FILES]):
        most = min(limit, room // (len(files) - done))
        small: Attachment | None = file
        if len(file.data) > most:
            small = await asyncio.to_thread(shrunk, file, most) if isinstance(file, Picture) else None
        fitted[id(file)] = small or _left_out(file)
        room -= len(small.data) if small else 0
    return replace(shown, parts=tuple(fitted.get(id(part), part) for part in shown.parts))


def _in_words(part: Part) -> Part:
    return Caption(part.alt) if isinstance(part, Picture) else part


def _left_out(file: Attachment) -> Part:
    if isinstance(file, Picture):
        return Caption(file.alt)
    return Caption(f"{file.filename} is too large to be sent here.") if not isinstance(file, Sound) else None
