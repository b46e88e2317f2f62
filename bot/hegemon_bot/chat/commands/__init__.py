"""The players' slash commands. Importing them registers every screen of the council that they open."""

from collections.abc import Sequence
from typing import Any

from discord import app_commands

from hegemon_bot.chat.commands import armies, city, nation, orders, playing, rules, starting

PLAYERS_COMMANDS: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group] = (
    playing.play, starting.solo, starting.show_help,
    playing.show_map, playing.look, playing.report, playing.scores, playing.diplomacy, orders.group,
    city.group, nation.group, nation.research_group, rules.rules,
    armies.army_group, armies.settler_group,
)  # fmt: skip
