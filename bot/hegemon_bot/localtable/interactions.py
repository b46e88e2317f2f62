"""The life of an interaction: sent to the bot, acknowledged in time, then edited and followed up by its token."""

import asyncio
import secrets
from dataclasses import dataclass, field
from datetime import timedelta

from discord import InteractionResponseType, InteractionType
from discord.utils import snowflake_time

from hegemon_bot.localtable import limits, request_shapes
from hegemon_bot.localtable.entities import Channel, User
from hegemon_bot.localtable.gateway import Gateway
from hegemon_bot.localtable.messages import Cause, Draft, Message, Messages, numbered
from hegemon_bot.localtable.wire import MAX_FILE_BYTES, ApiError, Json, Problem, invalid

TOKENS_LAST = timedelta(minutes=15)

REPLY = InteractionResponseType.channel_message.value
DEFER_REPLY = InteractionResponseType.deferred_channel_message.value
DEFER_UPDATE = InteractionResponseType.deferred_message_update.value
UPDATE = InteractionResponseType.message_update.value
SUGGEST = InteractionResponseType.autocomplete_result.value
FORM = InteractionResponseType.modal.value


@dataclass(eq=False)
class Interaction:
    """`source_id` is the message whose component began it, and `answers` are the messages it wrote."""

    id: int
    type: InteractionType
    user: User
    channel: Channel
    command: str | None
    source_id: int | None
    token: str = field(default_factory=secrets.token_urlsafe)
    callback: int | None = None
    too_late: bool = False
    original_id: int | None = None
    answers: list[int] = field(default_factory=list)
    form: Json | None = None
    suggestions: list[Json] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        """Whether the bot has acknowledged it or has lost its chance to."""
        return self.callback is not None or self.too_late

    @property
    def cause(self) -> Cause:
        return Cause(self.id, self.type.value, self.user.id, self.command)

    def possible_callbacks(self) -> list[int]:
        if self.type is InteractionType.autocomplete:
            return [SUGGEST]
        updates = [DEFER_UPDATE, UPDATE] if self.source_id else []
        return [REPLY, DEFER_REPLY, *updates, *([] if self.type is InteractionType.modal_submit else [FORM])]


class Interactions:
    def __init__(self, messages: Messages, gateway: Gateway, answer_within: float) -> None:
        self.messages = messages
        self.gateway = gateway
        self.directory = messages.directory
        self.answer_within = answer_within
        self.by_token: dict[str, Interaction] = {}

    def begin(
        self,
        kind: InteractionType,
        user: User,
        channel: Channel,
        data: Json,
        *,
        command: str | None = None,
        source: Message | None = None,
    ) -> Interaction:
        interaction = Interaction(self.messages.ids.next(), kind, user, channel, command, source.id if source else None)
        self.by_token[interaction.token] = interaction
        self.gateway.deliver(channel.guild, self._payload(interaction, data))
        asyncio.get_running_loop().call_later(self.answer_within, self._time_up, interaction)
        return interaction

    def acknowledge(self, interaction_id: int, token: str, body: Json, draft: Draft) -> Json:
        """Takes the bot's first answer. One that is refused does not use up its chance."""
        interaction = self.by_token.get(token)
        if interaction is None or interaction.id != interaction_id or interaction.too_late:
            raise ApiError(Problem.UNKNOWN_INTERACTION)
        if interaction.callback is not None:
            raise ApiError(Problem.ALREADY_ANSWERED)
        if body["type"] not in (possible := interaction.possible_callbacks()):
            raise invalid(("type",), "BASE_TYPE_CHOICES", f"Value must be one of {possible}.")
        message = self._carry_out(interaction, body["type"], draft)
        interaction.callback = body["type"]
        self.directory.changes.notify()
        about: Json = {"id": str(interaction.id), "type": interaction.type.value}
        resource: Json = {"type": body["type"]}
        if message:
            interaction.original_id = message.id
            about["response_message_id"] = str(message.id)
            about["response_message_loading"] = message.loading
            about["response_message_ephemeral"] = message.ephemeral
            if body["type"] in (REPLY, UPDATE):
                resource["message"] = self.messages.payload(message)
        return {"interaction": about, "resource": resource}

    def holding(self, token: str) -> Interaction:
        """The interaction that a webhook token stands for, once acknowledged and for fifteen minutes."""
        interaction = self.by_token.get(token)
        if interaction is None or interaction.callback is None:
            raise ApiError(Problem.UNKNOWN_WEBHOOK)
        if self.messages.ids.clock() - snowflake_time(interaction.id) > TOKENS_LAST:
            raise ApiError(Problem.TOKEN_EXPIRED)
        return interaction

    def message_of(self, interaction: Interaction, name: str) -> Message:
        """One of an interaction's own messages, by id or as `@original`."""
        own = {str(message_id): message_id for message_id in (interaction.original_id, *interaction.answers)}
        return self.messages.get(interaction.original_id if name == "@original" else own.get(name))

    def follow_up(self, interaction: Interaction, draft: Draft) -> Message:
        """The first follow-up after a defer fills the placeholder, and keeps its visibility."""
        original = self.messages.by_id.get(interaction.original_id or 0)
        if original and original.loading:
            return self.edit(interaction, original, draft)
        message = self.messages.send(interaction.channel, self.directory.bot, draft, interaction.cause)
        interaction.answers.append(message.id)
        return message

    def edit(self, interaction: Interaction, message: Message, draft: Draft) -> Message:
        edited = self.messages.edit(message, draft)
        if edited.id not in interaction.answers:
            interaction.answers.append(edited.id)
        return edited

    def _carry_out(self, interaction: Interaction, callback: int, draft: Draft) -> Message | None:
        if callback == REPLY:
            return self.follow_up(interaction, draft)
        if callback == DEFER_REPLY:
            return self.messages.think(interaction.channel, draft, interaction.cause)
        if callback == SUGGEST:
            request_shapes.shaped(draft.body, request_shapes.Suggestions, draft.place)
            interaction.suggestions = draft.body["choices"]
            return None
        if callback == FORM:
            limits.check_modal(draft.body)
            interaction.form = draft.body | {"components": numbered(draft.body["components"])}
            return None
        source = self.messages.get(interaction.source_id)
        return source if callback == DEFER_UPDATE else self.edit(interaction, source, draft)

    def _time_up(self, interaction: Interaction) -> None:
        if interaction.callback is None:
            interaction.too_late = True
            self.directory.changes.notify()

    def _payload(self, interaction: Interaction, data: Json) -> Json:
        user, channel, guild = interaction.user, interaction.channel, interaction.channel.guild
        payload: Json = {
            "id": str(interaction.id),
            "application_id": str(self.directory.bot.id),
            "type": interaction.type.value,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "channel": channel.payload(),
            "channel_id": str(channel.id),
            "app_permissions": str(channel.permissions(self.directory.bot).value),
            "attachment_size_limit": MAX_FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "context": 0 if guild else 1,
            "entitlements": [],
            "locale": "en-US",
        }
        if interaction.source_id:
            payload["message"] = self.messages.payload(self.messages.get(interaction.source_id))
        if guild is None:
            return payload | {"user": user.payload()}
        return payload | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": guild.member_payload(user) | {"permissions": str(channel.permissions(user).value)},
        }
