"""A campaign, and the state that it is in."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from hashlib import sha256

from hegemon_bot.storage.rows.seats import Roster
from hegemon_engine.model.game import Fog, Skill


class Phase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Pause(StrEnum):
    """Why a campaign stopped its clock. Orders are still taken."""

    CALLED = "called"
    """By the host or by a vote."""
    FAILED = "failed"
    """The turn could not be resolved."""
    UNHEARD = "unheard"
    """The gazette could not be posted."""
    DESERTED = "deserted"
    """Every player has left."""
    ABANDONED = "abandoned"
    """Every player has stayed away. The first to come back resumes it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Campaign(Roster):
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
    side: int
    """Of a square map, in tiles. With 0 the map is fitted to the nations."""
    teams: int
    schedule: str
    early: bool
    """A turn resolves as soon as every player is ready."""
    phase: Phase
    pause: Pause | None
    revision: int
    """0 in the lobby. It rises at the start and with every turn."""
    leap: int
    """How many numbers the next revision skips, because buttons from before a restore may carry them."""
    turn: int
    secret: bytes | None = field(repr=False)
    started_at: datetime | None
    opened_at: datetime | None
    """When the present turn began."""
    ended_at: datetime | None
    starts_at: datetime | None
    """When a lobby starts by itself."""
    role_id: int | None
    """The role that each gazette pings."""
    off: str
    """The optional systems that are switched off, with commas between. Its ruleset already lacks them."""
    imported: bool
    """It came from a file, so somebody may have read its secrets."""
    hot_seat: bool
    """One person may take several seats."""
    deadline: datetime | None
    extended: bool
    """More time was given for this turn, so it does not resolve early by itself."""
    graces: int
    """How many outages have spoilt this turn. After one, nobody can miss it."""
    seconds_left: int | None
    """What remained of the turn when it was paused."""
    resumes_at: datetime | None
    """When a pause that was `CALLED` ends by itself."""
    lease: str | None
    lease_until: datetime | None
    overdue: bool
    """The turn ran to its deadline, so whoever stayed away has missed it."""
    battle: bytes | None
    """The duel at which the turn has stopped, packed, while it waits for the player's strike."""
    strikes: bytes | None
    """Those that the player has chosen in this turn, packed."""

    @property
    def solo(self) -> bool:
        return self.channel_id is None

    @property
    def stops_for_battles(self) -> bool:
        """Only a player alone, with one seat, can command them by hand."""
        return self.solo and len(self.seats) == 1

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
    def commitment(self) -> str:
        """The SHA-256 of the dice's secret, which anyone may know from the start."""
        return sha256(self.secret).hexdigest() if self.secret else ""

    @property
    def revealed_secret(self) -> str:
        """In hexadecimal. Empty until the campaign has ended."""
        return self.secret.hex() if self.secret and self.phase is Phase.ENDED else ""
