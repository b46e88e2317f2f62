"""What passes between two nations."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from hegemon_bot.storage.tables.base import metadata

# What one nation keeps about another.
dealings = Table(
    "dealings",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("nation", Integer, primary_key=True),
    Column("other", Integer, primary_key=True),
    Column("blocked", Boolean, nullable=False),
    Column("sketch", LargeBinary),
    Column("reason", Text, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("answers", Integer, nullable=False),
)

# `delivered` and `kept` say whether the players of the receiver and of the sender can read it.
letters = Table(
    "letters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False),
    Column("sender", Integer, nullable=False),
    Column("author_id", BigInteger, index=True),
    Column("receiver", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("delivered", Boolean, nullable=False),
    Column("kept", Boolean, nullable=False, default=True),
    Column("unread", Boolean, nullable=False),
    Index("ix_letters_campaign_id_receiver", "campaign_id", "receiver"),
    sqlite_autoincrement=True,
)
