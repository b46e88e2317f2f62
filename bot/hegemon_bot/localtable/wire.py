"""The vocabulary of Discord's protocol: ids, flags, component trees and errors."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from enum import Enum
from typing import Any

from discord.utils import time_snowflake

Json = dict[str, Any]
Clock = Callable[[], datetime]
Place = Sequence[str | int]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15
OBFUSCATED = 1 << 17

MAX_FILES = 10
MAX_FILE_BYTES = 20 * 2**20
MAX_REQUEST_BYTES = 25 * 2**20


def stable_id(*names: str | int) -> int:
    """The same eighteen-digit id for the same names, in every run."""
    digest = hashlib.sha256(repr(names).encode()).digest()
    return 10**17 + int.from_bytes(digest[:8]) % (8 * 10**17)


class Snowflakes:
    """Ids that carry their time of creation and always rise, even while the clock stands still."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.last = 0

    def next(self) -> int:
        self.last = max(self.last + 1, time_snowflake(self.clock()))
        return self.last


def located(components: Iterable[Json], place: Place = ("components",)) -> Iterator[tuple[Place, Json]]:
    """Every component of a tree in reading order, each with its place in the request."""
    for index, component in enumerate(components):
        here = (*place, index)
        yield here, component
        yield from located(component.get("components") or (), (*here, "components"))
        for key in ("accessory", "component"):
            if component.get(key):
                yield (*here, key), component[key]


def walk(components: Iterable[Json]) -> Iterator[Json]:
    return (component for _, component in located(components))


def media_of(component: Json) -> list[Json]:
    """The pictures or files that one component shows."""
    holders = [component, *component.get("items", ())]
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]


class Problem(Enum):
    """Discord's errors, as HTTP status, JSON code and message."""

    UNAUTHORIZED = (401, 0, "401: Unauthorized")
    UNKNOWN_ROUTE = (404, 0, "404: Not Found")
    UNKNOWN_CHANNEL = (404, 10003, "Unknown Channel")
    UNKNOWN_GUILD = (404, 10004, "Unknown Guild")
    UNKNOWN_MEMBER = (404, 10007, "Unknown Member")
    UNKNOWN_MESSAGE = (404, 10008, "Unknown Message")
    UNKNOWN_ROLE = (404, 10011, "Unknown Role")
    UNKNOWN_USER = (404, 10013, "Unknown User")
    UNKNOWN_WEBHOOK = (404, 10015, "Unknown Webhook")
    UNKNOWN_INTERACTION = (404, 10062, "Unknown interaction")
    TOO_MANY_PINS = (400, 30003, "Maximum number of pins reached (250)")
    TOO_MANY_ROLES = (400, 30005, "Maximum number of guild roles reached (250)")
    TOO_MANY_COMMANDS = (400, 30032, "Maximum number of application commands reached")
    TOO_LARGE = (413, 40005, "Request entity too large")
    ALREADY_ANSWERED = (400, 40060, "Interaction has already been acknowledged.")
    MISSING_ACCESS = (403, 50001, "Missing Access")
    NOT_THE_AUTHOR = (403, 50005, "Cannot edit a message authored by another user")
    EMPTY_MESSAGE = (400, 50006, "Cannot send an empty message")
    DMS_CLOSED = (403, 50007, "Cannot send messages to this user")
    MISSING_PERMISSIONS = (403, 50013, "Missing Permissions")
    TOKEN_EXPIRED = (401, 50027, "Invalid Webhook Token")
    INVALID_ROLE = (400, 50028, "Invalid Role")
    INVALID_BODY = (400, 50035, "Invalid Form Body")
    THREAD_ARCHIVED = (400, 50083, "Thread is archived")
    INVALID_JSON = (400, 50109, "The request body contains invalid JSON.")
    NO_SHARED_GUILD = (403, 50278, "Cannot send messages to this user due to having no mutual guilds")
    THREAD_LOCKED = (403, 160005, "Thread is locked")
    GUILD_DOWN = (503, 0, "503: Service Unavailable")


class ApiError(Exception):
    """A request that Discord would refuse."""

    def __init__(self, problem: Problem, errors: Json | None = None) -> None:
        self.problem = problem
        self.status, code, message = problem.value
        self.body: Json = {"code": code, "message": message} | ({"errors": errors} if errors else {})
        super().__init__(self.body)


def invalid(place: Place, code: str, message: str) -> ApiError:
    """Error 50035, with the reason nested under the path of the field at fault."""
    errors: Json = {"_errors": [{"code": code, "message": message}]}
    for key in reversed(place):
        errors = {str(key): errors}
    return ApiError(Problem.INVALID_BODY, errors)
