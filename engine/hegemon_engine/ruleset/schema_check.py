"""Holds parsed TOML against the schema, and finds every key and value that does not fit, not only the first."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect
from rapidfuzz import fuzz, process, utils

from hegemon_engine.core.numbers import listing

Key = tuple[str | int, ...]
"""The way from the top of a ruleset to a value."""

_MOST_LISTED = 10
_BOUNDED_LATER = 1_000_000
"""A figure that the schema lets reach this has a tighter limit, which `checks.bounds` tells."""
_OTHER_WORDS = {"units": "troops", "techs": "technologies", "civs": "civilizations", "description": "summary"}
_EXAMPLES = {"cost": "{ production = 40 }", "effects": '[{ stat = "yield", of = "gold", percent = 50 }]'}
_type_info = cache(inspect.type_info)


class Fault(NamedTuple):
    key: Key
    message: str


def dotted(key: Key) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in key)
    return "".join(parts).removeprefix(".")


def nearest(name: str, choices: Iterable[str]) -> str | None:
    if _OTHER_WORDS.get(name) in (choices := list(choices)):
        return _OTHER_WORDS[name]
    best = process.extractOne(name[:100], choices, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=70)
    return best[0] if best else None


def suggestion(name: str, choices: Iterable[str]) -> str:
    """A sentence to follow a fault, with a space before it; empty if there are too many choices and none is near."""
    choices = list(choices)
    if guess := nearest(name, choices):
        return f' Did you mean "{guess}"?'
    return f" Choose {listing(choices, 'or')}." if 0 < len(choices) <= _MOST_LISTED else ""


def shaped(schema: type, tables: dict[str, Any]) -> tuple[Any, list[Fault]]:
    """The tables as an instance of the schema, with a stand-in for each faulty value so that checking can go on."""
    faults: list[Fault] = []
    return _fit(_type_info(schema), tables, (), faults), faults


def _fit(kind: inspect.Type, value: Any, key: Key, faults: list[Fault]) -> Any:
    if isinstance(kind, inspect.UnionType):
        kind = kind.types[0]  # TOML has no null, so an optional value that is present has its other type.
    if need := _need(kind, value):
        meant = nearest(value, map(str, _choices(kind))) if isinstance(value, str) else None
        message = (
            f'There is no "{value[:40]}". Did you mean "{meant}"?'
            if meant
            else f"It must be {need}, not {_shown(value)}.{_example(kind, key)}"
        )
        faults.append(Fault(key, message))
        if not meant or _need(kind, meant):
            return _stand_in(kind)
        value = meant
    match kind:
        case inspect.StructType():
            return _struct(kind, value, key, faults)
        case inspect.DictType():
            return {name: _fit(kind.value_type, each, (*key, name), faults) for name, each in value.items()}
        case inspect.VarTupleType():
            return tuple(_fit(kind.item_type, each, (*key, at), faults) for at, each in enumerate(value))
        case inspect.TupleType():
            return tuple(_fit(kind.item_types[at], each, (*key, at), faults) for at, each in enumerate(value))
        case inspect.EnumType():
            return kind.cls(value)
    return value


def _example(kind: inspect.Type, key: Key) -> str:
    """For the tables and lists that most entries have."""
    if isinstance(kind, inspect.DictType | inspect.VarTupleType) and key[-1] in _EXAMPLES:
        return f" Write it like {key[-1]} = {_EXAMPLES[key[-1]]}"
    return ""


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return "a table" if isinstance(value, dict) else repr(value)[:40]


def _choices(kind: inspect.Type) -> list[Any]:
    if isinstance(kind, inspect.EnumType):
        return [member.value for member in kind.cls]
    return list(kind.values) if isinstance(kind, inspect.LiteralType) else []


def _need(kind: inspect.Type, value: Any) -> str:
    """What the value should have been, or nothing if it fits."""
    match kind:
        case inspect.StructType() | inspect.DictType():
            fits, need = isinstance(value, dict), "a table"
        case inspect.VarTupleType():
            fits, need = isinstance(value, list), "a list"
        case inspect.TupleType(item_types=parts):
            fits, need = isinstance(value, list) and len(value) == len(parts), f"a list of {len(parts)}"
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            whole = isinstance(kind, inspect.IntType)
            fits = type(value) in ((int,) if whole else (int, float))
            top = most if most and most < _BOUNDED_LATER else sys.float_info.max
            fits = fits and (-sys.float_info.max if least is None else least) <= value <= top
            span = f" from {least:,} to {most:,}" if top == most else f" of at least {least}" if least in (0, 1) else ""
            need = ("a whole number" if whole else "a number") + span
        case inspect.BoolType():
            fits, need = isinstance(value, bool), "true or false"
        case inspect.StrType() | inspect.BytesType():
            fits, need = isinstance(value, str), "text in quotes"
        case _:
            choices = _choices(kind)
            fits = any(type(value) is type(choice) and value == choice for choice in choices)
            need = listing(map(repr, choices), "or")
    return "" if fits else need


def _struct(kind: inspect.StructType, table: dict[str, Any], key: Key, faults: list[Fault]) -> Any:
    """A misspelt key is taken for the one that it resembles, so that it makes one fault and not two."""
    fields = {field.name: field for field in kind.fields}
    given = {name: value for name, value in table.items() if name in fields}
    for name in table:
        if name not in fields:
            spare = [field for field in fields if field not in given]
            meant = None if _OTHER_WORDS.get(name) in given else nearest(name, spare)
            hint = suggestion(name, spare if meant else fields)
            faults.append(Fault((*key, name), f"There is no such key.{hint}"))
            if meant:
                given[meant] = table[name]
    values = {name: _fit(fields[name].type, value, (*key, name), faults) for name, value in given.items()}
    for name, field in fields.items():
        if field.required and name not in values:
            need, example = _need(field.type, None), _example(field.type, (name,))
            faults.append(Fault((*key, name), f"It is missing, and must be {need}.{example}"))
            values[name] = _stand_in(field.type)
    return kind.cls(**values)


def _stand_in(kind: inspect.Type) -> Any:
    match kind:
        case inspect.StructType():
            return _struct(kind, {}, (), [])
        case inspect.DictType():
            return {}
        case inspect.VarTupleType():
            return ()
        case inspect.TupleType():
            return tuple(map(_stand_in, kind.item_types))
        case inspect.EnumType():
            return next(iter(kind.cls))
        case inspect.StrType() | inspect.LiteralType():
            return ""
    return 1
