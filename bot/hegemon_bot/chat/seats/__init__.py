"""Watching, substitutes, latecomers, days away, and lent and shared seats."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.seats import covering, following, joining, replacing  # noqa: F401 - they add commands and routes

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = ()
