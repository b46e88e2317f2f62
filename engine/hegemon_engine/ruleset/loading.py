"""Reads the bundled rulesets: each is a folder of TOML files whose tables together make one `Ruleset`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.schema import Ruleset

_CONTENT = files("hegemon_engine") / "content"


class RulesetError(ValueError):
    """A ruleset that cannot be used. The message says why."""


def ruleset_names() -> list[str]:
    return sorted(folder.name for folder in _CONTENT.iterdir() if folder.is_dir())


@cache
def load_ruleset(name: str) -> Ruleset:
    key = name.strip().lower()
    if key not in ruleset_names():
        raise RulesetError(f"There is no ruleset called {name!r}. Choose {listing(ruleset_names(), 'or')}.")
    tables: dict[str, Any] = {}
    for file in sorted((_CONTENT / key).iterdir(), key=lambda file: file.name):
        tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return msgspec.convert(tables, Ruleset)
