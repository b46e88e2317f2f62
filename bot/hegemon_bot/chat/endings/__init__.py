"""Chronicles, history, profiles and leaderboards. Importing this registers their commands and buttons."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.endings import history, profiles, reading  # noqa: F401

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (
    profiles.profile,
    profiles.leaderboard,
)
