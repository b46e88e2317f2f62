"""Watching, substitutes, latecomers, days away, and lent and shared seats."""

from typing import Any

from discord import app_commands

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = ()
