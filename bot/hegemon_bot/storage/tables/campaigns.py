"""Campaigns, the log of what was announced in each, and when their guilds were last served."""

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
    text,
)

from hegemon_bot.storage.tables.base import Instant, metadata

_UNFINISHED = text("phase != 'ended'")

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("guild_id", BigInteger, index=True),
    Column("channel_id", BigInteger, index=True),
    Column("host_id", BigInteger, nullable=False, index=True),
    Column("card_id", BigInteger),
    Column("ruleset", Text, ForeignKey("rulesets.digest"), nullable=False),
    Column("nations", Integer, nullable=False),
    Column("last_turn", Integer, nullable=False),
    Column("fog", Text, nullable=False),
    Column("skill", Text, nullable=False),
    Column("land", Text, nullable=False, default=""),
    Column("side", Integer, nullable=False, default=0),
    Column("teams", Integer, nullable=False, default=0),
    Column("schedule", Text, nullable=False),
    Column("early", Boolean, nullable=False),
    Column("phase", Text, nullable=False),
    Column("pause", Text),
    Column("revision", Integer, nullable=False),
    Column("leap", Integer, nullable=False, default=0),
    Column("turn", Integer, nullable=False),
    Column("secret", LargeBinary),
    Column("started_at", Instant),
    Column("opened_at", Instant),
    Column("ended_at", Instant),
    Column("starts_at", Instant, index=True),
    Column("role_id", BigInteger),
    Column("off", Text, nullable=False, default=""),
    Column("imported", Boolean, nullable=False, default=False),
    Column("hot_seat", Boolean, nullable=False, default=False),
    Column("deadline", Instant, index=True),
    Column("extended", Boolean, nullable=False, default=False),
    Column("graces", Integer, nullable=False, default=0),
    Column("seconds_left", Integer),
    Column("resumes_at", Instant, index=True),
    Column("lease", Text),
    Column("lease_until", Instant, index=True),
    Column("overdue", Boolean, nullable=False, default=False),
    Column("battle", LargeBinary),
    Column("strikes", LargeBinary),
    Index("one_campaign_a_channel", "channel_id", unique=True, sqlite_where=_UNFINISHED, postgresql_where=_UNFINISHED),
    sqlite_autoincrement=True,
)


notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("at", Instant, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("text", Text, nullable=False),
)

heartbeats = Table(
    "heartbeats",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("served_at", Instant, nullable=False),
)
