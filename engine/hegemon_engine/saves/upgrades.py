"""The steps that lift what an earlier release stored. docs/compatibility.md says when and how to add one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.inspect import CollectionType, DictType, StructType, TupleType, Type, UnionType, type_info

Fields = dict[str, Any]
Step = Mapping[str, Callable[[Fields], object]]
"""By the name of a stored class: what changes one of them, in place, from the form it had to the next.

It gets plain data, without the fields that were at their defaults. What those fields hold is lifted afterwards.
"""

STEPS: tuple[Step, ...] = ()
"""The first leads from format 1 to format 2. A format that only adds has an empty one."""

FORMAT = len(STEPS) + 1


def touches(steps: Sequence[Step], kind: Any) -> bool:
    """Whether the steps change anything that a value of this type can hold."""
    return any(each.__name__ in step for step in steps for each in classes_in(kind))


def lift(plain: Any, steps: Sequence[Step], kind: Any) -> None:
    _lift(plain, steps, _described(kind))


@lru_cache(maxsize=64)
def classes_in(kind: Any) -> frozenset[type]:
    found, waiting = set[type](), [_described(kind)]
    while waiting:
        if isinstance(each := waiting.pop(), StructType):
            if each.cls in found:
                continue
            found.add(each.cls)
        waiting += _parts(each)
    return frozenset(found)


_described = lru_cache(maxsize=64)(type_info)


def _parts(kind: Type) -> Sequence[Type]:
    match kind:
        case StructType():
            return [field.type for field in kind.fields]
        case UnionType():
            return kind.types
        case TupleType():
            return kind.item_types
        case CollectionType():
            return [kind.item_type]
        case DictType():
            return [kind.value_type]
    return []


def _lift(plain: Any, steps: Sequence[Step], kind: Type) -> None:
    if isinstance(kind, StructType) and isinstance(plain, dict):
        if kind.tag_field and plain.get(kind.tag_field, kind.tag) != kind.tag:
            return
        for step in steps:
            if change := step.get(kind.cls.__name__):
                change(plain)
    for part, its_kind in _contents(plain, kind):
        _lift(part, steps, its_kind)


def _contents(plain: Any, kind: Type) -> Iterator[tuple[Any, Type]]:
    """Data that is not of its type has none. Decoding refuses it later."""
    match kind, plain:
        case UnionType(types=members), dict() | list():
            yield from ((plain, member) for member in members)
        case StructType(fields=fields), dict():
            yield from ((plain[field.encode_name], field.type) for field in fields if field.encode_name in plain)
        case TupleType(item_types=kinds), list():
            yield from zip(plain, kinds, strict=False)
        case CollectionType(item_type=item), list():
            yield from ((part, item) for part in plain)
        case DictType(value_type=value), dict():
            yield from ((part, value) for part in plain.values())
