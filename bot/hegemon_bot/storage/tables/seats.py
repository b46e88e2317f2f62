"""Who plays each nation, who follows a campaign, and who knows too much to take another seat."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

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
    Column("seen_before", Integer, nullable=False, default=0),
    Column("visit", Integer, nullable=False),
    Column("visited_in", BigInteger),
    Column("called", Boolean, nullable=False),
    Column("present", Boolean, nullable=False),
    Column("missed", Integer, nullable=False),
    Column("stood_in", Boolean, nullable=False, default=False),
    Column("rival_played", Boolean, nullable=False),
    Column("away_until", Instant, index=True),
    Column("away_from", Integer, nullable=False, default=0),
    Column("excused", Boolean, nullable=False, default=False),
)

followers = Table(
    "followers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("player", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("since", Instant, nullable=False),
    Column("nation", Integer, nullable=False, default=0),
    Column("until", Instant, index=True),
    Column("civilization", Text, nullable=False, default=""),
    Column("biome", Text, nullable=False, default=""),
    Column("name", Text, nullable=False, default=""),
    Column("ticket", Integer, nullable=False, default=0),
    Column("seen", Integer, nullable=False, default=0),
    Column("seen_before", Integer, nullable=False, default=0),
    Column("visit", Integer, nullable=False, default=0),
    Column("visited_in", BigInteger),
    sqlite_autoincrement=True,
)

# The seats on offer. Until `reserved_until` one goes only to a substitute, or back to the user whose it was.
vacancies = Table(
    "vacancies",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("nation", Integer, primary_key=True),
    Column("former_id", BigInteger, index=True),
    Column("since", Instant, nullable=False),
    Column("reserved_until", Instant, nullable=False),
)

# When each latecomer last called the host, or was declined.
petitions = Table(
    "petitions",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("at", Instant, nullable=False),
    Column("declined", Boolean, nullable=False),
)

# Who has had a nation's secrets and no longer plays it. Nation 0 stands for every nation.
insiders = Table(
    "insiders",
    metadata,
    Column("campaign_id", Integer, ForeignKey("campaigns.id"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("nation", Integer, primary_key=True),
    Column("fallen", Boolean, nullable=False, default=False),
)
