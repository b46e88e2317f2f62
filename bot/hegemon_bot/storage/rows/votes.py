"""A question put to the players."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

RESUMING = "resume"
"""The motion that is void once its pause has ended."""


class Result(StrEnum):
    CARRIED = "carried"
    LOST = "lost"
    VOID = "void"
    """Its turn passed, or what it asked could no longer be done."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Vote:
    id: int
    campaign_id: int
    revision: int
    motion: str
    question: str
    """Plain text that follows "a vote to"."""
    detail: int
    """What the motion needs to know: so many seconds, or which revision."""
    proposer_id: int
    closes_at: datetime
    result: Result | None
    message_id: int | None
    ballots: dict[int, bool | None]
    """By user, with None for a voter who has not answered."""

    @property
    def yes(self) -> int:
        return sum(answer is True for answer in self.ballots.values())

    @property
    def no(self) -> int:
        return sum(answer is False for answer in self.ballots.values())
