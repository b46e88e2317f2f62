"""The REST routes under a guild: its members, and roles with their hierarchy."""

from discord import Permissions

from hegemon_bot.localtable import request_shapes
from hegemon_bot.localtable.directory import Directory
from hegemon_bot.localtable.entities import EVERYONE_MAY, Guild, Role, User
from hegemon_bot.localtable.traffic import Handler, Request
from hegemon_bot.localtable.wire import ApiError, Json, Problem, Snowflakes

GUILD = "/guilds/{guild:[0-9]+}"
MEMBER = GUILD + "/members/{user:[0-9]+}"
ROLE = "/roles/{role:[0-9]+}"
MAX_ROLES = 250


class Guilds:
    def __init__(self, directory: Directory, ids: Snowflakes) -> None:
        self.directory = directory
        self.ids = ids
        self.bot = directory.bot

    def routes(self) -> list[tuple[str, str, Handler]]:
        return [
            ("GET", GUILD, lambda request: self.directory.guild_payload(self.guild(request))),
            ("GET", MEMBER, lambda request: self.guild(request).member_payload(self._member(request))),
            ("PUT", MEMBER + ROLE, self.set_held),
            ("DELETE", MEMBER + ROLE, self.set_held),
            ("GET", GUILD + "/roles", lambda request: [each.payload() for each in self.guild(request).roles.values()]),
            ("POST", GUILD + "/roles", self.create_role),
            ("GET", GUILD + ROLE, lambda request: self._role(request).payload()),
            ("PATCH", GUILD + ROLE, lambda request: self._put(request, self._manageable(request))),
            ("DELETE", GUILD + ROLE, self.delete_role),
        ]

    def guild(self, request: Request, *needed: str) -> Guild:
        guild = self.directory.guilds.get(int(request.parts["guild"]))
        if guild is None or self.bot not in guild.members:
            raise ApiError(Problem.UNKNOWN_GUILD)
        if guild.down:
            raise ApiError(Problem.GUILD_DOWN)
        if not all(getattr(guild.permissions(self.bot), permission) for permission in needed):
            raise ApiError(Problem.MISSING_PERMISSIONS)
        return guild

    def user(self, user_id: int) -> User:
        if user_id not in self.directory.users:
            raise ApiError(Problem.UNKNOWN_USER)
        return self.directory.users[user_id]

    def create_role(self, request: Request) -> Json:
        """Unless it says otherwise, it may do what everyone may."""
        if len(self.guild(request, "manage_roles").roles) >= MAX_ROLES:
            raise ApiError(Problem.TOO_MANY_ROLES)
        return self._put(request, Role(self.ids.next(), "new role", EVERYONE_MAY))

    def delete_role(self, request: Request) -> None:
        self.directory.delete_role(self.guild(request), self._manageable(request))

    def set_held(self, request: Request) -> None:
        role = self._manageable(request)
        self.directory.set_held(self.guild(request), self._member(request), role, request.method == "PUT")

    def _put(self, request: Request, role: Role) -> Json:
        """The bot cannot grant what it lacks."""
        guild, wanted = self.guild(request), request_shapes.shaped(request.body or {}, request_shapes.RoleFields)
        permissions = role.permissions if wanted.permissions is None else Permissions(int(wanted.permissions))
        if not permissions <= guild.permissions(self.bot) | role.permissions:
            raise ApiError(Problem.MISSING_PERMISSIONS)
        role.name, role.permissions = wanted.name or role.name, permissions
        role.mentionable = role.mentionable if wanted.mentionable is None else wanted.mentionable
        return self.directory.put_role(guild, role).payload()

    def _member(self, request: Request) -> User:
        user = self.user(int(request.parts["user"]))
        if user not in self.guild(request).members:
            raise ApiError(Problem.UNKNOWN_MEMBER)
        return user

    def _role(self, request: Request) -> Role:
        if (role := self.guild(request).roles.get(int(request.parts["role"]))) is None:
            raise ApiError(Problem.UNKNOWN_ROLE)
        return role

    def _manageable(self, request: Request) -> Role:
        """A role below the bot's highest, which is neither a bot's own nor everyone's."""
        guild, role = self.guild(request, "manage_roles"), self._role(request)
        if role.id == guild.id:
            raise ApiError(Problem.INVALID_ROLE)
        if role.managed or not guild.outranks(self.bot, role):
            raise ApiError(Problem.MISSING_PERMISSIONS)
        return role
