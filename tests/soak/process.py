"""The bot's process, as the machine's owner can see and treat it."""

import asyncio
import contextlib
import json
import os
import resource
import signal
import sys
from collections import Counter
from pathlib import Path

LAUNCHER = Path(__file__).with_name("launcher.py")
LARGEST_FILE = 4096
"""On a full disk. A semaphore, which is a file in memory, still fits."""


class BotProcess:
    """One bot after another, in `folder`. `complaints` counts what they logged, and bot.log has it in full."""

    def __init__(self, folder, settings):
        self.pid = self.status = None
        self.cpu = 0.0
        self.complaints = Counter()
        self.failed_writes = 0
        self._folder = folder
        self._environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": "", "LOG_FORMAT": "json"}

    async def __aenter__(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        self._launcher = await asyncio.create_subprocess_exec(
            sys.executable, "-P", LAUNCHER, env=self._environment, cwd=self._folder, limit=2**24, **pipes
        )
        self._readers = asyncio.gather(self._follow(), self._keep_log())
        return self

    async def __aexit__(self, *_):
        self._kill_group()
        self._launcher.stdin.close()
        await self._launcher.wait()
        await self._readers

    async def start(self, how):
        """Returns as soon as there is a process."""
        self._started, self.online, self.ended, self._gone = (asyncio.Event() for _ in range(4))
        self._launcher.stdin.write(f"{how}\n".encode())
        await self._started.wait()

    def signal(self, number, pid=None):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid or self.pid, number)

    def workers(self):
        return [pid for pid, command in self._group().items() if "spawn_main" in command]

    def fill_disk(self, *, full=True):
        """Every write to the database fails, because no file may be written past its first few bytes."""
        _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (LARGEST_FILE if full else hard, hard))

    async def orphans(self, patience):
        """The commands of whatever outlives the ended bot by so many seconds. They are then killed."""
        await self.ended.wait()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._gone.wait()
            return []
        left = list(self._group().values())
        self._kill_group()
        await self._gone.wait()
        return left

    def _group(self):
        found = {}
        for each in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if os.getpgid(int(each.name)) == self.pid:
                    found[int(each.name)] = (each / "cmdline").read_text().replace("\0", " ").strip()
        return found

    def _kill_group(self):
        if self.pid and not self._gone.is_set():
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)

    async def _follow(self):
        async for line in self._launcher.stdout:
            match line.decode().split():
                case ["started", pid]:
                    self.pid = int(pid)
                    self._started.set()
                case ["Hegemon", "is", "online,", *_]:
                    self.online.set()
                case ["ended", status]:
                    self.status = int(status)
                    self.ended.set()
                case ["gone", cpu]:
                    self.cpu = float(cpu)
                    self._gone.set()

    async def _keep_log(self):
        with (self._folder / "bot.log").open("ab", buffering=0) as log:
            async for line in self._launcher.stderr:
                log.write(line)
                self.failed_writes += b"OperationalError" in line
                with contextlib.suppress(ValueError, TypeError):
                    entry = json.loads(line)
                    words = ("N" if word.strip(".:").isdigit() else word for word in entry["message"].split()[:9])
                    self.complaints[f"{entry['level']}: {' '.join(words)}"] += 1
