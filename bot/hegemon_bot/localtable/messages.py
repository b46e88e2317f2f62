"""The messages of every channel: sending, editing, deleting, and what each looks like on the wire."""

import copy
import itertools
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from discord.utils import snowflake_time
from msgspec import Struct
from msgspec.structs import replace

from hegemon_bot.localtable import limits
from hegemon_bot.localtable.attachments import Attachment, Upload, attachments_after
from hegemon_bot.localtable.directory import Directory
from hegemon_bot.localtable.entities import Channel, User
from hegemon_bot.localtable.mentions import mentioned
from hegemon_bot.localtable.wire import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    SILENT,
    ApiError,
    Json,
    Place,
    Problem,
    Snowflakes,
    media_of,
    walk,
)

NONCES_LAST = timedelta(minutes=3)
MAX_PINS = 250


class Cause(Struct, frozen=True):
    """The interaction that a message answers."""

    id: int
    type: int
    user_id: int
    command: str | None


class Message(Struct, frozen=True):
    """One state of a message. An edit makes another with the same id."""

    id: int
    channel_id: int
    author_id: int
    cause: Cause | None = None
    flags: int = 0
    content: str = ""
    embeds: list[Json] = []
    components: list[Json] = []
    attachments: tuple[Attachment, ...] = ()
    mentioned: frozenset[int] = frozenset()
    edited_at: datetime | None = None
    pinned_at: datetime | None = None

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.flags & LOADING)

    @property
    def v2(self) -> bool:
        return bool(self.flags & COMPONENTS_V2)

    def is_for(self, user: User) -> bool:
        return not self.ephemeral or (self.cause is not None and self.cause.user_id == user.id)


@dataclass(frozen=True)
class Draft:
    """What a request says a message should hold. `place` is where that sits in the request, for errors."""

    body: Json
    uploads: Mapping[int, Upload] = field(default_factory=dict)
    place: Place = ()


def numbered(components: list[Json]) -> list[Json]:
    """A copy in which every component has the numeric id that Discord would give it."""
    components = copy.deepcopy(components)
    taken = {component.get("id") for component in walk(components)}
    free = (number for number in itertools.count(1) if number not in taken)
    for component in walk(components):
        component["id"] = component.get("id") or next(free)
    return components


class Messages:
    def __init__(self, directory: Directory, ids: Snowflakes, origin: str) -> None:
        self.directory = directory
        self.ids = ids
        self.origin = origin
        self.by_id: dict[int, Message] = {}
        self.pings: deque[User] = deque(maxlen=10_000)
        self._nonces: dict[tuple[int, str], int] = {}

    def get(self, message_id: int | None) -> Message:
        if message_id not in self.by_id:
            raise ApiError(Problem.UNKNOWN_MESSAGE)
        return self.by_id[message_id]

    def history(self, channel: Channel) -> list[Message]:
        """What everyone in the channel can read, oldest first."""
        return [each for each in self.by_id.values() if each.channel_id == channel.id and not each.ephemeral]

    def send(self, channel: Channel, author: User, draft: Draft, cause: Cause | None = None) -> Message:
        """A repeat of a recent enforced nonce gives the earlier message, and sends nothing."""
        blank = self._blank(channel, author, draft, cause)
        nonce = (author.id, str(draft.body.get("nonce")))
        earlier = self._nonces.get(nonce) if draft.body.get("enforce_nonce") else None
        if earlier and self.ids.clock() - snowflake_time(earlier) < NONCES_LAST:
            return self.get(earlier)
        message = self._filled(blank, draft)
        if channel.archived and not message.ephemeral:
            self.directory.set_thread(channel, archived=False, locked=channel.locked)
        if draft.body.get("nonce") is not None:
            self._nonces[nonce] = message.id
        self._ping(message)
        return self._keep(message)

    def think(self, channel: Channel, draft: Draft, cause: Cause) -> Message:
        """The placeholder of a deferred answer."""
        blank = self._blank(channel, self.directory.bot, draft, cause)
        return self._keep(replace(blank, flags=blank.flags | LOADING))

    def edit(self, message: Message, draft: Draft) -> Message:
        """Changes only the fields the draft names. An edit notifies nobody, unless it fills a placeholder."""
        limits.check_message_body(draft.body, draft.place)
        edited = self._filled(message, draft)
        if message.loading:
            self._ping(edited)
            return self._keep(edited)
        return self._keep(replace(edited, edited_at=self.ids.clock()))

    def pin(self, message: Message) -> None:
        pins = [each for each in self.by_id.values() if each.channel_id == message.channel_id and each.pinned_at]
        if len(pins) >= MAX_PINS:
            raise ApiError(Problem.TOO_MANY_PINS)
        self._keep(replace(message, pinned_at=self.ids.clock()))

    def unpin(self, message: Message) -> None:
        self._keep(replace(message, pinned_at=None))

    def delete(self, message: Message) -> None:
        del self.by_id[message.id]
        self.directory.changes.notify()

    def payload(self, message: Message) -> Json:
        files = {f"attachment://{each.filename}": each.payload(self.origin) for each in message.attachments}
        components, embeds = copy.deepcopy((message.components, message.embeds))
        shown = [media for component in walk(components) for media in media_of(component)]
        shown += [embed[key] for embed in embeds for key in ("image", "thumbnail") if embed.get(key)]
        for media in shown:
            if file := files.get(media["url"]):
                media.update({key: file[key] for key in ("url", "proxy_url", "width", "height", "content_type")})
                media["attachment_id"] = file["id"]
        users = self.directory.users
        payload = {
            "id": str(message.id),
            "type": 20 if message.cause and message.cause.command else 0,
            "channel_id": str(message.channel_id),
            "author": users[message.author_id].payload(),
            "timestamp": snowflake_time(message.id).isoformat(),
            "edited_timestamp": message.edited_at and message.edited_at.isoformat(),
            "flags": message.flags,
            "content": message.content,
            "embeds": embeds,
            "components": components,
            "attachments": [each.payload(self.origin) for each in message.attachments],
            "mentions": [users[user_id].payload() for user_id in sorted(message.mentioned)],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": message.pinned_at is not None,
            "tts": False,
        }
        if cause := message.cause:
            about = {"id": str(cause.id), "type": cause.type, "user": users[cause.user_id].payload()}
            payload["interaction_metadata"] = about | {"name": cause.command}
            payload["application_id"] = payload["webhook_id"] = str(message.author_id)
        return payload

    def _blank(self, channel: Channel, author: User, draft: Draft, cause: Cause | None) -> Message:
        limits.check_message_body(draft.body, draft.place)
        flags = (draft.body.get("flags") or 0) & (SILENT | EPHEMERAL if cause else SILENT)
        return Message(self.ids.next(), channel.id, author.id, cause, flags)

    def _filled(self, before: Message, draft: Draft) -> Message:
        body = draft.body
        after = replace(
            before,
            flags=before.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2,
            content=(body.get("content", before.content) or "").strip(),
            embeds=body.get("embeds", before.embeds) or [],
            components=numbered(body.get("components", before.components) or []),
            attachments=attachments_after(
                before.attachments, body.get("attachments"), draft.uploads, self.ids, draft.place
            ),
        )
        if after.v2:
            files = {each.filename for each in after.attachments}
            limits.check_v2_layout(after.content, after.embeds, after.components, files, draft.place)
        else:
            limits.check_classic_layout(after.components, draft.place)
        if not (after.content or after.embeds or after.components or (after.attachments and not after.v2)):
            raise ApiError(Problem.EMPTY_MESSAGE)
        return replace(after, mentioned=self._mentioned(after, body.get("allowed_mentions")))

    def _mentioned(self, message: Message, allowed: Json | None) -> frozenset[int]:
        if allowed is None:
            allowed = {"parse": ["users"] if message.cause else ["users", "roles", "everyone"]}
        channel = self.directory.channels.get(message.channel_id)
        if channel is None:
            raise ApiError(Problem.UNKNOWN_CHANNEL)
        text = "\n".join([message.content, *limits.displayed_texts(message.components)])
        users = mentioned(text, allowed, channel, self.directory.users[message.author_id])
        return frozenset(user.id for user in users if message.is_for(user))

    def _ping(self, message: Message) -> None:
        self.pings.extend(self.directory.users[user_id] for user_id in sorted(message.mentioned))

    def _keep(self, message: Message) -> Message:
        self.by_id[message.id] = message
        self.directory.changes.notify()
        return message
