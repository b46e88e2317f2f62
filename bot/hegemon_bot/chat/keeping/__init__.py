"""Moving a campaign, and deleting data. Importing this registers their commands and buttons."""

from typing import Any

from discord import app_commands

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = ()
