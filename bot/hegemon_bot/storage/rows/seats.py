"""The people of a campaign."""

from dataclasses import dataclass

from hegemon_engine.model.base import NationId

MOST_MISSES = 3
"""After this many missed turns in a row, a rival takes over from the caretaker."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A nation that a person plays."""

    nation: NationId
    user_id: int
    player: str
    """The person's name when they sat down. It is their own text, so a front end must escape it."""
    civilization: str = ""
    biome: str = ""
    """What was asked for in the lobby. Empty leaves it to the lot."""
    name: str = ""
    """The player's own name for their people, if they gave one."""
    team: int = 0
    ready: bool = False
    fallen: bool = False
    seen: int = 0
    """The last revision that the player has been shown."""
    visit: int = 0
    """Highest for the seat that its player opened last."""
    visited_in: int | None = None
    """The channel in which they opened it."""
    called: bool = False
    """They have been told that news waits, and have not looked since."""
    present: bool = False
    """They have opened the council or given an order in this turn."""
    missed: int = 0
    """The turns that they missed in a row before this one."""
    rival_played: bool = False
    """The last turn was played for them by a rival, and not by the caretaker."""

    @property
    def absent(self) -> bool:
        """The nation is in the hands of the caretaker or of a rival."""
        return self.missed > 0 and not self.present and not self.fallen

    @property
    def with_rival(self) -> bool:
        return self.absent and self.missed >= MOST_MISSES


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    seats: tuple[Seat, ...]
    """In order of nation. Rivals play the nations that have none."""

    @property
    def active_seats(self) -> list[Seat]:
        """Neither the fallen nor those for whom a rival plays are waited for."""
        return [seat for seat in self.seats if not seat.fallen and not seat.with_rival]

    @property
    def played(self) -> set[NationId]:
        """The nations whose offers a person answers. A rival answers for the rest."""
        return {seat.nation for seat in self.seats if not seat.with_rival}

    @property
    def all_ready(self) -> bool:
        """Nobody active never means everybody ready."""
        return any(seat.ready for seat in self.seats) and all(seat.ready for seat in self.active_seats)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)
