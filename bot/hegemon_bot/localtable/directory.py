"""Who and what is at the table: users, guilds, roles, channels and their permissions."""

from collections.abc import Callable
from dataclasses import dataclass, field

from discord import Permissions

from hegemon_bot.localtable.changes import Changes
from hegemon_bot.localtable.wire import Json, stable_id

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

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions.value),
            "mentionable": self.mentionable,
            "position": int(self.name != "@everyone"),
            "colors": {"primary_color": 0},
        }


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    roles: dict[int, Role] = field(default_factory=dict)
    members: dict[User, list[Role]] = field(default_factory=dict)

    def member_payload(self, user: User) -> Json:
        roles = [str(role.id) for role in self.members[user]]
        return {"user": user.payload(), "roles": roles, "joined_at": JOINED_AT, "flags": 0}


@dataclass(eq=False)
class Channel:
    """A guild's text channel, or the direct messages between the bot and one recipient."""

    id: int
    name: str
    guild: Guild | None = None
    recipient: User | None = None
    denied: dict[User, Permissions] = field(default_factory=dict)

    def permissions(self, user: User) -> Permissions:
        """What roles and overwrites grant. As on Discord, losing one permission does not clear those that need it."""
        if self.guild is None:
            return (
                EVERYONE_MAY | Permissions(pin_messages=True) if user.bot or user is self.recipient else Permissions()
            )
        if user not in self.guild.members:
            return Permissions()
        granted = EVERYONE_MAY
        for role in self.guild.members[user]:
            granted = granted | role.permissions
        return granted & ~self.denied.get(user, Permissions())

    def payload(self) -> Json:
        if self.guild is None:
            assert self.recipient
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        overwrites = [
            {"id": str(user.id), "type": 1, "allow": "0", "deny": str(denied.value)}
            for user, denied in self.denied.items()
        ]
        return {
            "id": str(self.id),
            "type": 0,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": overwrites,
        }


class Directory:
    """Asking for something by name makes it if it is new. Its id follows from its name, so it is the same each run."""

    def __init__(self, changes: Changes, bot_name: str) -> None:
        self.changes = changes
        self.bot = User(stable_id("bot"), bot_name, bot=True)
        self.owner = User(stable_id("owner"), "Owner")
        self.users = {self.bot.id: self.bot}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.listeners: list[Callable[[Guild, str, Json], None]] = []

    @property
    def players(self) -> list[User]:
        return [user for user in self.users.values() if not user.bot]

    def user(self, name: str) -> User:
        """Names that differ only in letter case are one user."""
        user_id = stable_id("user", name.casefold())
        return self.users.setdefault(user_id, User(user_id, name))

    def guild(self, name: str) -> Guild:
        guild_id = stable_id("guild", name)
        if guild_id not in self.guilds:
            guild = self.guilds[guild_id] = Guild(guild_id, name)
            everyone = Role(guild_id, "@everyone", EVERYONE_MAY)
            bots = Role(stable_id("bot role", guild_id), self.bot.name, Permissions(pin_messages=True))
            managers = Role(stable_id("role", guild_id, "Managers"), "Managers", Permissions(manage_guild=True))
            guild.roles = {role.id: role for role in (everyone, bots, managers)}
            guild.members[self.bot] = [bots]
            self._announce(guild, "GUILD_CREATE", self.guild_payload(guild))
        return self.guilds[guild_id]

    def role(self, guild: Guild, name: str, *, mentionable: bool = True) -> Role:
        role_id = stable_id("role", guild.id, name)
        if role_id not in guild.roles:
            role = guild.roles[role_id] = Role(role_id, name, Permissions(), mentionable)
            self._announce(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role.payload()})
        return guild.roles[role_id]

    def channel(self, guild: Guild, name: str) -> Channel:
        channel_id = stable_id("channel", guild.id, name)
        if channel_id not in self.channels:
            channel = self.channels[channel_id] = Channel(channel_id, name, guild)
            self._announce(guild, "CHANNEL_CREATE", channel.payload())
        return self.channels[channel_id]

    def dms(self, user: User) -> Channel:
        channel_id = stable_id("dms", user.id)
        return self.channels.setdefault(channel_id, Channel(channel_id, self.bot.name, recipient=user))

    def join(self, guild: Guild, user: User, *, manage_server: bool = False) -> None:
        """Makes the user a member. A member who joins again keeps the roles they have."""
        roles = guild.members.setdefault(user, [])
        if manage_server and (managers := self.role(guild, "Managers")) not in roles:
            roles.append(managers)
        self.changes.notify()

    def deny_bot(self, channel: Channel, *permissions: str) -> None:
        """From now on the bot lacks exactly these permissions there, named as discord.py names them."""
        assert channel.guild, "direct messages have no permissions to deny"
        channel.denied[self.bot] = Permissions(**dict.fromkeys(permissions, True))
        self._announce(channel.guild, "CHANNEL_UPDATE", channel.payload())

    def delete_channel(self, channel: Channel) -> None:
        assert channel.guild, "direct messages cannot be deleted"
        del self.channels[channel.id]
        self._announce(channel.guild, "CHANNEL_DELETE", channel.payload())

    def guild_payload(self, guild: Guild) -> Json:
        """Without the privileged members intent, the only member a bot is told of is itself."""
        return {
            "id": str(guild.id),
            "name": guild.name,
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "preferred_locale": "en-US",
            "member_count": len(guild.members),
            "members": [guild.member_payload(self.bot)],
            "roles": [role.payload() for role in guild.roles.values()],
            "channels": [channel.payload() for channel in self.channels.values() if channel.guild is guild],
        }

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        for listener in self.listeners:
            listener(guild, event, data)
        self.changes.notify()
