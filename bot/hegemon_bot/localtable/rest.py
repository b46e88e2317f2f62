"""Discord's REST routes, with the permissions each one needs."""

from datetime import datetime

from hegemon_bot.localtable import request_shapes
from hegemon_bot.localtable.commands import Commands
from hegemon_bot.localtable.entities import Channel
from hegemon_bot.localtable.gateway import SESSIONS_A_DAY
from hegemon_bot.localtable.guilds import GUILD, Guilds
from hegemon_bot.localtable.interactions import Interaction, Interactions
from hegemon_bot.localtable.messages import Draft, Message
from hegemon_bot.localtable.traffic import Handler, Request
from hegemon_bot.localtable.wire import ApiError, Json, Problem

CHANNEL = "/channels/{channel:[0-9]+}"
MESSAGE = CHANNEL + "/messages/{message:[0-9]+}"
PIN = CHANNEL + "/messages/pins/{message:[0-9]+}"
APPLICATION = "/applications/{application:[0-9]+}"
WEBHOOK = "/webhooks/{application:[0-9]+}/{token}"


class Rest:
    def __init__(self, interactions: Interactions, commands: Commands) -> None:
        self.interactions = interactions
        self.commands = commands
        self.messages = interactions.messages
        self.directory = interactions.directory
        self.bot = self.directory.bot
        self.guilds = Guilds(self.directory, self.messages.ids)

    def routes(self) -> list[tuple[str, str, Handler]]:
        return [
            ("GET", "/users/@me", lambda _: self.bot.payload()),
            ("GET", "/users/@me/guilds", self.list_guilds),
            ("POST", "/users/@me/channels", self.open_dms),
            ("GET", "/users/{user:[0-9]+}", lambda request: self.guilds.user(int(request.parts["user"])).payload()),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway),
            ("GET", APPLICATION + "/commands", self.list_commands),
            ("PUT", APPLICATION + "/commands", self.sync_commands),
            ("GET", APPLICATION + GUILD + "/commands", self.list_commands),
            ("PUT", APPLICATION + GUILD + "/commands", self.sync_commands),
            *self.guilds.routes(),
            ("PATCH", CHANNEL, self.edit_thread),
            ("GET", CHANNEL, lambda request: self._channel(request).payload()),
            ("GET", CHANNEL + "/messages", self.history),
            ("POST", CHANNEL + "/messages", self.send),
            ("GET", CHANNEL + "/messages/pins", self.list_pins),
            ("PUT", PIN, lambda request: self.messages.pin(self._open(request, "pin_messages"))),
            ("DELETE", PIN, lambda request: self.messages.unpin(self._open(request, "pin_messages"))),
            ("GET", MESSAGE, self.read),
            ("PATCH", MESSAGE, self.edit),
            ("DELETE", MESSAGE, self.delete),
            ("POST", "/interactions/{interaction:[0-9]+}/{token}/callback", self.callback),
            ("POST", WEBHOOK, self.follow_up),
            ("GET", WEBHOOK + "/messages/{message}", lambda request: self._payload(self._answer(request))),
            ("PATCH", WEBHOOK + "/messages/{message}", self.edit_answer),
            ("DELETE", WEBHOOK + "/messages/{message}", lambda request: self.messages.delete(self._answer(request))),
            ("*", "/{anything:.*}", self.unknown),
        ]

    def unknown(self, _: Request) -> None:
        raise ApiError(Problem.UNKNOWN_ROUTE)

    def application(self, _: Request) -> Json:
        return {
            "id": str(self.bot.id),
            "name": self.bot.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.directory.owner.payload(),
            "verify_key": "0" * 64,
            "flags": 0,
            "approximate_guild_count": len(self.directory.joined),
        }

    def gateway(self, _: Request) -> Json:
        gateway = self.interactions.gateway
        starts = {"total": SESSIONS_A_DAY, "remaining": gateway.sessions_left, "reset_after": 86_400_000}
        return {"url": gateway.url, "shards": 1, "session_start_limit": starts | {"max_concurrency": 1}}

    def list_guilds(self, request: Request) -> list[Json]:
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
        guilds = sorted((guild for guild in self.directory.joined if guild.id > after), key=lambda guild: guild.id)
        return [{"id": str(guild.id), "name": guild.name} for guild in guilds[:limit]]

    def edit_thread(self, request: Request) -> Json:
        """Whoever may write in a thread may reopen it, unless it is locked. All else takes a moderator."""
        thread = self._channel(request)
        wanted = request_shapes.shaped(request.body, request_shapes.ThreadFields)
        archived = thread.archived if wanted.archived is None else wanted.archived
        locked = thread.locked if wanted.locked is None else wanted.locked
        if thread.parent is None:
            raise ApiError(Problem.MISSING_PERMISSIONS)
        if thread.is_locked_to(self.bot):
            raise ApiError(Problem.THREAD_LOCKED)
        if thread.archived and archived:
            raise ApiError(Problem.THREAD_ARCHIVED)
        self._channel(request, "manage_threads" if archived or locked else "send_messages_in_threads")
        self.directory.set_thread(thread, archived=archived, locked=locked)
        return thread.payload()

    def open_dms(self, request: Request) -> Json:
        recipient = self.guilds.user(int(request_shapes.shaped(request.body, request_shapes.NewDms).recipient_id))
        return self.directory.dms(recipient).payload()

    def list_commands(self, request: Request) -> list[Json]:
        return self.commands.synced.get(self._command_scope(request), [])

    def sync_commands(self, request: Request) -> list[Json]:
        return self.commands.sync(self._command_scope(request), request.body)

    def history(self, request: Request) -> list[Json]:
        """Newest first. A bot that may not read the history gets an empty one, not an error."""
        channel = self._channel(request)
        query = request_shapes.shaped(request.query, request_shapes.HistoryQuery, strict=False)
        found = self.messages.history(channel) if channel.permissions(self.bot).read_message_history else []
        if query.around is not None:
            start = sum(message.id < query.around for message in found) - query.limit // 2
            found = found[max(start, 0) :][: query.limit]
        elif query.after is not None:
            found = [message for message in found if message.id > query.after][: query.limit]
        elif query.before is not None:
            found = [message for message in found if message.id < query.before]
        return [self._payload(message) for message in reversed(found[-query.limit :])]

    def list_pins(self, request: Request) -> Json:
        channel = self._channel(request)
        found = self.messages.history(channel) if channel.permissions(self.bot).read_message_history else []
        pins = sorted(((each.pinned_at, each.id) for each in found if each.pinned_at), reverse=True)
        if "before" in request.query:
            pins = [pin for pin in pins if pin[0] < datetime.fromisoformat(request.query["before"])]
        limit = request_shapes.shaped(request.query, request_shapes.PinsQuery, strict=False).limit
        items = [
            {"pinned_at": when.isoformat(), "message": self._payload(self.messages.get(message_id))}
            for when, message_id in pins[:limit]
        ]
        return {"items": items, "has_more": len(pins) > limit}

    def send(self, request: Request) -> Json:
        draft = _draft(request)
        writing = "send_messages_in_threads" if self._channel(request).parent else "send_messages"
        channel = self._channel(request, writing, *_permissions_for(draft))
        if channel.is_locked_to(self.bot):
            raise ApiError(Problem.THREAD_LOCKED)
        if channel.recipient and not channel.recipient.dms_open:
            raise ApiError(Problem.DMS_CLOSED)
        if channel.recipient and not any(channel.recipient in each.members for each in self.directory.joined):
            raise ApiError(Problem.NO_SHARED_GUILD)
        return self._payload(self.messages.send(channel, self.bot, draft)) | {"nonce": draft.body.get("nonce")}

    def read(self, request: Request) -> Json:
        if not self._channel(request).permissions(self.bot).read_message_history:
            raise ApiError(Problem.MISSING_ACCESS)
        return self._payload(self._message(request))

    def edit(self, request: Request) -> Json:
        draft = _draft(request)
        message = self._open(request, *_permissions_for(draft))
        if message.author_id != self.bot.id:
            raise ApiError(Problem.NOT_THE_AUTHOR)
        return self._payload(self.messages.edit(message, draft))

    def delete(self, request: Request) -> None:
        message = self._message(request)
        if message.author_id != self.bot.id:
            self._channel(request, "manage_messages")
        self.messages.delete(message)

    def callback(self, request: Request) -> Json | None:
        draft = Draft(
            request_shapes.shaped(request.body, request_shapes.Callback).data or {}, request.uploads, ("data",)
        )
        parts = request.parts
        result = self.interactions.acknowledge(int(parts["interaction"]), parts["token"], request.body, draft)
        return result if request.query.get("with_response", "").lower() in ("1", "true") else None

    def follow_up(self, request: Request) -> Json:
        return self._payload(self.interactions.follow_up(self._interaction(request), _draft(request)))

    def edit_answer(self, request: Request) -> Json:
        return self._payload(self.interactions.edit(self._interaction(request), self._answer(request), _draft(request)))

    def _payload(self, message: Message) -> Json:
        """Without the privileged intent a bot cannot read what people write in a guild."""
        payload = self.messages.payload(message)
        return payload | {"content": ""} if message.author_id != self.bot.id and self._in_guild(message) else payload

    def _in_guild(self, message: Message) -> bool:
        return self.directory.channels[message.channel_id].guild is not None

    def _command_scope(self, request: Request) -> int | None:
        if int(request.parts["application"]) != self.bot.id:
            raise ApiError(Problem.MISSING_ACCESS)
        return self.guilds.guild(request).id if "guild" in request.parts else None

    def _channel(self, request: Request, *needed: str) -> Channel:
        if (channel := self.directory.channels.get(int(request.parts["channel"]))) is None:
            raise ApiError(Problem.UNKNOWN_CHANNEL)
        if channel.guild and channel.guild.down:
            raise ApiError(Problem.GUILD_DOWN)
        held = channel.permissions(self.bot)
        if not channel.is_seen_by(self.bot):
            raise ApiError(Problem.MISSING_ACCESS)
        if not all(getattr(held, permission) for permission in needed):
            raise ApiError(Problem.MISSING_PERMISSIONS)
        return channel

    def _message(self, request: Request, *needed: str) -> Message:
        """An ephemeral message cannot be reached through its channel, only by its interaction's token."""
        channel = self._channel(request, *needed)
        message = self.messages.get(int(request.parts["message"]))
        if message.channel_id != channel.id or message.ephemeral:
            raise ApiError(Problem.UNKNOWN_MESSAGE)
        return message

    def _open(self, request: Request, *needed: str) -> Message:
        """A message that may be changed: not one in an archived or locked thread."""
        message, channel = self._message(request, *needed), self._channel(request)
        if channel.archived or channel.is_locked_to(self.bot):
            raise ApiError(Problem.THREAD_ARCHIVED if channel.archived else Problem.THREAD_LOCKED)
        return message

    def _interaction(self, request: Request) -> Interaction:
        if int(request.parts["application"]) != self.bot.id:
            raise ApiError(Problem.UNKNOWN_WEBHOOK)
        return self.interactions.holding(request.parts["token"])

    def _answer(self, request: Request) -> Message:
        return self.interactions.message_of(self._interaction(request), request.parts["message"])


def _draft(request: Request) -> Draft:
    return Draft(request_shapes.shaped(request.body, dict[str, object]), request.uploads)


def _permissions_for(draft: Draft) -> list[str]:
    return ["attach_files"] * bool(draft.uploads) + ["embed_links"] * bool(draft.body.get("embeds"))
