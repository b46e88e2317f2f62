"""Rollbacks, exports, imports and named saves. Importing this registers their commands and buttons."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.saves import exporting, importing, rollbacks, solo_saves

__all__ = ["COMMANDS", "exporting", "rollbacks", "solo_saves"]

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (importing.import_solo,)
