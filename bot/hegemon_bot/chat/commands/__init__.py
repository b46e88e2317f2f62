"""The players' slash commands. Importing them registers every screen of the council that they open."""

from collections.abc import Sequence
from typing import Any

from discord import app_commands

from hegemon_bot.chat.commands import (  # noqa: F401 - some only add to the groups of others
    armies,
    city,
    courting,
    diplomacy,
    nation,
    odds,
    orders,
    playing,
    recruiting,
    rules,
    settlers,
    spying,
    starting,
    warfare,
)

PLAYERS_COMMANDS: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group] = (
    playing.play, starting.solo, starting.show_help,
    playing.show_map, playing.look, playing.report, playing.scores, diplomacy.group, orders.group,
    city.group, nation.group, nation.research_group, rules.rules,
    armies.army_group, settlers.settler_group, odds.odds, courting.group, courting.decide,
)  # fmt: skip
