"""Keyed dice: a roll depends on what it is for and where, never on how many rolls came before."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b


@dataclass(frozen=True, slots=True)
class Dice:
    """The dice of one turn. A place is a tile, a tick or a name, and never a nation's or an army's number."""

    secret: bytes
    turn: int

    def lot(self, purpose: str, *place: int | str) -> int:
        """A 64-bit number, for breaking a tie by sorting."""
        key = "/".join(map(str, (self.turn, purpose, *place))).encode()
        return int.from_bytes(blake2b(key, key=self.secret, digest_size=8).digest())

    def roll(self, sides: int, purpose: str, *place: int | str) -> int:
        """A number from 0 to `sides - 1`."""
        return self.lot(purpose, *place) % sides

    def run(self, purpose: str, *place: int | str) -> Callable[[int], int]:
        """Many rolls for one purpose, cheaply: each call gives the next number below its argument."""
        state = self.lot(purpose, *place)

        def roll(sides: int) -> int:
            nonlocal state
            state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
            return (state >> 32) % sides

        return roll

    def happens(self, chance: int, purpose: str, *place: int | str, out_of: int = 100) -> bool:
        return chance > 0 and self.roll(out_of, purpose, *place) < chance
