"""Who and what is at the table, and the events that tell a bot of each change."""

from collections.abc import Callable

from discord import Permissions

from hegemon_bot.localtable.entities import EVERYONE_MAY, Channel, Guild, Role, User
from hegemon_bot.localtable.waiting import Changes
from hegemon_bot.localtable.wire import Json, stable_id

BOT_RANK = 2
"""The position of the bot's own role. New roles lie below it, and Managers above."""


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
        self._deleted: set[int] = set()

    @property
    def players(self) -> list[User]:
        return [user for user in self.users.values() if not user.bot]

    def user(self, name: str) -> User:
        """Names that differ only in letter case are one user."""
        user_id = stable_id("user", name.casefold())
        return self.users.setdefault(user_id, User(user_id, name))

    @property
    def joined(self) -> list[Guild]:
        """The guilds that the bot is in."""
        return [guild for guild in self.guilds.values() if self.bot in guild.members]

    def guild(self, name: str) -> Guild:
        guild_id = stable_id("guild", name)
        if guild_id not in self.guilds:
            guild = self.guilds[guild_id] = Guild(guild_id, name)
            everyone = Role(guild_id, "@everyone", EVERYONE_MAY, position=0)
            managers = Role(stable_id("role", guild_id, "Managers"), "Managers", Permissions(manage_guild=True))
            managers.position = BOT_RANK + 1
            guild.roles = {role.id: role for role in (everyone, managers)}
            self.invite_bot(guild)
        return self.guilds[guild_id]

    def invite_bot(self, guild: Guild) -> None:
        """Discord tells a new guild from one that is back after an outage by leaving out `unavailable`."""
        granted = Permissions(pin_messages=True, manage_roles=True)
        own = Role(self._id("bot role", guild.id), self.bot.name, granted, position=BOT_RANK, managed=True)
        guild.roles[own.id] = own
        guild.members[self.bot] = [own]
        self._announce(guild, "GUILD_CREATE", self.guild_payload(guild))

    def remove_bot(self, guild: Guild) -> None:
        """Its messages stay, and so do the roles that it made."""
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        own = guild.members.pop(self.bot)[0]
        self._deleted.add(guild.roles.pop(own.id).id)

    def set_down(self, guild: Guild, down: bool) -> None:
        guild.down = down
        about = {"id": str(guild.id)} if down else self.guild_payload(guild)
        self._announce(guild, "GUILD_DELETE" if down else "GUILD_CREATE", about | {"unavailable": down})

    def role(self, guild: Guild, name: str, *, mentionable: bool = True) -> Role:
        named = next((role for role in guild.roles.values() if role.name == name), None)
        return named or self.put_role(guild, Role(self._id("role", guild.id, name), name, Permissions(), mentionable))

    def put_role(self, guild: Guild, role: Role) -> Role:
        """Adds a role, or makes known that it has changed."""
        event = "GUILD_ROLE_UPDATE" if role.id in guild.roles else "GUILD_ROLE_CREATE"
        guild.roles[role.id] = role
        self._announce(guild, event, {"guild_id": str(guild.id), "role": role.payload()})
        return role

    def delete_role(self, guild: Guild, role: Role) -> None:
        self._deleted.add(guild.roles.pop(role.id).id)
        for user in guild.members:
            self.set_held(guild, user, role, False)
        self._announce(guild, "GUILD_ROLE_DELETE", {"guild_id": str(guild.id), "role_id": str(role.id)})

    def set_held(self, guild: Guild, user: User, role: Role, held: bool) -> None:
        guild.members[user] = [each for each in guild.members[user] if each is not role] + [role] * held
        self.changes.notify()

    def channel(
        self, guild: Guild, name: str, parent: Channel | None = None, members: set[User] | None = None
    ) -> Channel:
        """With a parent, a thread, and with members too a private one."""
        channel_id = self._id("channel", (parent or guild).id, name)
        if channel_id not in self.channels:
            channel = self.channels[channel_id] = Channel(channel_id, name, guild, parent=parent, members=members)
            self._tell_of(channel, "CREATE")
        return self.channels[channel_id]

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool) -> None:
        assert thread.guild, "only a thread can be archived or locked"
        if (thread.archived, thread.locked) != (archived, locked):
            thread.archived, thread.locked = archived, locked
            self._tell_of(thread, "UPDATE")

    def add_to_thread(self, thread: Channel, user: User) -> None:
        if thread.members is not None and user not in thread.members:
            thread.members.add(user)
            if user is self.bot:
                self._tell_of(thread, "CREATE")

    def dms(self, user: User) -> Channel:
        channel_id = stable_id("dms", user.id)
        return self.channels.setdefault(channel_id, Channel(channel_id, self.bot.name, recipient=user))

    def join(self, guild: Guild, user: User, *, manage_server: bool = False) -> None:
        """Makes the user a member. A member who joins again keeps the roles they have."""
        roles = guild.members.setdefault(user, [])
        if manage_server and (managers := self.role(guild, "Managers")) not in roles:
            roles.append(managers)
        self.changes.notify()

    def seat(self, guild: Guild, name: str) -> User:
        """A player at the chat page, who may manage the server and its roles."""
        role_id, user = stable_id("role", guild.id, "Hosts"), self.user(name)
        if role_id not in guild.roles:
            self.put_role(guild, Role(role_id, "Hosts", Permissions(manage_roles=True), position=BOT_RANK + 1))
        self.join(guild, user, manage_server=True)
        self.set_held(guild, user, guild.roles[role_id], True)
        return user

    def leave(self, guild: Guild, user: User) -> None:
        """They lose their roles. Without the members intent, the bot is not told."""
        del guild.members[user]
        self.changes.notify()

    def deny(self, channel: Channel, user: User, *permissions: str) -> None:
        """From now on the user lacks exactly these permissions there, named as discord.py names them."""
        channel = channel.parent or channel
        assert channel.guild, "direct messages have no permissions to deny"
        was_seen = channel.is_seen_by(self.bot)
        channel.denied[user] = Permissions(**dict.fromkeys(permissions, True))
        self._tell_of(channel, "UPDATE")
        if channel.is_seen_by(self.bot) and not was_seen:
            threads = [each.payload() for each in self._threads(channel.guild) if each.parent is channel]
            about = {"guild_id": str(channel.guild.id), "channel_ids": [str(channel.id)], "members": []}
            self._announce(channel.guild, "THREAD_LIST_SYNC", about | {"threads": threads})

    def delete_channel(self, channel: Channel) -> None:
        assert channel.guild, "direct messages cannot be deleted"
        for each in [each for each in self.channels.values() if channel in (each, each.parent)]:
            self._deleted.add(self.channels.pop(each.id).id)
        self._tell_of(channel, "DELETE")

    def guild_payload(self, guild: Guild) -> Json:
        """Without the privileged members intent, the only member a bot is told of is itself."""
        channels = [channel for channel in self.channels.values() if channel.guild is guild]
        return {
            "id": str(guild.id),
            "name": guild.name,
            "owner_id": str(self.owner.id),
            "preferred_locale": "en-US",
            "member_count": len(guild.members),
            "members": [guild.member_payload(self.bot)],
            "roles": [role.payload() for role in guild.roles.values()],
            "channels": [channel.payload_for(self.bot) for channel in channels if not channel.parent],
            "threads": [thread.payload() for thread in self._threads(guild)],
        }

    def _threads(self, guild: Guild) -> list[Channel]:
        """The active ones that the bot can see."""
        threads = (each for each in self.channels.values() if each.guild is guild and each.parent)
        return [each for each in threads if not each.archived and each.is_seen_by(self.bot)]

    def _tell_of(self, channel: Channel, change: str) -> None:
        """The bot hears nothing of a thread that it cannot see."""
        if channel.guild and (not channel.parent or channel.is_seen_by(self.bot)):
            event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
            self._announce(channel.guild, event, channel.payload_for(self.bot))
        self.changes.notify()

    def _id(self, *names: str | int) -> int:
        """What is made again under the name of something deleted is another thing."""
        found = stable_id(*names)
        while found in self._deleted:
            found = stable_id(found)
        return found

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        for listener in self.listeners if self.bot in guild.members else ():
            listener(guild, event, data)
        self.changes.notify()
