"""Finds what makes no sense in a ruleset: names of nothing, circles of needs, and effects that nothing would read."""

from typing import Any

from hegemon_engine.ruleset.checks import (
    cities,
    effects,
    incidents,
    kits,
    land,
    loyalty,
    maps,
    nations,
    statecraft,
    warfare,
)
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.shapes import Fault, Key, shaped

_SUBJECTS = (nations, land, maps, cities, warfare, kits, loyalty, statecraft, incidents, effects)


def faults_of(tables: dict[str, Any]) -> list[Fault]:
    """Every fault of a ruleset's parsed files, less those that only follow from another.

    While a whole section is missing or is not a table, names cannot be looked up, and only the shape is checked.
    """
    rules, misshapen = shaped(Ruleset, tables)
    sections = {(field,) for field in Ruleset.__struct_fields__} - {("name",), ("summary",)}
    if any(fault.key in sections for fault in misshapen):
        return misshapen
    broken = [fault.key[:-1] if fault.key[-1] == "stat" else fault.key for fault in misshapen]
    senseless = [fault for subject in _SUBJECTS for check in subject.CHECKS for fault in check(rules)]
    return misshapen + [fault for fault in senseless if not any(_related(fault.key, key) for key in broken)]


def _related(key: Key, broken: Key) -> bool:
    """Whether a fault lies within a misshapen value, or in the list that holds one."""
    return key[: len(broken)] == broken or (isinstance(broken[-1], int) and key == broken[:-1])
