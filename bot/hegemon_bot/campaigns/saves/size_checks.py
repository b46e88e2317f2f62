"""Measures the parts of a save before any is read. A few bytes of a file can stand for a great many in memory."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from hegemon_engine.ruleset.nations import LONGEST_GAME
from hegemon_engine.saves.encoding import SaveError, unpack

MIB = 2**20
LARGEST_RULESET, LARGEST_WORLD, LARGEST_TURN, LARGEST_STRIKES = 2 * MIB, 16 * MIB, 2 * MIB, MIB
"""A ruleset's includes its mods. The last is for all the strikes of a game's battles commanded by hand."""

_NOTHING = Raw()


class _Turn(Struct):
    orders: Raw = _NOTHING
    events: Raw = _NOTHING
    edicts: Raw = _NOTHING
    choices: Raw = _NOTHING


class _Outline(_Turn):
    """The open turn's orders and edicts have the names that a past turn's have."""

    rules: Raw = _NOTHING
    first: Raw = _NOTHING
    world: Raw = _NOTHING
    turns: Annotated[list[_Turn], Meta(max_length=LONGEST_GAME)] = []


def check_sizes(data: bytes, unpacked: int) -> None:
    """Raises `SaveError`."""
    game = unpack(data, _Outline, unpacked)
    turns = (game, *game.turns)
    for part, size, largest in (
        ("Its ruleset is", len(game.rules), LARGEST_RULESET),
        ("Its world is", max(len(game.first), len(game.world)), LARGEST_WORLD),
        ("One of its turns is", max(len(t.orders) + len(t.events) + len(t.edicts) for t in turns), LARGEST_TURN),
        ("Its battles are", sum(len(turn.choices) for turn in turns), LARGEST_STRIKES),
    ):
        if size > largest:
            raise SaveError(f"{part} larger than {largest // MIB} MiB.")
