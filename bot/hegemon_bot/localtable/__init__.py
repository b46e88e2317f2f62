"""The local table: a strict stand-in for Discord on 127.0.0.1, with a chat page to play on."""

from hegemon_bot.localtable.server import LocalTable, TableError

__all__ = ["LocalTable", "TableError"]
