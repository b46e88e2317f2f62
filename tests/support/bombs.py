"""Small files that would fill the memory if they were read whole. It runs in a process of its own, under a cap."""

import resource
import struct
import zlib
from pathlib import Path

from msgspec import Raw

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.modding.trials import with_map_file
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_engine import Entrant, RulesetError, Setup, load_ruleset, pack
from hegemon_engine.ruleset.custom import read_ruleset
from hegemon_engine.saves.encoding import zstd
from hegemon_engine.saves.games import seeded_game

MIB = 2**20
HEADROOM = 200 * MIB


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(*sides):
    headers = b"".join(chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)) for side in sides)
    return b"\x89PNG\r\n\x1a\n" + headers + chunk(b"IDAT", zlib.compress(bytes(MIB))) + chunk(b"IEND", b"")


def many(item, count):
    return Raw(b"\xdd" + struct.pack(">I", count) + item * count)


def bombs():
    rules = load_ruleset("conqueror")
    game = seeded_game(rules, Setup((Entrant(),)), 1)
    game.first.land.width = game.first.land.height = 10**6
    squeezer = zstd.ZstdCompressor(1)
    zeroes = b"".join(squeezer.compress(bytes(MIB)) for _ in range(260)) + squeezer.flush()
    yield file_jobs.read, pack(None)[:8] + zeroes, "more than 64 MiB"
    yield file_jobs.read, pack({"turns": [{"choices": many(b"\x80", 8 * MIB)}]}), "battles are larger"
    yield file_jobs.read, pack({"turns": many(b"\x80", 8 * MIB)}), "length <= 650"
    yield file_jobs.read, pack({"rules": {"stocks": many(b"\xa0", 8 * MIB)}}), "ruleset is larger"
    yield file_jobs.read, pack(game), "tiles are not"
    for data, why in ((b"a" + b".a" * 100_000 + b"=1", "too deeply"), (b"a=" + b"[{a=" * 50_000, "too deeply")):
        yield lambda data: read_ruleset("x", data), data, why
    for data, why in (
        (png(50_000), "pixels"),
        (png(10, 9000), "damaged"),
        (b"." * 240_000, "215"),
        (b"@" * MIB, "large"),
    ):
        yield lambda data: with_map_file(rules, "x", data), data, why


if __name__ == "__main__":
    cases = list(bombs())
    cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + HEADROOM
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    for reader, data, why in cases:
        try:
            reader(data)
        except (CampaignError, RulesetError) as error:
            print("refused" if why in str(error) else f"{why}? {error}")
