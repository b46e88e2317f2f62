"""The shape and size that Discord demands of each field in a request."""

import re
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from hegemon_bot.localtable.wire import MAX_FILES, Place, invalid

T = TypeVar("T")

Text45 = Annotated[str, Meta(min_length=1, max_length=45)]
Text100 = Annotated[str, Meta(min_length=1, max_length=100)]
UpTo100 = Annotated[str, Meta(max_length=100)]
UpTo256 = Annotated[str, Meta(max_length=256)]
AltText = Annotated[str, Meta(max_length=1024)]
Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
Id = int | Annotated[str, Meta(pattern=r"^[0-9]{1,20}$")]
Url = Annotated[str, Meta(max_length=2048, pattern=r"^(https?|attachment)://\S+$")]


class Component(Struct, tag_field="type"):
    pass


class Emoji(Struct):
    name: str | None = None
    id: Id | None = None


class Button(Component, tag=2):
    style: Literal[1, 2, 3, 4, 5]
    label: Annotated[str, Meta(max_length=80)] | None = None
    emoji: Emoji | None = None
    custom_id: Text100 | None = None
    url: Annotated[str, Meta(max_length=512, pattern=r"^(https?|discord)://\S+$")] | None = None


class SelectOption(Struct):
    label: Text100
    value: Text100
    description: UpTo100 | None = None
    emoji: Emoji | None = None


class Select(Component, kw_only=True):
    custom_id: Text100
    placeholder: Annotated[str, Meta(max_length=150)] | None = None
    min_values: Annotated[int, Meta(ge=0, le=25)] = 1
    max_values: Annotated[int, Meta(ge=1, le=25)] = 1


class StringSelect(Select, tag=3):
    options: Annotated[list[SelectOption], Meta(min_length=1, max_length=25)]


class UserSelect(Select, tag=5):
    pass


class RoleSelect(Select, tag=6):
    pass


class MentionableSelect(Select, tag=7):
    pass


class ChannelSelect(Select, tag=8):
    pass


AnySelect = StringSelect | UserSelect | RoleSelect | MentionableSelect | ChannelSelect


class ActionRow(Component, tag=1):
    components: Annotated[list[Button | AnySelect], Meta(min_length=1, max_length=5)]


class TextDisplay(Component, tag=10):
    content: Annotated[str, Meta(min_length=1, max_length=4000)]


class Media(Struct):
    url: Url


class Thumbnail(Component, tag=11):
    media: Media
    description: AltText | None = None


class Section(Component, tag=9):
    components: Annotated[list[TextDisplay], Meta(min_length=1, max_length=3)]
    accessory: Button | Thumbnail


class GalleryItem(Struct):
    media: Media
    description: AltText | None = None


class Gallery(Component, tag=12):
    items: Annotated[list[GalleryItem], Meta(min_length=1, max_length=10)]


class UploadedMedia(Struct):
    url: Annotated[str, Meta(pattern=r"^attachment://\S+$")]


class File(Component, tag=13):
    file: UploadedMedia


class Separator(Component, tag=14):
    spacing: Literal[1, 2] | None = None


Block = ActionRow | Section | TextDisplay | Gallery | File | Separator


class Container(Component, tag=17):
    components: Annotated[list[Block], Meta(min_length=1, max_length=40)]
    accent_color: Colour | None = None


class EmbedField(Struct):
    name: UpTo256
    value: Annotated[str, Meta(max_length=1024)]


class EmbedFooter(Struct):
    text: Annotated[str, Meta(max_length=2048)] = ""


class EmbedAuthor(Struct):
    name: UpTo256 = ""


class Embed(Struct):
    title: UpTo256 | None = None
    description: Annotated[str, Meta(max_length=4096)] | None = None
    color: Colour | None = None
    fields: Annotated[list[EmbedField], Meta(max_length=25)] | None = None
    footer: EmbedFooter | None = None
    author: EmbedAuthor | None = None
    image: Media | None = None
    thumbnail: Media | None = None


class AttachmentEntry(Struct):
    id: Id
    filename: Annotated[str, Meta(min_length=1, max_length=1024)] | None = None
    description: AltText | None = None


class AllowedMentions(Struct):
    parse: list[Literal["users", "roles", "everyone"]] | None = None
    users: Annotated[list[Id], Meta(max_length=100)] | None = None
    roles: Annotated[list[Id], Meta(max_length=100)] | None = None


class MessageBody(Struct):
    content: Annotated[str, Meta(max_length=2000)] | None = None
    embeds: Annotated[list[Embed], Meta(max_length=10)] | None = None
    components: list[Block | Container] | None = None
    attachments: Annotated[list[AttachmentEntry], Meta(max_length=MAX_FILES)] | None = None
    allowed_mentions: AllowedMentions | None = None
    nonce: int | Annotated[str, Meta(max_length=25)] | None = None
    flags: int | None = None


class TextInput(Component, tag=4):
    custom_id: Text100
    style: Literal[1, 2]
    label: Text45 | None = None
    min_length: Annotated[int, Meta(ge=0, le=4000)] | None = None
    max_length: Annotated[int, Meta(ge=1, le=4000)] | None = None
    value: Annotated[str, Meta(max_length=4000)] | None = None
    placeholder: UpTo100 | None = None


class FileUpload(Component, tag=19):
    custom_id: Text100
    min_values: Annotated[int, Meta(ge=0, le=10)] | None = None
    max_values: Annotated[int, Meta(ge=1, le=10)] | None = None


class RadioGroup(Component, tag=21):
    custom_id: Text100
    options: Annotated[list[SelectOption], Meta(min_length=2, max_length=10)]


class CheckboxGroup(Component, tag=22):
    custom_id: Text100
    options: Annotated[list[SelectOption], Meta(min_length=1, max_length=10)]
    min_values: Annotated[int, Meta(ge=0, le=10)] | None = None
    max_values: Annotated[int, Meta(ge=1, le=10)] | None = None


class Checkbox(Component, tag=23):
    custom_id: Text100


class Label(Component, tag=18):
    label: Text45
    component: TextInput | AnySelect | FileUpload | RadioGroup | CheckboxGroup | Checkbox
    description: UpTo100 | None = None


class InputRow(Component, tag=1):
    components: Annotated[list[TextInput], Meta(min_length=1, max_length=1)]


class Modal(Struct):
    custom_id: Text100
    title: Text45
    components: Annotated[list[Label | InputRow | TextDisplay], Meta(min_length=1, max_length=5)]


class Choice(Struct):
    name: Text100
    value: UpTo100 | int | float


class Suggestions(Struct):
    choices: Annotated[list[Choice], Meta(max_length=25)]


class CommandOption(Struct):
    type: Annotated[int, Meta(ge=1, le=11)]
    name: Annotated[str, Meta(min_length=1, max_length=32)]
    description: Text100
    choices: Annotated[list[Choice], Meta(max_length=25)] | None = None
    options: "Annotated[list[CommandOption], Meta(max_length=25)] | None" = None


class Command(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=32)]
    type: Literal[1, 2, 3] = 1
    description: UpTo100 = ""
    options: Annotated[list[CommandOption], Meta(max_length=25)] | None = None
    default_member_permissions: Id | None = None
    contexts: Annotated[list[Literal[0, 1, 2]], Meta(min_length=1)] | None = None
    integration_types: Annotated[list[Literal[0, 1]], Meta(min_length=1)] | None = None


class Callback(Struct):
    type: int
    data: dict[str, object] | None = None


class NewDms(Struct):
    recipient_id: Id


class RoleFields(Struct):
    name: Text100 | None = None
    permissions: Id | None = None
    mentionable: bool | None = None


class ThreadFields(Struct):
    archived: bool | None = None
    locked: bool | None = None


class HistoryQuery(Struct):
    limit: Annotated[int, Meta(ge=1, le=100)] = 50
    before: int | None = None
    after: int | None = None
    around: int | None = None


class PinsQuery(Struct):
    limit: Annotated[int, Meta(ge=1, le=50)] = 50


ERROR_CODES = {
    "length <=": "BASE_TYPE_MAX_LENGTH",
    "length >=": "BASE_TYPE_MIN_LENGTH",
    "missing required": "BASE_TYPE_REQUIRED",
    "<=": "NUMBER_TYPE_MAX",
    ">=": "NUMBER_TYPE_MIN",
    "Invalid": "BASE_TYPE_CHOICES",
}


def shaped(body: object, shape: type[T], place: Place = (), *, strict: bool = True) -> T:
    """The body as that shape, or Discord's error 50035 naming the first field that does not fit."""
    try:
        return msgspec.convert(body, shape, strict=strict)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at ")
        code = next((code for sign, code in ERROR_CODES.items() if sign in reason), "BASE_TYPE_INVALID")
        raise invalid((*place, *re.findall(r"\w+", path)), code, reason) from None
