"""What the engine packs: rulesets, orders and turns."""

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from hegemon_bot.storage.tables.base import metadata

# A copy never changes, so campaigns made under the same rules share one.
rulesets = Table(
    "rulesets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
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

# The world as a revision began, and the record of the turn that led to it. The first has no record, and
# follows 0. A rollback copies an earlier row whole, so `follows` leads back through the turns that still count.
turns = Table(
    "turns",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("follows", Integer, nullable=False),
    Column("link", Text, nullable=False),
    Column("world", LargeBinary, nullable=False),
    Column("record", LargeBinary),
)
