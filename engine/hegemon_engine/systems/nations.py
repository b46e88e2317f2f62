"""Anarchy ends."""

from hegemon_engine.model.nations import GovernmentChanged
from hegemon_engine.systems.context import Turn


def seat_governments(turn: Turn) -> None:
    for nation in turn.world.players():
        if nation.next_government:
            nation.government, nation.next_government = nation.next_government, ""
            turn.tell(GovernmentChanged(nation.id, nation.government, public=True))
