"""The commands a bot has synced, and which of them a user is offered in a channel."""

from collections.abc import Iterator
from dataclasses import dataclass

from discord import Permissions

from hegemon_bot.localtable import limits
from hegemon_bot.localtable.directory import Directory
from hegemon_bot.localtable.entities import Channel, User
from hegemon_bot.localtable.limits import GROUP, SUBCOMMAND
from hegemon_bot.localtable.wire import Json, stable_id


@dataclass(frozen=True)
class Command:
    """Something a user can run: `path` goes from the top-level command down to it."""

    path: tuple[Json, ...]

    @property
    def name(self) -> str:
        return " ".join(node["name"] for node in self.path)

    @property
    def options(self) -> dict[str, Json]:
        return {option["name"]: option for option in self.path[-1].get("options") or ()}

    def data(self, options: list[Json]) -> Json:
        """An interaction's data, with the given options nested under their group and subcommand."""
        top, *nested = self.path
        for node in reversed(nested):
            options = [{"type": node["type"], "name": node["name"], "options": options}]
        return {key: top[key] for key in ("id", "name", "type", "guild_id") if key in top} | {"options": options}


class Commands:
    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.synced: dict[int | None, list[Json]] = {}

    def sync(self, guild_id: int | None, commands: list[Json]) -> list[Json]:
        """Replaces one guild's commands, or with no guild the global ones."""
        limits.check_commands(commands)
        common = {"application_id": str(self.directory.bot.id), "version": "1"}
        common |= {"guild_id": str(guild_id)} if guild_id else {}
        self.synced[guild_id] = [
            {"type": 1, "description": ""}
            | each
            | common
            | {"id": str(stable_id("command", guild_id or 0, each["name"]))}
            for each in commands
        ]
        self.directory.changes.notify()
        return self.synced[guild_id]

    def offered(self, user: User, channel: Channel, starting: str = "") -> dict[str, Command]:
        """All, or only those under the top-level command of that name."""
        tops = self.synced.get(None, []) + (self.synced.get(channel.guild.id, []) if channel.guild else [])
        named = (top for top in tops if starting in ("", top["name"]))
        usable = (top for top in named if top["type"] == 1 and _is_offered(top, user, channel))
        return {command.name: command for top in usable for command in _runnable((top,))}


def _is_offered(top: Json, user: User, channel: Channel) -> bool:
    contexts = top.get("contexts") or ([0] if top.get("dm_permission") is False else [0, 1])
    if channel.guild is None:
        return 1 in contexts
    needed = top.get("default_member_permissions")
    # A requirement of no permissions at all is Discord's way to say "administrators only".
    required = Permissions() if needed is None else Permissions(int(needed) or Permissions.administrator.flag)
    return 0 in contexts and required <= channel.permissions(user)


def _runnable(path: tuple[Json, ...]) -> Iterator[Command]:
    children = [option for option in path[-1].get("options") or () if option["type"] in (SUBCOMMAND, GROUP)]
    if not children:
        yield Command(path)
    for child in children:
        yield from _runnable((*path, child))
