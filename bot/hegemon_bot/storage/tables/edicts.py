"""What a host has decided, until the turn carries it out."""

from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, Table

from hegemon_bot.storage.tables.base import metadata

# Each is packed by the engine. A replaced name stays for good, because earlier turns still hold the old one.
edicts = Table(
    "edicts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("data", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)
