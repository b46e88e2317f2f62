"""What waits to be sent, and how each person wants it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from hegemon_engine.model.base import NationId


class PostKind(StrEnum):
    CARD = "card"
    """Bring the campaign's card up to date, or post it if there is none."""
    GAZETTE = "gazette"
    NOTICE = "notice"
    CALL = "call"
    REMINDER = "reminder"
    """These two are bare mentions of those whom a direct message did not reach."""
    VOTE = "vote"
    """Its subject is the vote's id."""
    SEAT = "seat"
    """A seat is on offer, or a latecomer waits for the host."""
    WITHDRAWAL = "withdrawal"
    """Correct the channel's offers of a seat that has gone."""
    CHRONICLE = "chronicle"
    MAP = "map"
    """The one that the host has brought, or the land of a game that they imported."""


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
    mentions: tuple[int, ...]
    """The users who are pinged by a line at its head."""
    subject: int | None
    """Which vote, seat or person it is about."""
    mark: int
    """A random number that the message carries, so that it can be recognised in the channel's history."""
    queued_at: datetime
    due_at: datetime | None
    """None while it waits for the host."""
    tried_at: datetime | None
    """When sending last began. If it is set, the message may have arrived."""
    sender: str | None
    """The process that began that try, unless it is known to have failed."""
    tries: int

    @property
    def nonce(self) -> str:
        return f"{self.id}-{self.mark}"


class DirectKind(StrEnum):
    REMINDER = "reminder"
    CALL = "call"
    REPORT = "report"


@dataclass(frozen=True, slots=True, kw_only=True)
class Direct:
    """A direct message for somebody who plays a nation."""

    id: int
    campaign_id: int
    user_id: int
    kind: DirectKind
    revision: int
    nation: NationId
    mark: int
    due_at: datetime | None
    """None for a reminder that is over and done with. It is kept until the next turn, so that there is no second."""
    tried_at: datetime | None
    tries: int
    refused: bool
    """It did not get through, and waits to be mentioned in the channel together with others."""

    @property
    def nonce(self) -> str:
        return f"d{self.id}-{self.mark}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Preferences:
    """One person's, in every server."""

    warning: int | None = None
    """Minutes from the reminder to the deadline. None suits it to the schedule, and 0 is no reminder."""
    zone: str = "UTC"
    quiet_from: int | None = None
    quiet_until: int = 8
    """Hours of the local day."""
    reports: bool = False
    colours: str = "usual"
    text_only: bool = False
    sound: bool = False
    closed: bool = False
    """Discord refused a direct message, so no more are tried."""
