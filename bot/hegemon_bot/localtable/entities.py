"""Users, guilds, roles, channels and threads, with their permissions and their shape on the wire."""

from dataclasses import dataclass, field

from discord import Permissions

from hegemon_bot.localtable.wire import OBFUSCATED, Json

JOINED_AT = "2024-01-01T00:00:00+00:00"
EVERYONE_MAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    mention_everyone=True,
    use_application_commands=True,
)


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    dms_open: bool = True

    def payload(self) -> Json:
        names = {"username": self.name, "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.bot, **names}


@dataclass(eq=False)
class Role:
    id: int
    name: str
    permissions: Permissions
    mentionable: bool = False
    position: int = 1
    managed: bool = False

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions.value),
            "mentionable": self.mentionable,
            "position": self.position,
            "managed": self.managed,
            "colors": {"primary_color": 0},
        }


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    roles: dict[int, Role] = field(default_factory=dict)
    members: dict[User, list[Role]] = field(default_factory=dict)
    down: bool = False

    def permissions(self, user: User) -> Permissions:
        granted = EVERYONE_MAY if user in self.members else Permissions()
        for role in self.members.get(user, ()):
            granted = granted | role.permissions
        return granted

    def outranks(self, user: User, role: Role) -> bool:
        return any(held.position > role.position for held in self.members[user])

    def member_payload(self, user: User) -> Json:
        roles = [str(role.id) for role in self.members[user]]
        return {"user": user.payload(), "roles": roles, "joined_at": JOINED_AT, "flags": 0}


@dataclass(eq=False)
class Channel:
    """A guild's text channel, a thread under its `parent`, or the bot's direct messages with one recipient."""

    id: int
    name: str
    guild: Guild | None = None
    recipient: User | None = None
    denied: dict[User, Permissions] = field(default_factory=dict)
    parent: "Channel | None" = None
    archived: bool = False
    locked: bool = False
    members: set[User] | None = None
    """Those of a private thread."""

    def is_seen_by(self, user: User) -> bool:
        held = self.permissions(user)
        return held.view_channel and (self.members is None or user in self.members or held.manage_threads)

    def is_locked_to(self, user: User) -> bool:
        return self.locked and not self.permissions(user).manage_threads

    def permissions(self, user: User) -> Permissions:
        """What roles and overwrites grant. As on Discord, losing one permission does not clear those that need it."""
        if self.guild is None:
            return (
                EVERYONE_MAY | Permissions(pin_messages=True) if user.bot or user is self.recipient else Permissions()
            )
        return self.guild.permissions(user) & ~(self.parent or self).denied.get(user, Permissions())

    def payload_for(self, user: User) -> Json:
        """As the gateway tells of it: a channel that they cannot view is obfuscated."""
        if self.guild is None or self.is_seen_by(user):
            return self.payload()
        shut = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(Permissions.view_channel.flag)}
        return self.payload() | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [shut]}

    def payload(self) -> Json:
        if self.guild is None:
            assert self.recipient
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent:
            state = {"archived": self.archived, "locked": self.locked}
            return common | {
                "type": 11 if self.members is None else 12,
                "parent_id": str(self.parent.id),
                "owner_id": str(self.guild.id),
                "message_count": 0,
                "member_count": 0,
                "thread_metadata": state | {"auto_archive_duration": 1440, "archive_timestamp": JOINED_AT},
            }
        overwrites = [
            {"id": str(user.id), "type": 1, "allow": "0", "deny": str(denied.value)}
            for user, denied in self.denied.items()
        ]
        return common | {"type": 0, "position": 0, "permission_overwrites": overwrites}
