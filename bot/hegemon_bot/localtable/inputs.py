"""What a Discord app lets its user enter in an option, a menu or a form, and how it tells the bot."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import AppCommandOptionType as Option
from discord import ComponentType

from hegemon_bot.localtable.attachments import Attachment, Upload, attach
from hegemon_bot.localtable.entities import Channel, Role, User
from hegemon_bot.localtable.messages import Messages
from hegemon_bot.localtable.wire import MAX_FILE_BYTES, Json

LARGEST_NUMBER = 2**53 - 1
OPTION_KINDS: dict[int, tuple[str, ...]] = {
    Option.user.value: ("users",),
    Option.role.value: ("roles",),
    Option.mentionable.value: ("users", "roles"),
    Option.channel.value: ("channels",),
}
MENU_KINDS: dict[int, tuple[str, ...]] = {
    ComponentType.user_select.value: ("users",),
    ComponentType.role_select.value: ("roles",),
    ComponentType.mentionable_select.value: ("users", "roles"),
    ComponentType.channel_select.value: ("channels",),
}
PLAIN_OPTIONS: dict[int, tuple[tuple[type, ...], str]] = {
    Option.string.value: ((str,), "text"),
    Option.integer.value: ((int,), "a whole number"),
    Option.number.value: ((int, float), "a number"),
    Option.boolean.value: ((bool,), "True or False"),
}


class InputError(Exception):
    """Something that a Discord app would not let its user do. The message is written for that user."""


def form_fields(form: Json) -> list[tuple[str, Json]]:
    """Each input of a form, with its label."""
    labelled = [
        (top, top.get("component") or top["components"][0]) for top in form["components"] if "content" not in top
    ]
    return [(top.get("label") or field["label"], field) for top, field in labelled]


class Inputs:
    """Checks the values of one interaction, and gathers the users, roles, channels and files they name."""

    def __init__(self, messages: Messages, channel: Channel) -> None:
        self.messages = messages
        self.channel = channel
        self.resolved: Json = {}
        self.files: list[Attachment] = []

    def option(self, option: Json, value: Any) -> Json:
        name, kind = option["name"], option["type"]
        if kind == Option.attachment.value:
            value = self._file(name, value)
        elif kind in OPTION_KINDS:
            value = self._entity(name, OPTION_KINDS[kind], value)
        else:
            _check_plain(option, value)
        return {"name": name, "type": kind, "value": value}

    def menu(self, name: str, menu: Json, values: Sequence[Any]) -> list[str]:
        several = menu["type"] == ComponentType.checkbox_group.value
        least = 1 if menu.get("min_values") is None else menu["min_values"]
        most = menu.get("max_values") or (len(menu["options"]) if several else 1)
        if not least <= len(values) <= most or len(set(values)) < len(values):
            raise InputError(f"{name}: choose {least if least == most else f'{least} to {most}'}.")
        if menu["type"] == ComponentType.file_upload.value:
            return [self._file(name, value) for value in values]
        if menu["type"] in MENU_KINDS:
            return [self._entity(name, MENU_KINDS[menu["type"]], value) for value in values]
        if not set(values) <= {option["value"] for option in menu["options"]}:
            raise InputError(f"{name}: that is not on the menu.")
        return list(values)

    def form(self, form: Json, values: Mapping[str, Any]) -> list[Json]:
        """A form's components as submitted. A field that is not among the values keeps what it was opened with."""
        fields = form_fields(form)
        if unknown := values.keys() - {field["custom_id"] for _, field in fields}:
            raise InputError(f"The form has no field {min(unknown)}.")
        filled = iter([self._field(label, field, values.get(field["custom_id"])) for label, field in fields])
        submitted = []
        for top in form["components"]:
            entry = {"type": top["type"], "id": top["id"]}
            if "component" in top:
                entry["component"] = next(filled)
            elif "components" in top:
                entry["components"] = [next(filled)]
            submitted.append(entry)
        return submitted

    def _field(self, label: str, field: Json, value: Any) -> Json:
        entry = {key: field[key] for key in ("type", "id", "custom_id")}
        if field["type"] == ComponentType.checkbox.value:
            return entry | {"value": bool(field.get("default") if value is None else value)}
        value = _preset(field) if value is None else value
        if not value and field.get("required", True):
            raise InputError(f"{label} is required.")
        if field["type"] == ComponentType.text_input.value:
            _check_text_input(label, field, value)
            return entry | {"value": value}
        chosen = self.menu(label, field, value) if value else []
        if field["type"] == ComponentType.radio_group.value:
            return entry | {"value": next(iter(chosen), None)}
        return entry | {"values": chosen}

    def _file(self, name: str, upload: object) -> str:
        if not isinstance(upload, Upload):
            raise InputError(f"{name} must be a file.")
        if len(upload.data) > MAX_FILE_BYTES:
            raise InputError(f"{upload.filename} is too large: a file may hold {MAX_FILE_BYTES >> 20} MiB.")
        file = attach(self.messages.ids.next(), upload)
        self.files.append(file)
        return self._resolve("attachments", file.id, file.payload(self.messages.origin))

    def _entity(self, name: str, kinds: Sequence[str], value: object) -> str:
        """A user need not be a member: an app takes any user's id."""
        directory, guild = self.messages.directory, self.channel.guild
        known: dict[str, Sequence[User | Role | Channel]] = {
            "users": list(directory.users.values()),
            "roles": list(guild.roles.values()) if guild else [],
            "channels": [channel for channel in directory.channels.values() if guild and channel.guild is guild],
        }
        for kind in kinds:
            for entity in known[kind]:
                if str(entity.id) != str(value):
                    continue
                if guild and isinstance(entity, User) and entity in guild.members:
                    self._resolve("members", entity.id, guild.member_payload(entity))
                return self._resolve(kind, entity.id, {"permissions": "0"} | entity.payload())
        raise InputError(f"{name} must be one of this server's {' or '.join(kinds)}.")

    def _resolve(self, kind: str, entity_id: int, payload: Json) -> str:
        self.resolved.setdefault(kind, {})[str(entity_id)] = payload
        return str(entity_id)


def _preset(field: Json) -> str | list[str]:
    if field["type"] == ComponentType.text_input.value:
        return field.get("value") or ""
    options = [option["value"] for option in field.get("options", ()) if option.get("default")]
    return options + [str(entity["id"]) for entity in field.get("default_values") or ()]


def _check_plain(option: Json, value: Any) -> None:
    name = option["name"]
    types, wanted = PLAIN_OPTIONS[option["type"]]
    if type(value) not in types:
        raise InputError(f"{name} must be {wanted}.")
    if (choices := option.get("choices")) and value not in [choice["value"] for choice in choices]:
        raise InputError(f"{name} must be one of: {', '.join(choice['name'] for choice in choices)}.")
    if isinstance(value, str):
        _check_length(name, value, option.get("min_length") or 1, option.get("max_length") or 6000)
        return
    if value < (least := option.get("min_value", -LARGEST_NUMBER)):
        raise InputError(f"{name} must be at least {least}.")
    if value > (most := option.get("max_value", LARGEST_NUMBER)):
        raise InputError(f"{name} must be at most {most}.")


def _check_text_input(label: str, field: Json, value: object) -> None:
    if not isinstance(value, str):
        raise InputError(f"{label} must be text.")
    if field["style"] == 1 and "\n" in value:
        raise InputError(f"{label} takes a single line.")
    if value:
        _check_length(label, value, field.get("min_length") or 0, field.get("max_length") or 4000)


def _check_length(name: str, text: str, least: int, most: int) -> None:
    if not least <= len(text) <= most:
        raise InputError(f"{name} must have {least} to {most} characters, not {len(text)}.")
