"""The players' slash commands. Importing them registers every screen of the council that they open."""

from collections.abc import Sequence
from typing import Any

from discord import app_commands

from hegemon_bot.chat.commands import armies, city, nation, playing, rules

PLAYERS_COMMANDS: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group] = (
    playing.play,
    city.group, nation.group, nation.research_group, rules.rules,
    armies.army_group, armies.settler_group,
)  # fmt: skip
