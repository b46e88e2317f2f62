"""Every REST request passes here: it is read, observed, rate-limited, failed on demand, and its refusal noted."""

import json
import math
import re
from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from http import HTTPStatus
from time import monotonic
from typing import Any

from aiohttp import BodyPartReader, web

from hegemon_bot.localtable.attachments import Upload
from hegemon_bot.localtable.rates import Allowance, RouteLimits
from hegemon_bot.localtable.wire import MAX_REQUEST_BYTES, ApiError, Json, Problem

API_PREFIX = "/api/v10"


@dataclass(frozen=True)
class Request:
    """`path` starts after /api/v10, and `parts` are its variable pieces by name."""

    method: str
    path: str
    parts: Mapping[str, str]
    query: Mapping[str, str]
    body: Any = None
    uploads: Mapping[int, Upload] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Refusal:
    method: str
    path: str
    problem: Problem
    body: Json

    def __str__(self) -> str:
        return f"{self.method} {self.path} was refused: {json.dumps(self.body)}"


@dataclass
class Fault:
    """A failure for the next requests whose method and path match; `*` in either matches anything.

    With no `status` the connection is cut instead of answered. A request that is `carried_out` takes effect first.
    """

    method: str
    path: str
    times: int = 1
    status: int | None = None
    code: int = 0
    carried_out: bool = False
    retry_after: float | None = 0.01
    """Of a 429. None makes it Cloudflare's block of the address, which names no time."""
    everywhere: bool = False

    def matches(self, request: Request) -> bool:
        return self.times > 0 and fnmatchcase(request.method, self.method) and fnmatchcase(request.path, self.path)


Handler = Callable[[Request], object]


class Traffic:
    def __init__(self, token: str, requests_per_second: int) -> None:
        self.token = token
        self.observers: list[Callable[[Request], None]] = []
        self.witnesses: list[Callable[[Request, Any], None]] = []
        """Unlike observers, they hear only of requests that took effect, and of what each was answered."""
        self.route_limits: RouteLimits | None = None
        self.throttled: Counter[str] = Counter()
        """The 429s that a "global" or a "route" limit has given."""
        self.refusals: list[Refusal] = []
        self.faults: list[Fault] = []
        self._recent: deque[float] = deque(maxlen=requests_per_second)

    async def answer(self, handler: Handler, raw: web.Request) -> web.Response:
        try:
            request = await _read(raw)
        except ApiError as error:
            return self._refuse(raw.method, raw.path.removeprefix(API_PREFIX), error)
        for observer in self.observers:
            observer(request)
        fault = next((fault for fault in self.faults if fault.matches(request)), None)
        if fault is None:
            return self._carry_out(handler, request, raw)
        fault.times -= 1
        if fault.carried_out:
            self._carry_out(handler, request, raw)
        return _failure(fault, raw)

    def _carry_out(self, handler: Handler, request: Request, raw: web.Request) -> web.Response:
        try:
            if "token" not in request.parts:
                if raw.headers.get("Authorization") != f"Bot {self.token}":
                    raise ApiError(Problem.UNAUTHORIZED)
                if wait := self._time_to_wait():
                    self.throttled["global"] += 1
                    return _rate_limited(wait, everywhere=True)
            allowance = self._allowance(request, raw)
            if allowance.wait:
                self.throttled["route"] += 1
                return _rate_limited(allowance.wait, everywhere=False)
            result = handler(request)
        except ApiError as error:
            return self._refuse(request.method, request.path, error)
        for witness in self.witnesses:
            witness(request, result)
        response = web.Response(status=204) if result is None else _json(result)
        response.headers.update(allowance.headers)
        return response

    def _allowance(self, request: Request, raw: web.Request) -> Allowance:
        if self.route_limits is None or (resource := raw.match_info.route.resource) is None:
            return Allowance({})
        return self.route_limits.take(f"{request.method} {resource.canonical}", request.parts)

    def _time_to_wait(self) -> float:
        now = monotonic()
        if len(self._recent) == self._recent.maxlen and now - self._recent[0] < 1:
            return self._recent[0] + 1 - now
        self._recent.append(now)
        return 0

    def _refuse(self, method: str, path: str, error: ApiError) -> web.Response:
        self.refusals.append(Refusal(method, path, error.problem, error.body))
        return _json(error.body, error.status)


async def _read(raw: web.Request) -> Request:
    uploads: dict[int, Upload] = {}
    try:
        if raw.content_type == "multipart/form-data":
            text, uploads = await _read_multipart(raw)
        else:
            text = await raw.read()
        body = json.loads(text) if text else None
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(Problem.TOO_LARGE) from None
    except ValueError:
        raise ApiError(Problem.INVALID_JSON) from None
    return Request(raw.method, raw.path.removeprefix(API_PREFIX), dict(raw.match_info), dict(raw.query), body, uploads)


async def _read_multipart(raw: web.Request) -> tuple[bytes, dict[int, Upload]]:
    text, uploads, size = b"{}", {}, 0
    async for part in await raw.multipart():
        if not isinstance(part, BodyPartReader):
            raise ApiError(Problem.INVALID_BODY)
        data = bytes(await part.read())
        size += len(data)
        if size > MAX_REQUEST_BYTES:
            raise ApiError(Problem.TOO_LARGE)
        if part.name == "payload_json":
            text = data
        elif numbered := re.fullmatch(r"files\[([0-9]+)\]", part.name or ""):
            uploads[int(numbered[1])] = Upload(part.filename or "unknown", data)
    return text, uploads


def _failure(fault: Fault, raw: web.Request) -> web.Response:
    if fault.status == HTTPStatus.TOO_MANY_REQUESTS and fault.retry_after is not None:
        return _rate_limited(fault.retry_after, everywhere=fault.everywhere)
    if fault.status:
        return _json({"code": fault.code, "message": HTTPStatus(fault.status).phrase}, fault.status)
    if raw.transport:
        raw.transport.close()
    return web.Response()


def _rate_limited(seconds: float, *, everywhere: bool) -> web.Response:
    response = _json({"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}, 429)
    # discord.py takes a 429 without this header for a ban, and does not try again.
    response.headers["Via"] = "1.1 local-table"
    response.headers["Retry-After"] = str(math.ceil(seconds))
    response.headers["X-RateLimit-Scope"] = "global" if everywhere else "user"
    return response


def _json(body: object, status: int = 200) -> web.Response:
    # discord.py reads JSON only under this exact content type, without a charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")
