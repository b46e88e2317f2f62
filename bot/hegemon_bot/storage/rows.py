"""What the tables hold, as values that never change."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Fog, Skill

MOST_MISSES = 3
"""After this many missed turns in a row, a rival takes over from the caretaker."""


class Phase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Pause(StrEnum):
    """Why a campaign stopped its clock. Orders are still taken."""

    FAILED = "failed"
    """The turn could not be resolved."""
    UNHEARD = "unheard"
    """The gazette could not be posted."""
    DESERTED = "deserted"
    """Every player has left."""
    ABANDONED = "abandoned"
    """Every player has stayed away. The first to come back resumes it."""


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
class Campaign:
    """A campaign in a channel, or a solo game, which has neither guild nor channel."""

    id: int
    name: str
    guild_id: int | None
    channel_id: int | None
    host_id: int
    card_id: int | None
    """The message that is the lobby card, and later the status."""
    ruleset: str
    """The digest of the campaign's copy of its rules."""
    nations: int
    last_turn: int
    fog: Fog
    skill: Skill
    land: str
    teams: int
    schedule: str
    early: bool
    """A turn resolves as soon as every player is ready."""
    phase: Phase
    pause: Pause | None
    revision: int
    """0 in the lobby, 1 at the start, and one more with every turn."""
    turn: int
    secret: bytes | None = field(repr=False)
    started_at: datetime | None
    deadline: datetime | None
    lease: str | None
    lease_until: datetime | None
    overdue: bool
    """The turn ran to its deadline, so whoever stayed away has missed it."""
    battle: bytes | None
    """The duel at which the turn has stopped, packed, while it waits for the player's strike."""
    strikes: bytes | None
    """Those that the player has chosen in this turn, packed."""
    seats: tuple[Seat, ...]
    """In order of nation. Rivals play the nations that have none."""

    @property
    def solo(self) -> bool:
        return self.channel_id is None

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.RUNNING, Phase.PAUSED)

    @property
    def sealed(self) -> bool:
        """The turn is being resolved, and its orders can no longer change."""
        return self.lease is not None

    @property
    def in_battle(self) -> bool:
        """The player has seen part of the turn played, so its orders stay as they are until it is over."""
        return bool(self.battle or self.strikes)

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

    @property
    def commitment(self) -> str:
        """The SHA-256 of the dice's secret, which anyone may know from the start."""
        return sha256(self.secret).hexdigest() if self.secret else ""

    @property
    def revealed_secret(self) -> str:
        """In hexadecimal. Empty until the campaign has ended."""
        return self.secret.hex() if self.secret and self.phase is Phase.ENDED else ""

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


class Dealings(NamedTuple):
    """What one nation keeps about another."""

    blocked: bool = False
    sketch: bytes | None = None
    """The deal being drawn up, packed."""
    reason: str = ""
    """What a rival said to the last offer."""
    answered: int = 0
    """The revision in which it said so."""
    answers: int = 0
    """How many it gave then."""


class Letter(NamedTuple):
    id: int
    sender: NationId
    turn: int
    text: str
    """The writer's own text, so a front end must escape it."""
    unread: bool
    """By its receiver. The writer is never told."""


class PostKind(StrEnum):
    CARD = "card"
    """Bring the campaign's card up to date, or post it if there is none."""
    GAZETTE = "gazette"
    NOTICE = "notice"
    CALL = "call"
    """Tell one player that news waits, and nothing more."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """Something waiting to be said in a campaign's channel."""

    id: int
    campaign_id: int
    kind: PostKind
    revision: int
    text: str
    """A notice's plain text."""
    calls_host: bool
    nation: NationId | None
    """Whose player a call is for."""
    mark: int
    """A random number that the message carries, so that it can be recognised in the channel's history."""
    queued_at: datetime
    due_at: datetime | None
    """None while it waits for the host."""
    tried_at: datetime | None
    """When sending last began. If it is set, the message may have arrived."""
    tries: int

    @property
    def nonce(self) -> str:
        return f"{self.id}-{self.mark}"
