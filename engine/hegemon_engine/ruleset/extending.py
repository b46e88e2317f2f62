"""Lays a host's changes over a bundled ruleset. Tables are merged key by key; anything else is replaced."""

import re
from collections.abc import Iterator
from typing import Any

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names, tables_of
from hegemon_engine.ruleset.optional import SYSTEMS, without_systems
from hegemon_engine.ruleset.schema_check import Fault, Key, dotted, suggestion
from hegemon_engine.ruleset.validation import faults_of

Tables = dict[str, Any]

_OWN = ("extends", "remove")
_ALIASES = {"events": "incidents"}
_UNKNOWN = re.compile(r'There is no [\w ]+ "([^"]*)"\.')


def extended(file: Tables) -> tuple[Tables, list[Fault]]:
    """The whole ruleset that a parsed file makes, and every fault of it."""
    names, parent = ruleset_names(), file.get("extends")
    if not isinstance(parent, str) or (parent := parent.strip().lower()) not in names:
        choices = listing((f'"{name}"' for name in names), "or")
        return file, [Fault(("extends",), f"Name the ruleset to change, above any [table]: extends = {choices}.")]
    faults: list[Fault] = []
    removals = file.get("remove", {})
    if not isinstance(removals, dict):
        faults.append(Fault(("remove",), 'It must be a table: [remove], and under it, as in troops = ["legion"].'))
        removals = {}
    removals = _unaliased(removals)
    systems = list(_listed(removals.pop("systems", []), ("remove", "systems"), SYSTEMS, faults))
    base = tables_of(without_systems(load_ruleset(parent), systems))
    base |= {"name": f"{base['name']} variant", "extends": parent}
    changes = _unaliased({section: table for section, table in file.items() if section not in _OWN})
    tables = _merged(_with_copies(base, changes, faults), changes)
    gone: dict[str, Key] = {}
    tables = _without(tables, removals, ("remove",), gone, faults)
    if tables["name"] in [load_ruleset(name).name for name in names]:
        faults.append(Fault(("name",), "A bundled ruleset has that name. Give yours its own."))
    _drop_idle_incidents(tables, base, gone)
    return tables, faults + [_explained(fault, gone) for fault in faults_of(tables)]


def _unaliased(tables: Tables) -> Tables:
    joined: Tables = {}
    for section, table in tables.items():
        joined = _merged(joined, {_ALIASES.get(section, section): table})
    return joined


def _merged(base: Tables, changes: Tables) -> Tables:
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both else value
    return merged


def _with_copies(base: Tables, changes: Tables, faults: list[Fault]) -> Tables:
    """An entry with `like` starts as a copy of a bundled one. The word is taken out of the changes."""
    copied = dict(base)
    for section, table in changes.items():
        models = base.get(section)
        for name, entry in table.items() if isinstance(table, dict) and isinstance(models, dict) else ():
            if not isinstance(entry, dict) or "like" not in entry:
                continue
            choices = [key for key, model in base[section].items() if isinstance(model, dict)]
            like = str(entry.pop("like"))[:40]
            if like not in choices:
                why = f'There is no "{like}" to copy.{suggestion(like, choices)}'
                faults.append(Fault((section, name, "like"), why))
            # With a stand-in for a misspelt model, the entry's other keys are checked and none is called missing.
            if choices:
                model = base[section][like if like in choices else choices[0]]
                copied[section] = copied[section] | {name: model | {"name": name.replace("_", " ").title()}}
    return copied


def _listed(names: Any, key: Key, table: Tables, faults: list[Fault]) -> Iterator[str]:
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        faults.append(Fault(key, "It must be a list of keys in quotes."))
        return
    for name in dict.fromkeys(names):
        if name in table:
            yield name
        else:
            faults.append(Fault(key, f'There is no "{name[:40]}" to remove.{suggestion(name, table)}'))


def _without(tables: Tables, removals: Tables, key: Key, gone: dict[str, Key], faults: list[Fault]) -> Tables:
    kept = dict(tables)
    for section, names in removals.items():
        here, table = (*key, section), tables.get(section)
        if not isinstance(table, dict):
            choices = [name for name, each in tables.items() if isinstance(each, dict)]
            faults.append(Fault(here, f"There is no such table to remove from.{suggestion(section, choices)}"))
        elif isinstance(names, dict):
            kept[section] = _without(table, names, here, gone, faults)
        else:
            removed = set(_listed(names, here, table, faults))
            kept[section] = {name: each for name, each in table.items() if name not in removed}
            gone |= dict.fromkeys(removed, here) if len(here) == 2 else {}
    return kept


def _drop_idle_incidents(tables: Tables, base: Tables, gone: dict[str, Key]) -> None:
    """A bundled event that needs what was removed could never arise, and goes with it."""
    if isinstance(incidents := tables.get("incidents"), dict):
        tables["incidents"] = {
            name: each
            for name, each in incidents.items()
            if each is not base.get("incidents", {}).get(name) or not {each.get("tech"), each.get("building")} & {*gone}
        }


def _explained(fault: Fault, gone: dict[str, Key]) -> Fault:
    """What a removal leaves dangling is no misspelling."""
    if not (unknown := _UNKNOWN.match(fault.message)) or (name := unknown[1]) not in gone:
        return fault
    return Fault(fault.key, f'It names "{name}", which {dotted(gone[name])} takes away. Change this too, or keep that.')
