"""`hegemon run` as a process of its own, pointed at the table, and what it has used so far."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import sys
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from hegemon_bot.localtable import LocalTable
from hegemon_bot.settings import Settings

LAUNCHER = """
import os, signal, threading
from hegemon_bot.cli import main

def stop_when_input_ends():
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)

if __name__ == "__main__":
    threading.Thread(target=stop_when_input_ends, daemon=True).start()
    main()
"""
"""The `hegemon` script, made to stop if the test is killed."""
SECONDS_TO_STOP = 15


class LoadError(Exception):
    """The test could not be run. The message says why."""


class Reading(NamedTuple):
    cpu: float
    """The seconds of the bot's own process."""
    jobs: Counter[str]
    job_cpu: dict[str, float]
    resolved: int
    failed: int
    posts_waiting: int


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process, port: int, log: Path) -> None:
        self._process = process
        self._metrics = f"http://127.0.0.1:{port}/metrics"
        self._log = log

    def require_alive(self) -> None:
        if self._process.returncode is not None:
            last = "\n".join(self._log.read_text().splitlines()[-10:])
            raise LoadError(f"The bot stopped with status {self._process.returncode}. Its log ends:\n{last}")

    async def read(self) -> Reading:
        self.require_alive()
        try:
            async with aiohttp.ClientSession() as session, session.get(self._metrics) as response:
                families = text_string_to_metric_families(await response.text())
        except aiohttp.ClientError as error:
            await asyncio.sleep(1)
            self.require_alive()
            raise LoadError(f"The bot's metrics could not be read: {error}") from error
        found: dict[str, dict[str, float]] = {}
        for sample in (sample for family in families for sample in family.samples):
            found.setdefault(sample.name, {})["".join(sample.labels.values())] = sample.value
        turns, jobs = found.get("hegemon_turns_total", {}), found.get("hegemon_worker_job_cpu_seconds_count", {})
        return Reading(
            found["process_cpu_seconds_total"][""],
            Counter({job: int(count) for job, count in jobs.items()}),
            found.get("hegemon_worker_job_cpu_seconds_sum", {}),
            int(turns.get("resolved", 0)),
            int(turns.get("failed", 0)),
            int(found["hegemon_outbox_posts"][""]),
        )

    def peaks(self) -> list[int]:
        """The most bytes that have been resident in the bot, and then in each of its children."""
        own, children = 0, []
        for status in Path("/proc").glob("[0-9]*/status"):
            with contextlib.suppress(OSError, KeyError):
                fields = dict(line.split(":", 1) for line in status.read_text(errors="replace").splitlines())
                peak = int(fields["VmHWM"].split()[0]) * 1024
                if int(fields["Pid"]) == self._process.pid:
                    own = peak
                elif int(fields["PPid"]) == self._process.pid:
                    children.append(peak)
        return [own, *sorted(children, reverse=True)]

    def complaints(self) -> Counter[str]:
        """The warnings and errors in its log."""
        return Counter(map(_gist, self._log.read_text().splitlines()))


def _gist(line: str) -> str:
    try:
        entry = json.loads(line)
        return " ".join([entry["message"], *entry.get("error", ())[-3:]])
    except (ValueError, KeyError, TypeError):
        return line


@contextlib.asynccontextmanager
async def bot_at(table: LocalTable, database: Path) -> AsyncIterator[BotProcess]:
    """None of the caller's settings reach it. It has a process group of its own, so Ctrl+C stops it only from here."""
    folder = database.parent
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields} | {
        "DISCORD_TOKEN": table.token,
        "DISCORD_API_URL": table.api_url,
        "DISCORD_GATEWAY_URL": table.gateway_url,
        "DATABASE_URL": f"sqlite:///{database}",
        "MONITOR_PORT": str(port),
        "BACKUP_HOURS": "0",
    }
    (launcher := folder / "launch.py").write_text(LAUNCHER)
    with (folder / "bot.log").open("w") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, launcher, "run"),
            env=environment,
            cwd=folder,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            process_group=0,
        )
    try:
        bot = BotProcess(process, port, Path(log.name))
        if process.stdout and not await process.stdout.readline():
            await process.wait()
        bot.require_alive()
        yield bot
    finally:
        with contextlib.suppress(ProcessLookupError, TimeoutError):
            process.terminate()
            async with asyncio.timeout(SECONDS_TO_STOP):
                await process.wait()
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
