"""Backups of either kind of database. A file has its name only once it is whole and on disk."""

import asyncio
import contextlib
import os
import re
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from hegemon_bot.storage import postgres_copies, sqlite_copies
from hegemon_bot.storage.addresses import Address, PostgresAddress
from hegemon_bot.storage.database import StorageError

SPARE_BYTES = 64 * 2**20
"""What a backup leaves free, so that it never takes the room that the next turn needs."""
DAY = timedelta(days=1)
_STAMP = "%Y%m%dT%H%M%S%z"
_PARTIAL = ".hegemon-partial-"


class Occasion(StrEnum):
    REGULAR = "regular"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


class Backup(NamedTuple):
    made_at: datetime
    occasion: Occasion
    path: Path


class Store:
    """The folder of automatic backups. It touches no file that it did not name."""

    def __init__(self, address: Address, folder: Path | None = None) -> None:
        if isinstance(address, PostgresAddress):
            beside, self._name, self._suffix = Path(), urlsplit(address.dsn).path.strip("/") or "hegemon", ".dump"
        else:
            beside, self._name, self._suffix = address.parent, address.stem, ".db"
        self.folder = (folder or beside / "backups").expanduser().absolute()

    def place_for(self, occasion: Occasion, now: datetime) -> Path:
        """A name that no backup has."""
        with explained(f"No backup can be kept in {self.folder}"):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.folder / self._named(occasion, now)
        return self.place_for(occasion, now + timedelta(seconds=1)) if path.exists() else path

    def place_by_hand(self, typed: str, now: datetime) -> Path:
        """The file that was named, or a new one in the folder that was. No such file is ever thinned out."""
        path = Path(typed).expanduser()
        if not (typed.endswith(("/", os.sep)) or path.is_dir() or path.resolve() == self.folder.resolve()):
            return path
        with explained(f"No backup can be kept in {path}"):
            path.mkdir(mode=0o700, exist_ok=True)
        return path / self._named("by-hand", now)

    def _named(self, occasion: str, now: datetime) -> str:
        return f"{self._name}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{occasion}{self._suffix}"

    def backups(self) -> list[Backup]:
        """The oldest first."""
        named = re.compile(rf"{re.escape(self._name)}-(\d{{8}}T\d{{6}}Z)-({'|'.join(Occasion)})\{self._suffix}")
        found = ((named.fullmatch(path.name), path) for path in self.folder.glob("*"))
        return sorted(Backup(datetime.strptime(it[1], _STAMP), Occasion(it[2]), path) for it, path in found if it)  # noqa: DTZ007

    def thin_out(self, now: datetime, days: int) -> None:
        """Call it after a good backup. Regular ones over a day old are thinned to each day's last."""
        backups = self.backups()
        last_of_day = {each.made_at.date(): each for each in backups if each.occasion is Occasion.REGULAR}
        for each in backups:
            age = now - each.made_at
            if age >= days * DAY or (
                age > DAY and each.occasion is Occasion.REGULAR and each not in last_of_day.values()
            ):
                for suffix in ("", *sqlite_copies.SIDE_FILES):
                    Path(f"{each.path}{suffix}").unlink(missing_ok=True)

    def sweep(self, now: datetime) -> None:
        """Deletes what a process that was killed left half written."""
        for path in self.folder.glob(f"{_PARTIAL}*"):
            if now.timestamp() - path.stat().st_mtime > timedelta(hours=1).total_seconds():
                path.unlink()


async def back_up(address: Address, target: Path) -> None:
    """Safe while a bot runs. It raises `StorageError`, and leaves `target` as it was, if there is no good copy."""
    with explained(f"{address} could not be copied to {target}"), staging(target) as staged:
        if isinstance(address, PostgresAddress):
            _require_room(target.parent, 0)
            await postgres_copies.dump(address, staged)
        else:
            _require_room(target.parent, sum(each.stat().st_size for each in _files_of(address)))
            await copy_sqlite(address, staged)
        await asyncio.to_thread(settle, staged, target)


def require_replaceable(target: Path, address: Address) -> None:
    """A slip of the hand must not overwrite a database, its log or anything else that is not a backup."""
    own = [Path(f"{address}{suffix}").resolve() for suffix in ("", *sqlite_copies.SIDE_FILES)]
    if target.resolve() in own:
        raise StorageError(f"{target} is the database itself. Name another file.")
    with explained(f"{target} cannot be written", "Name another file."):
        if not target.exists():
            return
        if target.is_file():
            with target.open("rb") as file:
                header = file.read(32)
            if not header or sqlite_copies.is_a_copy(header) or header.startswith(postgres_copies.HEADER):
                return
    raise StorageError(f"{target} exists and is not a backup, so it is left as it is. Name another file.")


async def copy_sqlite(source: Path, empty: Path) -> None:
    """Cancelling it stops the thread too."""
    stop = threading.Event()
    copying = asyncio.get_running_loop().run_in_executor(None, sqlite_copies.copy, source, empty, stop)
    try:
        await asyncio.shield(copying)
    finally:
        stop.set()
        await asyncio.gather(copying, return_exceptions=True)


async def is_old(address: Address) -> bool:
    if isinstance(address, PostgresAddress):
        return await postgres_copies.is_old(address)
    return await asyncio.to_thread(sqlite_copies.is_old, address)


@contextlib.contextmanager
def staging(target: Path) -> Iterator[Path]:
    """An empty file beside it, which only this user can read. It is gone after the block."""
    handle, name = tempfile.mkstemp(prefix=_PARTIAL, dir=target.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *sqlite_copies.SIDE_FILES):
            Path(name + suffix).unlink(missing_ok=True)


def settle(staged: Path, target: Path) -> None:
    with staged.open("rb+") as file:
        os.fsync(file.fileno())
    staged.replace(target)
    # Not every system can sync a folder.
    with contextlib.suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextlib.contextmanager
def explained(failure: str, way_out: str = "Check the path, its permissions and the free space.") -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise StorageError(f"{failure} ({cause}). {way_out}") from error


def _files_of(database: Path) -> list[Path]:
    return [database, *filter(Path.exists, [Path(f"{database}-wal")])]


def _require_room(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size + SPARE_BYTES:
        raise StorageError(
            f"A backup needs {(size + SPARE_BYTES) / 2**20:,.0f} MiB free in {folder}, which has {free / 2**20:,.0f}. "
            "Make room, or keep backups on another disk."
        )
