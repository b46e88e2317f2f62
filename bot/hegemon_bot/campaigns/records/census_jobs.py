"""What a worker counts in stored turns, for the charts."""

from collections.abc import Sequence

from msgspec.structs import replace

from hegemon_bot.campaigns.workers.jobs import rules_in
from hegemon_engine.model.base import NationId
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.intelligence import dossier_of
from hegemon_engine.world import World
from hegemon_renderer.scene.cards.trends import Census, census_of


def count(ruleset: bytes, worlds: Sequence[bytes], nation: NationId, unveiled: bool) -> list[Census]:
    """As the nation knew each world or, `unveiled`, as if it had had an embassy with everybody."""
    rules, counted = rules_in(ruleset), []
    for world in (unpack(each, World) for each in worlds):
        view = view_for(world, nation, rules)
        if unveiled:
            view = replace(view, dossiers={each.id: dossier_of(world, each, rules) for each in world.players()})
        counted.append(census_of(view))
    return counted
