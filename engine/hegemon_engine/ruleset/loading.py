"""The bundled rulesets: each is a folder of TOML files whose tables together make one `Ruleset`."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import msgspec

from hegemon_engine.core.numbers import listing
from hegemon_engine.core.player_text import one_line
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.validation import MOST_FAULTS

_CONTENT = files("hegemon_engine") / "content"
_LONGEST_PROBLEM = 500


class Problem(NamedTuple):
    file: str
    key: str
    """As in "buildings.temple.effects[1].stat", counting from 1. In a map, a line and a column. Or empty."""
    message: str

    def __str__(self) -> str:
        return one_line(": ".join(filter(None, self)))[:_LONGEST_PROBLEM]


class RulesetError(ValueError):
    """A ruleset that cannot be used. The message says why, with a line for each problem of a file."""

    def __init__(self, message: str, problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = tuple(problems)


def refusal(name: str, problems: Sequence[Problem]) -> RulesetError:
    shown = problems[:MOST_FAULTS]
    count = f"{len(shown)} problem{'s' if shown[1:] else ''}{' or more' if len(shown) == MOST_FAULTS else ''}"
    return RulesetError("\n".join([f"{one_line(name)} has {count}:", *(f"  {each}" for each in shown)]), shown)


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
    return msgspec.convert(with_shared(tables), Ruleset)


def shared_files() -> dict[str, Traversable]:
    return {file.name.removesuffix(".toml"): file for file in _CONTENT.iterdir() if file.name.endswith(".toml")}


def with_shared(tables: dict[str, Any]) -> dict[str, Any]:
    """`include` names bundled files whose sections the ruleset takes, unless it has its own. Civilizations add up."""
    shared: dict[str, Any] = {}
    for name in tables.get("include", ()):
        shared |= tomllib.loads(shared_files()[name].read_text(encoding="utf-8"))
    merged = shared | {section: table for section, table in tables.items() if section != "include"}
    if isinstance(own := tables.get("civilizations"), dict):
        more = shared.get("civilizations", {})
        merged["civilizations"] = own | {key: each for key, each in more.items() if key not in own}
    return merged


def tables_of(rules: Ruleset) -> dict[str, Any]:
    """As if it had been parsed from one file."""
    tables: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(rules))
    return tables
