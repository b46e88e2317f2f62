"""Discord's gateway: the websocket on which a bot identifies, keeps alive, resumes and hears of events."""

import asyncio
import contextlib
import secrets
from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum

import msgspec
from aiohttp import WSMsgType, web
from discord import Intents

from hegemon_bot.localtable.directory import Directory
from hegemon_bot.localtable.entities import Guild
from hegemon_bot.localtable.wire import Json

HEARTBEAT_MS = 41_250
SESSIONS_A_DAY = 1000
ACK_DELAY = 0.25
"""In seconds. discord.py notes a heartbeat on another thread, after sending it. An ack that gets there first is timed
from the heartbeat before, and logged as "Can't keep up". Over a real network none does."""
PRIVILEGED = Intents(members=True, presences=True, message_content=True).value


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    PRESENCE = 3
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Close(IntEnum):
    UNKNOWN_ERROR = 4000
    UNKNOWN_OPCODE = 4001
    DECODE_ERROR = 4002
    NOT_AUTHENTICATED = 4003
    AUTHENTICATION_FAILED = 4004
    ALREADY_AUTHENTICATED = 4005
    INVALID_SHARD = 4010
    SHARDING_REQUIRED = 4011
    DISALLOWED_INTENTS = 4014


class Frame(msgspec.Struct):
    op: int
    d: object = None


class Identify(msgspec.Struct):
    token: str
    intents: int
    shard: tuple[int, int] = (0, 1)


class Resume(msgspec.Struct):
    token: str
    session_id: str
    seq: int | None


class Line:
    """One websocket. Frames and the closing code leave in the order they were given."""

    def __init__(self) -> None:
        self.outgoing: asyncio.Queue[Json | Close] = asyncio.Queue()
        self.session: Session | None = None

    def send(self, frame: Json | Close) -> None:
        self.outgoing.put_nowait(frame)

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            while not isinstance(frame := await self.outgoing.get(), Close):
                await socket.send_json(frame)
            await socket.close(code=frame, message=frame.name.encode())


@dataclass(eq=False)
class Session:
    """A shard's stream of events. It outlives its line, so that a bot can resume and hear what it missed."""

    shard: tuple[int, int]
    intents: int
    line: Line | None
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    backlog: deque[Json] = field(default_factory=lambda: deque(maxlen=1000))

    def serves(self, guild: Guild | None) -> bool:
        """Direct messages go to shard 0."""
        number, count = self.shard
        return number == ((guild.id >> 22) % count if guild else 0)

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.backlog.append({"op": Op.DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.line:
            self.line.send(self.backlog[-1])


class Gateway:
    def __init__(self, directory: Directory, token: str, url: str) -> None:
        self.directory = directory
        self.token = token
        self.url = url
        self.sessions: list[Session] = []
        self.sessions_left = SESSIONS_A_DAY
        """What the bot is told. Only a test lowers it."""
        directory.listeners.append(self._announce)

    def is_online(self, guild: Guild | None) -> bool:
        return any(session.line and session.serves(guild) for session in self.sessions)

    def deliver(self, guild: Guild | None, interaction: Json) -> None:
        """Gives an interaction to the newest session that serves the guild. With none, it is lost."""
        for session in reversed(self.sessions):
            if session.serves(guild):
                session.dispatch("INTERACTION_CREATE", interaction)
                return

    def drop(self, *, resumable: bool = True, code: Close = Close.UNKNOWN_ERROR) -> None:
        """Cuts every bot off. One that cannot resume must identify again, and loses what it missed."""
        for session in self.sessions:
            if session.line:
                session.line.send(code)
                session.line = None
        if not resumable:
            self.sessions.clear()
        self.directory.changes.notify()

    async def serve(self, socket: web.WebSocketResponse) -> None:
        line = Line()
        line.send({"op": Op.HELLO, "d": {"heartbeat_interval": HEARTBEAT_MS}})
        writer = asyncio.create_task(line.write_to(socket))
        said_goodbye = False
        try:
            while (received := await socket.receive()).type is WSMsgType.TEXT:
                try:
                    self._hear(line, msgspec.json.decode(received.data, type=Frame))
                except msgspec.DecodeError:
                    line.send(Close.DECODE_ERROR)
            said_goodbye = received.type is WSMsgType.CLOSE and received.data in (1000, 1001)
            if received.type is WSMsgType.CLOSING:
                await asyncio.wait([writer], timeout=1)
        finally:
            writer.cancel()
            self._hang_up(line, said_goodbye)

    def _hang_up(self, line: Line, for_good: bool) -> None:
        if (session := line.session) and session.line is line:
            session.line = None
            if for_good:
                self.sessions.remove(session)
            self.directory.changes.notify()

    def _hear(self, line: Line, frame: Frame) -> None:
        match frame.op:
            case Op.HEARTBEAT:
                asyncio.get_running_loop().call_later(ACK_DELAY, line.send, {"op": Op.HEARTBEAT_ACK})
            case Op.IDENTIFY | Op.RESUME if line.session:
                line.send(Close.ALREADY_AUTHENTICATED)
            case Op.IDENTIFY:
                self._identify(line, msgspec.convert(frame.d, Identify))
            case Op.RESUME:
                self._resume(line, msgspec.convert(frame.d, Resume))
            case _ if line.session is None:
                line.send(Close.NOT_AUTHENTICATED)
            case Op.PRESENCE:
                pass
            case _:
                line.send(Close.UNKNOWN_OPCODE)

    def _identify(self, line: Line, hello: Identify) -> None:
        if hello.token != self.token:
            line.send(Close.AUTHENTICATION_FAILED)
        elif hello.intents & PRIVILEGED:
            line.send(Close.DISALLOWED_INTENTS)
        elif not 0 <= hello.shard[0] < hello.shard[1]:
            line.send(Close.INVALID_SHARD)
        else:
            line.session = Session(hello.shard, hello.intents, line)
            self.sessions = [old for old in self.sessions if old.line or old.shard != hello.shard] + [line.session]
            self._greet(line.session)

    def _greet(self, session: Session) -> None:
        bot = self.directory.bot
        guilds = [guild for guild in self.directory.joined if session.serves(guild)]
        ready = {
            "v": 10,
            "user": bot.payload(),
            "application": {"id": str(bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.shard,
        }
        session.dispatch("READY", ready)
        if session.intents & Intents.guilds.flag:
            for guild in guilds:
                if not guild.down:
                    session.dispatch("GUILD_CREATE", self.directory.guild_payload(guild) | {"unavailable": False})
        self.directory.changes.notify()

    def _resume(self, line: Line, request: Resume) -> None:
        session = next((session for session in self.sessions if session.id == request.session_id), None)
        heard = request.seq or 0
        if request.token != self.token:
            line.send(Close.AUTHENTICATION_FAILED)
        elif session is None or session.backlog[0]["s"] > heard + 1:
            line.send({"op": Op.INVALID_SESSION, "d": False})
        else:
            line.session, session.line = session, line
            for frame in session.backlog:
                if frame["s"] > heard:
                    line.send(frame)
            session.dispatch("RESUMED", {})
            self.directory.changes.notify()

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        for session in self.sessions:
            if session.serves(guild) and session.intents & Intents.guilds.flag:
                session.dispatch(event, data)
