"""What the bot must be allowed to do in a campaign's channel."""

import discord

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_engine.core.numbers import listing

NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
NEEDED = discord.Permissions(**dict.fromkeys(NAMES, True))


def shortfall(held: discord.Permissions, *, in_thread: bool) -> str:
    """A sentence that names what is missing. Empty if nothing is."""
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [name for key, name in NAMES.items() if key != needless and not getattr(held, key)]
    if not missing:
        return ""
    noun, pronoun = ("permissions", "them") if len(missing) > 1 else ("permission", "it")
    return (
        f"The bot lacks the {listing(missing)} {noun} in the channel: grant {pronoun} under Edit Channel, Permissions."
    )


def require_permissions(interaction: Interaction) -> None:
    if sentence := shortfall(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread)):
        raise CampaignError(sentence)
