"""Public challenges for honours."""

from hegemon_engine.model.base import BaseEvent, NationId, Record


class Challenge(Record, frozen=True):
    ambition: str
    since: int
    entrants: tuple[NationId, ...]
    leaders: tuple[NationId, ...] = ()
    best: int = 0
    """What the leaders have gained since it began."""


class AmbitionsSet(BaseEvent, frozen=True):
    challenges: tuple[Challenge, ...]


class Honoured(BaseEvent, frozen=True):
    nations: tuple[NationId, ...]
    honours: int
    ambition: str = ""
    """Empty for a subject that won its freedom."""
