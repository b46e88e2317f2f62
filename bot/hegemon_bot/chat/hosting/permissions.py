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
IN_VOICE = {"connect": ("Connect", "to use a voice channel's chat")}
OPTIONAL = {
    "pin_messages": ("Pin Messages", "to pin the status card"),
    "manage_roles": ("Manage Roles", "to ping those who ask with each gazette"),
}
NAMES = {key: name for key, (name, _) in REQUIRED.items()}
INVITED = discord.Permissions(**dict.fromkeys(REQUIRED | OPTIONAL, True))
NOT_A_MEMBER = (
    "This server has the bot's commands but not the bot, so it cannot post here. "
    "Ask whoever runs it for the invite link that Hegemon's doctor command prints."
)
NOT_IN_THREAD = "The bot is not in this private thread. Mention it here, which adds it, and try again."
LOCKED = "This thread is locked, so the bot cannot post in it: a moderator can unlock it."


def shortfall(held: discord.Permissions, channel: object) -> str:
    """A sentence that names what is missing. Empty if nothing is."""
    missing = [name for key, (name, _) in _required(channel).items() if not getattr(held, key)]
    if not missing:
        return ""
    if not held.view_channel:
        # Discord then hides what else the channel allows.
        missing = [NAMES["view_channel"]]
    noun, pronoun = ("permissions", "them") if len(missing) > 1 else ("permission", "it")
    return (
        f"The bot lacks the {listing(missing)} {noun} in the channel: grant {pronoun} under Edit Channel, Permissions."
    )


def require_permissions(interaction: Interaction) -> None:
    if sentence := _barrier(interaction) or shortfall(interaction.app_permissions, interaction.channel):
        raise CampaignError(sentence)


@host_group.command()
async def check(interaction: Interaction) -> None:
    """See which permissions the bot lacks in this channel, and what each is for."""
    if sentence := _barrier(interaction):
        await reply(interaction, page("## A campaign cannot run here", sentence, colour=RED))
        return
    held, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    required = _required(interaction.channel)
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


def _barrier(interaction: Interaction) -> str:
    """What keeps the bot from posting here, though its permissions do not show it."""
    channel, held = interaction.channel, interaction.app_permissions
    if interaction.guild_id is None:
        return ""
    if (guild := interaction.client.get_guild(interaction.guild_id)) is None:
        return NOT_A_MEMBER
    if not isinstance(channel, discord.Thread) or not held.view_channel or held.manage_threads:
        return ""
    if channel.locked:
        return LOCKED
    # Discord tells the bot only of the private threads that it is in.
    return NOT_IN_THREAD if channel.is_private() and guild.get_thread(channel.id) is None else ""


def _required(channel: object) -> dict[str, tuple[str, str]]:
    needless = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    usual = {key: each for key, each in REQUIRED.items() if key != needless}
    return usual | IN_VOICE if isinstance(channel, discord.VoiceChannel | discord.StageChannel) else usual
