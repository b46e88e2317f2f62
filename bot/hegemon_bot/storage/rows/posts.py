"""What waits to be sent."""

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
    """Tell one player that news waits, and nothing more."""
    VOTE = "vote"
    """Its subject is the vote's id."""
    SEAT = "seat"
    """A seat is on offer, or a latecomer waits for the host."""
    CHRONICLE = "chronicle"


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
    nation: NationId | None
    """Whose player a call is for."""
    subject: int | None
    """Which vote, seat or person it is about."""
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
