"""Campaigns, with their rulesets, seats, orders, turns, dealings, letters and outbox."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
    text,
)

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rulesets",
        Column("digest", Text, nullable=False),
        Column("data", LargeBinary, nullable=False),
        PrimaryKeyConstraint("digest", name="pk_rulesets"),
    )
    _create_campaigns()
    _create_seats()
    op.create_table(
        "orders",
        _campaign_id("orders"),
        Column("revision", Integer, nullable=False),
        Column("nation", Integer, nullable=False),
        Column("data", LargeBinary, nullable=False),
        PrimaryKeyConstraint("campaign_id", "revision", "nation", name="pk_orders"),
    )
    op.create_table(
        "turns",
        _campaign_id("turns"),
        Column("revision", Integer, nullable=False),
        Column("link", Text, nullable=False),
        Column("world", LargeBinary, nullable=False),
        Column("record", LargeBinary),
        PrimaryKeyConstraint("campaign_id", "revision", name="pk_turns"),
    )
    _create_outbox()
    _create_dealings()


def _campaign_id(table: str) -> Column[int]:
    return Column("campaign_id", Integer, ForeignKey("campaigns.id", name=f"fk_{table}_campaign_id"), nullable=False)


def _create_campaigns() -> None:
    op.create_table(
        "campaigns",
        Column("id", Integer, nullable=False),
        Column("name", Text, nullable=False),
        Column("guild_id", BigInteger),
        Column("channel_id", BigInteger, index=True),
        Column("host_id", BigInteger, nullable=False),
        Column("card_id", BigInteger),
        Column("ruleset", Text, ForeignKey("rulesets.digest", name="fk_campaigns_ruleset"), nullable=False),
        Column("nations", Integer, nullable=False),
        Column("last_turn", Integer, nullable=False),
        Column("fog", Text, nullable=False),
        Column("skill", Text, nullable=False),
        Column("land", Text, nullable=False),
        Column("teams", Integer, nullable=False),
        Column("schedule", Text, nullable=False),
        Column("early", Boolean, nullable=False),
        Column("phase", Text, nullable=False),
        Column("pause", Text),
        Column("revision", Integer, nullable=False),
        Column("turn", Integer, nullable=False),
        Column("secret", LargeBinary),
        Column("started_at", DateTime),
        Column("deadline", DateTime, index=True),
        Column("lease", Text),
        Column("lease_until", DateTime, index=True),
        Column("overdue", Boolean, nullable=False),
        Column("battle", LargeBinary),
        Column("strikes", LargeBinary),
        PrimaryKeyConstraint("id", name="pk_campaigns"),
        sqlite_autoincrement=True,
    )
    unfinished = text("phase != 'ended'")
    op.create_index(
        "one_campaign_a_channel",
        "campaigns",
        ["channel_id"],
        unique=True,
        sqlite_where=unfinished,
        postgresql_where=unfinished,
    )


def _create_seats() -> None:
    op.create_table(
        "seats",
        _campaign_id("seats"),
        Column("nation", Integer, nullable=False),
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
        PrimaryKeyConstraint("campaign_id", "nation", name="pk_seats"),
        UniqueConstraint("campaign_id", "user_id", name="uq_seats_campaign_id_user_id"),
    )


def _create_dealings() -> None:
    op.create_table(
        "dealings",
        _campaign_id("dealings"),
        Column("nation", Integer, nullable=False),
        Column("other", Integer, nullable=False),
        Column("blocked", Boolean, nullable=False),
        Column("sketch", LargeBinary),
        Column("reason", Text, nullable=False),
        Column("answered", Integer, nullable=False),
        Column("answers", Integer, nullable=False),
        PrimaryKeyConstraint("campaign_id", "nation", "other", name="pk_dealings"),
    )
    op.create_table(
        "letters",
        Column("id", Integer, nullable=False),
        _campaign_id("letters"),
        Column("sender", Integer, nullable=False),
        Column("receiver", Integer, nullable=False),
        Column("turn", Integer, nullable=False),
        Column("text", Text, nullable=False),
        Column("delivered", Boolean, nullable=False),
        Column("unread", Boolean, nullable=False),
        PrimaryKeyConstraint("id", name="pk_letters"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_letters_campaign_id_receiver", "letters", ["campaign_id", "receiver"])


def _create_outbox() -> None:
    op.create_table(
        "outbox",
        Column("id", Integer, nullable=False),
        _campaign_id("outbox"),
        Column("kind", Text, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("text", Text, nullable=False),
        Column("calls_host", Boolean, nullable=False),
        Column("nation", Integer),
        Column("mark", Integer, nullable=False),
        Column("queued_at", DateTime, nullable=False),
        Column("due_at", DateTime),
        Column("tried_at", DateTime),
        Column("tries", Integer, nullable=False),
        PrimaryKeyConstraint("id", name="pk_outbox"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outbox_campaign_id", "outbox", ["campaign_id"])
