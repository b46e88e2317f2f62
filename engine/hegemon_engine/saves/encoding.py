"""Versioned, compressed bytes for anything the engine stores: rulesets, worlds, orders and records."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from typing import ClassVar, TypeVar

import msgspec

from hegemon_engine.model.base import State
from hegemon_engine.saves import upgrades

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

T = TypeVar("T")

LARGEST = 512 * 2**20
"""The most bytes that anything may unpack to."""

_MAGIC = b"HEGEMON"


class SaveError(ValueError):
    """Stored bytes that cannot be read. The message says why."""


class NewerFormatError(SaveError):
    """They are sound, for all that this release can tell, and must be left as they are."""


class Excerpt(msgspec.Struct):
    """Some fields of what was stored as a `whole`. Reading only those skips most of its bytes."""

    whole: ClassVar[type]


class Chained(State):
    """It holds digests of its own parts, and those change when the parts are lifted to a later format."""

    def mend_chain(self, stored: bytes) -> None:
        """Called after lifting, with the MessagePack that it was lifted from."""
        raise NotImplementedError


def pack(value: object) -> bytes:
    packed = zstd.compress(msgspec.msgpack.encode(value), options={zstd.CompressionParameter.checksum_flag: 1})
    return _MAGIC + bytes([upgrades.FORMAT]) + packed


def unpack(data: bytes, kind: type[T], largest: int | None = None) -> T:
    """Read what any release so far has packed, as in `unpack(data, World)` or `unpack(data, tuple[Order, ...])`."""
    stored_as = format_of(data)
    reader, largest = zstd.ZstdDecompressor(), largest or LARGEST
    try:
        plain = reader.decompress(data[len(_MAGIC) + 1 :], largest)
        if not reader.eof:
            raise SaveError(f"The save is cut short, or unpacks to more than {largest // 2**20} MiB.")
        if stored_as < upgrades.FORMAT:
            return _lifted(plain, upgrades.STEPS[stored_as - 1 :], kind)
        return msgspec.msgpack.decode(plain, type=kind)
    except (zstd.ZstdError, msgspec.DecodeError) as error:
        raise SaveError(f"The save is damaged: {error}.") from error


def format_of(data: bytes) -> int:
    """Raises `SaveError` unless this release can read it."""
    if not data.startswith(_MAGIC) or len(data) == len(_MAGIC) or not (number := data[len(_MAGIC)]):
        raise SaveError("This is not a Hegemon save.")
    if number > upgrades.FORMAT:
        raise NewerFormatError("This was saved by a newer Hegemon. Upgrade to open it.")
    return number


def is_outdated(data: bytes) -> bool:
    return format_of(data) < upgrades.FORMAT


def _lifted(stored: bytes, steps: Sequence[upgrades.Step], kind: type[T]) -> T:
    lifted, whole = stored, getattr(kind, "whole", kind)
    if upgrades.touches(steps, whole):
        plain = msgspec.msgpack.decode(stored)
        try:
            upgrades.lift(plain, steps, whole)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise SaveError("The save is damaged: it is not as its format says.") from error
        lifted = msgspec.msgpack.encode(plain)
    value = msgspec.msgpack.decode(lifted, type=kind)
    if isinstance(value, Chained):
        value.mend_chain(stored)
    return value


def digest(value: object) -> str:
    return sha256(msgspec.msgpack.encode(value)).hexdigest()
