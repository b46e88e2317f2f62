"""Keyed dice: a roll depends on what it is for and where, never on how many rolls came before."""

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

    def happens(self, chance: int, purpose: str, *place: int | str, out_of: int = 100) -> bool:
        return chance > 0 and self.roll(out_of, purpose, *place) < chance
