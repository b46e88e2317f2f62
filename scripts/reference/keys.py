"""Every key of a ruleset: its type and bounds from the schema, its meaning from its docstring, and a bundled value."""

import ast
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from inspect import getmodule, getsource
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct, inspect

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.checks.bounds import effect_range, range_of
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.schema import Ruleset
from scripts.reference.markdown import Blocks, escape, link, table

_LONGEST_EXAMPLE = 40
_INTRODUCTION = """\
[Rulesets](../rulesets.md) shows how to write one. A file that extends a bundled ruleset needs only the keys that it
changes.

The first table leads to all the others. In a heading, `*` is a key of your choosing, and `[]` an entry of a list. A
figure is a whole number unless it says *decimals*, and then it may have three. The examples are from the bundled
rulesets."""


class _Schema:
    """Its tables, each at the first place where it occurs, as in "troops.*" or "tiers[]"."""

    def __init__(self, rulesets: Iterable[Ruleset]) -> None:
        self.places: dict[type, str] = {}
        self.tables: dict[type, inspect.StructType] = {}
        self.examples: dict[tuple[type, str], str] = {}
        self._find(inspect.type_info(Ruleset), "")
        for rules in sorted(rulesets, key=lambda each: -len(each.items)):  # The fullest has the most usual examples.
            self._sample(rules)

    def _find(self, kind: inspect.Type, place: str) -> None:
        match kind:
            case inspect.StructType(cls=cls) if cls not in self.places:
                self.places[cls], self.tables[cls] = place, kind
                for field in _fields(kind):
                    self._find(field.type, f"{place}.{field.name}".removeprefix("."))
            case inspect.UnionType(types=types):
                self._find(types[0], place)
            case inspect.DictType(value_type=entry):
                self._find(entry, f"{place}.*")
            case inspect.VarTupleType(item_type=entry):
                self._find(entry, f"{place}[]")

    def _sample(self, value: object) -> None:
        if isinstance(value, Struct):
            for field in self.tables[type(value)].fields:
                self._sample(part := getattr(value, field.name))
                if (type(value), field.name) not in self.examples and part and part != field.default:
                    self._keep(type(value), field, part)
        elif isinstance(value, dict | tuple):
            for part in value.values() if isinstance(value, dict) else value:
                self._sample(part)

    def _keep(self, cls: type, field: inspect.Field, part: object) -> None:
        if not isinstance(part, Struct | bool) and len(written := _toml(part)) <= _LONGEST_EXAMPLE:
            self.examples[cls, field.name] = f"`{written}`"

    def heading(self, cls: type) -> str:
        return f"`{self.places[cls]}`" if self.places[cls] else "At the top"

    def rows(self, cls: type) -> Iterator[tuple[str, ...]]:
        for field in _fields(self.tables[cls]):
            form = f"{self.places[cls]}.{field.name}".removeprefix(".").replace("[]", ".*")
            takes = self._takes(field.type, form) if cls is not Effect else self._of_effect(field)
            example = self.examples.get((cls, field.name), "")
            yield f"`{field.name}`", takes, _default(field), example, _meaning(cls, field.name)

    def _of_effect(self, field: inspect.Field) -> str:
        if field.name in ("percent", "times"):
            return _span(field.type, effect_range(Stat.YIELD, field.name))
        special = {"stat": "a [stat](#stats)", "amount": "[by stat](#stats), decimals"}
        return special.get(field.name) or self._takes(field.type, "")

    def _takes(self, kind: inspect.Type, form: str) -> str:
        match kind:
            case inspect.StructType(cls=cls):
                return link(self.heading(cls))
            case inspect.UnionType(types=types):
                return self._takes(types[0], form)
            case inspect.DictType(key_type=key, value_type=entry):
                keys = "" if isinstance(key, inspect.StrType) else f" by {self._takes(key, form)}"
                return f"table{keys}: {self._takes(entry, f'{form}.*')}"
            case inspect.VarTupleType(item_type=entry):
                return f"list: {self._takes(entry, f'{form}.*')}"
            case inspect.TupleType(item_types=entries):
                return f"list of {len(entries)}: {self._takes(entries[0], f'{form}.*')}"
            case inspect.IntType() | inspect.FloatType():
                return _span(kind, range_of(form))
            case inspect.EnumType(cls=choices):
                return _choices(each.value for each in choices)
            case inspect.LiteralType(values=values):
                return _choices(values)
        return {inspect.StrType: "text", inspect.BoolType: "`true` or `false`"}[type(kind)]


def ruleset_keys(rulesets: Iterable[Ruleset]) -> Blocks:
    schema = _Schema(rulesets)
    yield "# Ruleset keys"
    yield _INTRODUCTION
    for cls in schema.places:
        yield f"## {schema.heading(cls)}"
        yield escape(" ".join((cls.__doc__ or "").split())) if cls is not Ruleset else ""
        if cls.__base__ in schema.places and cls.__struct_fields__ == cls.__base__.__struct_fields__:
            yield f"It has the keys of {link(schema.heading(cls.__base__))}."
        else:
            yield table(("Key", "Takes", "Default", "Example", "Meaning"), schema.rows(cls))
    yield "## Stats"
    yield escape(Stat.__doc__ or "")
    amounts = {stat: "{:,} to {:,}".format(*effect_range(stat, "amount")) for stat in Stat}
    yield table(("Stat", "Amount", "Is"), ((f"`{stat}`", amounts[stat], _meaning(Stat, stat.name)) for stat in Stat))


def _fields(kind: inspect.StructType) -> list[inspect.Field]:
    """Mods come from files of their own."""
    return [field for field in kind.fields if (kind.cls, field.name) != (Ruleset, "mods")]


def _span(kind: Any, bounds: tuple[float, float]) -> str:
    least = bounds[0] if kind.ge is None else max(bounds[0], kind.ge)
    most = bounds[1] if kind.le is None else min(bounds[1], kind.le)
    return f"{least:,.10g} to {most:,.10g}" + ", decimals" * isinstance(kind, inspect.FloatType)


def _choices(values: Iterable[object]) -> str:
    return listing((f"`{each}`" for each in values if each != ""), "or")


def _default(field: inspect.Field) -> str:
    if field.required:
        return "required"
    if field.default in (msgspec.NODEFAULT, None, "", ()) or isinstance(field.default, Struct):
        return ""
    return f"`{_toml(field.default)}`"


def _toml(value: object) -> str:
    match value := msgspec.to_builtins(value):
        case dict():
            return "{ " + ", ".join(f"{key} = {_toml(part)}" for key, part in value.items()) + " }"
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case float():
            return f"{value:g}"
    return json.dumps(value, ensure_ascii=False)


def _meaning(cls: type, name: str) -> str:
    told = (_docstrings(getmodule(each))[each.__name__] for each in cls.__mro__ if "hegemon" in each.__module__)
    return escape(next((each[name] for each in told if name in each), ""))


@cache
def _docstrings(module: Any) -> dict[str, dict[str, str]]:
    """Those of attributes, by class. Python keeps none of them."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for cls in (node for node in ast.parse(getsource(module)).body if isinstance(node, ast.ClassDef)):
        for attribute, after in pairwise(cls.body):
            match attribute, after:
                case (
                    ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]),
                    ast.Expr(value=ast.Constant(value=str(words))),
                ):
                    found[cls.name][name] = " ".join(words.split())
    return found
