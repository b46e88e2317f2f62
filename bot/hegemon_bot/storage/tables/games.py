"""What the engine packs: rulesets, orders, turns and saves."""

from sqlalchemy import (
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

OUT_OF_STEP = text("follows != revision - 1")
"""After a rollback or a restore. Such rows of `turns` have their own index, so that a lineage reads no others."""

# A copy never changes, so campaigns made under the same rules share one.
rulesets = Table(
    "rulesets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# A campaign keeps past turns' until it ends, for a rollback to give back: a record has the caretaker's among them.
# A rival's are its answers to offers.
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
# An imported turn that could not be replayed has no link, and a later world stands in for its own.
turns = Table(
    "turns",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("follows", Integer, nullable=False),
    Column("link", Text, nullable=False),
    Column("world", LargeBinary, nullable=False),
    Column("record", LargeBinary),
    Index("jumps", "campaign_id", "revision", "follows", sqlite_where=OUT_OF_STEP, postgresql_where=OUT_OF_STEP),
)

# A solo game's. Each names a row of `turns`, and holds the orders as they then were. The quick save has no name.
saves = Table(
    "saves",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("saved_at", Instant, nullable=False),
    Column("sheets", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)
