"""What the chronicle, the history and the profiles share."""

from collections.abc import Callable

import discord
from discord import ui

from hegemon_bot.chat.pages import Part, button, row
from hegemon_bot.storage.rows.records import Part as Played
from hegemon_bot.storage.rows.records import Result

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaf_buttons(leaf: int, count: int, to: Callable[[int], str]) -> list[ui.Button[discord.ui.LayoutView]]:
    """Back and forth among so many, counted from 0. `to` gives a leaf's custom id."""
    if count < 2:
        return []
    return [
        button(None, to(leaf - 1), emoji="◀️", disabled=leaf == 0),
        button(f"{leaf + 1} of {count}", to(leaf), disabled=True),
        button(None, to(leaf + 1), emoji="▶️", disabled=leaf == count - 1),
    ]


def leaf_row(leaf: int, count: int, to: Callable[[int], str]) -> Part:
    return row(*leaf_buttons(leaf, count, to))


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def rating_change(result: Result) -> str:
    """As in "1,104 (+104) · came late"."""
    gain = f"{result.gain:+}".replace("-", "−") if result.gain else "±0"
    rating = f"{result.rating.points:,} ({gain})" if result.rating else "unrated"
    return rating + {Played.WHOLE: "", Played.LEFT: " · left early", Played.JOINED: " · came late"}[result.part]
