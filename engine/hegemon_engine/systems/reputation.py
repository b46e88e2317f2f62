"""Deeds that the world remembers for a while."""

from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import ReputationChanged
from hegemon_engine.rules.diplomacy import points_for
from hegemon_engine.rules.reputation import within_bounds
from hegemon_engine.systems.context import Turn


def record_deed(turn: Turn, nation: NationId, deed: str) -> None:
    if points := points_for(turn.rules, deed):
        turn.repute[nation] += points
        turn.tell(ReputationChanged(nation, deed, points, to=(nation,)))


def weigh_deeds(turn: Turn) -> None:
    """Old deeds fade, and this turn's are added all at once."""
    if law := turn.rules.reputation:
        for nation in turn.world.players():
            faded = max(-law.fading, min(law.fading, nation.repute))
            nation.repute = within_bounds(nation.repute - faded + turn.repute[nation.id])
