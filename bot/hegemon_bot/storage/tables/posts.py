"""What waits to be sent."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from hegemon_bot.storage.tables.base import Instant, metadata

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("calls_host", Boolean, nullable=False),
    Column("mentions", Text, nullable=False, default=""),
    Column("nation", Integer),
    Column("subject", Integer),
    Column("mark", Integer, nullable=False),
    Column("queued_at", Instant, nullable=False),
    Column("due_at", Instant),
    Column("tried_at", Instant),
    Column("tries", Integer, nullable=False),
    sqlite_autoincrement=True,
)
