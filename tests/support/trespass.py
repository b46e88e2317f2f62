"""Makes the attempts in `rights`, notes all that the bot says and stores for each, and then undoes it."""

import asyncio
import contextlib
import json
import shlex
import sqlite3
from typing import NamedTuple

from discord import app_commands

from hegemon_bot.chat.app import COMMANDS
from hegemon_bot.chat.council.session import PRESS
from hegemon_bot.chat.errors import RED
from hegemon_bot.storage.tables import metadata
from tests.support.resting import rest
from tests.support.rights import TABLE
from tests.support.table import Reply

LEAVES = {
    command.qualified_name: command
    for top in COMMANDS
    for command in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    if isinstance(command, app_commands.Command)
}
LINES = [(line.strip(), rights) for rights, lines in TABLE for line in lines.splitlines() if line.strip()]
PEOPLE = ("user_id", "author_id", "proposer_id", "former_id")


class Attempt(NamedTuple):
    """A command by its name, or a custom id. `entered` are a command's options or a form's fields."""

    command: str = ""
    custom_id: str = ""
    entered: tuple[tuple[str, str], ...] | None = None
    chosen: str | None = None
    focus: str = ""
    """The option to be completed."""

    @classmethod
    def read(cls, line, facts):
        words = shlex.split(line.format_map(facts))
        entered = tuple(tuple(word.split("=", 1)) for word in words if "=" in word)
        if line.startswith("/"):
            return cls(" ".join(word for word in words if "=" not in word)[1:], entered=entered)
        step = line.startswith(">")
        custom_id = PRESS.id(facts["id"], facts["revision"], facts["seat"], 0, "home", words[1]) if step else words[0]
        return cls("", custom_id, entered if "<-" in words else None, words[-1] if "->" in words else None)

    def completions(self):
        options = LEAVES[self.command].parameters if self.command else ()
        return [self._replace(focus=option.name) for option in options if option.autocomplete]


class Outcome(NamedTuple):
    answered: bool
    """With anything but a refusal or an empty list of suggestions."""
    public: bool
    said: str
    """Every request that the bot made of Discord meanwhile, with its text files and the names of the others."""
    changes: set[str]


class Trespass:
    """From the state in which it is made, to which every attempt returns. `files` are uploads by their names."""

    def __init__(self, host, files):
        self._host, self._table, self._files = host, host.table, files
        self._reader = sqlite3.connect(host.path)
        self._standing = asyncio.all_tasks()
        self._rows, self._version = self._dump(), self._data_version()
        self._pressed = {}

    def close(self):
        self._reader.close()

    async def make(self, player, attempt):
        mark = len(self._table.requests)
        answer = await self._send(player, attempt)
        await rest(self._host, self._standing)
        requests, changed = self._table.requests[mark:], set()
        if self._data_version() != self._version:
            rows = self._dump()
            changed = changes(self._rows, rows, player.id)
            if rows != self._rows:
                await self._restore()
            self._version = self._data_version()
        for request in requests:
            if "/roles" in request.path and request.method != "GET":
                changed.add("own role" if f"/members/{player.id}/" in request.path else "roles")
        said = [json.dumps(each.body, ensure_ascii=False) for each in requests]
        files = [file for each in requests for file in each.uploads.values()]
        said += [file.data.decode() if file.filename.endswith((".txt", ".md")) else file.filename for file in files]
        page = isinstance(answer, Reply) and answer
        refused = any(each.get("accent_color") == RED for each in page.components) if page else not answer
        return Outcome(not refused, bool(page and not page.ephemeral), "\n".join(said), changed)

    async def _send(self, player, attempt):
        entered = dict(attempt.entered or ())
        if not attempt.command:
            if (place := (player.id, player.channel)) not in self._pressed or not self._pressed[place].now():
                self._pressed[place] = player.say("Something to press")
            values, fields = attempt.chosen and [attempt.chosen], attempt.entered and entered
            return await player.forge(self._pressed[place], attempt.custom_id, values=values, fields=fields)
        kinds = {"integer": int, "boolean": "True".__eq__, "user": self._table.directory.user}
        kinds["attachment"] = self._files.get
        types = {option.name: option.type.name for option in LEAVES[attempt.command].parameters}
        options = {name: kinds.get(types[name], str)(text) for name, text in entered.items() if name != attempt.focus}
        if attempt.focus:
            return await player.autocomplete(attempt.command, **options, **{attempt.focus: ""})
        return await player.command(attempt.command, **options)

    def _data_version(self):
        return self._reader.execute("PRAGMA data_version").fetchone()

    def _dump(self):
        rows = {}
        for name, table in metadata.tables.items():
            with contextlib.closing(self._reader.execute(f"SELECT * FROM {name}")) as found:
                columns = [each[0] for each in found.description]
                for row in (dict(zip(columns, each, strict=True)) for each in found):
                    rows[name, *(row[key.name] for key in table.primary_key)] = row
        return rows

    async def _restore(self):
        """Ids are not used again, so nothing that the bot has cached can be mistaken for a later game's."""
        async with self._host.campaigns.ledger.database.write() as connection:
            await connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
            now = self._dump()
            for key in now.keys() - self._rows.keys():
                where = " AND ".join(f"{column.name} = ?" for column in metadata.tables[key[0]].primary_key)
                await connection.exec_driver_sql(f"DELETE FROM {key[0]} WHERE {where}", key[1:])
            for key, row in self._rows.items():
                if now.get(key) != row:
                    marks, updates = ", ".join("?" * len(row)), ", ".join(f'"{c}" = excluded."{c}"' for c in row)
                    upsert = f"INSERT INTO {key[0]} VALUES ({marks}) ON CONFLICT DO UPDATE SET {updates}"
                    await connection.exec_driver_sql(upsert, tuple(row.values()))
        assert self._dump() == self._rows


def changes(before, after, user_id):
    """Each as "own game", "own TABLE", or for what is anybody else's "TABLE added", "TABLE removed", "TABLE.COLUMN".

    A row is somebody's own if it names them, or a nation that they held. So is all of a campaign that they have just
    made, and of a solo game of theirs that has gone.
    """
    held = {key[1:] for key, row in before.items() if key[0] == "seats" and row["user_id"] == user_id}
    whole = {
        key[1]
        for key in before.keys() ^ after.keys()
        if key[0] == "campaigns" and (before.get(key) or after[key])["host_id"] == user_id
    }

    def is_own(row):
        if people := [row[column] for column in PEOPLE if column in row]:
            return user_id in people or (row.get("campaign_id"), row.get("nation")) in held
        return (row.get("campaign_id"), row.get("nation")) in held

    found = set()
    for key in before.keys() | after.keys():
        table, old, new = key[0], before.get(key), after.get(key)
        if old == new:
            continue
        row = old or new
        if row.get("id" if table == "campaigns" else "campaign_id") in whole or (table == "rulesets" and whole):
            found.add("own game")
        elif all(map(is_own, filter(None, (old, new)))):
            found.add(f"own {table}")
        elif old and new:
            found |= {f"{table}.{column}" for column in old if old[column] != new[column]}
        else:
            found.add(f"{table} {'added' if new else 'removed'}")
    return found
