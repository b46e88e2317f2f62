"""Moving a campaign, finding out who has gone, and deleting data. Importing this registers its command and buttons."""

from hegemon_bot.chat.keeping import moving  # noqa: F401 - it adds /host move
from hegemon_bot.chat.keeping.forgetting import note_names
from hegemon_bot.chat.keeping.lookout import DiscordLookout

__all__ = ["DiscordLookout", "note_names"]
