"""Who has deleted their data, and when: in the database, and in a file beside the backups that outlives it."""

import contextlib
import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.storage.backups import settle, staging
from hegemon_bot.storage.tables.presence import deletions

FILENAME = "deletions.txt"

Deletions = dict[str, datetime]
"""Each person's last, by the digest of their id."""


def digest_of(user_id: int) -> str:
    return sha256(f"deleted {user_id}".encode()).hexdigest()[:32]


def merged(*lists: Deletions | None) -> Deletions:
    return dict(sorted((entry for each in lists if each for entry in each.items()), key=lambda entry: entry[1]))


async def note(connection: AsyncConnection, made: Deletions) -> None:
    for digest, at in made.items():
        await connection.execute(delete(deletions).filter_by(digest=digest))
        await connection.execute(insert(deletions).values(digest=digest, at=at))


async def noted(connection: AsyncConnection) -> Deletions:
    return {row.digest: row.at for row in await connection.execute(select(deletions))}


def salvaged(held: sqlite3.Connection) -> Deletions | None:
    """From a database that is about to be replaced, and may be damaged or of any version."""
    try:
        return _read(held.execute("SELECT digest, at FROM deletions"))
    except sqlite3.DatabaseError:
        return None


def filed_in(folder: Path) -> Deletions | None:
    try:
        lines = (folder / FILENAME).read_text(encoding="ascii", errors="replace").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return _read(line.split() for line in lines)


def file(folder: Path, made: Deletions) -> None:
    """Adds to those that the folder's file holds."""
    known = filed_in(folder) or {}
    if (every := merged(known, made)) != known:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with staging(folder / FILENAME) as staged:
            staged.write_text("".join(f"{digest} {at.isoformat()}\n" for digest, at in every.items()), encoding="ascii")
            settle(staged, folder / FILENAME)


def _read(entries: Iterable[Iterable[str]]) -> Deletions:
    """An entry that is spoilt costs no other. Every time is in UTC."""
    found = {}
    for entry in entries:
        with contextlib.suppress(ValueError, TypeError):
            digest, at = entry
            found[digest] = datetime.fromisoformat(at).replace(tzinfo=UTC)
    return found
