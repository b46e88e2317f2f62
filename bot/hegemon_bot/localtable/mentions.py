"""Who a message would really notify."""

import re

from hegemon_bot.localtable.entities import Channel, User
from hegemon_bot.localtable.wire import Json


def mentioned(text: str, allowed: Json, channel: Channel, author: User) -> set[User]:
    """The readers of a channel whom the text calls by name, by role or as everyone, as far as `allowed` lets it."""

    def called(kind: str, pattern: str) -> set[int]:
        written = set(map(int, re.findall(pattern, text)))
        return written if kind in parse else written & set(map(int, allowed.get(kind) or ()))

    parse = allowed.get("parse") or ()
    users = called("users", r"<@!?([0-9]{1,20})>")
    if channel.guild is None:
        return {user for user in [channel.recipient] if user and user.id in users}
    loud = channel.permissions(author).mention_everyone
    everyone = loud and "everyone" in parse and re.search("@everyone|@here", text)
    roles = called("roles", r"<@&([0-9]{1,20})>")
    return {
        member
        for member, held in channel.guild.members.items()
        if everyone or member.id in users or any(role.id in roles and (role.mentionable or loud) for role in held)
        if not member.bot and channel.permissions(member).view_channel
    }
