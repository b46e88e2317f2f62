"""Finds what makes no sense in a ruleset: names of nothing, circles of needs, and effects that nothing would read."""

from itertools import islice
from typing import Any

from hegemon_engine.ruleset.checks import (
    bounds,
    cities,
    effects,
    incidents,
    kits,
    land,
    loyalty,
    maps,
    nations,
    statecraft,
    texts,
    warfare,
)
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key, shaped

MOST_FAULTS = 200
MOST_ENTRIES, MOST_VALUES = 300, 30_000
"""In one table or list, and in a whole ruleset."""

_SUBJECTS = (nations, land, maps, cities, warfare, kits, loyalty, statecraft, incidents, effects)


def faults_of(tables: dict[str, Any]) -> list[Fault]:
    """Every fault of a ruleset's parsed files, less those that only follow from another.

    While a whole section is missing or is not a table, names cannot be looked up, and only the shape is checked.
    """
    if too_much := oversized(tables):
        return too_much
    rules, misshapen = shaped(Ruleset, tables)
    sections = {(field,) for field in Ruleset.__struct_fields__} - {("name",), ("summary",)}
    if len(misshapen) >= MOST_FAULTS or any(fault.key in sections for fault in misshapen):
        return misshapen[:MOST_FAULTS]
    broken = [fault.key[:-1] if fault.key[-1] == "stat" else fault.key for fault in misshapen]
    faults = misshapen
    for subjects in (_SUBJECTS, (bounds, texts)):
        found = (fault for subject in subjects for check in subject.CHECKS for fault in check(rules))
        fresh = (fault for fault in found if not any(_related(fault.key, key) for key in broken))
        faults = faults + list(islice(fresh, MOST_FAULTS - len(faults)))
        broken += [fault.key for fault in faults[len(misshapen) :] if len(fault.key) > 1]
    return faults


def oversized(tables: dict[str, Any]) -> list[Fault]:
    """Checking takes longer than in proportion to a table's size, so sizes are checked first."""
    faults, count = [], 0
    waiting: list[tuple[Key, Any]] = [((), tables)]
    for key, value in waiting:
        if (count := count + len(value)) > MOST_VALUES:
            return [Fault((), f"A ruleset holds at most {MOST_VALUES:,} values. Remove some.")]
        if len(value) > MOST_ENTRIES:
            faults.append(Fault(key, f"It holds at most {MOST_ENTRIES} entries, not {len(value):,}. Remove some."))
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        waiting += [((*key, part), each) for part, each in parts if isinstance(each, dict | list)]
    return faults


def _related(key: Key, broken: Key) -> bool:
    """Whether a fault lies within a misshapen value, or in the list that holds one."""
    return key[: len(broken)] == broken or (isinstance(broken[-1], int) and key == broken[:-1])
