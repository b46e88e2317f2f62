"""The counters from which rows get their ids. No id is given twice, since an old button may name a deleted row."""

from sqlalchemy import Connection, Table, func, select, text

from hegemon_bot.storage.tables import metadata

COUNTED = [table for table in metadata.sorted_tables if table.autoincrement_column is not None]


def last(connection: Connection, table: Table) -> int:
    """The highest id that has been given, as far as the database remembers."""
    if connection.dialect.name == "postgresql":
        given = connection.scalar(text(f"SELECT last_value FROM {_sequence(connection, table)}"))
    else:
        given = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
    return max(given or 0, connection.scalar(select(func.max(table.c.id))) or 0)


def restart(connection: Connection, table: Table, after: int) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"ALTER SEQUENCE {_sequence(connection, table)} RESTART WITH {after + 1:d}"))
    else:
        values = {"name": table.name, "after": after}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :after)"), values)


def _sequence(connection: Connection, table: Table) -> str:
    return str(connection.scalar(select(func.pg_get_serial_sequence(table.name, "id"))))
