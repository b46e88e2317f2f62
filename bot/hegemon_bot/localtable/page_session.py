"""One open chat page: it is kept up to date with what its player can see, and acts for them."""

import asyncio
import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from aiohttp import WSMsgType, web

from hegemon_bot.localtable.attachments import Upload
from hegemon_bot.localtable.client import Client
from hegemon_bot.localtable.entities import Channel, Guild, User
from hegemon_bot.localtable.inputs import InputError
from hegemon_bot.localtable.interactions import Interaction
from hegemon_bot.localtable.messages import Message
from hegemon_bot.localtable.wire import Json

FIRST_PLAYER = "Player 1"
MAX_PLAYERS = 64


class File(msgspec.Struct):
    filename: str
    data: bytes


Value = str | int | float | bool | File | list[str | File]


class Action(msgspec.Struct, tag_field="do", tag=str.lower):
    """What the page asks for. The answer carries the same `ref`."""

    ref: int


class Sit(Action):
    name: str


class Say(Action):
    channel: str
    text: str


class Run(Action):
    channel: str
    command: str
    values: dict[str, Value]


class Complete(Action):
    channel: str
    command: str
    values: dict[str, Value]
    focus: str


class Use(Action):
    message: str
    custom_id: str
    values: list[str] = []


class Submit(Action):
    values: dict[str, Value]


class Dismiss(Action):
    message: str


AnyAction = Sit | Say | Run | Complete | Use | Submit | Dismiss
DECODER: msgspec.json.Decoder[AnyAction] = msgspec.json.Decoder(AnyAction)


class PageSession:
    def __init__(self, socket: web.WebSocketResponse, client: Client, guild: Guild, starters: Sequence[str]) -> None:
        self.socket = socket
        self.client = client
        self.guild = guild
        self.starters = starters
        self.directory = client.messages.directory
        self.player = self.directory.players[0] if self.directory.players else self._seat(FIRST_PLAYER)
        self._form_opener: Interaction | None = None
        self._shown_room: Json = {}
        self._shown: dict[int, Message] = {}

    async def serve(self, player_id: str | None) -> None:
        """Runs until the page closes. It starts as the player with that id, if there is one."""
        self.player = next((each for each in self.directory.players if str(each.id) == player_id), self.player)
        tasks = {asyncio.create_task(self._keep_fresh())}
        try:
            async for received in self.socket:
                if received.type is WSMsgType.TEXT:
                    task = asyncio.create_task(self._answer(received.data))
                    tasks.add(task)
                    task.add_done_callback(tasks.discard)
        finally:
            for task in tasks:
                task.cancel()

    async def _keep_fresh(self) -> None:
        async for _ in self.directory.changes.each():
            room = self._room()
            seen = {message.id: message for message in self.client.seen_by(self.player)}
            changed = [message for message in seen.values() if self._shown.get(message.id) is not message]
            update = {
                "room": room if room != self._shown_room else None,
                "changed": [self.client.messages.payload(message) for message in changed],
                "gone": [str(message_id) for message_id in self._shown.keys() - seen.keys()],
            }
            self._shown_room, self._shown = room, seen
            if any(update.values()):
                await self._send(update)

    def _room(self) -> Json:
        channels = [each for each in self.directory.channels.values() if each.guild is self.guild]
        return {
            "name": self.guild.name,
            "online": self.client.interactions.gateway.is_online(self.guild),
            "starters": self.starters,
            "me": _named(self.player),
            "bot": _named(self.directory.bot),
            "players": [_named(player) for player in self.directory.players],
            "roles": [{"id": str(role.id), "name": role.name} for role in self.guild.roles.values()],
            "channels": [self._channel_entry(channel) for channel in (*channels, self.directory.dms(self.player))],
        }

    def _channel_entry(self, channel: Channel) -> Json:
        commands = [
            {"name": name, "description": command.path[-1]["description"], "options": list(command.options.values())}
            for name, command in sorted(self.client.commands.offered(self.player, channel).items())
        ]
        return _named(channel) | {"direct": channel.guild is None, "commands": commands}

    async def _answer(self, text: str) -> None:
        try:
            action = DECODER.decode(text)
        except msgspec.DecodeError as error:
            await self.socket.close(code=1007, message=str(error).encode()[:120])
            return
        try:
            interaction = self._act(action)
            result = await self._outcome(interaction) if interaction else {}
        except InputError as error:
            result = {"error": str(error)}
        await self._send(result | {"ref": action.ref})

    def _act(self, action: AnyAction) -> Interaction | None:
        client, player = self.client, self.player
        match action:
            case Run():
                return client.run(player, self._channel(action.channel), action.command, _entered(action.values))
            case Complete():
                channel = self._channel(action.channel)
                return client.complete(player, channel, action.command, _entered(action.values), action.focus)
            case Use():
                return client.use(player, _id(action.message), action.custom_id, action.values)
            case Submit():
                if self._form_opener is None:
                    raise InputError("This form has closed. Open it again.")
                return client.submit(player, self._form_opener, _entered(action.values))
            case Say():
                client.say(player, self._channel(action.channel), action.text)
            case Dismiss():
                client.dismiss(player, _id(action.message))
            case Sit():
                self.player = self._seat(action.name)
        return None

    async def _outcome(self, interaction: Interaction) -> Json:
        await self.directory.changes.until(lambda: interaction.settled)
        if interaction.too_late:
            return {"error": "This interaction failed" if interaction.source_id else "The application did not respond"}
        if interaction.form:
            self._form_opener = interaction
        return {"form": interaction.form, "suggestions": interaction.suggestions}

    def _seat(self, name: str) -> User:
        """The player of that name, who joins if new. Everyone at the table may manage it."""
        name = " ".join(name.split())
        if not 1 <= len(name) <= 32 or not name.isprintable():
            raise InputError("A name needs 1 to 32 visible characters.")
        names = {player.name.casefold() for player in self.directory.players}
        if name.casefold() not in names and len(names) >= MAX_PLAYERS:
            raise InputError(f"The table is full: it seats {MAX_PLAYERS} players.")
        return self.directory.seat(self.guild, name)

    def _channel(self, channel_id: str) -> Channel:
        if (channel := self.directory.channels.get(_id(channel_id))) is None:
            raise InputError("That channel is gone.")
        return channel

    async def _send(self, data: Json) -> None:
        with contextlib.suppress(ConnectionError):
            await self.socket.send_json(data)


def _id(text: str) -> int:
    if not text.isdecimal() or len(text) > 20:
        raise InputError("That is not an id.")
    return int(text)


def _named(thing: User | Channel) -> Json:
    return {"id": str(thing.id), "name": thing.name}


def _entered(values: Mapping[str, Value]) -> dict[str, Any]:
    def plain(value: Value) -> object:
        if isinstance(value, list):
            return [plain(each) for each in value]
        return Upload(value.filename, value.data) if isinstance(value, File) else value

    return {name: plain(value) for name, value in values.items()}
