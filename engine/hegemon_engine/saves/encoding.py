"""Versioned, compressed bytes for anything the engine stores: rulesets, worlds, orders and records."""

import sys
from hashlib import sha256
from typing import TypeVar

import msgspec

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

T = TypeVar("T")

FORMAT = 1
LARGEST = 512 * 2**20
"""The most bytes that anything may unpack to."""

_MAGIC = b"HEGEMON"


class SaveError(ValueError):
    """Stored bytes that cannot be read. The message says why."""


def pack(value: object) -> bytes:
    packed = zstd.compress(msgspec.msgpack.encode(value), options={zstd.CompressionParameter.checksum_flag: 1})
    return _MAGIC + bytes([FORMAT]) + packed


def unpack(data: bytes, kind: type[T], largest: int | None = None) -> T:
    """Read what `pack` wrote, as in `unpack(data, World)` or `unpack(data, tuple[Order, ...])`."""
    if not data.startswith(_MAGIC) or len(data) == len(_MAGIC):
        raise SaveError("This is not a Hegemon save.")
    if data[len(_MAGIC)] > FORMAT:
        raise SaveError("This was saved by a newer Hegemon. Upgrade to open it.")
    reader, largest = zstd.ZstdDecompressor(), largest or LARGEST
    try:
        plain = reader.decompress(data[len(_MAGIC) + 1 :], largest)
        if not reader.eof:
            raise SaveError(f"The save is cut short, or unpacks to more than {largest // 2**20} MiB.")
        return msgspec.msgpack.decode(plain, type=kind)
    except (zstd.ZstdError, msgspec.DecodeError) as error:
        raise SaveError(f"The save is damaged: {error}.") from error


def digest(value: object) -> str:
    return sha256(msgspec.msgpack.encode(value)).hexdigest()
