"""The server on 127.0.0.1: it puts the parts together and answers only to its own origin."""

import asyncio
import contextlib
import errno
import os
import secrets
import socket
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Self

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from hegemon_bot.localtable.archive import Archive
from hegemon_bot.localtable.client import Client
from hegemon_bot.localtable.commands import Commands
from hegemon_bot.localtable.directory import Directory
from hegemon_bot.localtable.gateway import Gateway
from hegemon_bot.localtable.interactions import Interactions
from hegemon_bot.localtable.messages import Messages
from hegemon_bot.localtable.page_session import PageSession
from hegemon_bot.localtable.rest import Rest
from hegemon_bot.localtable.traffic import API_PREFIX, Traffic
from hegemon_bot.localtable.waiting import Changes
from hegemon_bot.localtable.wire import MAX_REQUEST_BYTES, Clock, Snowflakes
from hegemon_engine.saves.encoding import NewerFormatError

BOT_NAME = "Hegemon"
GUILD_NAME = "Local table"
CHANNEL_NAMES = ("general", "war-room", "tavern")
PAGE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class TableError(Exception):
    """The table could not open. The message names the cause and the way out."""


class LocalTable:
    """Serves inside `async with`. Point a bot at `api_url` and `gateway_url` with `token`, and a browser at `page_url`.

    Port 0 takes any free port. `starters` are the commands that an empty channel suggests, such as "/help".
    `answer_within` is in real seconds; tokens and nonces age by `clock`.
    """

    def __init__(
        self,
        *,
        port: int = 0,
        state_dir: Path | None = None,
        starters: Sequence[str] = (),
        answer_within: float = 3,
        requests_per_second: int = 50,
        clock: Clock = lambda: datetime.now(UTC),
    ) -> None:
        self.token = secrets.token_urlsafe(48)
        self.changes = Changes()
        self.directory = Directory(self.changes, BOT_NAME)
        self.guild = self.directory.guild(GUILD_NAME)
        self.channels = [self.directory.channel(self.guild, name) for name in CHANNEL_NAMES]
        self.commands = Commands(self.directory)
        self.traffic = Traffic(self.token, requests_per_second)
        self._port = port
        self._state_dir = state_dir
        self._starters = [starter.removeprefix("/") for starter in starters]
        self._answer_within = answer_within
        self._clock = clock
        self._sockets: set[web.WebSocketResponse] = set()

    async def __aenter__(self) -> Self:
        async with contextlib.AsyncExitStack() as stack:
            listener = stack.enter_context(_listen(self._port))
            self._host = f"127.0.0.1:{listener.getsockname()[1]}"
            self._origin = f"http://{self._host}"
            self.page_url = f"{self._origin}/"
            self.api_url = self._origin + API_PREFIX
            self.gateway_url = f"ws://{self._host}/gateway"
            self.messages = Messages(self.directory, Snowflakes(self._clock), self._origin)
            self.gateway = Gateway(self.directory, self.token, self.gateway_url)
            self.interactions = Interactions(self.messages, self.gateway, self._answer_within)
            self.client = Client(self.interactions, self.commands)
            if self._state_dir:
                await stack.enter_async_context(self._archived(self._state_dir))
            runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.SockSite(runner, listener).start()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @contextlib.asynccontextmanager
    async def _archived(self, folder: Path) -> AsyncIterator[None]:
        archive = Archive(folder, self.messages, self.guild)
        try:
            archive.restore()
        except OSError as error:
            reason = f"The chat cannot be kept in {folder}: {error.strerror}. Make that a folder you can write to."
            raise TableError(reason) from error
        except NewerFormatError:
            raise TableError(f"The chat in {folder} was kept by a newer Hegemon. Upgrade Hegemon to open it.") from None
        saving = asyncio.create_task(archive.keep_up())
        try:
            yield
        finally:
            archive.close()
            await saving

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._own_origin_only], client_max_size=MAX_REQUEST_BYTES)
        for method, path, handler in Rest(self.interactions, self.commands).routes():
            app.router.add_route(method, API_PREFIX + path, partial(self.traffic.answer, handler))
        app.router.add_get("/gateway{slash:/?}", self._serve_gateway)
        app.router.add_get("/chat", self._serve_chat)
        app.router.add_get("/attachments/{id:[0-9]{1,20}}/{filename}", self._serve_attachment)
        app.router.add_get(r"/{name:([a-z]+\.(css|js|svg))?}", _serve_page)
        app.on_response_prepare.append(self._add_safety_headers)
        app.on_shutdown.append(self._close_sockets)
        return app

    @web.middleware
    async def _own_origin_only(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keeps out other sites' pages, also those whose name has been pointed at this machine."""
        if request.headers.get("Host") != self._host or request.headers.get("Origin", self._origin) != self._origin:
            raise web.HTTPForbidden(text=f"This table answers only at {self.page_url}")
        return await handler(request)

    async def _add_safety_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        policy = (
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws://{self._host}; "
            "media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "no-referrer"

    async def _serve_gateway(self, request: web.Request) -> web.StreamResponse:
        async with self._websocket(request) as websocket:
            await self.gateway.serve(websocket)
        return websocket

    async def _serve_chat(self, request: web.Request) -> web.StreamResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text=f"The chat answers only to the page at {self.page_url}")
        async with self._websocket(request) as websocket:
            await PageSession(websocket, self.client, self.guild, self._starters).serve(request.query.get("player"))
        return websocket

    async def _serve_attachment(self, request: web.Request) -> web.Response:
        posted = (file for message in reversed(self.messages.by_id.values()) for file in message.attachments)
        for file in (*self.client.files, *posted):
            if file.id == int(request.match_info["id"]):
                # Only pictures and sounds keep their type, so that no upload can run as a page or a script here.
                inert = file.width or file.content_type.startswith("audio/")
                kind = file.content_type if inert else "application/octet-stream"
                return web.Response(body=file.data, content_type=kind, headers={"Cache-Control": "max-age=86400"})
        raise web.HTTPNotFound

    @contextlib.asynccontextmanager
    async def _websocket(self, request: web.Request) -> AsyncIterator[web.WebSocketResponse]:
        websocket = web.WebSocketResponse(max_msg_size=2 * MAX_REQUEST_BYTES, compress=False, timeout=1)
        await websocket.prepare(request)
        self._sockets.add(websocket)
        try:
            yield websocket
        finally:
            self._sockets.discard(websocket)

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(websocket.close(code=WSCloseCode.GOING_AWAY) for websocket in self._sockets))


async def _serve_page(request: web.Request) -> web.Response:
    name = request.match_info["name"] or "index.html"
    file = files("hegemon_bot.localtable") / "page" / name
    if not file.is_file():
        raise web.HTTPNotFound
    kind = PAGE_TYPES[Path(name).suffix]
    return web.Response(
        body=file.read_bytes(), content_type=kind, charset="utf-8", headers={"Cache-Control": "no-cache"}
    )


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise TableError(f"There is no port {port}. Choose one from 1024 to 65535.")
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = (
            "is already in use" if error.errno == errno.EADDRINUSE else f"is closed ({os.strerror(error.errno or 0)})"
        )
        raise TableError(f"Port {port} {cause}. Choose another port, or stop the program that holds it.") from error
