"""Writes the log to standard error: JSON lines, or plain ones on a terminal."""

import json
import logging
import sys
import threading
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, TextIO

from hegemon_bot.campaigns import metrics
from hegemon_bot.campaigns.log_context import IN_HAND
from hegemon_bot.cli.log_redaction import OURS, Scrubber, message_of, trace_of
from hegemon_bot.settings import Settings

log = logging.getLogger(__name__)


class Log(logging.StreamHandler[TextIO]):
    """Libraries are heard only from warnings up: below that, discord.py and aiosqlite write out whole payloads."""

    def __init__(self, stream: TextIO, secrets: Iterable[str], *, as_json: bool) -> None:
        super().__init__(stream)
        self._scrub = Scrubber(secrets)
        self._as_json = as_json
        self.addFilter(lambda record: record.name.startswith(OURS) or record.levelno >= logging.WARNING)

    def format(self, record: logging.LogRecord) -> str:
        if record.levelno >= logging.ERROR:
            metrics.ERRORS.inc()
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._scrub(message_of(record)),
        }
        if in_hand := IN_HAND.get():
            entry["campaign"], entry["turn"] = in_hand
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = [self._scrub(line) for line in trace_of(error)]
        if self._as_json:
            return json.dumps(entry, ensure_ascii=False)
        about = "[campaign {}, turn {}] ".format(*in_hand) if in_hand else ""
        source = "" if record.name.startswith(OURS) else f"{record.name}: "
        line = f"{entry['time'][:19]}Z {record.levelname:7} {about}{source}{entry['message']}"
        return "\n    ".join([line, *entry.get("error", ())])

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """The line is lost. The usual report of that would print its arguments."""


def start_logging(settings: Settings, secrets: Iterable[str]) -> None:
    """Errors that nothing catches, and Python's warnings, go through the log too."""
    as_json = settings.log_format == "json" if settings.log_format else not sys.stderr.isatty()
    logging.basicConfig(handlers=[Log(sys.stderr, secrets, as_json=as_json)], force=True)
    logging.getLogger("hegemon_bot").setLevel(settings.log_level.upper())
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: log.critical("Hegemon stopped at an error.", exc_info=error)
    threading.excepthook = lambda failure: log.error("A thread failed.", exc_info=failure.exc_value)
    sys.unraisablehook = lambda failure: log.error("A finalizer failed.", exc_info=failure.exc_value)
