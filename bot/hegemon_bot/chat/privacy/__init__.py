"""Finding out who has gone, and deleting data. Importing this registers its buttons."""

from hegemon_bot.chat.privacy.forgetting import note_names
from hegemon_bot.chat.privacy.lookout import DiscordLookout

__all__ = ["DiscordLookout", "note_names"]
