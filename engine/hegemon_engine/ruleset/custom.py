"""Rulesets that hosts write: one file that extends a bundled ruleset, or a whole one in a file or a folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.extending import extended
from hegemon_engine.ruleset.loading import Problem, RulesetError, refusal, shared_files, with_shared
from hegemon_engine.ruleset.parsing import LARGEST_FILE, UnreadableError, tables_in
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, dotted
from hegemon_engine.ruleset.validation import faults_of, oversized

MOST_FILES = 30


def read_ruleset(name: str, data: bytes) -> Ruleset:
    """The ruleset in a file. Raises `RulesetError`, whose `problems` are all that it has.

    >>> rules = read_ruleset("cheap.toml", b'extends = "epochs"\\ntroops.legion.cost.production = 25')
    >>> rules.troops["legion"].cost
    {'production': 25}
    """
    return _read(name, {name: data})


def ruleset_at(path: Path) -> Ruleset:
    """The same for a file on disk, or a folder whose files together make one ruleset."""
    paths = sorted(file for file in path.glob("*") if file.suffix.lower() == ".toml") if path.is_dir() else [path]
    if not paths or not path.exists():
        raise RulesetError(f"There is no ruleset at {path}. Name a .toml file, or a folder of them.")
    if len(paths) > MOST_FILES:
        raise RulesetError(f"A ruleset's folder holds at most {MOST_FILES} files. Join some of those in {path}.")
    return _read(str(path), {file.name: bytes_at(file) for file in paths})


def bytes_at(path: Path, largest: int = LARGEST_FILE) -> bytes:
    """No more of a file than shows that it is too large. Raises `RulesetError`."""
    try:
        with path.open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        raise RulesetError(f"Cannot read {path}: {error.strerror}.") from None


def _read(name: str, files: Mapping[str, bytes]) -> Ruleset:
    """While a file cannot be parsed, only such files are listed."""
    tables: dict[str, Any] = {}
    homes: dict[str | int, str] = {}
    unreadable, problems = [], []
    for file, data in files.items():
        try:
            sections = tables_in(data)
        except UnreadableError as error:
            unreadable.append(Problem(file, "", str(error)))
            continue
        for section, table in sections.items():
            if homes.setdefault(section, file) == file:
                tables[section] = table
            else:
                problems.append(Problem(file, section, f"It is also in {homes[section]}. Keep it in one file."))
    if unreadable:
        raise refusal(name, unreadable)
    tables, faults = _whole(tables)
    problems += [Problem(homes.get(key[0] if key else "", Path(name).name), dotted(key), why) for key, why in faults]
    if problems:
        raise refusal(name, sorted(problems, key=lambda problem: problem.file))
    return msgspec.convert(tables, Ruleset)


def _whole(tables: dict[str, Any]) -> tuple[dict[str, Any], list[Fault]]:
    if faults := oversized(tables):
        return tables, faults
    if "mods" in tables:
        return tables, [Fault(("mods",), "A mod is a file of its own. Remove this, and add the mod separately.")]
    if "extends" in tables or not {"terrains", "stocks"} & tables.keys():
        return extended(tables)
    included, shared = tables.get("include", []), sorted(shared_files())
    if not isinstance(included, list) or any(name not in shared for name in included):
        return tables, [Fault(("include",), f"List only {listing(shared, 'or')}.")]
    tables = with_shared(tables | {"include": list(dict.fromkeys(included))})
    return tables, faults_of(tables)
