"""Who plays each nation."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from hegemon_bot.storage.tables.base import Instant, metadata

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


followers = Table(
    "followers",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("player", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("since", Instant, nullable=False),
)
