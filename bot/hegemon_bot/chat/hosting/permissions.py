"""What the bot must be allowed to do in a campaign's channel, and /host check, which says what it lacks."""

import discord

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.hosting.groups import host_group
from hegemon_bot.chat.pages import GOLD, page
from hegemon_bot.chat.replies import reply
from hegemon_engine.core.numbers import listing

REQUIRED = {
    "view_channel": ("View Channel", "to reach the channel at all"),
    "send_messages": ("Send Messages", "to post the card and the gazettes"),
    "send_messages_in_threads": ("Send Messages in Threads", "to post the card and the gazettes"),
    "attach_files": ("Attach Files", "to show the gazette's map"),
    "read_message_history": ("Read Message History", "to post nothing twice after a crash"),
}
OPTIONAL = {
    "pin_messages": ("Pin Messages", "to pin the status card"),
    "manage_roles": ("Manage Roles", "to ping those who ask with each gazette"),
}
NAMES = {key: name for key, (name, _) in REQUIRED.items()}
INVITED = discord.Permissions(**dict.fromkeys(REQUIRED | OPTIONAL, True))


def shortfall(held: discord.Permissions, *, in_thread: bool) -> str:
    """A sentence that names what is missing. Empty if nothing is."""
    missing = [NAMES[key] for key in _required(in_thread=in_thread) if not getattr(held, key)]
    if not missing:
        return ""
    noun, pronoun = ("permissions", "them") if len(missing) > 1 else ("permission", "it")
    return (
        f"The bot lacks the {listing(missing)} {noun} in the channel: grant {pronoun} under Edit Channel, Permissions."
    )


def require_permissions(interaction: Interaction) -> None:
    if sentence := shortfall(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread)):
        raise CampaignError(sentence)


@host_group.command()
async def check(interaction: Interaction) -> None:
    """See which permissions the bot lacks in this channel, and what each is for."""
    held, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    required = _required(in_thread=in_thread)
    lacking = [key for key in (*required, *OPTIONAL) if not getattr(held, key)]
    blocked = any(key in required for key in lacking)

    def lines(table: dict[str, tuple[str, str]], missing: str) -> str:
        return "\n".join(
            f"{missing} **{name}** is missing\n-# {use.capitalize()}"
            if key in lacking
            else f"✅ {name}\n-# {use.capitalize()}"
            for key, (name, use) in table.items()
        )

    channel = "the thread's channel" if in_thread else "this channel"
    await reply(
        interaction,
        page(
            f"## A campaign {'cannot' if blocked else 'can'} run here",
            f"### Needed\n{lines(required, '❌')}",
            f"### Optional\n{lines(OPTIONAL, '⚠️')}",
            f"Grant what is missing to the bot's role under Server Settings, Roles, and see that {channel} does not "
            "deny it under Edit Channel, Permissions."
            if lacking
            else None,
            colour=RED if blocked else GOLD,
        ),
    )


def _required(*, in_thread: bool) -> dict[str, tuple[str, str]]:
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    return {key: each for key, each in REQUIRED.items() if key != needless}
