"""Every table. A change here needs a revision in `hegemon_migrations`."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    text,
)


class Instant(TypeDecorator[datetime]):
    """Kept in UTC. SQLite would otherwise drop a time's offset without converting it."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# A copy never changes, so campaigns made under the same rules share one.
rulesets = Table(
    "rulesets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

_UNFINISHED = text("phase != 'ended'")

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, index=True),
    Column("host_id", BigInteger, nullable=False),
    Column("card_id", BigInteger),
    Column("ruleset", Text, ForeignKey("rulesets.digest"), nullable=False),
    Column("nations", Integer, nullable=False),
    Column("last_turn", Integer, nullable=False),
    Column("fog", Text, nullable=False),
    Column("skill", Text, nullable=False),
    Column("land", Text, nullable=False, default=""),
    Column("teams", Integer, nullable=False, default=0),
    Column("schedule", Text, nullable=False),
    Column("early", Boolean, nullable=False),
    Column("phase", Text, nullable=False),
    Column("pause", Text),
    Column("revision", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("secret", LargeBinary),
    Column("started_at", Instant),
    Column("deadline", Instant, index=True),
    Column("lease", Text),
    Column("lease_until", Instant, index=True),
    Column("overdue", Boolean, nullable=False, default=False),
    Column("battle", LargeBinary),
    Column("strikes", LargeBinary),
    Index("one_campaign_a_channel", "channel_id", unique=True, sqlite_where=_UNFINISHED, postgresql_where=_UNFINISHED),
    sqlite_autoincrement=True,
)

# A nation with no row here is a rival.
seats = Table(
    "seats",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("nation", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("player", Text, nullable=False),
    Column("civilization", Text, nullable=False),
    Column("biome", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("team", Integer, nullable=False),
    Column("ready", Boolean, nullable=False),
    Column("fallen", Boolean, nullable=False),
    Column("seen", Integer, nullable=False),
    Column("visit", Integer, nullable=False),
    Column("visited_in", BigInteger),
    Column("called", Boolean, nullable=False),
    Column("present", Boolean, nullable=False),
    Column("missed", Integer, nullable=False),
    Column("rival_played", Boolean, nullable=False),
    UniqueConstraint("campaign_id", "user_id"),
)

# Only the open turn's. Once it resolves they are part of its record. A rival's are its answers to offers.
orders = Table(
    "orders",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("nation", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The world as a revision began, and the record of the turn that led to it. The first has no record.
turns = Table(
    "turns",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("link", Text, nullable=False),
    Column("world", LargeBinary, nullable=False),
    Column("record", LargeBinary),
)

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

letters = Table(
    "letters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False),
    Column("sender", Integer, nullable=False),
    Column("receiver", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("delivered", Boolean, nullable=False),
    Column("unread", Boolean, nullable=False),
    Index("ix_letters_campaign_id_receiver", "campaign_id", "receiver"),
    sqlite_autoincrement=True,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("calls_host", Boolean, nullable=False),
    Column("nation", Integer),
    Column("mark", Integer, nullable=False),
    Column("queued_at", Instant, nullable=False),
    Column("due_at", Instant),
    Column("tried_at", Instant),
    Column("tries", Integer, nullable=False),
    sqlite_autoincrement=True,
)
