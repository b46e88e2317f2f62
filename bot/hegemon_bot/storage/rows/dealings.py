"""What passes between two nations."""

from typing import NamedTuple

from hegemon_engine.model.base import NationId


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
