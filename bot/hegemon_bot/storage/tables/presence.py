"""The servers that the bot is in or has been removed from, the names that people have used, and who has left."""

from sqlalchemy import BigInteger, Boolean, Column, Table, Text

from hegemon_bot.storage.tables.base import Instant, metadata

# `due_at` is the next roll call, or after a removal the deletion. Only the bot that was last in a server can be
# removed from it, so opening the database with another token deletes nothing.
servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("bot_id", BigInteger, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("due_at", Instant, nullable=False, index=True),
)

# Logs are plain text. These are what to strike out of them when somebody deletes their data. A name counts only
# from `since`, or anybody could take a word for a nickname and have it struck out. Guild 0 is direct messages.
names = Table(
    "names",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("since", Instant, nullable=False),
)

# When each person last deleted their data, under a hash of their id, so that a restore can delete it again.
deletions = Table(
    "deletions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("at", Instant, nullable=False),
)
