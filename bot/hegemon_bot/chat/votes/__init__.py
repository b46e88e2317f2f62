"""Votes, and the acts of a host. Importing this registers their commands and buttons."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.votes import log, office, timing, voting  # noqa: F401

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = ()
