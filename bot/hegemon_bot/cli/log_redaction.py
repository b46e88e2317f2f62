"""What the log may say. Text that could come from a player or a secret is left out, rather than searched.

An error's message can quote anything that was being handled, so the log gives its type and where it was raised, and its
words only for the few kinds that are known to hold no data. The same goes for what libraries put into their messages.
"""

import logging
import os
import re
import sqlite3
import traceback
from collections.abc import Iterable, Iterator
from http import HTTPMethod
from pathlib import Path
from urllib.parse import quote

import discord
from sqlalchemy.exc import DBAPIError

from hegemon_bot.campaigns.posts.outbox import UndeliverableError
from hegemon_bot.storage.addresses import PostgresAddress
from hegemon_bot.storage.database import StorageError

LEFT_OUT = "…"
OURS = "hegemon_"
LONGEST_CHAIN = 8

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+(?=@)|(?:(?<=/webhooks/)|(?<=/interactions/))\d+/[^/?\s]+")
_REMOTE_FRAME = re.compile(r'^  File "(.+\.py)", line (\d+), in (<?\w+>?)$', re.MULTILINE)
_REPRESENTATION = re.compile(r"[\n(<{\['\"].*", re.DOTALL)


class Scrubber:
    """The last guard, for a secret that is known by its value or by its place in an address."""

    def __init__(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in secrets if secret for form in (secret, quote(secret, safe=""))}
        self._secrets = sorted(forms, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, LEFT_OUT)
        return _CREDENTIALS.sub(LEFT_OUT, text)


def message_of(record: logging.LogRecord) -> str:
    ours = record.name.startswith(OURS)
    if not isinstance(record.msg, str):
        return str(_shown(record.msg, ours=False))
    if not record.args:
        # asyncio and the warnings module write the values into the message themselves.
        return record.msg if ours else _REPRESENTATION.sub(LEFT_OUT, record.msg)
    if isinstance(record.args, tuple):
        try:
            return record.msg % tuple(_shown(each, ours=ours) for each in record.args)
        except (TypeError, ValueError):
            pass
    return record.msg


def describe(error: BaseException) -> str:
    words = _safe_words(error)
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def trace_of(error: BaseException) -> list[str]:
    """The error and each that led to it, with their frames, innermost last. A worker's frames are among them."""
    lines = []
    for each in _chain(error):
        if type(each).__name__ == "RemoteTraceback":
            frames = [found for found in _REMOTE_FRAME.findall(str(each)) if os.path.isfile(found[0])]  # noqa: PTH113
            lines.append("in a worker")
        else:
            walked = traceback.walk_tb(each.__traceback__)
            frames = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in walked]
            lines.append(describe(each) if each is error else f"after {describe(each)}")
        lines += [f"  {file}:{line} in {function}" for file, line, function in frames]
    return lines


def _chain(error: BaseException) -> Iterator[BaseException]:
    waiting = [error]
    for _ in range(LONGEST_CHAIN):
        if not waiting:
            return
        yield (each := waiting.pop(0))
        waiting += each.exceptions if isinstance(each, BaseExceptionGroup) else ()
        waiting += filter(None, [each.__cause__ or (None if each.__suppress_context__ else each.__context__)])


def _shown(value: object, *, ours: bool) -> object:
    if isinstance(value, BaseException):
        return describe(value)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str | Path | PostgresAddress) and (ours or value in list(HTTPMethod)):
        return value
    return LEFT_OUT


def _safe_words(error: BaseException) -> str:
    match error:
        case DBAPIError(orig=BaseException() as original):
            return _safe_words(original)
        case sqlite3.Error():
            return getattr(error, "sqlite_errorname", "")
        case discord.HTTPException():
            return f"status {error.status}, code {error.code}"
        case discord.ConnectionClosed():
            return f"code {error.code}"
        case OSError(errno=int(number)):
            return os.strerror(number) if number > 0 else ""
        case StorageError() | UndeliverableError():
            return str(error)
    state = getattr(error, "sqlstate", None)
    return f"SQLSTATE {state}" if state else ""
