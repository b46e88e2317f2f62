"""Runs each SQLite statement in one trip to its connection's thread.

aiosqlite's own cursor makes four: to open, execute, fetch and close. A trip costs more than most queries do.
"""

import contextlib
import sqlite3
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Self

from sqlalchemy import Engine, event


class _Cursor:
    """As much of aiosqlite's as SQLAlchemy uses when it does not stream. A cancelled task leaves no query open."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, driver: Any) -> None:
        self._driver = driver
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    def __await__(self) -> Generator[Any, None, Self]:
        """SQLAlchemy 2.0 opens a cursor this way."""
        return self.__aenter__().__await__()

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._driver._execute(self._run, self._driver._conn.execute, sql, parameters)

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._driver._execute(self._run, self._driver._conn.executemany, sql, parameters)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _run(self, execute: Callable[[str, Any], sqlite3.Cursor], sql: str, parameters: Any) -> None:
        with contextlib.closing(execute(sql, parameters)) as cursor:
            self._rows = cursor.fetchall()
            self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid


async def _roll_back(driver: Any) -> None:
    """SQLAlchemy asks for this after every read and every commit, when there is nothing to take back."""
    if driver.in_transaction:
        await type(driver).rollback(driver)


def run_in_one_trip(engine: Engine) -> None:
    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        driver = connection.driver_connection
        driver.cursor, driver.rollback = partial(_Cursor, driver), partial(_roll_back, driver)
