"""Builds forms and reads what was entered. A form's custom id is a route's, so it can be submitted after a restart."""

from collections.abc import Iterable
from typing import Any, cast

import discord
from cachetools import LRUCache
from discord import ButtonStyle, SelectOption, TextStyle, ui

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, button, clip, page, row

# What was entered in forms that were refused, by the attempt and the user, so that one slip does not cost the rest.
_refused: LRUCache[tuple[int, int], dict[str, str]] = LRUCache(256)


def form(title: str, custom_id: str, *fields: ui.Item[Any]) -> ui.Modal:
    """One to five fields. Show it with `replies.ask`."""
    modal = ui.Modal(title=clip(title, 45), custom_id=custom_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal


def text_field(
    label: str, name: str, value: str = "", *, hint: str = "", longest: int = 100, required: bool = True
) -> ui.Label[Any]:
    """Past 200 characters it takes several lines; 4,000 is the most."""
    style = TextStyle.paragraph if longest > 200 else TextStyle.short
    entry: ui.TextInput[Any] = ui.TextInput(
        custom_id=name, default=value or None, max_length=longest, required=required, style=style
    )
    return _labelled(label, hint, entry)


def choice_field(
    label: str, name: str, options: Iterable[SelectOption], *, hint: str = "", several: bool = False
) -> ui.Label[Any]:
    """Exactly one is chosen or, with `several`, any number."""
    listed = list(options)
    least, most = (0, len(listed)) if several else (1, 1)
    return _labelled(
        label, hint, ui.Select(custom_id=name, options=listed, min_values=least, max_values=most, required=not several)
    )


def file_field(label: str, name: str, *, hint: str = "") -> ui.Label[Any]:
    """One file, or none."""
    return _labelled(label, hint, ui.FileUpload(custom_id=name, required=False))


class Answers:
    """What was entered in a submitted form, by each field's name."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._data = cast(dict[str, Any], interaction.data)
        entries = (each["component"] for each in self._data["components"] if "component" in each)
        self._entries = {entry["custom_id"]: entry for entry in entries}

    def text(self, name: str) -> str:
        """Of a text field, or the value chosen in a menu. Empty if there is none."""
        return self._entries.get(name, {}).get("value") or next(iter(self.choices(name)), "")

    def choices(self, name: str) -> list[str]:
        return list(self._entries.get(name, {}).get("values") or ())

    def keep(self) -> None:
        """For `entered_in`."""
        _refused[self._interaction.id, self._interaction.user.id] = {name: self.text(name) for name in self._entries}

    def file(self, name: str) -> discord.Attachment | None:
        if not (attachment_id := self.text(name)):
            return None
        payload = self._data["resolved"]["attachments"][attachment_id]
        return discord.Attachment(data=payload, state=self._interaction._state)


def refused_form(answers: Answers, error: Exception, back: str) -> Page:
    """Says why, and offers the form again. The custom id `back` must carry the refused interaction's id."""
    answers.keep()
    return page(escape(str(error)), row(button("Back to the form", back, ButtonStyle.primary)), colour=RED)


def entered_in(attempt: int, interaction: Interaction) -> dict[str, str]:
    """What this user entered in that refused form. Empty if the bot has restarted since."""
    return _refused.get((attempt, interaction.user.id), {})


def forget_entries(user_id: int) -> None:
    for key in [key for key in _refused if key[1] == user_id]:
        del _refused[key]


def _labelled(label: str, hint: str, entry: ui.Item[Any]) -> ui.Label[Any]:
    return ui.Label(text=clip(label, 45), description=clip(hint, 100) or None, component=entry)
