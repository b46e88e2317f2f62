"""Markdown as GitHub reads it. A page is a series of blocks."""

import re
from collections.abc import Iterable, Iterator, Sequence

Blocks = Iterator[str]


def escape(words: str) -> str:
    """What stands between backticks is left as it is."""
    return re.sub(r"`[^`]*`|([*<\[\\])", lambda found: f"\\{found[1]}" if found[1] else found[0], words)


def anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def link(heading: str) -> str:
    return f"[{heading}](#{anchor(heading)})"


def contents(headings: Iterable[str]) -> str:
    return " · ".join(map(link, headings))


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column with nothing in it is left out, and so is a table with no rows."""
    rows = list(rows)
    used = [at for at in range(len(columns)) if any(row[at] for row in rows)]
    lines = ["| " + " | ".join(row[at].replace("|", "\\|") for at in used) + " |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|---" * len(used) + "|", *lines[1:]]) if rows else ""
