"""Who played each campaign, how it ended, and what was written of it."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from hegemon_bot.storage.tables.base import metadata

# Everybody who held a seat as a turn opened, whether or not they hold it still.
tenures = Table(
    "tenures",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("nation", Integer, primary_key=True),
    Column("player", Text, nullable=False),
    Column("since", Integer, nullable=False),
    Column("fell", Boolean, nullable=False),
    Column("hot_seat", Boolean, nullable=False),
)

endings = Table(
    "endings",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# A player's rating in a server is that of their last rated row there.
results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("player", Text, nullable=False),
    Column("nation", Integer, nullable=False),
    Column("part", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("mu", Float),
    Column("sigma", Float),
    Column("gain", Integer, nullable=False),
    UniqueConstraint("campaign_id", "user_id"),
    sqlite_autoincrement=True,
)

# The story and each picture, packed. They are made from the turns, and again if a host replaces a name.
chronicles = Table(
    "chronicles",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("part", Text, primary_key=True),
    Column("edition", Text, nullable=False, default=""),
    Column("data", LargeBinary, nullable=False),
)

awards = Table(
    "awards",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("feat", Text, primary_key=True),
    Column("nation", Integer, nullable=False),
)
