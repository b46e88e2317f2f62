"""What all state, orders and events have in common."""

import re
from collections.abc import Hashable
from copy import copy
from functools import lru_cache
from typing import Self, TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import astuple, replace

T = TypeVar("T")

NationId = int
"""Counts from 1."""

NOBODY: NationId = 0
FREE: NationId = 255
"""Barbarians and cities that broke away. They are at war with everybody, and never win."""


def kind_of_class(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


def written(default: T) -> T:
    """A default that saves never omit.

    msgspec omits a default only if the value is that very object. Where equal copies can exist, as of a word or a
    record, one world would then have two encodings, and two digests.
    """
    return field(default_factory=lambda: default)


class State(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Part of the world. Systems change it in place; rules make changed copies, because views share it."""


def copied(value: T) -> T:
    """A copy of whatever in it can be changed in place."""
    if isinstance(value, State):
        if not _any_change(tuple(map(type, values := astuple(value)))):
            return replace(value)
        parts = zip(value.__struct_fields__, values, strict=True)
        return replace(value, **{name: copied(part) for name, part in parts if isinstance(part, _CHANGING)})
    if isinstance(value, dict):
        if not _any_change(frozenset(map(type, value.values()))):
            return cast("T", dict(value))
        return cast("T", {key: copied(part) if isinstance(part, _CHANGING) else part for key, part in value.items()})
    return copy(value)


_CHANGING = (State, dict, bytearray)


@lru_cache(maxsize=1024)
def _any_change(kinds: tuple[type, ...] | frozenset[type]) -> bool:
    return any(issubclass(kind, _CHANGING) for kind in kinds)


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A value that never changes."""


class BaseOrder(Record, frozen=True, tag=kind_of_class, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def slot(self) -> Hashable:
        """What the order settles: a later order for the same slot takes its place. None if it replaces nothing."""
        return None


class BaseEvent(Record, frozen=True, kw_only=True, tag=kind_of_class, tag_field="kind"):
    """Something that happened. Nobody learns of it unless they are named in `to` or it is public."""

    to: tuple[NationId, ...] = ()
    public: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def known_to(self, nation: NationId) -> bool:
        return self.public or nation in self.to

    def as_rumour(self) -> Self:
        """What is public of it. An event that holds more for its parties than for onlookers leaves that out here."""
        return replace(self, to=())


class Refusal(Record, frozen=True):
    """Why an order cannot be given, and the way out. Plain text, which a front end must escape."""

    reason: str
