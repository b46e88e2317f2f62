"""Keeps the table's players and public messages in a directory, so that a restart finds the chat as it was."""

import asyncio
import logging
from pathlib import Path
from typing import TypeVar

import msgspec
from discord import Permissions

from hegemon_bot.localtable.directory import BOT_RANK
from hegemon_bot.localtable.entities import Guild, Role
from hegemon_bot.localtable.messages import Message, Messages
from hegemon_engine.saves.encoding import NewerFormatError, SaveError, pack, unpack

MAX_MESSAGES = 500
MAX_BYTES = 100 * 2**20

T = TypeVar("T")
log = logging.getLogger(__name__)


class KeptRole(msgspec.Struct):
    id: int
    name: str
    mentionable: bool
    holders: list[int]


class Archive:
    """One file names the players, one the roles that the bot made, and one more holds each message and its files."""

    def __init__(self, folder: Path, messages: Messages, guild: Guild) -> None:
        self.guild = guild
        self.folder = folder
        self.messages = messages
        self.directory = messages.directory
        self._saved: dict[str, object] = {}
        self._closing = False

    def restore(self) -> None:
        """A damaged file is skipped with a warning: it costs its own message and nothing else.

        One from a newer release raises `NewerFormatError`, so that nothing is written over it.
        """
        self.folder.mkdir(parents=True, exist_ok=True)
        for name in self._read(self.folder / "players.kept", list[str]) or ():
            self.directory.dms(self.directory.seat(self.guild, name))
        for kept in self._read(self.folder / "roles.kept", list[KeptRole]) or ():
            role = self.directory.put_role(self.guild, Role(kept.id, kept.name, Permissions(), kept.mentionable))
            for user in self.guild.members:
                self.directory.set_held(self.guild, user, role, user.id in kept.holders)
        found = filter(None, (self._read(path, Message) for path in self.folder.glob("message-*.kept")))
        for message in sorted(found, key=lambda message: message.id):
            people = {message.author_id, *message.mentioned, *([message.cause.user_id] if message.cause else [])}
            if people <= self.directory.users.keys():
                self.messages.by_id[message.id] = message
                ids = self.messages.ids
                ids.last = max(ids.last, message.id, *(file.id for file in message.attachments))

    async def keep_up(self) -> None:
        """Saves after every change, and a last time after `close`."""
        async for _ in self.directory.changes.each():
            last_time = self._closing
            wanted = self._worth_keeping()
            try:
                if wanted != self._saved:
                    await asyncio.to_thread(self._write, wanted)
            except OSError as error:
                log.warning("The chat could not be saved in %s: %s", self.folder, error)
            if last_time:
                return

    def close(self) -> None:
        self._closing = True
        self.directory.changes.notify()

    def _worth_keeping(self) -> dict[str, object]:
        """Pinned messages and then the newest, as many as fit."""
        public = [each for each in self.messages.by_id.values() if not each.ephemeral and not each.loading]
        public.sort(key=lambda message: (message.pinned_at is not None, message.id), reverse=True)
        wanted: dict[str, object] = {"players.kept": [player.name for player in self.directory.players]}
        if made := [role for role in self.guild.roles.values() if 0 < role.position < BOT_RANK]:
            wanted["roles.kept"] = [self._kept(role) for role in made]
        room = MAX_BYTES
        for message in public[:MAX_MESSAGES]:
            room -= sum(len(file.data) for file in message.attachments)
            if room < 0:
                break
            wanted[f"message-{message.id}.kept"] = message
        return wanted

    def _kept(self, role: Role) -> KeptRole:
        holders = [user.id for user, held in self.guild.members.items() if role in held]
        return KeptRole(role.id, role.name, role.mentionable, holders)

    def _write(self, wanted: dict[str, object]) -> None:
        for name, value in wanted.items():
            if self._saved.get(name) != value:
                unfinished = self.folder / "unfinished"
                unfinished.write_bytes(pack(value))
                unfinished.replace(self.folder / name)
        for name in self._saved.keys() - wanted.keys():
            (self.folder / name).unlink(missing_ok=True)
        self._saved = wanted

    def _read(self, path: Path, shape: type[T]) -> T | None:
        try:
            self._saved[path.name] = value = unpack(path.read_bytes(), shape)
        except FileNotFoundError:
            return None
        except NewerFormatError:
            raise
        except SaveError as error:
            log.warning("Skipped %s, which is damaged. %s", path, error)
            return None
        return value
