"""Votes and their ballots."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from hegemon_bot.storage.tables.base import Instant, metadata

votes = Table(
    "votes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("motion", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("detail", Integer, nullable=False),
    Column("proposer_id", BigInteger, nullable=False, index=True),
    Column("closes_at", Instant, nullable=False),
    Column("result", Text, index=True),
    Column("message_id", BigInteger),
    sqlite_autoincrement=True,
)

# One for each voter, made as the vote opens.
ballots = Table(
    "ballots",
    metadata,
    Column("vote_id", Integer, ForeignKey("votes.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("yes", Boolean),
)
