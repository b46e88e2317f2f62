"""The people of a campaign."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from hegemon_engine.model.base import NOBODY, NationId

MOST_MISSES = 3
"""After this many missed turns in a row, a rival takes over from the caretaker and the seat is offered."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A nation that a person plays."""

    nation: NationId
    user_id: int
    """Its holder, whatever guests they have."""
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
    seen_before: int = 0
    """The one that they were shown before that. They missed any that lie between."""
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
    stood_in: bool = False
    """The last turn was played for them."""
    rival_played: bool = False
    """By a rival, and not by the caretaker."""
    away_until: datetime | None = None
    """The clock clears it when the time comes."""
    away_from: int = 0
    """The revision in which they said so. They can finish that turn without having come back."""
    excused: bool = False
    """They were away for part of this turn, or sat down during it, so they cannot miss it."""

    @property
    def away(self) -> bool:
        """They are neither waited for nor reminded, and miss nothing."""
        return self.away_until is not None

    @property
    def absent(self) -> bool:
        """They missed the last turn, so the nation is in the hands of the caretaker or of a rival."""
        return self.missed > 0 and not self.present and not self.fallen

    @property
    def with_rival(self) -> bool:
        return self.absent and self.missed >= MOST_MISSES


class Place(StrEnum):
    """What somebody who holds no seat is to a campaign."""

    WATCHER = "watcher"
    SUBSTITUTE = "substitute"
    """Called first when a seat is offered."""
    WAITING = "waiting"
    """For a seat in a full lobby."""
    APPLICANT = "applicant"
    """A latecomer whom the host has yet to answer."""
    FOUNDER = "founder"
    """A latecomer whose nation the next turn makes."""
    NOMINEE = "nominee"
    """The host would put them in a player's seat, if the vote on it is carried."""
    INVITED = "invited"
    """To be a guest."""
    GUEST = "guest"
    """Plays a seat that is lent to them or shared with them."""


ONLOOKERS = (Place.WATCHER, Place.SUBSTITUTE, Place.WAITING)
"""A person has at most one of these places."""


@dataclass(frozen=True, slots=True)
class Follower:
    user_id: int
    player: str
    """Their own text, so a front end must escape it."""
    place: Place
    since: datetime
    nation: NationId = NOBODY
    """The one that they ask for, are invited to or play. An applicant who names none would found one."""
    until: datetime | None = None
    """When a loan ends. A shared seat has no end."""
    civilization: str = ""
    biome: str = ""
    name: str = ""
    """What a latecomer asked for their new nation."""
    ticket: int = 0
    """Of the edict that founds it."""
    seen: int = 0
    seen_before: int = 0
    visit: int = 0
    visited_in: int | None = None
    """A guest's own, as a seat has them for its holder."""
    id: int = 0
    """Given when it is stored, and never twice, so a button answers just the request that it was made for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    seats: tuple[Seat, ...]
    """In order of nation. Rivals play the nations that have none."""
    followers: tuple[Follower, ...] = ()
    """In the order in which they came."""
    offered: tuple[NationId, ...] = ()
    """The nations that anybody may take, because their players left or stayed away."""

    @property
    def people(self) -> set[int]:
        """Those who hold a seat, or will when the turn has founded their nation."""
        return {seat.user_id for seat in self.seats} | {each.user_id for each in self.following(Place.FOUNDER)}

    @property
    def voting_seats(self) -> list[Seat]:
        """The active ones, and those whose players are away for some days."""
        return [seat for seat in self.seats if not seat.fallen and not seat.with_rival]

    @property
    def active_seats(self) -> list[Seat]:
        """Nobody waits for the fallen, for those who are away, or for those for whom a rival plays."""
        return [seat for seat in self.seats if not (seat.fallen or seat.away or seat.with_rival)]

    @property
    def played(self) -> set[NationId]:
        """The nations whose offers a person answers. A rival answers for the rest."""
        return {seat.nation for seat in self.seats if not seat.with_rival}

    @property
    def all_ready(self) -> bool:
        """Nobody active never means everybody ready."""
        return any(seat.ready for seat in self.seats) and all(seat.ready for seat in self.active_seats)

    def seat_at(self, nation: NationId) -> Seat | None:
        return next((seat for seat in self.seats if seat.nation == nation), None)

    def held_by(self, user_id: int) -> list[Seat]:
        """Several in a hot-seat game, and none for a guest."""
        return [seat for seat in self.seats if seat.user_id == user_id]

    def seats_of(self, user_id: int) -> list[Seat]:
        """Those that they hold or are a guest in, each with what they themselves have seen of it."""
        guest = self.follower(user_id, Place.GUEST)
        if guest and (seat := self.seat_at(guest.nation)):
            return [
                replace(
                    seat, seen=guest.seen, seen_before=guest.seen_before, visit=guest.visit, visited_in=guest.visited_in
                )
            ]
        return self.held_by(user_id)

    def seat_of(self, user_id: int, nation: NationId | None = None) -> Seat | None:
        """That nation's if they may play it. With none named, whichever of theirs they opened last."""
        theirs = (seat for seat in self.seats_of(user_id) if not nation or seat.nation == nation)
        return max(theirs, key=lambda seat: seat.visit, default=None)

    def guests_of(self, nation: NationId) -> list[Follower]:
        return [guest for guest in self.following(Place.GUEST) if guest.nation == nation]

    def users_of(self, nation: NationId) -> list[int]:
        """Its holder and then its guests. A rival has none."""
        seat = self.seat_at(nation)
        return [seat.user_id, *(guest.user_id for guest in self.guests_of(nation))] if seat else []

    def minders_of(self, nation: NationId) -> list[int]:
        """Whom to call or remind: its users, but not a holder who has lent it."""
        lent = any(guest.until for guest in self.guests_of(nation))
        return self.users_of(nation)[lent:]

    def following(self, *places: Place) -> list[Follower]:
        return [follower for follower in self.followers if follower.place in places]

    def request(self, follower_id: int, place: Place) -> Follower | None:
        return next((each for each in self.following(place) if each.id == follower_id), None)

    def follower(self, user_id: int, *places: Place) -> Follower | None:
        return next((each for each in self.following(*places) if each.user_id == user_id), None)
