"""What waits to be sent, and how each person wants it."""

from sqlalchemy import (
    BigInteger,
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
    Column("subject", Integer),
    Column("mark", Integer, nullable=False),
    Column("queued_at", Instant, nullable=False),
    Column("due_at", Instant),
    Column("tried_at", Instant),
    Column("sender", Text),
    Column("tries", Integer, nullable=False),
    sqlite_autoincrement=True,
)


directs = Table(
    "directs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("nation", Integer, nullable=False),
    Column("mark", Integer, nullable=False),
    Column("due_at", Instant, index=True),
    Column("tried_at", Instant),
    Column("tries", Integer, nullable=False, default=0),
    Column("refused", Boolean, nullable=False, default=False),
    sqlite_autoincrement=True,
)


# When a campaign's next reminder falls. It holds only for the deadline that it was worked out from.
reminder_plans = Table(
    "reminder_plans",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("deadline", Instant, nullable=False),
    Column("due_at", Instant, index=True),
)


preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("warning", Integer),
    Column("zone", Text, nullable=False),
    Column("quiet_from", Integer),
    Column("quiet_until", Integer, nullable=False),
    Column("reports", Boolean, nullable=False),
    Column("colours", Text, nullable=False),
    Column("text_only", Boolean, nullable=False),
    Column("sound", Boolean, nullable=False),
    Column("closed", Boolean, nullable=False),
)
