"""Reads and checks rulesets: each is a TOML file, or a folder of them whose tables together make one `Ruleset`."""

import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.shapes import Key
from hegemon_engine.ruleset.validation import faults_of

_CONTENT = files("hegemon_engine") / "content"

LARGEST_FILE = 1_000_000


class RulesetError(ValueError):
    """A ruleset that cannot be used. The message says why."""


class Problem(NamedTuple):
    file: str
    key: str
    """As in "buildings.temple.effects[1].stat", counting from 1. Empty if the file cannot be read at all."""
    message: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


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


def _shared_files() -> dict[str, Traversable]:
    return {file.name.removesuffix(".toml"): file for file in _CONTENT.iterdir() if file.name.endswith(".toml")}


def with_shared(tables: dict[str, Any]) -> dict[str, Any]:
    """`include` names bundled files whose sections the ruleset takes, unless it has its own. Civilizations add up."""
    shared: dict[str, Any] = {}
    for name in tables.get("include", ()):
        shared |= tomllib.loads(_shared_files()[name].read_text(encoding="utf-8"))
    merged = shared | {section: table for section, table in tables.items() if section != "include"}
    if isinstance(own := tables.get("civilizations"), dict):
        more = shared.get("civilizations", {})
        merged["civilizations"] = own | {key: each for key, each in more.items() if key not in own}
    return merged


def check_ruleset(path: Path) -> list[Problem]:
    """Every problem of the ruleset in a file or a folder. While a file cannot be parsed, only such files are listed.

    Raises `RulesetError` if there is no ruleset there.
    """
    paths = sorted(file for file in path.glob("*") if file.suffix.lower() == ".toml") if path.is_dir() else [path]
    if not paths or not path.exists():
        raise RulesetError(f"There is no ruleset at {path}. Name a .toml file, or a folder of them.")
    parsed = {file.name: _parsed(file) for file in paths}
    if unreadable := [Problem(name, "", why) for name, why in parsed.items() if isinstance(why, str)]:
        return unreadable
    tables: dict[str, Any] = {}
    homes: dict[str | int, str] = {}
    problems = []
    for name, file in parsed.items():
        for section, table in file.items() if isinstance(file, dict) else ():
            if homes.setdefault(section, name) == name:
                tables[section] = table
            else:
                problems.append(Problem(name, section, f"It is also in {homes[section]}. Keep it in one file."))
    included, shared = tables.get("include", []), sorted(_shared_files())
    if not isinstance(included, list) or any(name not in shared for name in included):
        return [*problems, Problem(homes["include"], "include", f"List only {listing(shared, 'or')}.")]
    faults = faults_of(with_shared(tables))
    problems += [Problem(homes.get(key[0], path.name), _dotted(key), message) for key, message in faults]
    return sorted(problems, key=lambda problem: problem.file)


def _parsed(file: Path) -> dict[str, Any] | str:
    """A file's tables, or why they cannot be had."""
    try:
        if file.stat().st_size > LARGEST_FILE:
            return f"A ruleset's file takes at most {LARGEST_FILE:,} bytes. Divide it."
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        return f"It cannot be read: {error.strerror}."
    except UnicodeDecodeError:
        return "TOML is always UTF-8, and this is not. Save it as UTF-8."
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return f"It is not valid TOML: {error}."


def _dotted(key: Key) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key).removeprefix(".")
