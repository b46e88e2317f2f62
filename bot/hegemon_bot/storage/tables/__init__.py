"""Every table. A change here needs a revision in `hegemon_migrations`."""

from hegemon_bot.storage.tables import campaigns, dealings, edicts, games, posts, presence, records, seats, votes
from hegemon_bot.storage.tables.base import metadata

__all__ = ["campaigns", "dealings", "edicts", "games", "metadata", "posts", "presence", "records", "seats", "votes"]
