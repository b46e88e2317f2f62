"""Rollbacks, exports, imports and named saves. Importing this registers their commands and buttons."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.vault import exporting, importing, rolling_back, saves

__all__ = ["COMMANDS", "exporting", "rolling_back", "saves"]

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (importing.import_solo,)
