"""Text for Discord. Whatever a player or a ruleset wrote goes through `escape`, so that it stays text."""

import re
from datetime import datetime

from discord.utils import format_dt

from hegemon_renderer.words.spans import Span, Text

# discord.py's own escaping leaves links, mentions, timestamps and numbered lists at work.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]")
_LIST_ITEM = re.compile(r"^( *)(?:(-)|(\d+)(\.)(?= ))", re.MULTILINE)
_MENTION_OR_LINK = re.compile(r"@|:(?=//)|(?<=discord)\.|(?<=discordapp)\.", re.IGNORECASE)
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def escape(text: str) -> str:
    """No mention fires, and no Markdown or link takes effect."""
    text = _MARKUP.sub(r"\\\g<0>", _DIRECTION_CONTROLS.sub("", text))
    text = _LIST_ITEM.sub(r"\1\3\\\2\4", text)
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", text)


def markdown(line: Text) -> str:
    """A line of the renderer's spans."""
    return "".join(map(_span, line))


def moment(when: datetime) -> str:
    """In each reader's own time zone, with a countdown."""
    return f"{format_dt(when, 'F')} ({format_dt(when, 'R')})"


def _span(span: Span) -> str:
    """Bold takes no effect if it begins or ends with a space."""
    return re.sub(r"\S(.*\S)?", r"**\g<0>**", escape(span.text)) if span.strong else escape(span.text)
