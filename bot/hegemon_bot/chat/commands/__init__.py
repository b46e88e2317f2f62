"""The players' slash commands. Importing them registers every screen of the council that they open."""

from collections.abc import Sequence
from typing import Any

from discord import app_commands

from hegemon_bot.chat.commands import playing

PLAYERS_COMMANDS: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group] = (
    playing.play,
)  # fmt: skip
