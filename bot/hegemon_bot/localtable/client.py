"""What a person can do in a Discord app. The chat page and the tests both act through this."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import ComponentType, InteractionType

from hegemon_bot.localtable.attachments import Attachment
from hegemon_bot.localtable.commands import Command, Commands
from hegemon_bot.localtable.entities import Channel, User
from hegemon_bot.localtable.inputs import PLAIN_OPTIONS, InputError, Inputs
from hegemon_bot.localtable.interactions import Interaction, Interactions
from hegemon_bot.localtable.messages import Draft, Message
from hegemon_bot.localtable.wire import Json, walk

FILES_KEPT = 20


class Client:
    """Every method raises InputError for what a real app would not send."""

    def __init__(self, interactions: Interactions, commands: Commands) -> None:
        self.interactions = interactions
        self.commands = commands
        self.messages = interactions.messages
        self.files: list[Attachment] = []
        self._dismissed: set[int] = set()

    def command(self, user: User, channel: Channel, name: str) -> Command:
        self._check_usable(user, channel)
        if (command := self.commands.offered(user, channel, name.partition(" ")[0]).get(name)) is None:
            raise InputError(f"There is no command /{name} for {user.name} here.")
        return command

    def run(self, user: User, channel: Channel, name: str, values: Mapping[str, Any]) -> Interaction:
        command = self.command(user, channel, name)
        for option in command.options.values():
            if option.get("required") and option["name"] not in values:
                raise InputError(f"/{name} needs its option {option['name']}.")
        inputs = Inputs(self.messages, channel)
        data = command.data([inputs.option(_option(command, key), value) for key, value in values.items()])
        kind = InteractionType.application_command
        return self.interactions.begin(kind, user, channel, self._with_resolved(data, inputs), command=name)

    def complete(self, user: User, channel: Channel, name: str, values: Mapping[str, Any], focus: str) -> Interaction:
        """Asks for suggestions for the option being typed. The others go along as they are, unchecked."""
        command = self.command(user, channel, name)
        if not _option(command, focus).get("autocomplete"):
            raise InputError(f"The option {focus} of /{name} makes no suggestions.")
        others = [
            {"name": key, "type": kind, "value": value}
            for key, value in values.items()
            if (kind := _option(command, key)["type"]) in PLAIN_OPTIONS and key != focus
        ]
        typed = {"name": focus, "type": command.options[focus]["type"], "value": str(values.get(focus, ""))}
        data = command.data([*others, typed | {"focused": True}])
        return self.interactions.begin(InteractionType.autocomplete, user, channel, data, command=name)

    def use(self, user: User, message_id: int, custom_id: str, values: Sequence[Any] = ()) -> Interaction:
        """Presses a button, or chooses from a menu, of a message as it is now."""
        message = self.visible(user, message_id)
        component = next((each for each in walk(message.components) if each.get("custom_id") == custom_id), None)
        if component is None or component.get("disabled"):
            raise InputError("That is no longer on offer." if component is None else "That is disabled.")
        channel = self.messages.directory.channels[message.channel_id]
        self._check_usable(user, channel)
        inputs = Inputs(self.messages, channel)
        data = {"custom_id": custom_id, "component_type": component["type"], "id": component["id"]}
        if component["type"] != ComponentType.button.value:
            data["values"] = inputs.menu(component.get("placeholder") or "The menu", component, values)
        data = self._with_resolved(data, inputs)
        return self.interactions.begin(InteractionType.component, user, channel, data, source=message)

    def submit(self, user: User, opener: Interaction, values: Mapping[str, Any]) -> Interaction:
        """Sends the form that an interaction opened, with values by custom id."""
        if opener.form is None or opener.user is not user:
            raise InputError(f"{user.name} has no such form open.")
        self._check_usable(user, opener.channel)
        inputs = Inputs(self.messages, opener.channel)
        data = {"custom_id": opener.form["custom_id"], "components": inputs.form(opener.form, values)}
        source = self.messages.by_id.get(opener.source_id or 0)
        data = self._with_resolved(data, inputs)
        return self.interactions.begin(InteractionType.modal_submit, user, opener.channel, data, source=source)

    def say(self, user: User, channel: Channel, text: str) -> Message:
        self._check_present(user, channel)
        if channel.is_locked_to(user):
            raise InputError("This thread is locked.")
        if not 0 < len(text.strip()) <= 2000:
            raise InputError("A message must have 1 to 2000 characters.")
        directory = self.messages.directory
        for each in directory.users.values():
            if f"<@{each.id}>" in text:
                directory.add_to_thread(channel, each)
        return self.messages.send(channel, user, Draft({"content": text.strip()}))

    def dismiss(self, user: User, message_id: int) -> None:
        """Hides an ephemeral message from its user. The bot is not told, and can still edit it."""
        if self.visible(user, message_id).ephemeral:
            self._dismissed.add(message_id)
            self.messages.directory.changes.notify()

    def seen_by(self, user: User) -> list[Message]:
        channels = {each.id for each in self.messages.directory.channels.values() if each.is_seen_by(user)}
        kept = (each for each in self.messages.by_id.values() if each.id not in self._dismissed)
        return [each for each in kept if each.channel_id in channels and each.is_for(user)]

    def visible(self, user: User, message_id: int) -> Message:
        message = self.messages.by_id.get(message_id)
        channel = message and self.messages.directory.channels.get(message.channel_id)
        if not message or not channel or not message.is_for(user):
            raise InputError(f"{user.name} cannot see that message.")
        self._check_present(user, channel)
        return message

    def _check_present(self, user: User, channel: Channel) -> None:
        if channel.id not in self.messages.directory.channels or not channel.is_seen_by(user):
            raise InputError(f"{user.name} cannot see #{channel.name}.")

    def _check_usable(self, user: User, channel: Channel) -> None:
        """Commands, buttons and forms need the bot in the guild, and a thread that is open."""
        self._check_present(user, channel)
        if channel.guild and (channel.guild.down or self.messages.directory.bot not in channel.guild.members):
            raise InputError("This server is unavailable." if channel.guild.down else "The bot has left this server.")
        if channel.archived or channel.is_locked_to(user):
            raise InputError(f"This thread is {'locked' if channel.locked else 'archived'}.")

    def _with_resolved(self, data: Json, inputs: Inputs) -> Json:
        self.files = [*self.files, *inputs.files][-FILES_KEPT:]
        return data | {"resolved": inputs.resolved} if inputs.resolved else data


def _option(command: Command, name: str) -> Json:
    if name not in command.options:
        raise InputError(f"/{command.name} has no option {name}. It has: {', '.join(command.options) or 'none'}.")
    return command.options[name]
