"""Discord's rules that span several fields of a message, a form or a command."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from discord import AppCommandOptionType, ButtonStyle, ComponentType

from hegemon_bot.localtable import request_shapes
from hegemon_bot.localtable.wire import ApiError, Json, Place, Problem, invalid, located, media_of, walk

BUTTON = ComponentType.button.value
ROW = ComponentType.action_row.value
TEXT_DISPLAY = ComponentType.text_display.value
SUBCOMMAND = AppCommandOptionType.subcommand.value
GROUP = AppCommandOptionType.subcommand_group.value
COMMANDS_OF_TYPE = {1: 100, 2: 15, 3: 15}

# Discord takes real emoji only: look-alikes such as ← and ★ are refused.
EMOJI_SIGN = (
    "[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾☀-☄☎☑☔☕☘☝☠☢☣☦☪☮☯☸-☺♀♂♈-♓♟♠♣♥♦♨♻♾♿⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾⛄⛅⛈⛎⛏⛑⛓⛔⛩⛪"
    "⛰-⛵⛷-⛺⛽✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤➕-➗➡➰➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙\U0001f004-\U0001faff]"
    "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
EMOJI = re.compile(f"[#*0-9]\ufe0f?\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|{EMOJI_SIGN}(\u200d{EMOJI_SIGN})*")


def check_message_body(body: Json, place: Place) -> None:
    """What can be told from the request alone, whichever message it makes or edits."""
    request_shapes.shaped(body, request_shapes.MessageBody, place)
    _check_components(body.get("components") or [], (*place, "components"))
    if sum(len(text) for embed in body.get("embeds") or () for text in embed_texts(embed)) > 6000:
        raise invalid((*place, "embeds"), "MAX_EMBED_SIZE_EXCEEDED", "Embed size exceeds maximum size of 6000")
    allowed = body.get("allowed_mentions") or {}
    for kind in allowed.get("parse") or ():
        if allowed.get(kind):
            reason = f'parse:["{kind}"] and {kind}: [ids...] are mutually exclusive.'
            raise invalid((*place, "allowed_mentions"), "MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE", reason)


def check_classic_layout(components: list[Json], place: Place) -> None:
    if len(components) > 5:
        raise invalid((*place, "components"), "BASE_TYPE_MAX_LENGTH", "Must be 5 or fewer in length.")
    for index, component in enumerate(components):
        if component["type"] != ROW:
            reason = 'Value of field "type" must be one of (1,).'
            raise invalid((*place, "components", index), "UNION_TYPE_CHOICES", reason)


def check_v2_layout(content: str, embeds: list[Json], components: list[Json], files: set[str], place: Place) -> None:
    for name, value in (("content", content), ("embeds", embeds)):
        if value:
            reason = f"The '{name}' field cannot be used when using MessageFlags.IS_COMPONENTS_V2"
            raise invalid((*place, name), "MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2", reason)
    place = (*place, "components")
    if len(list(walk(components))) > 40:
        reason = "Total number of components cannot exceed 40"
        raise invalid(place, "COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED", reason)
    if sum(map(len, displayed_texts(components))) > 4000:
        reason = "Components displayable text size exceeds maximum size of 4000"
        raise invalid(place, "COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED", reason)
    for here, component in located(components, place):
        for media in media_of(component):
            scheme, _, name = media["url"].partition("://")
            if scheme == "attachment" and name not in files:
                reason = f'The referenced attachment ("{media["url"]}") was not found.'
                raise invalid(here, "UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND", reason)


def check_modal(modal: Json) -> None:
    request_shapes.shaped(modal, request_shapes.Modal, ("data",))
    _check_components(modal["components"], ("data", "components"))
    for here, component in located(modal["components"], ("data", "components")):
        if component["type"] == ROW and not component["components"][0].get("label"):
            raise invalid((*here, "components", 0, "label"), "BASE_TYPE_REQUIRED", "This field is required")
        if component.get("disabled"):
            raise invalid((*here, "disabled"), "COMPONENT_DISABLED_IN_MODAL", "Modals cannot hold disabled components")
        if component.get("min_values") == 0 and component.get("required", True):
            raise invalid((*here, "min_values"), "NUMBER_TYPE_MIN", "A required component needs at least 1 value")
        if len(component.get("value") or "") > (component.get("max_length") or 4000):
            raise invalid((*here, "value"), "BASE_TYPE_MAX_LENGTH", "Must be no longer than max_length.")


def check_commands(commands: list[Json]) -> None:
    request_shapes.shaped(commands, list[request_shapes.Command])
    if _repeats((command.get("type", 1), command["name"]) for command in commands):
        raise invalid((), "APPLICATION_COMMANDS_DUPLICATE_NAME", "Application command names must be unique")
    for kind, count in Counter(command.get("type", 1) for command in commands).items():
        if count > COMMANDS_OF_TYPE[kind]:
            raise ApiError(Problem.TOO_MANY_COMMANDS)
    for index, command in enumerate(commands):
        if command.get("type", 1) != 1:
            continue
        if not command.get("description"):
            raise invalid((index, "description"), "BASE_TYPE_REQUIRED", "This field is required")
        _check_command_level(command, None, (index,))
        if _command_size(command) > 8000:
            raise invalid((index,), "APPLICATION_COMMAND_TOO_LARGE", "Command exceeds maximum size (8000)")


def embed_texts(embed: Json) -> Iterator[str]:
    """The texts of an embed in reading order."""
    texts = [(embed.get("author") or {}).get("name"), embed.get("title"), embed.get("description")]
    texts += [field[key] for field in embed.get("fields") or () for key in ("name", "value")]
    texts += [(embed.get("footer") or {}).get("text")]
    return filter(None, texts)


def displayed_texts(components: list[Json]) -> list[str]:
    return [component["content"] for component in walk(components) if component["type"] == TEXT_DISPLAY]


def _repeats(values: Iterable[Hashable]) -> bool:
    return any(count > 1 for count in Counter(values).values())


def _check_components(components: list[Json], place: Place) -> None:
    seen: set[tuple[str, object]] = set()
    for here, component in located(components, place):
        for key in ("custom_id", "id"):
            if component.get(key) and (key, component[key]) in seen:
                reason = f"Component {key.replace('_', ' ')} cannot be duplicated"
                raise invalid((*here, key), f"COMPONENT_{key.upper()}_DUPLICATED", reason)
            seen.add((key, component.get(key)))
        _check_emoji(component, here)
        if component["type"] == ROW:
            _check_row(component["components"], here)
        elif component["type"] == BUTTON:
            _check_button(component, here)
        elif "options" in component:
            _check_menu(component, here)


def _check_row(children: list[Json], place: Place) -> None:
    if len(children) > 1 and any(child["type"] != BUTTON for child in children):
        raise invalid(place, "COMPONENT_LAYOUT_WIDTH_EXCEEDED", "The specified component exceeds the maximum width")


def _check_button(button: Json, place: Place) -> None:
    needed = "url" if button["style"] == ButtonStyle.link.value else "custom_id"
    if not button.get(needed):
        raise invalid((*place, needed), "BASE_TYPE_REQUIRED", "This field is required")
    if button.get("url") and button.get("custom_id"):
        reason = "A custom id and url cannot both be specified"
        raise invalid(place, "BUTTON_COMPONENT_CUSTOM_ID_URL_MUTUALLY_EXCLUSIVE", reason)
    if not button.get("label") and not button.get("emoji"):
        raise invalid((*place, "label"), "BASE_TYPE_REQUIRED", "This field is required")


def _check_menu(menu: Json, place: Place) -> None:
    options = menu["options"]
    most = menu.get("max_values") or (len(options) if menu["type"] == ComponentType.checkbox_group.value else 1)
    if _repeats(option["value"] for option in options):
        reason = "The specified option value is already used"
        raise invalid((*place, "options"), "SELECT_COMPONENT_OPTION_VALUE_DUPLICATED", reason)
    if most > len(options):
        raise invalid((*place, "options"), "BASE_TYPE_MIN_LENGTH", f"Must be {most} or more in length.")
    if (menu.get("min_values") or 0) > most:
        raise invalid((*place, "min_values"), "NUMBER_TYPE_MAX", "Must be no more than max_values.")
    if sum(bool(option.get("default")) for option in options) > most:
        reason = f"Too many default values, max {most}"
        raise invalid((*place, "options"), "COMPONENT_TOO_MANY_DEFAULT_VALUES", reason)
    for index, option in enumerate(options):
        _check_emoji(option, (*place, "options", index))


def _check_emoji(holder: Json, place: Place) -> None:
    emoji = holder.get("emoji")
    if emoji and not emoji.get("id") and not EMOJI.fullmatch(emoji.get("name") or ""):
        raise invalid((*place, "emoji", "name"), "COMPONENT_INVALID_EMOJI", "Invalid emoji")


def _check_command_level(node: Json, kind: int | None, place: Place) -> None:
    """Checks a command (of kind None), group, subcommand or option, and all beneath it."""
    if not re.fullmatch(r"[-\w']+", node["name"]) or node["name"] != node["name"].lower():
        raise invalid((*place, "name"), "APPLICATION_COMMAND_INVALID_NAME", "Command name is invalid")
    if node.get("choices") and node.get("autocomplete"):
        reason = "Autocomplete cannot be combined with choices"
        raise invalid((*place, "autocomplete"), "APPLICATION_COMMAND_OPTION_AUTOCOMPLETE_INVALID", reason)
    options = node.get("options") or []
    place = (*place, "options")
    if options and not _may_hold(kind, {option["type"] for option in options}):
        raise invalid(place, "APPLICATION_COMMAND_OPTIONS_TYPE_INVALID", "These option types cannot be nested here")
    if _repeats(option["name"] for option in options):
        raise invalid(place, "APPLICATION_COMMAND_OPTIONS_NAME_ALREADY_EXISTS", "Option names must be unique")
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        reason = "Required options must be placed before non-required options"
        raise invalid(place, "APPLICATION_COMMAND_OPTIONS_REQUIRED_INVALID", reason)
    for index, option in enumerate(options):
        _check_command_level(option, option["type"], (*place, index))


def _may_hold(kind: int | None, children: set[int]) -> bool:
    plain = children.isdisjoint({SUBCOMMAND, GROUP})
    if kind is None:
        return plain or children <= {SUBCOMMAND, GROUP}
    return children == {SUBCOMMAND} if kind == GROUP else kind == SUBCOMMAND and plain


def _command_size(node: Json) -> int:
    own = sum(
        max(map(len, [str(node.get(key, "")), *(node.get(f"{key}_localizations") or {}).values()]))
        for key in ("name", "description", "value")
    )
    return own + sum(_command_size(child) for key in ("options", "choices") for child in node.get(key) or ())
