"""Settings, reminders and pings. Importing this registers their commands and buttons."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.notices import roles, settings  # noqa: F401 - `roles` adds its command to /host

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (settings.settings,)
