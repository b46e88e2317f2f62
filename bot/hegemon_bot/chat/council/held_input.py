"""Keeps what a player typed, which fits in no custom id, until they press the button that stands for it."""

import secrets
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from cachetools import LRUCache
from discord import ButtonStyle, ui

from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Sequel, Step, deed
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, button, row
from hegemon_bot.chat.routes import COUNCIL_BESIDE
from hegemon_engine.rules.changes import RefusedError

Act: TypeAlias = Callable[[Council], Awaitable[Sequel]]

_held: LRUCache[tuple[int, int], Act] = LRUCache(256)


def hold(council: Council, act: Act) -> Step:
    token = secrets.randbits(48)
    _held[council.interaction.user.id, token] = act
    return _release(token)


def ask_first(council: Council, what: str, act: Act) -> Page:
    """For something typed without sight of the turn that it would fall in. `what` is Markdown."""
    campaign = council.sitting.campaign

    async def go_ahead(council: Council) -> Sequel:
        await council.mark_seen()
        return await act(council)

    return council.page(
        f"### It is now turn {campaign.turn}\n"
        f"You typed this before seeing turn {campaign.turn} of **{escape(campaign.name)}**, so nothing is done yet.",
        what,
        row(
            council.button("Go ahead", hold(council, go_ahead), ButtonStyle.primary),
            button("See the turn first", COUNCIL_BESIDE.id(campaign.id)),
        ),
        back=None,
    )


@deed("held")
async def _release(council: Council, token: int) -> Sequel:
    """It is done once, however often it is pressed, unless all it does is open a form."""
    key = council.interaction.user.id, token
    act = _held.pop(key, None)
    if act is None:
        raise RefusedError("That is already done, or too old to do. Check /orders list, and type it again if need be.")
    if isinstance(sequel := await act(council), ui.Modal):
        _held[key] = act
    return sequel
